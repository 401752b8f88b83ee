"""A `Game` whose other side is a person: what 阿林 would simply put up with has to be asked of him."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from gin_core.analysis.opponents import Opponent
from gin_core.app.game import Game, last_move_of
from gin_core.app.store import StaleMatch, Store, tables
from gin_core.app.store.rows import RESIGNED
from gin_core.app.store.seat import LEVEL, Seat
from gin_core.app.store.tables import ASKER, READER, REFUSER, Table
from gin_core.message import GinError
from gin_core.rules.cards import HAND_SIZE, Card
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.rules.moves import Move
from gin_core.rules.variants import Variant, format_rules, read_rules
from gin_core.rules.view import ME, OPPONENT

_RULES = "rules"  # in the state, of the match asked for


@dataclass(frozen=True)
class Request:
    """One seat's wish for a new match under `rules`, or with none to take back its last move."""

    seat: int
    rules: Variant | None = None


class FriendGame(Game):
    """The person is seat 0 here too, whichever seat they have at `table`.

    Either may deal the next deal. For the other, `match` stays at the settlement until they go on as well.
    """

    table: Table

    def __init__(self, store: Store, table: Table, *, seed: int | None = None) -> None:
        _honour_invitation(store, table)
        self.seat = Seat(store, table)
        super().__init__(store, seed=seed, seat=self.seat)

    @property
    def match(self) -> Match:
        match = self.saved.match
        return replace(match, deals=match.deals[:-1]) if self.behind else match

    @property
    def behind(self) -> bool:
        """Whether the other has gone on to the next deal."""
        return self.saved.state.get(READER) == ME

    @property
    def ahead(self) -> bool:
        """Whether the other is still at the last deal's settlement."""
        return self.saved.state.get(READER) == OPPONENT

    @property
    def resigner(self) -> int | None:
        return self.saved.state.get(RESIGNED)

    @property
    def request(self) -> Request | None:
        state = self.saved.state
        rules = read_rules(state[_RULES]) if _RULES in state else None
        return Request(state[ASKER], rules) if ASKER in state else None

    @property
    def refused(self) -> bool:
        """Whether the other has turned down the person's last request."""
        return self.saved.state.get(REFUSER) == OPPONENT

    @property
    def awaited(self) -> bool:
        """Whether the other is waiting for the person's move or answer."""
        if self.request and self.request.seat == OPPONENT:
            return True
        return self.saved.winner is None and self.saved.match.deal.view(ME).my_turn

    def play(self, move: Move | str) -> None:
        self._insist(partial(super().play, move))

    def next_deal(self) -> None:
        def go_on() -> None:
            if self.behind:
                self._save(state=self._state_without(READER))
            else:
                self._check_in_play()
                self._save(match=self.match.next_deal(), state={**self.saved.state, READER: OPPONENT})

        self._insist(go_on)

    def undo(self) -> None:
        """Ask to take back the person's last move, and the other's since."""

        def ask() -> None:
            self._check_in_play()
            self._check_undo()
            self._ask(Request(ME))

        self._insist(ask)

    def new_match(self, variant: Variant | None = None, level: Opponent | None = None) -> None:
        """Ask for another match, or agree to it if the other has asked for the same."""
        rules = variant or self.match.variant

        def ask() -> None:
            if self.request == Request(OPPONENT, rules):
                self.start(rules)
            else:
                self._ask(Request(ME, rules))

        self._insist(ask, whatever_was_played=True)

    def start(self, rules: Variant) -> None:
        """Deal a match that both have agreed to. They take turns to deal first."""
        dealer = 1 - self.saved.match.deals[0].dealer
        match = Match.start(rules, seed=self._seeds.getrandbits(63), dealer=dealer)
        self._write(partial(self.seat.start, match, level=LEVEL, replacing=self.saved))

    def answer(self, request: Request, *, agree: bool) -> None:
        """Answer the other's request, if it still stands."""

        def answer() -> None:
            if request != self.request or request.seat != OPPONENT:
                raise GinError("friend.request_gone")
            if not agree:
                self._save(state={**self._unasked(), REFUSER: ME})
            elif request.rules:
                self.start(request.rules)
            else:
                self._take_back()

        self._insist(answer, whatever_was_played=request.rules is not None)

    def withdraw(self) -> None:
        def withdraw() -> None:
            if self.request and self.request.seat == ME:
                self._save(state=self._unasked())

        self._insist(withdraw, whatever_was_played=True)

    def resign(self) -> None:
        """Give the other the match, at the score as it stands."""

        def resign() -> None:
            self._check_in_play()
            self._save(state={RESIGNED: ME})

        self._insist(resign, whatever_was_played=True)

    def own_match(self) -> int:
        return self.seat.copy_id(self.saved) or self.seat.keep_copy(self.saved)

    def _insist(self, change: Callable[[], None], *, whatever_was_played: bool = False) -> None:
        """Make a change, and try again if the other has only asked for something, or dealt, meanwhile."""
        while True:
            match_id, deals = self.saved.id, self.match.deals
            try:
                return change()
            except StaleMatch:
                if self.saved.id != match_id or not (whatever_was_played or self.match.deals == deals):
                    raise

    def _ask(self, request: Request) -> None:
        if self.request and self.request.seat == OPPONENT:
            raise GinError("friend.answer_first")
        rules = {_RULES: format_rules(request.rules)} if request.rules else {}
        self._save(state={**self._unasked(), ASKER: ME, **rules})

    def _take_back(self) -> None:
        """Rewind to the other's last move. Both have seen what followed, so none of it is measured again."""
        match = self.saved.match
        step, number = last_move_of(match.deal, OPPONENT) or 0, len(match.deals) - 1
        seen = {(number, each) for each in range(step, len(match.deal.moves))}
        self._save(
            match=match.with_deal(match.deal.rewound(step)),
            state=self._unasked(),
            marks=self.saved.marks | {"undo"},
            helped=self.saved.helped | seen,
        )

    def _put(self, deal: Deal, help: str | None = None) -> None:
        self._check_in_play()
        # A request to take back a move is about the cards as they lay.
        state = self._state_without(REFUSER) if _RULES in self.saved.state else self._unasked()
        self._save(match=self.match.with_deal(deal), state=state)

    def _check_in_play(self) -> None:
        if self.saved.winner is not None:
            raise GinError("rules.match_over")

    def _unasked(self) -> dict[str, Any]:
        return self._state_without(ASKER, REFUSER, _RULES)

    def _state_without(self, *keys: str) -> dict[str, Any]:
        return {key: value for key, value in self.saved.state.items() if key not in keys}


def is_hand_in_play(store: Store, hand: Collection[Card]) -> bool:
    """Return whether these are the person's cards in a deal against a friend, give or take a turn."""
    for table in tables.tables(store):
        if tables.is_unfinished(store, table) and (saved := Seat(store, table).current()):
            deal = saved.match.deal
            if deal.result is None and len({*hand} & {*deal.hands[ME]}) >= HAND_SIZE - 1:
                return True
    return False


def _honour_invitation(store: Store, table: Table) -> None:
    """Deal the match that an invitation was for, if no other page has.

    Two who have a match under way return to it, and other rules become a request for a new one.
    """
    if not tables.undealt(store, table):
        return
    with store.transaction(write=True):
        while invitation := tables.undealt(store, table):
            tables.mark_dealt(store, invitation)
            for profile in table.profiles:
                Seat(Store(store.path.parent, profile), table).friend()
            host = Store(store.path.parent, invitation.host)
            seat, rules = Seat(host, table), invitation.rules
            saved = seat.current()
            if saved is None or saved.winner is not None or not saved.match.deals[0].moves:
                seat.start(Match.start(rules), level=LEVEL, replacing=saved)
            elif saved.match.variant != rules and ASKER not in saved.state:
                asking = {ASKER: ME, _RULES: format_rules(rules)}
                seat.save(replace(saved, state={**saved.state, **asking}))
