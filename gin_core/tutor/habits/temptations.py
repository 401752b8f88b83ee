"""The habits that can be named, as data. Their sentences are in the catalog, under their keys."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import permutations

from gin_core.analysis.terms import adjoins
from gin_core.message import GinError, excerpt
from gin_core.rules.cards import Card
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.view import View
from gin_core.tutor.grading import Judgement, Theme

from .spot import Spot

# Raise this when any test below changes, so that stored tallies and the drills are made again.
HABITS_VERSION = 2

LOW, HIGH = 4, 7  # points of a card
EARLY = 4  # turns

# Whether the first move, played rather than the second, gives in.
Test = Callable[[Spot, Move, Move], bool]


def _always(_: Spot) -> bool:
    return True


@dataclass(frozen=True)
class Temptation:
    """A way of going wrong, which is a habit in someone who often gives in to it.

    `lures` says whether a position holds any attraction that way. Only there does resisting count.
    `within` is the wider temptation of which this is one form. `usual` is how many plain mistakes even
    `strong` may make this way in one chance. benchmarks/habits.py measures that, and a rate that rests on few
    chances is set higher.
    """

    key: str
    theme: Theme
    lesson: str
    gives_in: Test
    lures: Callable[[Spot], bool] = _always
    within: str = ""
    usual: float = 0.02

    @property
    def name(self) -> str:
        """Its key, or the wider one's where it differs from that only in wording."""
        return self.within if self.within and self.key.startswith(self.within) else self.key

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


def _knocking(test: Callable[[Spot], bool] = _always) -> Test:
    return lambda spot, move, other: move.action == Action.KNOCK != other.action and test(spot)


def _waiting(test: Callable[[Spot], bool] = _always) -> Test:
    return lambda spot, move, other: other.action == Action.KNOCK != move.action and test(spot)


def _idle(spot: Spot) -> bool:
    return not spot.top_melds


def _lowers(spot: Spot) -> bool:
    return spot.top.points <= LOW and _idle(spot) and spot.top_saves > 0


def _pairs(spot: Spot) -> bool:
    return _idle(spot) and any(adjoins(card, spot.top) for card in spot.loose)


def _looks_useful(spot: Spot) -> bool:
    return _lowers(spot) or _pairs(spot)


def _keeps_high(spot: Spot, thrown: Card, kept: Card) -> bool:
    return kept in spot.loose and kept.points >= HIGH and thrown.points < kept.points


def _splits(spot: Spot, thrown: Card, kept: Card) -> bool:
    return spot.hopes(thrown) > spot.hopes(kept)


def _unmelds(spot: Spot, thrown: Card, kept: Card) -> bool:
    return thrown not in spot.loose and kept in spot.loose


def _hopes_in_vain(spot: Spot, thrown: Card, kept: Card) -> bool:
    return spot.is_fading(kept) and not spot.is_fading(thrown)


def _livelier(spot: Spot, thrown: Card, kept: Card) -> bool:
    return spot.ways(thrown) >= spot.ways(kept) + 2 and not spot.wanted(kept)


def _throws_middle(spot: Spot, thrown: Card, kept: Card) -> bool:
    return spot.view.turn <= EARLY and _livelier(spot, thrown, kept)


def _throws_live(spot: Spot, thrown: Card, kept: Card) -> bool:
    return spot.view.turn > EARLY and _livelier(spot, thrown, kept)


def _feeds(spot: Spot, thrown: Card, kept: Card) -> bool:
    return spot.wanted(thrown) > spot.wanted(kept)


def _shies(spot: Spot, thrown: Card, kept: Card) -> bool:
    return _feeds(spot, kept, thrown)


def _near_gin(spot: Spot) -> bool:
    return spot.loose_at_knock <= 2


def _late(spot: Spot) -> bool:
    return spot.view.turn > 7 and spot.view.least_deadwood > 3


def _nearly_home(spot: Spot) -> bool:
    return spot.view.variant.target - spot.view.scores[0] <= 25


def _far_behind(spot: Spot) -> bool:
    mine, his = spot.view.scores
    return spot.view.variant.target - his <= 35 and his - mine >= 15


T = Temptation
_ALL = (
    T("idle_take", Theme.DRAW, "take", _taking(_idle), _looks_useful),
    T("idle_take_low", Theme.DRAW, "take", _taking(_lowers), within="idle_take"),
    T("idle_take_pair", Theme.DRAW, "take", _taking(_pairs), within="idle_take"),
    T("missed_take", Theme.DRAW, "take", _leaving(lambda s: s.top_melds)),
    T("missed_bargain", Theme.DRAW, "take", _leaving(_idle), usual=0.35),
    T("hasty_knock", Theme.KNOCK, "timing", _knocking(), usual=0.045),
    T("knock_near_gin", Theme.KNOCK, "loose", _knocking(_near_gin), within="hasty_knock"),
    T("late_knock", Theme.KNOCK, "timing", _knocking(_late), within="hasty_knock", usual=0.08),
    T("knock_behind", Theme.KNOCK, "score", _knocking(_far_behind), within="hasty_knock"),
    T("missed_knock", Theme.KNOCK, "timing", _waiting(), usual=0.1),
    T("wait_near_home", Theme.KNOCK, "score", _waiting(_nearly_home), within="missed_knock", usual=0.1),
    T("feeding", Theme.SAFETY, "reading", _throwing(_feeds)),
    T("broken_combination", Theme.DISCARD, "outs", _throwing(_splits), usual=0.016),
    T("high_cards", Theme.DISCARD, "early", _throwing(_keeps_high), usual=0.032),
    T("broken_meld", Theme.DISCARD, "shared", _throwing(_unmelds)),
    T("dead_combination", Theme.DISCARD, "dead", _throwing(_hopes_in_vain), usual=0.12),
    T("middle_cards", Theme.DISCARD, "early", _throwing(_throws_middle), usual=0.03),
    T("live_card", Theme.SAFETY, "defence", _throwing(_throws_live), usual=0.045),
    T("over_caution", Theme.SAFETY, "defence", _throwing(_shies), usual=0.25),
)
TEMPTATIONS = {each.key: each for each in _ALL}
# Advice that pulls both ways is no advice, so of each pair only one is ever named.
OPPOSITES = (
    ("idle_take", "missed_take"),
    ("idle_take", "missed_bargain"),
    ("hasty_knock", "missed_knock"),
    ("feeding", "over_caution"),
)
HASTY_PARTS = "knock_near_gin", "late_knock"


def temptation(key: str) -> Temptation:
    if key not in TEMPTATIONS:
        raise GinError("strategy.no_such_name", text=excerpt(str(key)), known=", ".join(TEMPTATIONS))
    return TEMPTATIONS[key]


def opposites_of(key: str) -> list[str]:
    return [other for pair in OPPOSITES if key in pair for other in pair if other != key]


def tempts(key: str, view: View) -> bool:
    """Return whether a position offers this temptation, whether or not giving in is right."""
    return view.my_turn and view.phase != Phase.STOCK_ONLY and temptation(key).offered(Spot(view))


def fitting(spot: Spot, judged: Judgement) -> dict[str, int]:
    """Return every temptation that a move gave in to against the advice, with how many moves would have."""
    if judged.move == judged.best:
        return {}
    fits = (each for each in _ALL if each.gives_in(spot, judged.move, judged.best))
    return {each.key: len({judged.move, *each.tempting(spot, judged.best)}) for each in fits}


def habit_of(view: View, judged: Judgement, among: Iterable[str] = TEMPTATIONS) -> str | None:
    """Return the first of `among` that a move gave in to. Give a player's known habits, costliest first."""
    fits = fitting(Spot(view), judged)
    return next((key for key in among if key in fits), None)
