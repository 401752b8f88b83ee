"""Running sums over worlds, and the means, shares and errors that follow from them once luck is taken out.

The luck of a rollout's draws averages 0 in the long run. So each arm's worlds are weighed to make it average
0 among them too, which is a regression on it, and keeps means and shares true to each other.
"""

from dataclasses import dataclass

import numpy as np

from gin_core.kernels.rollouts import LUCK, OUTCOME, RESULT, TURNS
from gin_core.kernels.stakes import MOST_RESULT
from gin_core.kernels.table.turn import MOST_DISCARDS

from .results import OUTCOMES

_FEWEST_TO_WEIGH = 64


@dataclass(frozen=True)
class _Fit:
    """The first so many worlds, for the arms that were in all of them."""

    tilts: np.ndarray  # by arm: how far a point of luck lowers a world's weight
    means: np.ndarray  # by measure and arm
    covariances: np.ndarray  # of those means, by measure and pair of arms


class Sums:
    """`worth[measure, MOST_RESULT + result]` says what each result counts for."""

    def __init__(self, arms: int, worth: np.ndarray) -> None:
        # Measured from a void deal, so that small differences between chances near 1 are not rounded away.
        self._void = worth[:, MOST_RESULT, None]
        self._worth = worth - self._void
        self.counts = np.zeros(arms, np.int64)
        # Each holds counts, and then sums of luck.
        self._results = np.zeros((2, arms, worth.shape[1]))
        self._endings = np.zeros((2, arms, len(OUTCOMES), MOST_DISCARDS))
        self._extremes = np.zeros(arms)
        # Of the measures and, last, the luck.
        size = arms, len(worth) + 1
        self._totals, self._products = np.zeros(size), np.zeros(size * 2)
        self._fits: dict[int, _Fit] = {}  # for each count of worlds at which an arm stands

    def add(self, live: np.ndarray, notes: np.ndarray) -> None:
        """Count the notes, by world and arm, of arms that have been in every world so far."""
        places, luck = notes[..., RESULT] + MOST_RESULT, notes[..., LUCK] / 100
        for kind, amount in enumerate((1.0, luck)):
            np.add.at(self._results[kind], (live, places), amount)
            np.add.at(self._endings[kind], (live, notes[..., OUTCOME], notes[..., TURNS]), amount)
        self._extremes[live] = np.maximum(self._extremes[live], np.abs(luck).max(axis=0))
        values = np.dstack([*self._worth[:, places], luck])
        every = np.arange(values.shape[2])
        self._totals[live] += values.sum(axis=0)
        self._products[np.ix_(live, every, live, every)] += np.einsum("wam,wbn->ambn", values, values)
        self.counts[live] += len(notes)
        self._fits = {count: fit for count, fit in self._fits.items() if count in self.counts}
        self._fits[self.counts[live[0]]] = self._fit(self.counts[live[0]])

    def _fit(self, count: int) -> _Fit:
        means = self._totals / count
        spread = self._products / count - np.multiply.outer(means, means)
        with_luck, luck = np.einsum("ama->am", spread[..., -1]), means[:, -1]
        # Held back where it would give the luckiest world a weight below 0.
        needed = np.maximum(with_luck[:, -1], np.abs(luck) * (self._extremes + np.abs(luck)))
        trust = (count >= _FEWEST_TO_WEIGH) * (with_luck[:, -1] > 1e-9) / np.maximum(needed, 1e-9)
        mixes = np.tile(np.eye(len(self._worth), means.shape[1]), (len(means), 1, 1))
        mixes[..., -1] = -trust[:, None] * with_luck[:, :-1]
        covariances = np.einsum("aim,ambn,bin->iab", mixes, spread, mixes) / (count - 1)
        return _Fit(trust * luck, np.einsum("aim,am->ia", mixes, means), covariances)

    def mean(self, arm: int, measure: int) -> tuple[float, float]:
        """Return an arm's mean, and its variance."""
        fit = self._fits[self.counts[arm]]
        mean, variance = fit.means[measure, arm], fit.covariances[measure, arm, arm]
        return float(self._void[measure, 0] + mean), _cleaned(variance, mean**2 / self.counts[arm])

    def gap(self, arm: int, other: int, measure: int) -> tuple[float, float]:
        """Return an arm's lead over another in the worlds that they share, and its variance."""
        fit = self._fits[min(self.counts[arm], self.counts[other])]
        means, covariances = fit.means[measure], fit.covariances[measure]
        apart = covariances[arm, arm] + covariances[other, other]
        return float(means[arm] - means[other]), _cleaned(apart - 2 * covariances[arm, other], apart)

    def result_shares(self, arm: int) -> np.ndarray:
        return self._shares(arm, *self._results[:, arm])

    def ending_shares(self, arm: int) -> np.ndarray:
        """By outcome and by the viewer's turns to come."""
        return self._shares(arm, *self._endings[:, arm])

    def _shares(self, arm: int, worlds: np.ndarray, luck: np.ndarray) -> np.ndarray:
        count = self.counts[arm]
        tilt = self._fits[count].tilts[arm]
        return np.maximum(0, worlds - tilt * (luck - worlds * luck.sum() / count)) / count


def _cleaned(variance: float, scale: float) -> float:
    """Rounding leaves a trace where there is no variance at all."""
    return float(variance) if variance > 1e-10 * scale else 0.0
