"""How a player is doing over many matches."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from gin_core.lab.intervals import wilson

from .grading import Theme
from .yardstick import ENOUGH, Showing

RECENT_MATCHES = 10
ENOUGH_DECISIONS = 20
RECENT_DECISIONS = 400


@dataclass(frozen=True)
class LevelResults:
    """Finished matches against one level."""

    level: str
    played: int
    won: int

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval for the chance of winning."""
        return wilson(self.won / self.played, self.played)


@dataclass(frozen=True)
class MatchLosses:
    """The decisions made alone in the reviewed part of a match, and the points lost to each theme."""

    started: datetime
    decisions: int
    losses: dict[Theme, float]
    counted: dict[Theme, float] = field(default_factory=dict)  # as the yardstick counts them
    outplayed: int = 0

    @property
    def showing(self) -> Showing:
        return Showing(self.decisions, self.counted, self.outplayed)


@dataclass(frozen=True)
class Progress:
    """Results by level or by name, and the latest reviewed matches, oldest first."""

    levels: Sequence[LevelResults]
    matches: Sequence[MatchLosses]
    practice: Sequence[LevelResults] = ()  # matches played with help, which `levels` leaves out

    @property
    def showing(self) -> Showing:
        return lately(self.matches)

    @property
    def measured(self) -> bool:
        """Whether there are enough decisions to say whom the person plays like."""
        return self.showing.decisions >= ENOUGH

    @property
    def weakest(self) -> Theme | None:
        """The theme that has lately cost most, once enough decisions are graded to say."""
        recent = self.matches[-RECENT_MATCHES:]
        losses = {theme: sum(match.losses.get(theme, 0) for match in recent) for theme in Theme}
        worst = max(losses, key=lambda theme: losses[theme])
        return (
            worst if losses[worst] and sum(match.decisions for match in recent) >= ENOUGH_DECISIONS else None
        )


def lately(matches: Sequence[MatchLosses]) -> Showing:
    """Return the latest of these matches, as many as it takes to hold RECENT_DECISIONS."""
    total = Showing()
    for match in reversed(matches):
        if total.decisions < RECENT_DECISIONS:
            total += match.showing
    return total
