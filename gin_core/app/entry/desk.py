"""The deal being entered: every tap is saved before it is shown, and a finished deal joins its match."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gin_core.app.store import MatchSummary, MissingMatch, SavedMatch, StaleMatch, Store
from gin_core.app.store.match_drills import amend
from gin_core.app.store.rivalry import unfinished_against
from gin_core.app.store.rivals import Rival, link, person_name, rival_named
from gin_core.formats.record import player_name
from gin_core.formats.record_lines import NAMELESS, PERSON
from gin_core.message import GinError
from gin_core.rules.closing import settled
from gin_core.rules.deal import Deal
from gin_core.rules.hidden_hand import check_hidden_hand
from gin_core.rules.match import Match, dealing_rule
from gin_core.rules.seen import SeenDeal
from gin_core.rules.variants import Variant, house_rules
from gin_core.rules.view import ME, OPPONENT
from gin_core.tutor.review import assumed_opponent

from .draft import SETTING, Draft, from_json, to_json
from .notes import Notes, Reading, Stage, read

MOST_UNDO = 120  # taps; a long deal takes about a hundred


class Desk:
    """It resumes the store's draft. A method that raises has changed nothing, but for catching up."""

    reading: Reading
    saved: SavedMatch | None  # the match that the draft belongs to

    def __init__(self, store: Store) -> None:
        self._store = store
        self._stored: Any = store.setting(SETTING)
        self._adopt(from_json(self._stored))

    @property
    def draft(self) -> Draft:
        return self._drafts[-1]

    @property
    def begun(self) -> bool:
        return self.draft.begun

    @property
    def opponent(self) -> str:
        """The name typed, spelt as the rival's is if it is one's."""
        typed = player_name(self.draft.opponent)
        if self.saved and typed == self.saved.players[OPPONENT]:
            return typed
        return rival.name if (rival := self.rival) else person_name(typed)

    @property
    def rival(self) -> Rival | None:
        """The rival whose name has been typed."""
        return rival_named(self._store, self.draft.opponent) if self.draft.opponent else None

    @property
    def unfinished(self) -> MatchSummary | None:
        """The match against him that this deal could go on with, if it is about to start another."""
        rival = None if self.saved else self.rival
        return unfinished_against(self._store, rival) if rival else None

    @property
    def correcting(self) -> bool:
        """Whether the draft is of a deal that has been saved already."""
        return self.saved is not None and self.draft.number < len(self.saved.match.deals)

    @property
    def can_undo(self) -> bool:
        return len(self._drafts) > 1

    @property
    def alone(self) -> bool:
        """Whether the match has no other deal, so that its rules and first score are still open."""
        return not any(self._others)

    @property
    def due_dealer(self) -> int | None:
        """Who deals by the rules, if there is a deal before this one."""
        before = self._others[0]
        return self.draft.rules.dealer_after(before[-1].dealer, _winner(before[-1])) if before else None

    def may_deal(self, seat: int) -> bool:
        """Return whether any rule for the next dealer would have this seat deal now."""
        before = self._others[0]
        dealers, winners = [*(deal.dealer for deal in before), seat], [_winner(deal) for deal in before]
        return dealing_rule(self.draft.rules, dealers, winners) is not None

    def note(self, notes: Notes) -> None:
        self.change(notes=notes)

    def change(self, *, undoable: bool = True, **changes: Any) -> None:
        """Change fields of the draft. What is typed a letter at a time is no step for undo."""
        draft = replace(self.draft, **changes)
        if draft != self.draft:
            self._write([*self._drafts[: None if undoable else -1], draft])

    def undo(self) -> None:
        """Take back the last tap. The opponent's name stays as it is now."""
        if self.can_undo:
            *earlier, back, now = self._drafts
            self._write([*earlier, replace(back, opponent=now.opponent)])

    def begin(self, saved: SavedMatch | None = None, number: int | None = None) -> None:
        """Start on a new match, on the next deal of a stored one, or on correcting its deal `number`."""
        self._write([_draft_for(saved, number) if saved else Draft(self.draft.opponent, self.draft.rules)])

    def go_on_with(self, match_id: int) -> None:
        """Make this deal, as far as it has been entered, the next of a stored match that is not over."""
        saved = self._store.load(match_id)
        if saved.winner is not None:
            raise StaleMatch
        self._write([*self._drafts, replace(_draft_for(saved), notes=self.draft.notes)])

    def finished(self) -> Deal:
        """Return the deal with its result, or raise why the cards cannot have been scored so."""
        if self.reading.deal is None or self.reading.stage != Stage.RESULT:
            raise GinError("rules.deal_not_over")
        deal = settled(self.reading.deal, self.reading.scored)
        check_hidden_hand(deal)
        return deal

    def save(self, *, go_on: bool = False) -> tuple[SavedMatch, int]:
        """Put the finished deal in its match, and return that with the deal's number.

        The desk is cleared or, to `go_on` with a match that is not over, set for its next deal.
        """
        with self._store.transaction(write=True):
            self._require_fresh()
            self._adopt(self._drafts)  # The match may have changed, or gone, in another tab.
            number, saved = len(self._others[0]), self._keep_deal()
            going_on = go_on and saved.match.winner is None
            drafts = [_draft_for(saved) if going_on else Draft(self.draft.opponent, saved.match.variant)]
            self._store.set_setting(SETTING, stored := to_json(drafts))
        self._stored = stored
        self._show(drafts, saved if going_on else None)
        return saved, number

    def _keep_deal(self) -> SavedMatch:
        (before, after), old = self._others, self.saved
        match = _chained([*before, self.finished(), *after], self.draft.rules)
        players = old.players[ME] if old else PERSON, self.opponent or NAMELESS
        level, state = assumed_opponent(players, ME), {"players": players}
        if old is None:
            return self._store.add_imported(match, level=level, state=state, own=True)
        if (match.deals, players) == (old.match.deals, old.players):
            return old
        saved = amend(self._store, old, replace(old, match=match, level=level, state=state))
        if players != old.players:
            link(self._store, saved.id, None)
        return saved

    @property
    def _others(self) -> tuple[Sequence[Deal], Sequence[Deal]]:
        """The match's deals before this one, and those after it."""
        deals = self.saved.match.deals if self.saved else ()
        return deals[: self.draft.number], deals[self.draft.number + 1 :]

    def _require_fresh(self) -> None:
        if (stored := self._store.setting(SETTING)) != self._stored:
            self._stored = stored
            self._adopt(from_json(stored))
            raise StaleMatch

    def _write(self, drafts: list[Draft]) -> None:
        drafts = drafts[-MOST_UNDO:]
        same_match = drafts[-1].match_id == self.draft.match_id and len(drafts) > 1
        with self._store.transaction(write=True):
            self._require_fresh()
            saved = self.saved if same_match else self._load(drafts[-1].match_id)
            self._store.set_setting(SETTING, stored := to_json(drafts))
        self._stored = stored
        self._show(drafts, saved)

    def _adopt(self, drafts: list[Draft]) -> None:
        self._show(drafts, self._load(drafts[-1].match_id))

    def _show(self, drafts: list[Draft], saved: SavedMatch | None) -> None:
        if saved and drafts[-1].adding and drafts[-1].number != len(saved.match.deals):
            # An import has given the match more deals, and this one must not take the place of any.
            after: dict[str, Any] = {"rules": saved.match.variant, "scores": saved.match.scores}
            drafts = [replace(each, number=len(saved.match.deals), **after) for each in drafts]
        draft = drafts[-1]
        self.saved, self._drafts, self.reading = saved, drafts, read(draft.notes, draft.rules, draft.scores)

    def _load(self, match_id: int | None) -> SavedMatch | None:
        try:
            return None if match_id is None else self._store.load(match_id)
        except MissingMatch:
            return None


def is_begun(store: Store) -> bool:
    """Return whether a deal is half entered, without replaying it or its match."""
    return from_json(store.setting(SETTING))[-1].begun


def can_correct(deal: Deal) -> bool:
    """Return whether a deal holds no more than can be entered, so that entering it again loses nothing."""
    if not isinstance(deal, SeenDeal):
        return False
    reading = read(Notes.of(deal), deal.variant, deal.scores)
    with suppress(GinError):
        if reading.deal and reading.stage == Stage.RESULT:
            return settled(reading.deal, reading.scored) == deal
    return False


def _draft_for(saved: SavedMatch, number: int | None = None) -> Draft:
    """Return the draft of a match's next deal, or of a correction to its deal `number`."""
    match, name = saved.match, saved.players[OPPONENT]
    draft = Draft("" if name == NAMELESS else name, match.variant, match_id=saved.id)
    if number is None:
        return replace(draft, scores=match.scores, number=len(match.deals), adding=True)
    deal = match.deals[number]
    assert isinstance(deal, SeenDeal)
    return replace(draft, scores=deal.scores, number=number, notes=Notes.of(deal))


def _winner(deal: Deal) -> int | None:
    return deal.result.winner if deal.result else None


def _chained(deals: Sequence[Deal], rules: Variant) -> Match:
    """Return the deals as a match, each at the score that the last left, by the dealing rule that fits."""
    rule = dealing_rule(rules, [deal.dealer for deal in deals], [_winner(deal) for deal in deals])
    if rule is None:
        raise GinError("entry.no_dealing_rule")
    rules, scores, chained = house_rules(rules, next_dealer=rule), deals[0].scores, []
    for deal in deals:
        if max(scores) >= rules.target:
            raise GinError("entry.past_target", target=rules.target)
        chained.append(replace(deal, variant=rules, scores=scores))
        scores = Match(0, (chained[-1],)).scores
    return Match(0, tuple(chained))
