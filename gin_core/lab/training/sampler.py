"""Teaching the sampler's two networks from deals of the finished policy."""

from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from gin_core.analysis.encoding import styles_in
from gin_core.analysis.opponents import Style
from gin_core.analysis.weights import Arrays, aligned
from gin_core.kernels.hidden.features import PLACE_SIZE, PROGRESS_SIZE, SCENE_SIZE, WHOLE_SIZE
from gin_core.kernels.hidden.sampler import FORGOTTEN_KINDS
from gin_core.kernels.policy.style import AWARE
from gin_core.kernels.table.turn import DISCARDS, STATE_SIZE
from gin_core.kernels.training import examples

from . import network, population

OPPONENTS: dict[str | Style | None, int] = {
    "strong": 33, "novice": 6, "casual": 3, "quick": 4, "guide": 4, "patient": 4, None: 46,
}  # fmt: skip
TYPED_SHARE = 0.375
POOL, FRESH = 16384, 256  # positions kept, and replaced each round
WALK_STEPS, JUDGED, GUESSES = 8192, 256, 7
RATE = 0.01


@dataclass
class Learner:
    """Everything that a checkpoint holds."""

    generator: np.random.Generator
    layers: network.Layers
    moments: Any
    states: np.ndarray
    forgotten: np.ndarray
    done: int = 0


class _SamplerTrainer:
    inputs: int

    def __init__(self, rounds: int, policy: Arrays, start: np.ndarray | None, loss: Any) -> None:
        self.start = start
        self.rounds, self.policy = rounds, (aligned(policy["policy"]), aligned(policy["reader"]))
        self.optimiser = network.optimiser(RATE, rounds)
        self.teach = jax.jit(network.teacher(loss, self.optimiser))

    def begin(self, seed: int) -> Learner:
        generator = np.random.default_rng([seed, self.inputs])
        layers = (
            network.initial(generator, self.inputs) if self.start is None else network.unflatten(self.start)
        )
        pool = np.zeros((POOL, STATE_SIZE), np.int64)
        learner = Learner(generator, layers, self.optimiser.init(layers), pool, np.ones((FORGOTTEN_KINDS, 2)))
        for first in range(0, POOL, FRESH):
            self._refresh(learner, first)
        return learner

    def advance(self, learner: Learner) -> None:
        self._refresh(learner, learner.done * FRESH % POOL)
        batch = self._batch(learner)
        learner.layers, learner.moments, _ = self.teach(learner.layers, learner.moments, *batch)
        jax.block_until_ready(learner.layers)  # the buffers are about to be reused
        learner.done += 1

    def _batch(self, learner: Learner) -> tuple[np.ndarray, ...]:
        raise NotImplementedError

    def _refresh(self, learner: Learner, first: int) -> None:
        generator, fresh = learner.generator, slice(first, first + FRESH)
        states, seed = learner.states[fresh], int(generator.integers(2**62))
        # A deal gives several positions, so this many deals always fill the slice.
        examples.collect(_deals(generator, FRESH), seed, *self.policy, states)
        examples.count_forgotten(states, learner.forgotten)
        for state in states[: int(TYPED_SHARE * FRESH)]:
            examples.retell(state)


class ProposerTrainer(_SamplerTrainer):
    """The proposer learns each step of the walk that builds the real hand."""

    inputs = PLACE_SIZE + PROGRESS_SIZE

    def __init__(self, rounds: int, policy: Arrays, start: np.ndarray | None) -> None:
        super().__init__(rounds, policy, start, _walk_loss)
        self.steps, self.labels = (
            aligned(np.zeros((WALK_STEPS, self.inputs))),
            np.zeros(WALK_STEPS, np.float32),
        )

    def _batch(self, learner: Learner) -> tuple[np.ndarray, ...]:
        picks = _picks(learner, WALK_STEPS // 4)
        examples.walk_examples(learner.states, picks, self.steps, self.labels)
        return self.steps, self.labels

    def weights(self, learner: Learner) -> Arrays:
        in_stock, in_pile = learner.forgotten.T
        return {"proposer": network.flatten(learner.layers), "pile_odds": in_pile / in_stock}


class JudgeTrainer(_SamplerTrainer):
    """The judge learns how much likelier a hand is to be real than to be proposed."""

    inputs = SCENE_SIZE + WHOLE_SIZE

    def __init__(self, rounds: int, policy: Arrays, start: np.ndarray | None, proposer: np.ndarray) -> None:
        super().__init__(rounds, policy, start, _judge_loss)
        self.proposer, self.hands = aligned(proposer), aligned(np.zeros((JUDGED, 1 + GUESSES, self.inputs)))

    def _batch(self, learner: Learner) -> tuple[np.ndarray, ...]:
        picks = _picks(learner, JUDGED)
        examples.judge_examples(learner.states, picks, self.proposer, self.hands)
        return (self.hands,)

    def weights(self, learner: Learner) -> Arrays:
        return {"judge": network.flatten(learner.layers)}


def _picks(learner: Learner, count: int) -> np.ndarray:
    """Favour late positions, which are rarer and have more to read in them."""
    shares = 4 + np.minimum(learner.states[:, DISCARDS], 24)
    return learner.generator.choice(POOL, count, p=shares / shares.sum())


def _deals(generator: np.random.Generator, count: int) -> np.ndarray:
    deals = population.later_deals(generator, count)
    for seat, players in enumerate((population.VIEWERS, OPPONENTS)):
        styles_in(deals)[:, seat, :AWARE] = population.styles(generator, players, count)
    return deals


def _walk_loss(layers: network.Layers, steps: jax.Array, labels: jax.Array) -> jax.Array:
    return jnp.mean(optax.sigmoid_binary_cross_entropy(network.forward(layers, steps)[:, 0], labels))


def _judge_loss(layers: network.Layers, hands: jax.Array) -> jax.Array:
    """Pick the real hand out of each position's; the second term keeps a typical proposal's odds near 1."""
    odds = network.forward(layers, hands)[..., 0]
    typical = jax.nn.logsumexp(odds[:, 1:], axis=1) - np.log(GUESSES)
    return jnp.mean(jax.nn.logsumexp(odds, axis=1) - odds[:, 0] + 0.03 * typical**2)
