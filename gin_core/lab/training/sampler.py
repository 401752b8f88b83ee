"""Teaching the sampler's two networks from deals of the finished policy."""

from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from gin_core.analysis.opponents import MODELS
from gin_core.analysis.weights import aligned
from gin_core.kernels.hidden.features import PLACE_SIZE, PROGRESS_SIZE, SETTING_SIZE, WHOLE_SIZE
from gin_core.kernels.hidden.sampler import FORGOTTEN_KINDS
from gin_core.kernels.policy.learned import FREE, WAIT_FOR_GIN
from gin_core.kernels.policy.players import CASUAL, NOVICE
from gin_core.kernels.table.turn import DISCARDS, STATE_SIZE
from gin_core.kernels.training import examples

from . import network
from .policy import TARGETS

MODEL_SHARES = (0.25, 0.15, 0.6)
VIEWERS = {FREE: 0.6, WAIT_FOR_GIN: 0.2, CASUAL: 0.1, NOVICE: 0.1}
OKLAHOMA_SHARE, TYPED_SHARE, FIRST_DEAL_SHARE = 0.3, 0.25, 0.4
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
    models: np.ndarray
    forgotten: np.ndarray
    done: int = 0


class _SamplerTrainer:
    inputs: int

    def __init__(self, rounds: int, policy: dict[str, np.ndarray], loss: Any) -> None:
        self.rounds, self.policy = rounds, (aligned(policy["policy"]), aligned(policy["reader"]))
        self.optimiser = network.optimiser(RATE, rounds)
        self.teach = jax.jit(network.teacher(loss, self.optimiser))

    def begin(self, seed: int) -> Learner:
        generator = np.random.default_rng([seed, self.inputs])
        layers = network.initial(generator, self.inputs)
        pool = np.zeros((POOL, STATE_SIZE), np.int64), np.zeros(POOL, np.int64)
        learner = Learner(
            generator, layers, self.optimiser.init(layers), *pool, np.ones((FORGOTTEN_KINDS, 2))
        )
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
        examples.collect(_deals(generator, FRESH), seed, *self.policy, states, learner.models[fresh])
        examples.count_forgotten(states, learner.forgotten)
        for state in states[: int(TYPED_SHARE * FRESH)]:
            examples.retell(state)


class ProposerTrainer(_SamplerTrainer):
    """The proposer learns each step of the walk that builds the real hand."""

    inputs = PLACE_SIZE + PROGRESS_SIZE

    def __init__(self, rounds: int, policy: dict[str, np.ndarray]) -> None:
        super().__init__(rounds, policy, _walk_loss)
        self.steps, self.labels = (
            aligned(np.zeros((WALK_STEPS, self.inputs))),
            np.zeros(WALK_STEPS, np.float32),
        )

    def _batch(self, learner: Learner) -> tuple[np.ndarray, ...]:
        picks = _picks(learner, WALK_STEPS // 4)
        examples.walk_examples(learner.states, learner.models, picks, self.steps, self.labels)
        return self.steps, self.labels

    def weights(self, learner: Learner) -> dict[str, np.ndarray]:
        in_stock, in_pile = learner.forgotten.T
        return {"proposer": network.flatten(learner.layers), "pile_odds": in_pile / in_stock}


class JudgeTrainer(_SamplerTrainer):
    """The judge learns how much likelier a hand is to be real than to be proposed."""

    inputs = SETTING_SIZE + WHOLE_SIZE

    def __init__(self, rounds: int, policy: dict[str, np.ndarray], proposer: np.ndarray) -> None:
        super().__init__(rounds, policy, _judge_loss)
        self.proposer, self.hands = aligned(proposer), aligned(np.zeros((JUDGED, 1 + GUESSES, self.inputs)))

    def _batch(self, learner: Learner) -> tuple[np.ndarray, ...]:
        picks = _picks(learner, JUDGED)
        examples.judge_examples(learner.states, learner.models, picks, self.proposer, self.hands)
        return (self.hands,)

    def weights(self, learner: Learner) -> dict[str, np.ndarray]:
        return {"judge": network.flatten(learner.layers)}


def _picks(learner: Learner, count: int) -> np.ndarray:
    """Favour late positions, which are rarer and have more to read in them."""
    shares = 4 + np.minimum(learner.states[:, DISCARDS], 24)
    return learner.generator.choice(POOL, count, p=shares / shares.sum())


def _deals(generator: np.random.Generator, count: int) -> np.ndarray:
    deals = np.zeros((count, examples.DEALER + 1), np.int64)
    deals[:, examples.MODEL] = generator.choice(len(MODELS), count, p=MODEL_SHARES)
    deals[:, 0] = generator.choice(list(VIEWERS), count, p=list(VIEWERS.values()))
    deals[:, 1] = np.array(MODELS)[deals[:, examples.MODEL]]
    deals[:, examples.OKLAHOMA] = generator.random(count) < OKLAHOMA_SHARE
    targets = TARGETS[deals[:, examples.OKLAHOMA], None]
    scores = generator.integers(targets, size=(count, 2)) * (generator.random((count, 2)) > FIRST_DEAL_SHARE)
    deals[:, examples.NEEDS : examples.NEEDS + 2] = targets - scores
    deals[:, examples.DEALER] = generator.integers(2, size=count)
    return deals


def _walk_loss(layers: network.Layers, steps: jax.Array, labels: jax.Array) -> jax.Array:
    return jnp.mean(optax.sigmoid_binary_cross_entropy(network.forward(layers, steps)[:, 0], labels))


def _judge_loss(layers: network.Layers, hands: jax.Array) -> jax.Array:
    """Pick the real hand out of each position's; the second term keeps a typical proposal's odds near 1."""
    odds = network.forward(layers, hands)[..., 0]
    typical = jax.nn.logsumexp(odds[:, 1:], axis=1) - np.log(GUESSES)
    return jnp.mean(jax.nn.logsumexp(odds, axis=1) - odds[:, 0] + 0.03 * typical**2)
