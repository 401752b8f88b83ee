"""The engine's forecasts for the person's knocks and waits, beside what really happened.

Each forecast is made from what the person could see, against the style read from the deals before.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np

from gin_core.analysis.budget import cache_by_budget, usual_worlds
from gin_core.analysis.opponents import Opponent
from gin_core.analysis.results import OUTCOMES, WINS
from gin_core.analysis.styles import MOST_DEALS, sized_up
from gin_core.analysis.worlds import play_out, sample_worlds
from gin_core.message import Message
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Action, Move
from gin_core.rules.showdown import Ending
from gin_core.rules.view import ME, OPPONENT, View

LATEST_DEALS = 100
WORLDS = 512
ENOUGH = 5  # With fewer events, agreement says nothing.
KINDS = ("undercuts", "points", "waits")


@dataclass(frozen=True)
class Forecast:
    """A total over `times` events, with the variance that luck alone gives it."""

    times: int = 0
    expected: float = 0
    variance: float = 0
    actual: int = 0

    def __add__(self, other: "Forecast") -> "Forecast":
        return Forecast(
            *(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    @property
    def margin(self) -> int:
        """How far luck may put the total from the forecast, at least 19 times in 20."""
        return max(1, ceil(2 * sqrt(self.variance)))

    @property
    def verdict(self) -> str:
        """It follows from the whole numbers that are shown."""
        if self.times < ENOUGH:
            return "few"
        over = self.actual - round(self.expected)
        return "agrees" if abs(over) <= self.margin else "more" if over > 0 else "fewer"

    def in_words(self, kind: str) -> list[Message]:
        """`kind` is one of KINDS."""
        facts = {"expected": round(self.expected), "actual": self.actual}
        said = Message(f"rival.forecast_{kind}", times=self.times, **facts)
        return [said, Message(f"rival.verdict_{self.verdict}", margin=self.margin)]


def forecasts(deals: Sequence[Deal]) -> Iterator[dict[str, Forecast] | None]:
    """Yield None as the work goes on, and last of all the totals by kind. The deals come oldest first."""
    totals = dict.fromkeys(KINDS, Forecast())
    for at in range(max(0, len(deals) - LATEST_DEALS), len(deals)):
        yield None
        found = _of_deal(deals[at], tuple(deals[max(0, at - MOST_DEALS) : at]))
        totals = {kind: totals[kind] + found.get(kind, Forecast()) for kind in KINDS}
    yield totals


@cache_by_budget(maxsize=4 * LATEST_DEALS)
def _of_deal(deal: Deal, earlier: tuple[Deal, ...]) -> dict[str, Forecast]:
    """Forecast the person's knock short of Gin, and the first time that they passed one up."""
    assert deal.result
    views = (each.view(ME) for each in deal.positions())
    turns = zip(views, deal.moves, strict=False)
    chances = [
        (view, move) for view, move in turns if view.my_turn and view.can_knock and view.least_deadwood
    ]
    if not chances:
        return {}
    found, faced = {}, sized_up(earlier, OPPONENT)
    (first, waited), (last, knocked) = chances[0], chances[-1]
    if waited.action == Action.DISCARD:
        won = np.isin(_played_out(first, waited, faced)[1], [OUTCOMES.index(each) for each in WINS])
        found["waits"] = _event(won, deal.result.winner == ME)
    if knocked.action == Action.KNOCK:
        points, endings = _played_out(last, knocked, faced)
        undercut = endings == OUTCOMES.index("lost_to_undercut")
        found["undercuts"] = _event(undercut, deal.result.ending == Ending.UNDERCUT)
        found["points"] = _event(points, deal.result.points_for(ME))
    return found


def _played_out(view: View, move: Move, faced: Opponent) -> tuple[np.ndarray, np.ndarray]:
    worlds = sample_worlds(view, min(WORLDS, usual_worlds()), opponent=faced)
    return play_out(view, move, *worlds, opponent=faced)


def _event(sampled: np.ndarray, actual: int) -> Forecast:
    return Forecast(1, float(sampled.mean()), float(sampled.var()), int(actual))
