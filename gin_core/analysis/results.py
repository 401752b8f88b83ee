"""What the engine finds. Points are signed for the viewer and count this deal only."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from gin_core.rules.drawn import Drawn
from gin_core.rules.moves import Move
from gin_core.rules.view import View

from .frames import frame
from .frozen import frozen_dict
from .opponents import Opponent

if TYPE_CHECKING:
    from pandas import DataFrame

# "undercut": the viewer undercuts the opponent. "lost_to_undercut": the viewer knocks and is undercut.
OUTCOMES = ("gin", "knock", "undercut", "lost_to_gin", "lost_to_knock", "lost_to_undercut", "void")
WINS, LOSSES = OUTCOMES[:3], OUTCOMES[3:6]
PLANS = ("knock_now", "wait_for_low", "wait_for_gin", "best_wait")
LOW_DEADWOOD = 3

Verdict = Literal["knock", "wait", "close"]


# How the viewer plays on: knocking only with Gin, with LOW_DEADWOOD or less, or whenever the policy likes.
Way = Literal["wait_for_gin", "wait_for_low", "free"]

# In points' worth. Each covers the bias that benchmarks/calibration.py measures in its kind of position.
LEAST_GAP, _TYPED_GAP, _READ_GAP, _FORGOTTEN_GAP = 1.0, 1.5, 2.5, 3.0
_MUCH_FORGOTTEN = 12  # cards of the pile


def least_gap(view: View, opponent: Opponent) -> float:
    """Return the gap that the model's own bias could explain: more when it has been told less."""
    if view.forgotten > _MUCH_FORGOTTEN:
        return _FORGOTTEN_GAP
    if not isinstance(opponent, str):
        return _READ_GAP
    return _TYPED_GAP if view.history is None else LEAST_GAP


@dataclass(frozen=True)
class Gap:
    """How far one move is behind another, in points' worth, and the standard error of that."""

    points: float
    error: float
    least: float = LEAST_GAP

    @property
    def margin(self) -> float:
        """The smallest gap that is neither noise nor the model's own bias."""
        return max(self.least, 2 * self.error)

    @property
    def close(self) -> bool:
        """The one definition of "close", for moves, verdicts and grades."""
        return self.points < self.margin

    def times(self, factor: float) -> "Gap":
        return Gap(factor * self.points, abs(factor) * self.error, self.least)


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """What follows a move, over `worlds` sampled deals. Every error is one standard error."""

    move: Move
    plays_on: Way
    points: float
    error: float
    match_win: float
    match_win_error: float
    # With a box or game bonus: the change in the final margin from here to the match's end. Otherwise None.
    margin_to_come: float | None
    margin_to_come_error: float | None
    outcomes: Mapping[str, float]
    worlds: int

    def share(self, outcomes: tuple[str, ...]) -> float:
        return sum(self.outcomes[outcome] for outcome in outcomes)

    def row(self, **more: Any) -> dict[str, Any]:
        """Return the figures for a table, with `more` ahead of the shares of the outcomes."""
        names = ["plays_on", "points", "error", "match_win", "match_win_error"]
        names += [] if self.margin_to_come is None else ["margin_to_come", "margin_to_come_error"]
        figures = {name: getattr(self, name) for name in names}
        return {"move": str(self.move), **figures, **more, **self.outcomes, "worlds": self.worlds}


@dataclass(frozen=True, kw_only=True)
class Candidate(Estimate):
    """A legal move with the best way of playing on after it, and how far it falls short of the best.

    `loss` is the match-winning chance given up, in points' worth (see `Race.shortfall`), and is never
    negative. `loss_error` is its error, paired over the worlds that both moves were played in.
    """

    loss: float
    loss_error: float
    least_gap: float = field(default=LEAST_GAP, repr=False)

    @property
    def gap(self) -> Gap:
        return Gap(self.loss, self.loss_error, self.least_gap)

    @property
    def close(self) -> bool:
        """Whether the move is as good as the best, for all that can be told."""
        return self.gap.close

    def as_close(self) -> "Candidate":
        """Return the move with no loss, for when a grade's second look has found it close."""
        return replace(self, loss=0.0)


@dataclass(frozen=True, eq=False)
class Evidence:
    """A search's first worlds one by one, which can say where a gap comes from. Cards are bits."""

    hands: np.ndarray  # the opponent's
    coming: np.ndarray  # the viewer's next few cards from the stock
    worth: Mapping[Move, np.ndarray]  # of each result, in points; shorter for a move that was dropped


@dataclass(frozen=True, kw_only=True)
class Ranking(Drawn):
    """Every legal move: the one recommended, then the rest by the chance of winning the match."""

    view: View
    opponent: Opponent
    candidates: tuple[Candidate, ...]
    worlds: int
    done: bool  # False while more worlds are still to come
    counterpart: Move | None  # where a knock is legal, the knock or the wait that the first is set against
    evidence: Evidence = field(compare=False, repr=False)

    def candidate(self, move: Move | str) -> Candidate:
        legal = self.view.check(move)
        return next(candidate for candidate in self.candidates if candidate.move == legal)

    def to_frame(self) -> "DataFrame":
        """Return a row a move, the recommended one first."""
        return frame(
            [
                each.row(loss=each.loss, loss_error=each.loss_error, close=each.close)
                for each in self.candidates
            ]
        )


@dataclass(frozen=True, kw_only=True)
class Analysis(Ranking):
    @property
    def best(self) -> Candidate:
        return self.candidates[0]


@dataclass(frozen=True, kw_only=True)
class Plan(Estimate):
    """A move now and a way to play on.

    Entry `t` of a `_by_turn` series is the chance that it has happened by the end of the viewer's
    `t`-th coming turn; entry 0 is this turn.
    """

    scores: Mapping[int, float]  # the share of each final score
    gin_by_turn: tuple[float, ...]
    opponent_out_by_turn: tuple[float, ...]  # the opponent has knocked or gone Gin


@dataclass(frozen=True, kw_only=True)
class KnockOrWait(Drawn):
    """Knocking now against three ways of waiting, over the same worlds.

    The waiting plans share one discard. From the next turn "wait_for_low" knocks as soon as it has
    `LOW_DEADWOOD` or less, "wait_for_gin" only with Gin, and "best_wait" does whichever is best of those
    and free play. With no legal knock there is no "knock_now", the verdict is "wait" and the gap is 0.
    """

    view: View
    opponent: Opponent
    plans: Mapping[str, Plan]
    verdict: Verdict
    gap: float  # "knock_now" minus "best_wait": match-winning chance, in points' worth
    gap_error: float
    margin: float  # the smallest gap that is not called close
    points_gap: float  # the same difference in this deal's points
    points_gap_error: float
    worlds: int
    done: bool
    ranking: Ranking | None = field(compare=False, repr=False)  # where a knock is legal, the moves behind it
    # The same question against each style and the yardstick, once `queries.with_styles` has asked it.
    by_style: Mapping[str, "KnockOrWait"] = field(
        default_factory=lambda: frozen_dict({}), compare=False, repr=False
    )

    def to_frame(self) -> "DataFrame":
        """Return a row a plan."""
        return frame([{"plan": name, **plan.row()} for name, plan in self.plans.items()])


@dataclass(frozen=True, kw_only=True)
class Assessment(Ranking):
    """All that the engine makes of a position. `best` is also the move of any firm verdict."""

    knock_or_wait: KnockOrWait | None  # None if no knock is legal
    settled: bool  # whether `best` is final, though its figures may still be refined

    @property
    def best(self) -> Move:
        return self.candidates[0].move
