"""From the tallies of many deals to the habits that they show. It is arithmetic only."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import TYPE_CHECKING, Any, overload

from gin_core.analysis.frames import frame
from gin_core.message import in_both_languages
from gin_core.rules.drawn import Drawn

from . import words
from .charging import charged
from .tally import Case, DealTally
from .temptations import OPPOSITES, TEMPTATIONS, Temptation
from .trend import Count, Trend, Verdict, trend_of

if TYPE_CHECKING:
    from pandas import DataFrame

COLUMNS = "name", "cost", "error", "times", "chances", "trend"
ENOUGH_DEALS = 5
LEAST_COST = 0.4
SURE = 1.5
MOST_A_DEAL = 1.5
LEAST_SEEN = 2
MOST = 0.75
CONTRAST = 2.5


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
        return frame([habit.row() for habit in self], COLUMNS)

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
    played = {place: tally for place, tally in enumerate(tallies) if tally.decisions}
    cases = [replace(case, deal=place) for place, tally in played.items() for case in tally.cases]
    clear = _clear_habits(played, cases) if len(played) >= ENOUGH_DEALS else []
    return Habits(
        named=tuple(habit for habit in clear if habit.trend.verdict != Verdict.GONE),
        gone=tuple(habit for habit in clear if habit.trend.verdict == Verdict.GONE),
        deals=len(played),
        total=max(0.0, sum(case.gap for case in cases) / max(1, len(played))),
    )


def _clear_habits(played: Mapping[int, DealTally], cases: Sequence[Case]) -> list[Habit]:
    resisted = Counter[str]()
    for tally in played.values():
        resisted.update(tally.resisted)
    wide = [_habit(key, own, played) for key, own in charged(cases, resisted).items()]
    clear = [habit for each in wide if _is_clear(habit := _narrowed(each, played))]
    for pair in OPPOSITES:
        both = [habit for habit in clear if habit.name in pair and habit.trend.verdict != Verdict.GONE]
        if len(both) == 2:
            vague = next((habit for habit in both if habit.key == "hasty_knock"), None)
            clear.remove(vague or min(both, key=lambda habit: habit.cost))
            clear += _parts(vague, played) if vague else []
    return sorted(clear, key=lambda habit: -habit.cost)


def _within(habit: Habit, cases: Sequence[Case], played: Mapping[int, DealTally]) -> list[Habit]:
    keys = [key for key, each in TEMPTATIONS.items() if each.within == habit.key]
    return [_habit(key, own, played) for key in keys if (own := [case for case in cases if key in case.fits])]


def _narrowed(habit: Habit, played: Mapping[int, DealTally]) -> Habit:
    """Return a narrower habit instead, if that holds most of the cost and play is sound outside it."""

    def contrast(part: Habit) -> float:
        outside = habit.chances - part.chances
        if outside <= 0 or part.cost < MOST * habit.cost:
            return 0.0
        share = habit.times / habit.chances
        error = sqrt(share * (1 - share) * (1 / part.chances + 1 / outside))
        return (part.times / part.chances - (habit.times - part.times) / outside) / error if error else 0.0

    best = max(_within(habit, habit.cases, played), key=contrast, default=None)
    return best if best and contrast(best) > CONTRAST else habit


def _parts(habit: Habit, played: Mapping[int, DealTally]) -> list[Habit]:
    parts, left = [], habit.cases
    while clear := list(filter(_is_clear, _within(habit, left, played))):
        parts.append(max(clear, key=lambda part: part.cost))
        left = tuple(case for case in left if parts[-1].key not in case.fits)
    return parts


def _habit(key: str, cases: Sequence[Case], played: Mapping[int, DealTally]) -> Habit:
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


def _is_clear(habit: Habit) -> bool:
    """Whether it costs something, in more than one deal, and more often than sound play slips that way."""
    by_deal = Counter[int]()
    for case in habit.cases:
        by_deal[case.deal] += case.weight
    seen = max(0.0, sum(min(MOST_A_DEAL, weight) for weight in by_deal.values()))
    usual = habit.temptation.usual * habit.chances
    # The root of a count has a standard error of one half, whatever its mean.
    return habit.cost >= LEAST_COST and seen >= LEAST_SEEN and sqrt(seen) - sqrt(usual) > SURE / 2
