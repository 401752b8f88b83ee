"""Whom a person plays like: their losses beside each level's own, which benchmarks/yardstick.py measures."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from math import sqrt

from gin_core.analysis.opponents import LEVELS

from .grading import Judgement, Theme

RANKS = ("beginner", *LEVELS)
FILE_NAME, FORMAT = "yardstick.json", 1
# One blunder would otherwise outweigh a whole match of small slips, and the estimate would swing with it.
MOST_COUNTED = 4.0  # points of any one decision's loss
ENOUGH, ENOUGH_BY_THEME = 40, 150  # decisions
LIKELY = 1.28  # standard errors: a range holds the truth about four times in five


@dataclass(frozen=True)
class Showing:
    """Some decisions, and their losses by theme, with each loss counted up to MOST_COUNTED."""

    decisions: int = 0
    losses: Mapping[Theme, float] = field(default_factory=dict)

    @classmethod
    def of(cls, judgements: Iterable[Judgement]) -> "Showing":
        each = (cls(1, {judged.theme: min(judged.loss, MOST_COUNTED)}) for judged in judgements)
        return sum(each, cls())

    def __add__(self, other: "Showing") -> "Showing":
        losses = {theme: self.losses.get(theme, 0) + other.losses.get(theme, 0) for theme in Theme}
        return Showing(self.decisions + other.decisions, losses)

    def rate(self, theme: Theme | None = None) -> float:
        """Return the counted loss a decision: all of it, or that of one theme."""
        lost = sum(self.losses.values()) if theme is None else self.losses.get(theme, 0)
        return lost / max(1, self.decisions)


@dataclass(frozen=True)
class Likeness:
    """The level nearest to a showing, and the weakest and strongest that it may well be."""

    level: str
    weakest: str
    strongest: str
    decisions: int
    enough: bool


@cache
def measured() -> dict[str, Showing]:
    """Return each rank's own showing against `strong`."""
    stored = json.loads((files(__package__) / FILE_NAME).read_text(encoding="utf-8"))
    return {
        rank: Showing(each["decisions"], {Theme(theme): loss for theme, loss in each["losses"].items()})
        for rank, each in stored["ranks"].items()
    }


def likeness(
    showing: Showing, theme: Theme | None = None, ranks: Mapping[str, Showing] | None = None
) -> Likeness:
    """Return whom a showing is like, overall or in one theme."""
    steps = _steps(ranks or measured(), theme)
    place, margin = sqrt(showing.rate(theme)), LIKELY * _error(showing)

    def nearest(at: float, among: Iterable[str]) -> str:
        return min(among, key=lambda rank: abs(steps[rank] - at))

    # Where two levels do equally well, the range takes in both.
    weakest, strongest = nearest(place + margin, RANKS), nearest(place - margin, RANKS[::-1])
    enough = showing.decisions >= (ENOUGH if theme is None else ENOUGH_BY_THEME)
    return Likeness(nearest(place, RANKS), weakest, strongest, showing.decisions, enough)


def height(showing: Showing, errors: float = 0) -> float:
    """Return a showing's place among RANKS, from 0, so many standard errors up. It may lie between two."""
    steps = list(_steps(measured(), None).values())
    place = max(0.0, sqrt(showing.rate()) - errors * _error(showing))
    below = next((at for at in range(len(steps) - 1) if place >= steps[at + 1]), len(steps) - 2)
    return max(-0.5, below + (steps[below] - place) / (steps[below] - steps[below + 1]))


def _steps(ranks: Mapping[str, Showing], theme: Theme | None) -> dict[str, float]:
    """Return each rank's place on a scale where noise is even. No rank counts as worse than a weaker one."""
    rates = [ranks[rank].rate(theme) for rank in RANKS]
    return {rank: sqrt(max(rates[at:])) for at, rank in enumerate(RANKS)}


def _error(showing: Showing) -> float:
    """Losses come as rare lumps of nearly MOST_COUNTED, so the root of their rate has this error."""
    return sqrt(0.9 * MOST_COUNTED / max(1, showing.decisions)) / 2
