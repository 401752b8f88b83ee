"""Whom a person plays like: their losses beside each level's own, which benchmarks/yardstick.py measures."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from math import sqrt

from gin_core.analysis.opponents import LEVELS

from .grading import Theme

RANKS = ("beginner", *LEVELS)
FILE_NAME, FORMAT = "yardstick.json", 1
# One blunder would otherwise outweigh a whole match of small slips, and the estimate would swing with it.
MOST_COUNTED = 4.0  # points of any one decision's loss
# Losses alone hardly tell novice from casual. Finding a good move where the plain one is wrong does.
_CREDIT = 0.5
ENOUGH, ENOUGH_BY_THEME = 40, 150  # decisions
LIKELY = 1.28  # standard errors: each way; the levels nearest to the two ends make the range


@dataclass(frozen=True)
class Showing:
    """Some decisions, and their losses by theme, with each loss counted up to MOST_COUNTED.

    `outplayed` is how many were good where `novice`'s move would not have been.
    """

    decisions: int = 0
    losses: Mapping[Theme, float] = field(default_factory=dict)
    outplayed: int = 0

    @classmethod
    def of_one(cls, theme: Theme, loss: float, outplayed: bool) -> "Showing":
        return cls(1, {theme: min(loss, MOST_COUNTED)}, outplayed)

    def __add__(self, other: "Showing") -> "Showing":
        losses = {theme: self.losses.get(theme, 0) + other.losses.get(theme, 0) for theme in Theme}
        return Showing(self.decisions + other.decisions, losses, self.outplayed + other.outplayed)

    def rate(self, theme: Theme | None = None) -> float:
        """Return the counted loss a decision: all of it, or that of one theme."""
        lost = sum(self.losses.values()) if theme is None else self.losses.get(theme, 0)
        return lost / max(1, self.decisions)

    def weakness(self, theme: Theme | None = None) -> float:
        """Return a place on a scale where noise is even, and lower is better. A theme goes by losses."""
        credit = 0 if theme else _CREDIT * sqrt(self.outplayed / max(1, self.decisions))
        return sqrt(self.rate(theme)) - credit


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
    return parse_figures((files(__package__) / FILE_NAME).read_text(encoding="utf-8"))


def parse_figures(text: str) -> dict[str, Showing]:
    return {
        rank: Showing(
            each["decisions"],
            {Theme(theme): loss for theme, loss in each["losses"].items()},
            each["outplayed"],
        )
        for rank, each in json.loads(text)["ranks"].items()
    }


def likeness(
    showing: Showing, theme: Theme | None = None, ranks: Mapping[str, Showing] | None = None
) -> Likeness:
    """Return whom a showing is like, overall or in one theme."""
    steps = _steps(ranks or measured(), theme)
    place, margin = showing.weakness(theme), LIKELY * _error(showing)

    def nearest(at: float, among: Iterable[str]) -> str:
        return min(among, key=lambda rank: abs(steps[rank] - at))

    # Where two levels do equally well, the range takes in both.
    weakest, strongest = nearest(place + margin, RANKS), nearest(place - margin, RANKS[::-1])
    enough = showing.decisions >= (ENOUGH if theme is None else ENOUGH_BY_THEME)
    return Likeness(nearest(place, RANKS), weakest, strongest, showing.decisions, enough)


def height(showing: Showing, errors: float = 0) -> float:
    """Return a showing's place among RANKS, from 0, so many standard errors up. It may lie between two."""
    steps = list(_steps(measured(), None).values())
    place = max(steps[-1], showing.weakness() - errors * _error(showing))
    below = next((at for at in range(len(steps) - 1) if place >= steps[at + 1]), len(steps) - 2)
    return max(-0.5, below + (steps[below] - place) / (steps[below] - steps[below + 1]))


def _steps(ranks: Mapping[str, Showing], theme: Theme | None) -> dict[str, float]:
    """Return each rank's weakness. None counts as worse than a rank beneath it."""
    places = [ranks[rank].weakness(theme) for rank in RANKS]
    return {rank: max(places[at:]) for at, rank in enumerate(RANKS)}


def _error(showing: Showing) -> float:
    """Losses come as rare lumps of nearly MOST_COUNTED, which gives `weakness` this error."""
    return sqrt((0.8 * MOST_COUNTED + _CREDIT**2) / max(1, showing.decisions)) / 2
