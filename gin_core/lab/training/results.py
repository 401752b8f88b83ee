"""Counting how the policy's deals end against each named opponent, for the tables of match odds."""

from dataclasses import dataclass

import numpy as np

from gin_core.analysis.match_odds import count_results
from gin_core.analysis.opponents import MODELS
from gin_core.analysis.weights import Arrays, aligned
from gin_core.analysis.worlds import kernel_seed
from gin_core.kernels.stakes import MOST_RESULT
from gin_core.rules.variants import OKLAHOMA, STANDARD

DEALS = 200  # a round, for each mode and opponent


@dataclass
class Counter:
    seed: int
    counts: np.ndarray  # by mode, opponent, dealer and the policy's result
    done: int = 0


class ResultsTrainer:
    def __init__(self, rounds: int, policy: Arrays) -> None:
        self.rounds, self.policy = rounds, (aligned(policy["policy"]), aligned(policy["reader"]))

    def begin(self, seed: int) -> Counter:
        return Counter(seed, np.zeros((2, len(MODELS), 2, 2 * MOST_RESULT + 1)))

    def advance(self, counter: Counter) -> None:
        seed = kernel_seed(counter.seed, "results", counter.done)
        for mode, variant in enumerate((STANDARD, OKLAHOMA)):
            for place, opponent in enumerate(MODELS):
                counter.counts[mode, place] += count_results(variant, opponent, DEALS, seed, self.policy)
        counter.done += 1

    def weights(self, counter: Counter) -> Arrays:
        return {"counts": counter.counts}
