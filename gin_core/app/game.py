"""The match at the table: every change is saved before it is shown, and none overwrites another tab's."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from gin_core.analysis.opponents import NAMES, Imitation, Opponent, nearest
from gin_core.app.store import SavedMatch, StaleMatch, Store
from gin_core.app.store.seat import Seat
from gin_core.app.store.styles import own_deals
from gin_core.bots import bot
from gin_core.message import GinError
from gin_core.rules.cards import Card
from gin_core.rules.deal import Deal, replayed
from gin_core.rules.match import Match
from gin_core.rules.melds import best_discards, deadwood
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.variants import STANDARD, Variant
from gin_core.rules.view import ME, OPPONENT, View

FIRST_LEVEL = "novice"


class Game:
    """The person, in seat 0, against 阿林. It resumes the store's current match, or starts one.

    A method that raises has changed nothing, except that after `StaleMatch` the game has caught up with
    the tab that got there first. `seed` fixes the decks of the matches that this object starts.
    With a `seat`, the match is the one at that table, and the other side is a person: see `FriendGame`.
    """

    saved: SavedMatch
    _replay: Deal | None

    def __init__(self, store: Store, *, seed: int | None = None, seat: Seat | None = None) -> None:
        self._store, self._matches = store, seat or store
        self.table = seat.table if seat else None
        self._seeds = random.SystemRandom() if seed is None else random.Random(seed)
        self._earlier: tuple[int | None, list[Deal]] = None, []
        self._load()

    @property
    def match(self) -> Match:
        return self.saved.match

    @property
    def level(self) -> str:
        return self.saved.level

    @property
    def opponent(self) -> Opponent:
        """How 阿林 plays: at his `level`, or in a rival's style."""
        return self.saved.opponent

    @property
    def replaying(self) -> bool:
        """Whether the last deal is being played again, which leaves the match as it is."""
        return self._replay is not None

    @property
    def deal(self) -> Deal:
        """The deal on the table. Until it is over, only `view` and `drawn` may be shown."""
        return self._replay or self.match.deal

    @property
    def view(self) -> View:
        return self.deal.view(ME)

    @property
    def drawn(self) -> Card | None:
        """The card that the person has just drawn or taken."""
        deal = self.deal
        return deal.hands[ME][-1] if deal.to_move == ME and deal.table.phase == Phase.DISCARD else None

    @property
    def opponent_to_move(self) -> bool:
        """Whether it is 阿林's turn. A person moves for himself."""
        return self.table is None and self.deal.result is None and self.deal.to_move == OPPONENT

    @property
    def under_way(self) -> bool:
        """Whether a new match would abandon something that the person has played."""
        return self.saved.under_way

    @property
    def can_undo(self) -> bool:
        return self.deal.result is None and last_move_of(self.deal, ME) is not None

    def gin_passed_up(self, move: Move) -> Move | None:
        """Return the Gin that the person could play now, if `move` is not one."""
        view = self.view
        if not view.my_turn or move.card is None:
            return None
        best = best_discards(view.hand, keep=view.just_took)
        if deadwood([card for card in view.hand if card != best[0]]) > 0:
            return None
        return None if move.action == Action.KNOCK and move.card in best else Move(Action.KNOCK, best[0])

    def play(self, move: Move | str) -> None:
        """Play the person's move."""
        self._put(self.deal.play(self.view.check(move)))

    def opponent_choice(self) -> Callable[[], Move]:
        """Return 阿林's thinking, to call on any thread. Every tab gets the same move from it."""
        deal = self.deal
        seed = random.Random(f"{self.match.seed}/{len(self.match.deals)}/{len(deal.moves)}").getrandbits(62)
        player, view = bot(self.opponent, seed=seed), deal.view(OPPONENT)
        seen = (*self._earlier_deals(), *self.match.deals[:-1]) if self.level == "expert" else ()

        def think() -> Move:
            player.size_up(seen, ME)
            return player.choose(view)

        return think

    def _earlier_deals(self) -> list[Deal]:
        """Return the person's latest deals before this match, which are read from the store once."""
        if self._earlier[0] != self.saved.id:
            self._earlier = self.saved.id, own_deals(self._store, before=self.saved.id)
        return self._earlier[1]

    def play_opponent(self, move: Move | None = None) -> None:
        """Play one move for 阿林, by default the one that he chooses."""
        if not self.opponent_to_move:
            raise GinError("play.not_his_turn")
        self._put(self.deal.play(move or self.opponent_choice()()))

    def undo(self) -> None:
        """Take back the person's last move of this deal, and 阿林's since. The match becomes practice."""
        self._check_undo()
        self._put(self.deal.rewound(last_move_of(self.deal, ME) or 0), "undo")

    def mark(self, kind: str) -> None:
        """Record help, such as "hint", with this decision. In a replay or after the match it is free."""
        self._check_alone()
        helped = self._helped_at(self.deal, kind)
        if not self.replaying and self.match.winner is None and replace(self.saved, **helped) != self.saved:
            self._save(**helped)

    def next_deal(self) -> None:
        self._save(match=self.match.next_deal(), state={})

    def replay(self) -> None:
        """Play the deal just finished again, from the same deck, for no score."""
        self._check_alone()
        if self.match.deal.result is None:
            raise GinError("rules.deal_not_over")
        self._save(state={"replay": []})

    def end_replay(self) -> None:
        self._check_alone()
        self._save(state={})

    def new_match(self, variant: Variant | None = None, level: Opponent | None = None) -> None:
        """Start again, by default with the same rules and level. A match under way is kept as abandoned."""
        variant, level = variant or self.match.variant, level or self.opponent
        chosen: dict[str, Any] = {"level": level, "imitation": None}
        if isinstance(level, Imitation):
            chosen = {"level": nearest(level), "imitation": level}
        elif level not in NAMES:
            raise GinError("engine.no_such_level", text=str(level), levels=NAMES)
        if not self.saved.untouched:
            self._write(partial(self._matches.start, self._dealt(variant), replacing=self.saved, **chosen))
        elif (variant, level) == (self.match.variant, self.opponent):
            self._save(match=self._dealt(variant))
        else:
            # Choosing rules or level before a first move neither swaps the cards nor fills the history.
            self._save(match=Match.start(variant, seed=self.match.seed), **chosen)

    def own_match(self) -> int:
        """Return the id that the match has in the person's history, where a review can open it."""
        return self.saved.id

    def refresh(self) -> bool:
        """Catch up with other tabs, and return whether there was anything new."""
        if self._matches.is_current(self.saved):
            return False
        self._load()
        return True

    def _check_undo(self) -> None:
        if not self.can_undo:
            raise GinError("rules.wrong_in_over" if self.deal.result else "play.nothing_to_undo")

    def _check_alone(self) -> None:
        if self.table:
            raise GinError("friend.no_help")

    def _dealt(self, variant: Variant) -> Match:
        return Match.start(variant, seed=self._seeds.getrandbits(63))

    def _helped_at(self, deal: Deal, kind: str) -> dict[str, Any]:
        place = len(self.match.deals) - 1, len(deal.moves)
        return {"marks": self.saved.marks | {kind}, "helped": self.saved.helped | {place}}

    def _put(self, deal: Deal, help: str | None = None) -> None:
        if self.replaying:
            self._save(state={"replay": [str(move) for move in deal.moves]})
        else:
            self._save(match=self.match.with_deal(deal), **(self._helped_at(deal, help) if help else {}))

    def _save(self, **changes: Any) -> None:
        self._write(partial(self._matches.save, replace(self.saved, **changes)))

    def _write(self, write: Callable[[], SavedMatch]) -> None:
        try:
            self._adopt(write())
        except StaleMatch:
            self._load()
            raise

    def _load(self) -> None:
        saved = self._matches.current()
        while saved is None:
            try:
                saved = self._matches.start(self._dealt(STANDARD), level=FIRST_LEVEL)
            except StaleMatch:
                # Two tabs opened at once on an empty store, and the other one dealt first.
                saved = self._matches.current()
        self._adopt(saved)

    def _adopt(self, saved: SavedMatch) -> None:
        self.saved, self._replay = saved, None
        # A replay counts for nothing, so one that cannot be read is dropped and the match goes on.
        with suppress(GinError, KeyError, TypeError):
            moves = saved.state["replay"]
            deal = replayed(saved.match.deal.rewound(), moves)
            self._replay = deal if saved.match.deal.result else None


def last_move_of(deal: Deal, seat: int) -> int | None:
    return max((at for at, event in enumerate(deal.table.history) if event.seat == seat), default=None)
