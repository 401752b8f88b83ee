"""Following a cure: the share of chances given in to, earlier against lately."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import hypot, sqrt
from typing import NamedTuple

# "Lately" is the later half of the deals, or less of them once that much holds enough of both of these.
LATE_DEALS, LATE_CHANCES = 12, 15
LEAST_DEALS, LEAST_CHANCES = 5, 5  # on each side
SURE = 2.0  # standard errors
REMNANT = 1 / 3  # Of the earlier share and cost. Even good players give in now and then.


class Verdict(StrEnum):
    TOO_FEW = "too_few"
    SAME = "same"
    BETTER = "better"
    WORSE = "worse"
    GONE = "gone"


class Count(NamedTuple):
    times: int
    chances: int

    @property
    def share(self) -> float:
        return self.times / self.chances if self.chances else 0.0


@dataclass(frozen=True)
class Trend:
    """`by_deal` is oldest first, and "lately" begins with deal number `split` of it."""

    verdict: Verdict
    earlier: Count
    lately: Count
    split: int
    by_deal: tuple[Count, ...]


def trend_of(by_deal: Sequence[Count], costs: Sequence[float]) -> Trend:
    """Compare the earlier deals with the latest. `costs` is what giving in lost in each deal."""
    split = len(by_deal) - len(by_deal) // 2
    for start in range(split, len(by_deal) - LATE_DEALS + 1):
        if _sum(by_deal[start:]).chances >= LATE_CHANCES:
            split = start
    verdict = _verdict(by_deal[:split], by_deal[split:])
    earlier, lately = _sum(by_deal[:split]), _sum(by_deal[split:])
    if verdict == Verdict.BETTER and lately.share <= REMNANT * earlier.share:
        before, now = sum(costs[:split]) / split, sum(costs[split:]) / len(costs[split:])
        verdict = Verdict.GONE if now <= REMNANT * before else verdict
    return Trend(verdict, earlier, lately, split, tuple(by_deal))


def _sum(counts: Sequence[Count]) -> Count:
    return Count(sum(each.times for each in counts), sum(each.chances for each in counts))


def _verdict(*sides: Sequence[Count]) -> Verdict:
    earlier, lately = map(_sum, sides)
    if min(map(len, sides)) < LEAST_DEALS or min(earlier.chances, lately.chances) < LEAST_CHANCES:
        return Verdict.TOO_FEW
    pooled = _sum((earlier, lately)).share
    error, change = hypot(*(_error(side, pooled) for side in sides)), lately.share - earlier.share
    if abs(change) > SURE * error:
        return Verdict.BETTER if change < 0 else Verdict.WORSE
    # No change is a finding only if a cure would have shown.
    unlike_a_cure = lately.share - REMNANT * earlier.share > error
    return Verdict.SAME if unlike_a_cure else Verdict.TOO_FEW


def _error(side: Sequence[Count], pooled: float) -> float:
    """One card can tempt on turn after turn, so the spread between deals counts where it is the larger."""
    whole = _sum(side)
    by_deal = (
        sum((each.times - whole.share * each.chances) ** 2 for each in side) * len(side) / (len(side) - 1)
    )
    return sqrt(max(by_deal, whole.chances * pooled * (1 - pooled))) / whole.chances
