"""Teaching the style reader: from any number of one player's finished deals to the numbers of his style."""

from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from gin_core.analysis.encoding import styles_in
from gin_core.analysis.opponents import Style
from gin_core.analysis.styles import MOST_DEALS, guess_shares
from gin_core.analysis.weights import READER_SHAPES, Arrays, aligned
from gin_core.kernels.hidden.endings import ENDING_SIZE
from gin_core.kernels.policy.style import AWARE
from gin_core.kernels.table.turn import BASE_LIMIT, STYLE
from gin_core.kernels.training import examples

from . import network, population

PLAYERS: dict[str | Style | None, int] = {
    "strong": 10, "novice": 6, "casual": 3, "quick": 3, "guide": 3, "patient": 3, None: 72,
}  # fmt: skip
POOL, FRESH, BATCH = 4096, 4, 96  # players kept, replaced each round, and read each round
RATE = 0.006
# How much a miss in each trait matters to advice. They are in the order of `_traits`.
_STAKES = np.array([1.0, 2.0, 3.0, 2.0, 2.0, 1.0, 0.5, 4.0, 4.0], np.float32)


@dataclass
class Learner:
    """Everything that a checkpoint holds."""

    generator: np.random.Generator
    layers: dict[str, jax.Array]
    moments: Any
    endings: np.ndarray  # by player and deal
    shares: np.ndarray  # each player's true style
    done: int = 0


class StyleTrainer:
    def __init__(self, rounds: int, policy: Arrays) -> None:
        self.rounds, self.policy = rounds, (aligned(policy["policy"]), aligned(policy["reader"]))
        self.optimiser = network.optimiser(RATE, rounds)
        self.teach = jax.jit(network.teacher(_loss, self.optimiser))

    def begin(self, seed: int) -> Learner:
        generator = np.random.default_rng([seed, ENDING_SIZE])
        layers = {
            name: jnp.asarray(generator.normal(0, shape[0] ** -0.5, shape), "float32")
            for name, shape in READER_SHAPES.items()
        }
        size = min(POOL, FRESH * self.rounds)
        pool = np.zeros((size, MOST_DEALS, ENDING_SIZE), np.float32), np.zeros((size, AWARE), np.float32)
        learner = Learner(generator, layers, self.optimiser.init(layers), *pool)
        for first in range(0, size, FRESH):
            self._refresh(learner, first)
        return learner

    def advance(self, learner: Learner) -> None:
        generator, size = learner.generator, len(learner.shares)
        self._refresh(learner, learner.done * FRESH % size)
        picks = generator.integers(size, size=BATCH)
        counts = generator.integers(3, MOST_DEALS + 1, size=(BATCH, 1))
        seen = generator.permuted(np.arange(MOST_DEALS) < counts, axis=1).astype(np.float32)
        batch = learner.endings[picks], seen, learner.shares[picks]
        learner.layers, learner.moments, _ = self.teach(learner.layers, learner.moments, *batch)
        learner.done += 1

    def _refresh(self, learner: Learner, first: int) -> None:
        """A player's deals are all against one viewer; mostly they are under one set of rules too."""
        generator = learner.generator
        for row in range(first, first + FRESH):
            deals = population.later_deals(generator, MOST_DEALS)
            if row % 4:
                deals[:, BASE_LIMIT:STYLE] = deals[0, BASE_LIMIT:STYLE]
            for seat, players in enumerate((population.VIEWERS, PLAYERS)):
                styles_in(deals)[:, seat, :AWARE] = population.styles(generator, players, 1)
            learner.shares[row] = styles_in(deals)[0, 1, :AWARE] / 100
            examples.ending_examples(deals, int(generator.integers(2**62)), self.policy, learner.endings[row])

    def weights(self, learner: Learner) -> Arrays:
        return {name: np.asarray(layer) for name, layer in learner.layers.items()}


def _traits(shares: jax.Array) -> jax.Array:
    """A number matters only as far as it is used: hope, say, not at all when the policy picks the cards."""
    habit, early, late, skill, hope, greed, slips, holds, whim = shares.T
    plain = habit * (1 - skill)
    ready = habit * (early + late) / 2
    knocking = habit, habit * early, habit * late
    return jnp.stack([*knocking, plain, plain * hope, plain * greed, slips, ready * holds, ready * whim], 1)


def _loss(layers: Arrays, endings: jax.Array, seen: jax.Array, shares: jax.Array) -> jax.Array:
    return jnp.mean(_STAKES * (_traits(guess_shares(layers, endings, seen, jnp)) - _traits(shares)) ** 2)
