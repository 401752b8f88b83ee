"""From the tallies of many deals to the habits that they show. It is arithmetic only."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import TYPE_CHECKING, overload

from gin_core.analysis.frames import frame
from gin_core.message import in_both_languages
from gin_core.rules.drawn import Drawn

from . import words
from .charging import charged
from .tally import Case, DealTally
from .temptations import TEMPTATIONS, Temptation
from .trend import Count, Trend, Verdict, trend_of

if TYPE_CHECKING:
    from pandas import DataFrame

ENOUGH_DEALS = 5
LEAST_COST = 0.3  # points a deal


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

    def to_frame(self) -> "DataFrame":
        """Return a row a case."""
        rows = [
            (
                c.deal,
                c.turn,
                str(c.move),
                str(c.best),
                c.gap,
                c.judgement.error,
                str(c.judgement.grade),
                c.view,
            )
            for c in self.cases
        ]
        return frame(rows, ("deal", "turn", "move", "best", "gap", "error", "grade", "view"))

    def __repr__(self) -> str:
        return f"<{self.name}: {self.times} of {self.chances} chances, {self.cost:.1f} points a deal>"

    def __str__(self) -> str:
        return in_both_languages(words.headline(self))


@dataclass(frozen=True, kw_only=True)
class Habits(Drawn, Sequence[Habit]):
    """The habits that are clear of noise, costliest first. Those that have `gone` lately stand apart.

    `total` is all that the decisions gave up, in points a deal.
    """

    named: tuple[Habit, ...]
    gone: tuple[Habit, ...]
    deals: int
    total: float

    @property
    def enough(self) -> bool:
        """Whether there are enough deals to name any habit."""
        return not self.needed

    @property
    def needed(self) -> int:
        """How many more deals that takes."""
        return max(0, ENOUGH_DEALS - self.deals)

    @property
    def left_over(self) -> float:
        """What belongs to no habit, named or gone, in points a deal."""
        return max(0.0, self.total - sum(habit.cost for habit in (*self.named, *self.gone)))

    def of(self, deal: int, step: int) -> Habit | None:
        """Return the named habit that a decision is charged to. `deal` counts among those given."""
        return next((h for h in self if any((c.deal, c.step) == (deal, step) for c in h.cases)), None)

    def to_frame(self) -> "DataFrame":
        """Return a row a habit."""
        rows = [(h.name, h.cost, h.error, h.times, h.chances, str(h.trend.verdict)) for h in self]
        return frame(rows, ("name", "cost", "error", "times", "chances", "trend"))

    @overload
    def __getitem__(self, place: int) -> Habit: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Habit, ...]: ...
    def __getitem__(self, place: int | slice) -> Habit | tuple[Habit, ...]:
        return self.named[place]

    def __len__(self) -> int:
        return len(self.named)

    def __repr__(self) -> str:
        return repr(list(self))


def summarise(tallies: Sequence[DealTally]) -> Habits:
    """Return the habits in these deals, which are oldest first. A case's `deal` is its place among them."""
    deals = sum(bool(tally.decisions) for tally in tallies)
    total = sum(case.gap for tally in tallies for case in tally.cases) / max(1, deals)
    every = sorted(measured(tallies), key=lambda habit: -habit.cost) if deals >= ENOUGH_DEALS else []
    clear = [habit for habit in every if habit.cost > max(LEAST_COST, 1.5 * habit.error)]
    return Habits(
        named=tuple(habit for habit in clear if habit.trend.verdict != Verdict.GONE),
        gone=tuple(habit for habit in clear if habit.trend.verdict == Verdict.GONE),
        deals=deals,
        total=max(0.0, total),
    )


def measured(tallies: Sequence[DealTally]) -> Iterator[Habit]:
    """Yield every temptation that anything is charged to, however little."""
    cases = [replace(case, deal=place) for place, tally in enumerate(tallies) for case in tally.cases]
    played = [place for place, tally in enumerate(tallies) if tally.decisions]
    for key, own in charged(cases).items():
        times, lost = Counter(case.deal for case in own), dict.fromkeys(played, 0.0)
        for case in own:
            lost[case.deal] += case.gap
        counts = [Count(times[at], times[at] + tallies[at].resisted.get(key, 0)) for at in played]
        cost = sum(lost.values()) / len(played)
        spread = sum((each - cost) ** 2 for each in lost.values()) / max(1, len(played) - 1)
        yield Habit(
            temptation=TEMPTATIONS[key],
            cost=cost,
            error=sqrt(spread / len(played)),
            chances=sum(count.chances for count in counts),
            cases=tuple(sorted(own, key=lambda case: -case.gap)),
            trend=trend_of(counts, list(lost.values())),
        )
