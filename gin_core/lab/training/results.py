"""Counting how the policy's deals end against each level. The match-odds tables are built from this."""

from dataclasses import dataclass

import numpy as np

from gin_core.analysis.opponents import MODELS
from gin_core.analysis.weights import aligned
from gin_core.analysis.worlds import kernel_seed
from gin_core.kernels.matches import MOST_POINTS, TRACE_DEALER, TRACE_POINTS, TRACE_SIZE, play_deals
from gin_core.kernels.policy.learned import FREE
from gin_core.rules.variants import OKLAHOMA, STANDARD

DEALS = 200  # a round, for each mode and level


@dataclass
class Counter:
    seed: int
    counts: np.ndarray  # by mode, level, dealer and the policy's points
    done: int = 0


class ResultsTrainer:
    def __init__(self, rounds: int, policy: dict[str, np.ndarray]) -> None:
        self.rounds, self.policy = rounds, (aligned(policy["policy"]), aligned(policy["reader"]))

    def begin(self, seed: int) -> Counter:
        return Counter(kernel_seed(seed, "results"), np.zeros((2, len(MODELS), 2, 2 * MOST_POINTS + 1)))

    def advance(self, counter: Counter) -> None:
        traces, first = np.zeros((DEALS, TRACE_SIZE), np.int64), counter.done * DEALS
        for mode, variant in enumerate((STANDARD, OKLAHOMA)):
            for level, model in enumerate(MODELS):
                needs = variant.target, variant.target
                play_deals((FREE, model), mode, needs, counter.seed, first, *self.policy, traces)
                places = traces[:, TRACE_DEALER], MOST_POINTS + traces[:, TRACE_POINTS]
                np.add.at(counter.counts[mode, level], places, 1)
        counter.done += 1

    def weights(self, counter: Counter) -> dict[str, np.ndarray]:
        counts, mirror = counter.counts.copy(), MODELS.index(FREE)
        counts[:, mirror] += counter.counts[
            :, mirror, ::-1, ::-1
        ]  # in self-play each deal counts for both seats
        return {"counts": counts}
