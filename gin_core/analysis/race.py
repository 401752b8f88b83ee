"""Playing rival arms over the same worlds, and dropping those that fall behind.

Only running sums are kept, so memory does not grow with the worlds. Rounds and drops depend on the
results alone, so any number of workers gives the same answer.
"""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from gin_core.kernels.hidden.sampler import BLOCK
from gin_core.kernels.matches import MOST_POINTS
from gin_core.kernels.rollouts import OUTCOME, POINTS, TURNS
from gin_core.kernels.table.turn import MOST_DISCARDS
from gin_core.rules.message import GinError
from gin_core.rules.view import View

from .match_odds import odds_table, point_value, stakes
from .results import OUTCOMES
from .worlds import Arm, Worlds

FIRST_ROUND, LARGEST_ROUND = 4 * BLOCK, 32 * BLOCK
SCORES = np.arange(-MOST_POINTS, MOST_POINTS + 1)
# The two things measured: the deal's points, and the chance of winning the match.
BY_POINTS, BY_MATCH = range(2)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def require_count(name: str, value: Any, least: int = 1) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise GinError("engine.too_few", name=name, text=str(value), least=least)


class Race:
    """Arms are known by their places in `arms`. The levels in `blend` oppose for a block each, in turn."""

    def __init__(
        self, view: View, arms: list[Arm], *, seed: int, opponent: str, blend: tuple[str, ...] = ()
    ) -> None:
        self.arms, self.played = arms, 0
        self._worlds = [Worlds(view, seed, level) for level in blend or (opponent,)]
        self.live = list(range(len(arms)))
        self.point = point_value(view, opponent)
        self._worth = np.stack([SCORES, odds_table(view.variant, opponent).after(*stakes(view), SCORES)])
        self._dropped_for: dict[int, int] = {}
        self.scores = np.zeros((len(arms), len(SCORES)), np.int64)
        self.endings = np.zeros((len(arms), len(OUTCOMES), MOST_DISCARDS), np.int64)  # by outcome and turn
        self._gaps, self._gap_squares = np.zeros((2, 2, len(arms), len(arms)))  # by measure and pair

    def rounds(self, worlds: int, workers: int | None) -> Iterator[bool]:
        """Play ever larger rounds of the live arms; after each, yield whether it was the last."""
        require_count("worlds", worlds, least=2)
        workers = cores() if workers is None else workers
        require_count("workers", workers)
        with ThreadPoolExecutor(workers) as pool:
            while self.played < worlds:
                end = min(worlds, self.played + min(max(self.played, FIRST_ROUND), LARGEST_ROUND))
                starts = range(self.played, end, BLOCK)
                sizes = [min(BLOCK, end - start) for start in starts]
                self._add(np.concatenate(list((pool.map if workers > 1 else map)(self._play, starts, sizes))))
                yield self.played == worlds

    def _play(self, first: int, count: int) -> np.ndarray:
        worlds = self._worlds[first // BLOCK % len(self._worlds)]
        return worlds.play([self.arms[arm] for arm in self.live], first, *worlds.sample(first, count))

    def _add(self, notes: np.ndarray) -> None:
        live, places = np.array(self.live), notes[..., POINTS] + MOST_POINTS
        np.add.at(self.scores, (live, places), 1)
        np.add.at(self.endings, (live, notes[..., OUTCOME], notes[..., TURNS]), 1)
        values = self._worth[:, places]
        for column, arm in enumerate(live):
            gaps = values[..., column, None] - values
            self._gaps[:, arm, live] += gaps.sum(axis=1)
            self._gap_squares[:, arm, live] += (gaps**2).sum(axis=1)
        self.played += len(notes)

    def count(self, arm: int) -> int:
        return int(self.scores[arm].sum())

    def gap(self, arm: int, other: int, measure: int = BY_MATCH) -> tuple[float, float]:
        """Return `arm` minus `other` over the worlds they share, and its standard error."""
        count = min(self.count(arm), self.count(other))
        mean = self._gaps[measure, arm, other] / count
        spread = max(0.0, self._gap_squares[measure, arm, other] / count - mean**2)
        return float(mean), float(np.sqrt(spread / (count - 1)))

    def value(self, arm: int, measure: int = BY_MATCH) -> tuple[float, float]:
        """Return an arm's mean and its standard error.

        A dropped arm is placed by its gap to the arm that beat it, which has seen more worlds.
        """
        count, worth = self.count(arm), self._worth[measure]
        mean = float(self.scores[arm] @ worth / count)
        variance = float(self.scores[arm] @ (worth - mean) ** 2 / count / (count - 1))
        rival = self._dropped_for.get(arm)
        if rival is None or variance < 1e-20:
            return mean, variance**0.5
        (gap, error), share = self.gap(arm, rival, measure), count / self.played
        return self.value(rival, measure)[0] + gap, (share * variance + (1 - share) * error**2) ** 0.5

    def ranked(self, arms: Iterable[int]) -> list[int]:
        """Return `arms` best first. Points decide between equal chances, and then the order given."""
        return sorted(arms, key=lambda arm: (-round(self.value(arm)[0], 12), -self.value(arm, BY_POINTS)[0]))

    def leader(self, arms: Iterable[int]) -> int:
        return self.ranked(arm for arm in arms if arm in self.live)[0]

    def drop(self, arm: int, rival: int) -> None:
        self.live.remove(arm)
        self._dropped_for[arm] = rival

    def estimate(self, arm: int) -> dict[str, Any]:
        """Return the fields of an `Estimate`."""
        (points, error), (chance, chance_error) = self.value(arm, BY_POINTS), self.value(arm)
        shares = self.endings[arm].sum(axis=1) / self.count(arm)
        return {
            "move": self.arms[arm].move,
            "points": points,
            "error": error,
            "match_win": min(1.0, max(0.0, chance)),
            "match_win_error": chance_error,
            "outcomes": dict(zip(OUTCOMES, shares.tolist(), strict=True)),
            "worlds": self.count(arm),
        }
