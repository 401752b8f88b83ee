"""Actor-critic self-play. The critic sees both hands and who is playing; the policy sees neither."""

from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from gin_core.analysis.match_odds import OddsTable
from gin_core.analysis.weights import aligned
from gin_core.kernels.matches import MOST_POINTS
from gin_core.kernels.policy.features import CONTEXT_SIZE, ITEM_SIZE
from gin_core.kernels.policy.first_look import TABLES_SIZE
from gin_core.kernels.policy.learned import EAGER, FREE, WAIT_FOR_GIN, WAIT_FOR_LOW
from gin_core.kernels.policy.players import NOVICE
from gin_core.kernels.table.dealing import next_dealer
from gin_core.kernels.training import selfplay as sp
from gin_core.rules.variants import OKLAHOMA, STANDARD

from . import network

OPPONENTS = {FREE: 0.3, NOVICE: 0.4, EAGER: 0.1, WAIT_FOR_LOW: 0.06, WAIT_FOR_GIN: 0.14}
OKLAHOMA_SHARE = 0.25  # of matches; they take more deals than Standard ones
STEPS, MOST_OPTIONS, MATCHES = 8192, 32768, 512
RATE, CRITIC_RATE, LAMBDA = 0.011, 0.007, 0.8
FIRST_ENTROPY, LAST_ENTROPY = 0.012, 0.002
REWARD_POINTS = 25  # the points' worth of one unit of reward
TARGETS = np.array([STANDARD.target, OKLAHOMA.target])


@dataclass
class Learner:
    """Everything that a checkpoint holds."""

    generator: np.random.Generator
    actor: network.Layers
    critic: network.Layers
    moments: Any
    tables: np.ndarray
    matches: np.ndarray  # the next deal of each match in play, as `selfplay.gather` reads it
    results: np.ndarray  # fading counts of deal scores, by mode, by whether against novice, and by dealer
    odds: list[list[OddsTable]]
    done: int = 0


class PolicyTrainer:
    """Each round plays about 250 deals of ongoing matches and takes one gradient step."""

    def __init__(self, rounds: int) -> None:
        self.rounds = rounds
        self.optimisers = network.optimiser(RATE, rounds), network.optimiser(CRITIC_RATE, rounds)
        self.views = aligned(np.zeros((STEPS, sp.CRITIC_SIZE)))
        self.inputs = aligned(np.zeros((MOST_OPTIONS, CONTEXT_SIZE + ITEM_SIZE)))
        self.steps, self.notes = np.zeros((STEPS, 2), np.int32), np.zeros((MOST_OPTIONS, 3), np.int32)
        self.values = jax.jit(lambda critic, views: network.forward(critic, views)[:, 0])
        self.teach_actor = jax.jit(network.teacher(_actor_loss, self.optimisers[0]))
        self.teach_critic = jax.jit(network.teacher(_critic_loss, self.optimisers[1]))

    def begin(self, seed: int) -> Learner:
        generator = np.random.default_rng([seed, 0])
        actor = network.initial(generator, CONTEXT_SIZE + ITEM_SIZE)
        critic = network.initial(generator, sp.CRITIC_SIZE, (128, 32, 1))
        moments = [self.optimisers[0].init(actor), self.optimisers[1].init(critic)]
        spread = np.exp(-np.abs(np.arange(-MOST_POINTS, MOST_POINTS + 1)) / 25)
        results = np.tile(spread, (2, 2, 2, 1))
        tables = np.zeros(TABLES_SIZE, np.float32)
        return Learner(
            generator, actor, critic, moments, tables, _new_matches(generator, MATCHES), results, []
        )

    def advance(self, learner: Learner) -> None:
        if learner.done % 200 == 0:
            modes = zip(learner.results, TARGETS, strict=True)
            learner.odds = [[OddsTable.of(counts, target) for counts in mode] for mode, target in modes]
            learner.results *= 0.5
        left = 1 - learner.done / self.rounds
        net, seed = aligned(network.flatten(learner.actor)), int(learner.generator.integers(2**62))
        buffers = self.views, self.steps, self.inputs, self.notes
        played, steps, options = sp.gather(learner.matches, seed, net, learner.tables, 0.002 * left, *buffers)
        deals = learner.matches[:played]

        values, returns = np.asarray(self.values(learner.critic, self.views)), np.zeros(STEPS, np.float32)
        sp.trace_returns(self.steps[:steps], values, _rewards(learner, deals), LAMBDA, returns)
        real = np.arange(STEPS) < steps
        learner.critic, learner.moments[1], _ = self.teach_critic(
            learner.critic, learner.moments[1], self.views, returns, real
        )
        # Padding to a few sizes saves compiling the step again each round. It goes to a step of its own.
        padded = -(-options // 2048) * 2048
        self.notes[options:padded] = STEPS, 0, 1
        entropy = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left
        advantages = np.append(returns - values, np.float32(0))
        learner.actor, learner.moments[0], _ = self.teach_actor(
            learner.actor, learner.moments[0], self.inputs[:padded], self.notes[:padded], advantages, entropy
        )
        jax.block_until_ready((learner.actor, learner.critic))  # the buffers are about to be reused
        learner.matches = np.concatenate([learner.matches[played:], _next_deals(learner.generator, deals)])
        learner.done += 1

    def weights(self, learner: Learner) -> dict[str, np.ndarray]:
        return {"policy": network.flatten(learner.actor), "reader": learner.tables}


def _new_matches(generator: np.random.Generator, count: int) -> np.ndarray:
    deals = np.zeros((count, sp.DOUBLING + 1), np.int64)
    deals[:, sp.PLAYER] = FREE
    deals[:, sp.PLAYER + 1] = generator.choice(list(OPPONENTS), count, p=list(OPPONENTS.values()))
    deals[:, sp.OKLAHOMA] = generator.random(count) < OKLAHOMA_SHARE
    deals[:, sp.NEEDS] = deals[:, sp.NEEDS + 1] = TARGETS[deals[:, sp.OKLAHOMA]]
    deals[:, sp.DEALER] = generator.integers(2, size=count)
    return deals


def _next_deals(generator: np.random.Generator, played: np.ndarray) -> np.ndarray:
    deals, points = played.copy(), played[:, sp.POINTS]
    deals[:, sp.NEEDS] -= np.maximum(points, 0)
    deals[:, sp.NEEDS + 1] -= np.maximum(-points, 0)
    deals[:, sp.DEALER] = next_dealer(played[:, sp.DEALER], points)
    over = np.minimum(deals[:, sp.NEEDS], deals[:, sp.NEEDS + 1]) <= 0
    deals[over] = _new_matches(generator, int(over.sum()))
    return deals


def _rewards(learner: Learner, deals: np.ndarray) -> np.ndarray:
    """Return each deal's change in match-winning chance, scaled so that every score counts alike."""
    modes, kinds = deals[:, sp.OKLAHOMA], (deals[:, sp.PLAYER + 1] == NOVICE).astype(int)
    np.add.at(learner.results, (modes, kinds, deals[:, sp.DEALER], MOST_POINTS + deals[:, sp.POINTS]), 1)
    rewards = np.zeros(len(deals))
    for mode, kind in np.ndindex(2, 2):
        chosen = (modes == mode) & (kinds == kind)
        odds, these = learner.odds[mode][kind], deals[chosen].T
        stakes = these[sp.NEEDS], these[sp.NEEDS + 1], these[sp.DEALER]
        change = odds.after(*stakes, these[sp.POINTS]) - odds.after(*stakes, 0)
        unit = odds.point_value(*stakes, these[sp.DOUBLING]) * these[sp.DOUBLING] * REWARD_POINTS
        rewards[chosen] = np.clip(change / unit, -6, 6)
    return rewards


def _critic_loss(critic: network.Layers, views: jax.Array, returns: jax.Array, real: jax.Array) -> jax.Array:
    return jnp.mean(real * (network.forward(critic, views)[:, 0] - returns) ** 2)


def _actor_loss(
    actor: network.Layers, inputs: jax.Array, notes: jax.Array, advantages: jax.Array, entropy: float
) -> jax.Array:
    step, chosen = notes[:, sp.OPTION_STEP], notes[:, sp.OPTION_CHOSEN]
    scores = (network.forward(actor, inputs) * jax.nn.one_hot(notes[:, sp.OPTION_HEAD], 4)).sum(axis=1)

    def by_step(values: jax.Array) -> jax.Array:
        return jax.ops.segment_sum(values, step, STEPS + 1, indices_are_sorted=True)[step]

    tops = jax.ops.segment_max(jax.lax.stop_gradient(scores), step, STEPS + 1, indices_are_sorted=True)
    scores -= tops[step]
    logs = scores - jnp.log(by_step(jnp.exp(scores)))
    return jnp.sum((step < STEPS) * (entropy * jnp.exp(logs) - advantages[step] * chosen) * logs) / STEPS
