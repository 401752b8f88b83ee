"""What the engine finds. Points are signed for the viewer and count this deal only."""

from dataclasses import dataclass
from typing import Literal

from gin_core.rules.drawn import Drawn
from gin_core.rules.moves import Move
from gin_core.rules.view import View

# "undercut": the viewer undercuts the opponent. "lost_to_undercut": the viewer knocks and is undercut.
OUTCOMES = ("gin", "knock", "undercut", "lost_to_gin", "lost_to_knock", "lost_to_undercut", "void")
PLANS = ("knock_now", "wait_for_low", "wait_for_gin", "best_wait")
LOW_DEADWOOD = 3

Verdict = Literal["knock", "wait", "close"]


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """What follows a move, over `worlds` sampled deals. Every error is one standard error."""

    move: Move
    points: float
    error: float
    match_win: float
    match_win_error: float
    outcomes: dict[str, float]
    worlds: int


@dataclass(frozen=True, kw_only=True)
class Candidate(Estimate):
    """A legal move, and how far it falls short of the best.

    `loss` is the match-winning chance given up, in points' worth (see `point_value`), and is never
    negative. `loss_error` is its error, paired over the worlds that both moves were played in.
    """

    loss: float
    loss_error: float

    @property
    def close(self) -> bool:
        """Whether the gap to the best move is within noise."""
        return self.loss <= 2 * self.loss_error


@dataclass(frozen=True, kw_only=True)
class Analysis(Drawn):
    """Every legal move, best first by the chance of winning the match."""

    view: View
    opponent: str
    candidates: tuple[Candidate, ...]
    worlds: int
    done: bool  # False while more worlds are still to come

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    def candidate(self, move: Move | str) -> Candidate:
        legal = self.view.check(move)
        return next(candidate for candidate in self.candidates if candidate.move == legal)


@dataclass(frozen=True, kw_only=True)
class Plan(Estimate):
    """A move now and a way to play on.

    Entry `t` of a `_by_turn` series is the chance that it has happened by the end of the viewer's
    `t`-th coming turn; entry 0 is this turn.
    """

    scores: dict[int, float]  # the share of each final score
    gin_by_turn: tuple[float, ...]
    opponent_out_by_turn: tuple[float, ...]  # the opponent has knocked or gone Gin


@dataclass(frozen=True, kw_only=True)
class KnockOrWait(Drawn):
    """Knocking now against three ways of waiting, over the same worlds.

    Each waiting plan discards now. From the next turn "wait_for_low" knocks as soon as it has
    `LOW_DEADWOOD` or less, "wait_for_gin" only with Gin, and "best_wait" does whichever is best of those
    and free play. With no legal knock there is no "knock_now", the verdict is "wait" and the gap is 0.
    """

    view: View
    opponent: str
    plans: dict[str, Plan]
    verdict: Verdict
    gap: float  # "knock_now" minus "best_wait": match-winning chance, in points' worth
    gap_error: float
    margin: float  # the smallest gap that is not called close
    points_gap: float  # the same difference in this deal's points
    points_gap_error: float
    worlds: int
    done: bool
