"""One habit, measured over some deals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import TYPE_CHECKING, Any

from gin_core.analysis.frames import frame
from gin_core.rules.drawn import Drawn

from .tally import Case, DealTally
from .temptations import TEMPTATIONS, Temptation
from .trend import Count, Trend, trend_of

if TYPE_CHECKING:
    from pandas import DataFrame

COLUMNS = "name", "cost", "error", "times", "chances", "trend"

# The deals in which the player decided anything, by their places among all those given.
Played = Mapping[int, DealTally]


@dataclass(frozen=True, kw_only=True)
class Habit(Drawn):
    """A temptation given in to, against the advice, in `times` of its `chances`.

    `cost` is in points a deal, and `error` is its standard error. The `cases` are the costliest first.
    """

    temptation: Temptation
    cost: float
    error: float
    chances: int
    cases: tuple[Case, ...] = field(repr=False)
    trend: Trend = field(repr=False)

    @property
    def name(self) -> str:
        return self.temptation.name

    @property
    def key(self) -> str:
        """What its sentences and drills are asked for by."""
        return self.temptation.key

    @property
    def times(self) -> int:
        return len(self.cases)

    @property
    def mistakes(self) -> tuple[Case, ...]:
        """The cases that a review marks down. The rest were close, each taken alone."""
        return tuple(case for case in self.cases if not case.judgement.good)

    def row(self) -> dict[str, Any]:
        figures = self.name, self.cost, self.error, self.times, self.chances, str(self.trend.verdict)
        return dict(zip(COLUMNS, figures, strict=True))

    def to_frame(self) -> "DataFrame":
        """Return a row a case."""
        return frame([case.row() | {"view": case.view} for case in self.cases])

    def __repr__(self) -> str:
        return f"<{self.name}: {self.times} of {self.chances} chances, {self.cost:.1f} points a deal>"


def measured(key: str, cases: Sequence[Case], played: Played) -> Habit:
    """Return the habit that these cases make, clear of noise or not. It takes two deals."""
    times, lost = Counter(case.deal for case in cases), dict.fromkeys(played, 0.0)
    for case in cases:
        lost[case.deal] += case.gap
    counts = [Count(times[at], times[at] + tally.resisted.get(key, 0)) for at, tally in played.items()]
    cost = sum(lost.values()) / len(played)
    spread = sum((each - cost) ** 2 for each in lost.values()) / (len(played) - 1)
    return Habit(
        temptation=TEMPTATIONS[key],
        cost=cost,
        error=sqrt(spread / len(played)),
        chances=sum(count.chances for count in counts),
        cases=tuple(sorted(cases, key=lambda case: -case.gap)),
        trend=trend_of(counts, list(lost.values())),
    )
