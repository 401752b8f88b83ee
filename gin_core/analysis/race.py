"""Playing rival arms over the same worlds, and measuring the gaps between them. It chooses nothing.

Past the first worlds only running sums are kept, so memory does not grow. Rounds depend on nothing but
the count of worlds, so any number of workers gives the same answer.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from gin_core.kernels.hidden.sampler import BLOCK
from gin_core.kernels.policy.style import FREE, WAIT_FOR_GIN, WAIT_FOR_LOW
from gin_core.kernels.rollouts import COMING, RESULT
from gin_core.kernels.stakes import MOST_RESULT
from gin_core.message import GinError
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from .frozen import frozen_array, frozen_dict
from .match_odds import point_value, worths
from .opponents import Opponent
from .pacing import PACE, Pace, cores
from .prospects import wins_match
from .results import OUTCOMES, Evidence, Gap, Way, least_gap
from .sums import Sums
from .worlds import Arm, Worlds

FIRST_ROUND, LARGEST_ROUND, KEPT_WORLDS = 2 * BLOCK, 16 * BLOCK, 64 * BLOCK
_RESULTS = np.arange(-MOST_RESULT, MOST_RESULT + 1)
SCORES = _RESULTS - np.sign(_RESULTS)
# What is measured: the deal's points, the chance of winning the match and, where it counts, the final margin.
BY_POINTS, BY_MATCH, BY_MARGIN = range(3)
# Of two ways that come to the same, the earlier is easier to say.
WAYS: dict[int, Way] = {WAIT_FOR_GIN: "wait_for_gin", WAIT_FOR_LOW: "wait_for_low", FREE: "free"}
TRIFLE = 0.25  # in points' worth
# Between these chances for the side ahead, a match goes from open to all but decided.
DECIDED = (0.95, 0.99)


def require_count(name: str, value: Any, least: int = 1) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise GinError("engine.too_few", name=name, text=str(value), least=least)


def arms_of(view: View, moves: Iterable[Move]) -> list[Arm]:
    """Return the moves with their ways of playing on: every way after passing up a knock, else free play."""
    waits = WAYS if view.can_knock else (FREE,)
    return [Arm(move, way) for move in moves for way in (waits if move.action == Action.DISCARD else (FREE,))]


class Race:
    """Arms are known by their places in `arms`."""

    def __init__(self, view: View, arms: list[Arm], *, seed: int, opponent: Opponent) -> None:
        self.view, self.opponent, self.arms, self.played = view, opponent, arms, 0
        self._worlds = Worlds(view, seed, opponent)
        self.live = list(range(len(arms)))
        by_margin = view.variant.plays_for_margin
        self._goal = BY_MARGIN if by_margin else BY_MATCH
        self._point = point_value(view, opponent, by_margin=by_margin)
        measures = [SCORES, worths(view, opponent)]
        self._worth = np.stack([*measures, worths(view, opponent, by_margin=True)] if by_margin else measures)
        self._least = least_gap(view, opponent)
        self._certain = [not by_margin and wins_match(view, arm.move) for arm in arms]
        self._dropped_for: dict[int, int] = {}
        self._values: dict[tuple[int, int], tuple[float, float]] = {}
        self.sums = Sums(len(arms), self._worth)
        self._hands, self._coming = np.zeros((2, KEPT_WORLDS), np.int64)
        self._results = np.zeros((len(arms), KEPT_WORLDS), np.float32)

    def play_round(self, worlds: int, workers: int | None = None) -> None:
        """Play the live arms in the next of some ever larger rounds, which end at `worlds`."""
        end = min(worlds, self.played + min(max(self.played, FIRST_ROUND), LARGEST_ROUND))
        pace = PACE.get()
        starts, workers = range(self.played, end, BLOCK), workers or pace.workers or cores()
        sizes = [min(BLOCK, end - start) for start in starts]
        with ThreadPoolExecutor(workers) as pool:
            blocks = list((pool.map if workers > 1 else map)(partial(self._play, pace), starts, sizes))
        self._add(*map(np.concatenate, zip(*blocks, strict=True)))

    def _play(self, pace: Pace, first: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        with pace.block():
            hands, stocks = self._worlds.sample(first, count)
            return hands, self._worlds.play([self.arms[arm] for arm in self.live], first, hands, stocks)

    def _add(self, hands: np.ndarray, notes: np.ndarray) -> None:
        self.sums.add(np.array(self.live), notes)
        if self.played < KEPT_WORLDS:
            rows = slice(self.played, self.played + len(hands))
            self._hands[rows], self._coming[rows] = hands, notes[:, 0, COMING]
            self._results[self.live, rows] = (
                self._worth[self._goal, notes[..., RESULT].T + MOST_RESULT] / self._point
            )
        self.played += len(hands)
        self._values.clear()

    def count(self, arm: int) -> int:
        return int(self.sums.counts[arm])

    def gap(self, arm: int, other: int, *, in_points: bool = False) -> Gap:
        """Return how far `other` is behind `arm`, in points' worth of what is played for, or in points."""
        measure, unit = (BY_POINTS, 1.0) if in_points else (self._goal, self._point)
        lead = self.value(arm, measure)[0] - self.value(other, measure)[0]
        return Gap(lead / unit, self.sums.gap(arm, other, measure)[1] ** 0.5 / unit, self._least)

    def shortfall(self, arm: int, other: int) -> Gap:
        """Return what is given up by playing `other` instead of `arm`: as a rule, the gap in match chance.

        Where the match is all but decided, hardly any move changes that chance, so the deal's points count
        instead, unless `other` ends the deal or is measurably safer. A certain win is never close.
        """
        gap, chance = self.gap(arm, other), self.value(arm, BY_MATCH)[0]
        if self._goal == BY_MARGIN:
            return gap
        decided = float(np.interp(max(chance, 1 - chance), DECIDED, (0, 1)))
        if decided and self.arms[other].move.action != Action.KNOCK and gap.points >= -2 * gap.error:
            points = self.gap(arm, other, in_points=True)
            gap = max(gap, points.times(decided), key=lambda each: each.points)
        if gap.close and self._certain[arm] and not self._certain[other]:
            return Gap(gap.margin, gap.error, gap.least)
        return gap

    def value(self, arm: int, measure: int) -> tuple[float, float]:
        """Return an arm's mean and its standard error."""
        if (arm, measure) not in self._values:
            self._values[arm, measure] = self._value(arm, measure)
        return self._values[arm, measure]

    def _value(self, arm: int, measure: int) -> tuple[float, float]:
        """A dropped arm is placed by its gap to the arm that beat it, which has seen more worlds."""
        mean, variance = self.sums.mean(arm, measure)
        rival = self._dropped_for.get(arm)
        if rival is None or variance == 0:
            return mean, variance**0.5
        gap, paired = self.sums.gap(arm, rival, measure)
        share = self.count(arm) / self.played
        return self.value(rival, measure)[0] + gap, (share * variance + (1 - share) * paired) ** 0.5

    def ranked(self, arms: Iterable[int]) -> list[int]:
        """Return `arms` best first. Points decide between equal chances, and then the order given."""
        return sorted(
            arms,
            key=lambda arm: (
                -round(self.value(arm, self._goal)[0], 12),
                -round(self.value(arm, BY_POINTS)[0], 9),
            ),
        )

    def places(self, move: Move) -> list[int]:
        return [place for place, arm in enumerate(self.arms) if arm.move == move]

    def best_way(self, move: Move) -> int:
        """Return the arm that makes the most of `move`, but not free play where it adds only a trifle."""
        places = self.places(move)
        first, *rest = self.ranked([arm for arm in places if arm in self.live] or places)
        trifle = rest and self.arms[first].aim == FREE and self.gap(first, rest[0]).points < TRIFLE
        return rest[0] if trifle else first

    def drop(self, move: Move, rival: int) -> None:
        """Give a move no more worlds, since the arm `rival` has beaten it."""
        self.live = [arm for arm in self.live if self.arms[arm].move != move]
        self._dropped_for |= dict.fromkeys(self.places(move), rival)

    def estimate(self, arm: int) -> dict[str, Any]:
        """Return the fields of an `Estimate`."""
        (points, error), (chance, chance_error) = self.value(arm, BY_POINTS), self.value(arm, BY_MATCH)
        margin, margin_error = self.value(arm, BY_MARGIN) if self._goal == BY_MARGIN else (None, None)
        shares = self.sums.ending_shares(arm).sum(axis=1)
        return {
            "move": self.arms[arm].move,
            "plays_on": WAYS[self.arms[arm].aim],
            "points": points,
            "error": error,
            "match_win": min(1.0, max(0.0, chance)),
            "match_win_error": chance_error,
            "margin_to_come": margin,
            "margin_to_come_error": margin_error,
            "outcomes": frozen_dict(dict(zip(OUTCOMES, shares.tolist(), strict=True))),
            "worlds": self.count(arm),
        }

    def evidence(self, arms: Iterable[int]) -> Evidence:
        worth = {self.arms[arm].move: frozen_array(self._results[arm, : self.count(arm)]) for arm in arms}
        hands, coming = (frozen_array(each[: self.played]) for each in (self._hands, self._coming))
        return Evidence(hands, coming, frozen_dict(worth))
