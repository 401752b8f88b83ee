"""Means whose errors count deals, not positions: one deal's positions share its cards and its luck."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass

from gin_core.lab.intervals import Z95

# With fewer deals than this, a normal interval cannot be trusted.
FEWEST_DEALS = 30

Reading = tuple[str, float]


@dataclass(frozen=True)
class Measure:
    """A mean over `positions` positions from `deals` deals. `error` is one standard error."""

    mean: float = 0.0
    error: float = 0.0
    positions: int = 0
    deals: int = 0

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        return Z95 * self.error

    @property
    def thin(self) -> bool:
        return self.deals < FEWEST_DEALS

    @property
    def sign(self) -> int:
        """1 or -1 if the whole interval lies on that side of zero; else, or if the data are thin, 0."""
        if self.thin or abs(self.mean) <= self.margin:
            return 0
        return 1 if self.mean > 0 else -1

    def row(self) -> dict[str, float]:
        """Return the figures for a table of points."""
        return {"points": self.mean, "error": self.error, "positions": self.positions, "deals": self.deals}


@dataclass(frozen=True)
class Tally:
    """Sums over deals of each deal's total and count, and of their products. Tallies add."""

    deals: int = 0
    total: float = 0.0
    count: int = 0
    total_squared: float = 0.0
    total_by_count: float = 0.0
    count_squared: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    def measure(self) -> Measure:
        """Return the mean by position, with the cluster-robust error of a ratio."""
        mean = self.total / self.count
        scatter = self.total_squared - 2 * mean * self.total_by_count + mean**2 * self.count_squared
        error = math.sqrt(max(scatter, 0.0) * self.deals / max(self.deals - 1, 1)) / self.count
        return Measure(round(mean, 4), round(error, 4), self.count, self.deals)


def tally(deals: Iterable[Iterable[Reading]]) -> dict[str, Tally]:
    """Return a tally for each name, given the named readings of each deal."""
    sums: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for readings in deals:
        values = defaultdict(list)
        for name, value in readings:
            values[name].append(value)
        for name, found in values.items():
            sums[name].append((math.fsum(found), len(found)))
    return {
        name: Tally(
            deals=len(pairs),
            total=math.fsum(total for total, _ in pairs),
            count=sum(count for _, count in pairs),
            total_squared=math.fsum(total * total for total, _ in pairs),
            total_by_count=math.fsum(total * count for total, count in pairs),
            count_squared=sum(count * count for _, count in pairs),
        )
        for name, pairs in sums.items()
    }
