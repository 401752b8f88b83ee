"""From the tallies of many deals to the habits that they show. It is arithmetic only."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, overload

from gin_core.analysis.frames import frame
from gin_core.rules.drawn import Drawn

from .habit import COLUMNS
from .habit import Habit as Habit
from .naming import clear_habits
from .tally import DealTally
from .trend import Verdict

if TYPE_CHECKING:
    from pandas import DataFrame

ENOUGH_DEALS = 5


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
    clear = clear_habits(played, cases) if len(played) >= ENOUGH_DEALS else []
    return Habits(
        named=tuple(habit for habit in clear if habit.trend.verdict != Verdict.GONE),
        gone=tuple(habit for habit in clear if habit.trend.verdict == Verdict.GONE),
        deals=len(played),
        total=max(0.0, sum(case.gap for case in cases) / max(1, len(played))),
    )
