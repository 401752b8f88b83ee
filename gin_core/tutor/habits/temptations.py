"""The habits that can be named, as data. Their sentences are in the catalog, under their keys."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import permutations

from gin_core.analysis.terms import partners
from gin_core.message import GinError, excerpt
from gin_core.rules.cards import Card
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.view import View
from gin_core.tutor.grading import Judgement, Theme

from .spot import Spot

# Raise this when any test below changes, so that stored tallies are made again.
HABITS_VERSION = 1

LOW, HIGH = 4, 7  # points of a card

# Whether the first move, played rather than the second, gives in.
Test = Callable[[Spot, Move, Move], bool]


@dataclass(frozen=True)
class Temptation:
    """A way of going wrong, which is a habit in someone who often gives in to it.

    `lures` says whether a position holds any attraction that way. Only there does resisting count.
    """

    key: str
    theme: Theme
    lesson: str
    gives_in: Test
    lures: Callable[[Spot], bool] = lambda _: True
    opposite: str = ""

    @property
    def name(self) -> str:
        return self.key

    def offered(self, spot: Spot) -> bool:
        """Whether the position offers the choice, whichever way is right."""
        return any(self.gives_in(spot, *pair) for pair in permutations(spot.options, 2)) and self.lures(spot)

    def tempting(self, spot: Spot, best: Move) -> list[Move]:
        """Return the moves that would be giving in, where `best` is advised."""
        moves = [move for move in spot.options if move != best and self.gives_in(spot, move, best)]
        return moves if moves and self.lures(spot) else []


def _taking(test: Callable[[Spot], bool]) -> Test:
    return lambda spot, move, other: move.action == Action.TAKE != other.action and test(spot)


def _leaving(test: Callable[[Spot], bool]) -> Test:
    return lambda spot, move, other: other.action == Action.TAKE != move.action and test(spot)


def _throwing(test: Callable[[Spot, Card, Card], bool]) -> Test:
    """`test` is given the card thrown, and then the one kept."""

    def gives_in(spot: Spot, move: Move, other: Move) -> bool:
        both = move.action == other.action == Action.DISCARD
        return bool(both and move.card and other.card and test(spot, move.card, other.card))

    return gives_in


def _knocking(spot: Spot, move: Move, other: Move) -> bool:
    return move.action == Action.KNOCK != other.action


def _waiting(spot: Spot, move: Move, other: Move) -> bool:
    return _knocking(spot, other, move)


def _looks_useful(spot: Spot) -> bool:
    return spot.top_saves > 0 or bool(partners(spot.loose, spot.top))


def _keeps_high(spot: Spot, thrown: Card, kept: Card) -> bool:
    return kept in spot.loose and kept.points >= HIGH and thrown.points < kept.points


def _splits(spot: Spot, thrown: Card, kept: Card) -> bool:
    return spot.hopes(thrown) > spot.hopes(kept)


def _feeds(spot: Spot, thrown: Card, kept: Card) -> bool:
    return spot.wanted(thrown) and not spot.wanted(kept)


_ALL = (
    Temptation(
        "idle_take", Theme.DRAW, "take", _taking(lambda s: not s.top_melds), _looks_useful, "missed_take"
    ),
    Temptation("missed_take", Theme.DRAW, "take", _leaving(lambda s: s.top_melds), opposite="idle_take"),
    Temptation("hasty_knock", Theme.KNOCK, "timing", _knocking, opposite="missed_knock"),
    Temptation("missed_knock", Theme.KNOCK, "timing", _waiting, opposite="hasty_knock"),
    Temptation("feeding", Theme.SAFETY, "reading", _throwing(_feeds)),
    Temptation("broken_combination", Theme.DISCARD, "outs", _throwing(_splits)),
    Temptation("high_cards", Theme.DISCARD, "early", _throwing(_keeps_high)),
)
TEMPTATIONS = {each.key: each for each in _ALL}


def temptation(key: str) -> Temptation:
    if key not in TEMPTATIONS:
        raise GinError("strategy.no_such_name", text=excerpt(str(key)), known=", ".join(TEMPTATIONS))
    return TEMPTATIONS[key]


def tempts(key: str, view: View) -> bool:
    """Return whether a position offers this temptation, whether or not giving in is right."""
    return view.my_turn and view.phase != Phase.STOCK_ONLY and temptation(key).offered(Spot(view))


def fitting(spot: Spot, judged: Judgement) -> tuple[str, ...]:
    """Return every temptation that a move gave in to, against the advice."""
    if judged.move == judged.best:
        return ()
    return tuple(each.key for each in _ALL if each.gives_in(spot, judged.move, judged.best))


def habit_of(view: View, judged: Judgement, among: Iterable[str] = TEMPTATIONS) -> str | None:
    """Return the first of `among` that a move gave in to. Give a player's known habits, costliest first."""
    fits = fitting(Spot(view), judged)
    return next((key for key in among if key in fits), None)
