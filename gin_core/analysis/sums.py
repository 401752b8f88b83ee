"""Running sums over worlds, and the means, shares and errors that follow from them once luck is taken out.

The luck of a rollout's draws averages 0 in the long run. So each arm's worlds are weighed to make it average
0 among them too, which is a regression on it, and keeps means and shares true to each other.
"""

import numpy as np

from gin_core.kernels.rollouts import LUCK, OUTCOME, RESULT, TURNS
from gin_core.kernels.stakes import MOST_RESULT
from gin_core.kernels.table.turn import MOST_DISCARDS

from .results import OUTCOMES

_FEWEST_TO_WEIGH = 64


class Sums:
    """`worth[measure, MOST_RESULT + result]` says what each result counts for."""

    def __init__(self, arms: int, worth: np.ndarray) -> None:
        # Measured from a void deal, so that small differences between chances near 1 are not rounded away.
        self._void = worth[:, MOST_RESULT]
        self._worth = worth - self._void[:, None]
        self.counts = np.zeros(arms, np.int64)
        # Each holds counts, and then sums of luck.
        self._results = np.zeros((2, arms, worth.shape[1]))
        self._endings = np.zeros((2, arms, len(OUTCOMES), MOST_DISCARDS))
        self._extremes = np.zeros(arms)
        # For each count of worlds at which an arm stands: sums, and sums of products, of measures and luck.
        size = arms, len(worth) + 1
        self._moments: dict[int, tuple[np.ndarray, np.ndarray]] = {0: (np.zeros(size), np.zeros(size * 2))}
        self._fits: dict[tuple[int, int], tuple[float, np.ndarray]] = {}

    def add(self, live: np.ndarray, notes: np.ndarray) -> None:
        """Count the notes, by world and arm, of arms that have been in every world so far."""
        places, luck = notes[..., RESULT] + MOST_RESULT, notes[..., LUCK] / 100
        for kind, amount in enumerate((1, luck)):
            np.add.at(self._results[kind], (live, places), amount)
            np.add.at(self._endings[kind], (live, notes[..., OUTCOME], notes[..., TURNS]), amount)
        self._extremes[live] = np.maximum(self._extremes[live], np.abs(luck).max(axis=0))
        totals, products = (each.copy() for each in self._moments[self.counts[live[0]]])
        values = np.dstack([*self._worth[:, places], luck])
        totals[live] += values.sum(axis=0)
        every = np.arange(values.shape[2])
        products[np.ix_(live, every, live, every)] += np.einsum("wam,wbn->ambn", values, values)
        self.counts[live] += len(notes)
        self._moments = {count: kept for count, kept in self._moments.items() if count in self.counts}
        self._moments[self.counts[live[0]]] = totals, products
        self._fits.clear()

    def _covariance(self, arm: int, other: int, count: int) -> np.ndarray:
        totals, products = self._moments[count]
        return products[arm, :, other] / count - np.outer(totals[arm], totals[other]) / count**2

    def _fit(self, arm: int, count: int) -> tuple[float, np.ndarray]:
        """Return how far a point of luck lowers a world's weight, and each measure as a mix of the sums."""
        if (arm, count) not in self._fits:
            luck, spread = self._moments[count][0][arm, -1] / count, self._covariance(arm, arm, count)[-1]
            trust = 0.0
            if count >= _FEWEST_TO_WEIGH and spread[-1] > 1e-9:
                # Held back where it would give the luckiest world a weight below 0.
                trust = 1 / max(spread[-1], abs(luck) * (self._extremes[arm] + abs(luck)))
            self._fits[arm, count] = (
                trust * luck,
                np.column_stack([np.eye(len(self._worth)), -trust * spread[:-1]]),
            )
        return self._fits[arm, count]

    def mean(self, arm: int, measure: int, count: int) -> tuple[float, float]:
        """Return an arm's mean over the first `count` worlds, and its variance."""
        mix = self._fit(arm, count)[1][measure]
        variance = mix @ self._covariance(arm, arm, count) @ mix / (count - 1)
        mean = mix @ self._moments[count][0][arm] / count
        return float(self._void[measure] + mean), _cleaned(variance, mean**2 / count)

    def gap(self, arm: int, other: int, measure: int) -> tuple[float, float]:
        """Return an arm's lead over another in the worlds that they share, and its variance."""
        count = min(self.counts[arm], self.counts[other])
        (first, one), (second, two) = self.mean(arm, measure, count), self.mean(other, measure, count)
        mixes = self._fit(arm, count)[1][measure], self._fit(other, count)[1][measure]
        shared = mixes[0] @ self._covariance(arm, other, count) @ mixes[1] / (count - 1)
        return first - second, _cleaned(one + two - 2 * shared, one + two)

    def result_shares(self, arm: int) -> np.ndarray:
        return self._shares(arm, *self._results[:, arm])

    def ending_shares(self, arm: int) -> np.ndarray:
        """By outcome and by the viewer's turns to come."""
        return self._shares(arm, *self._endings[:, arm])

    def _shares(self, arm: int, worlds: np.ndarray, luck: np.ndarray) -> np.ndarray:
        count = self.counts[arm]
        return np.maximum(0, worlds - self._fit(arm, count)[0] * (luck - worlds * luck.sum() / count)) / count


def _cleaned(variance: float, scale: float) -> float:
    """Rounding leaves a trace where there is no variance at all."""
    return float(variance) if variance > 1e-10 * scale else 0.0
