"""Actor-critic self-play. The critic sees both hands and who is playing; the policy sees neither."""

from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from gin_core.analysis.encoding import styles_in
from gin_core.analysis.opponents import Style
from gin_core.analysis.weights import Arrays, aligned
from gin_core.kernels.policy.features import CONTEXT_SIZE, ITEM_SIZE, LONGEST_MATCH
from gin_core.kernels.policy.first_look import SECOND_FORM, TABLES_SIZE
from gin_core.kernels.policy.style import AWARE, HABIT, SKILL
from gin_core.kernels.stakes import MOST_RESULT, fill_table
from gin_core.kernels.table.turn import NEED
from gin_core.kernels.training import selfplay as sp

from . import network, population
from .population import RULES, SETUPS, WAITS_FOR_LOW

# Seat 1. The policy is told its style in AWARE_SHARE of the matches, and else assumes sound play.
OPPONENTS: dict[str | Style | None, int] = {
    "strong": 55, "novice": 12, "casual": 1, "quick": 3, "guide": 2, "patient": 7, WAITS_FOR_LOW: 4, None: 16,
}  # fmt: skip
AWARE_SHARE = 0.6
# Seat 0 against a style that it knows. Advice needs it to wait well, too.
PLAYERS: dict[str | Style | None, int] = {"strong": 80, "patient": 12, WAITS_FOR_LOW: 8}
FROZEN_SHARE, COPIES = 0.4, 8  # of the sound opponents, those that are one of so many earlier copies
STEPS, MOST_OPTIONS, MATCHES = 8192, 32768, 512
RATE, CRITIC_RATE, LAMBDA = 0.004, 0.007, 0.85
FIRST_ENTROPY, LAST_ENTROPY = 0.016, 0.004
REWARD_POINTS = 25  # the points' worth of one unit of reward
# After a warm start the new critic learns alone for a while, and the policy's odds are softened to explore.
CRITIC_ALONE, SOFTENING = 200, 0.4


@dataclass
class Learner:
    """Everything that a checkpoint holds."""

    generator: np.random.Generator
    actor: network.Layers
    critic: network.Layers
    moments: Any
    tables: np.ndarray
    copies: list[tuple[np.ndarray, np.ndarray]]
    matches: np.ndarray  # the next deal of each match in play, as a state
    kinds: np.ndarray  # for each, its place in `results`, and whether seat 1 is a frozen copy
    results: np.ndarray  # fading counts of results, by rules and whether the opponent is weak, then by dealer
    worths: np.ndarray  # the tables made from them
    done: int = 0


class PolicyTrainer:
    """Each round plays about 250 deals of ongoing matches and takes one gradient step."""

    def __init__(self, rounds: int, start: Arrays | None = None) -> None:
        self.rounds, self.start = rounds, start
        self.optimisers = network.optimiser(RATE, rounds), network.optimiser(CRITIC_RATE, rounds)
        self.views = aligned(np.zeros((STEPS, sp.CRITIC_SIZE)))
        self.inputs = aligned(np.zeros((MOST_OPTIONS, CONTEXT_SIZE + ITEM_SIZE)))
        self.steps, self.notes = np.zeros((STEPS, 3), np.int32), np.zeros((MOST_OPTIONS, 3), np.int32)
        self.values = jax.jit(lambda critic, views: network.forward(critic, views)[:, 0])
        self.teach_actor = jax.jit(network.teacher(_actor_loss, self.optimisers[0]))
        self.teach_critic = jax.jit(network.teacher(_critic_loss, self.optimisers[1]))

    def begin(self, seed: int) -> Learner:
        generator = np.random.default_rng([seed, 0])
        actor, tables = (
            network.initial(generator, CONTEXT_SIZE + ITEM_SIZE),
            np.zeros(TABLES_SIZE, np.float32),
        )
        if self.start:
            actor, tables = network.unflatten(self.start["policy"]), self.start["reader"].copy()
        copies = [(network.flatten(actor), tables.copy())]
        actor[-2:] = [SOFTENING * layer for layer in actor[-2:]]
        tables[SECOND_FORM] = 1
        critic = network.initial(generator, sp.CRITIC_SIZE, (128, 32, 1))
        moments = [self.optimisers[0].init(actor), self.optimisers[1].init(critic)]
        spread = np.pad(np.exp(-np.abs(np.arange(-100, 101)) / 25), MOST_RESULT - 100)
        results = np.tile(spread, (2 * len(RULES), 2, 1))
        worths = np.zeros((len(results), 2, LONGEST_MATCH + 1, LONGEST_MATCH + 1))
        matches = _new_matches(generator, MATCHES)
        return Learner(generator, actor, critic, moments, tables, copies, *matches, results, worths)

    def advance(self, learner: Learner) -> None:
        if learner.done % 400 == 0:
            _remake_worths(learner)
        generator, left = learner.generator, 1 - learner.done / self.rounds
        net = aligned(network.flatten(learner.actor))
        if learner.done * COPIES >= len(learner.copies) * self.rounds:
            learner.copies.append((net, learner.tables.copy()))
        policies = (net, learner.tables), learner.copies[generator.integers(len(learner.copies))]
        buffers = self.views, self.steps, self.inputs, self.notes
        played, steps, options = sp.gather(
            learner.matches,
            learner.kinds[:, 1].copy(),
            int(generator.integers(2**62)),
            policies,
            0.002 * left,
            *buffers,
        )
        rewards = _settle(learner, played)
        values, returns = np.asarray(self.values(learner.critic, self.views)), np.zeros(STEPS, np.float32)
        sp.trace_returns(self.steps[:steps], values, rewards, LAMBDA, REWARD_POINTS, returns)
        real = np.arange(STEPS) < steps
        learner.critic, learner.moments[1], _ = self.teach_critic(
            learner.critic, learner.moments[1], self.views, returns, real
        )
        if not self.start or learner.done >= min(CRITIC_ALONE, self.rounds // 2):
            self._teach_actor(learner, options, returns - values, left)
        jax.block_until_ready((learner.actor, learner.critic))  # the buffers are about to be reused
        learner.done += 1

    def _teach_actor(self, learner: Learner, options: int, advantages: np.ndarray, left: float) -> None:
        # Padding to a few sizes saves compiling the step again each round. It goes to a step of its own.
        padded = -(-options // 2048) * 2048
        self.notes[options:padded] = STEPS, 0, 1
        entropy = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left
        batch = self.inputs[:padded], self.notes[:padded], np.append(advantages, np.float32(0)), entropy
        learner.actor, learner.moments[0], _ = self.teach_actor(learner.actor, learner.moments[0], *batch)

    def weights(self, learner: Learner) -> Arrays:
        return {"policy": network.flatten(learner.actor), "reader": learner.tables}


def _new_matches(generator: np.random.Generator, count: int) -> tuple[np.ndarray, np.ndarray]:
    deals, rules = population.new_deals(generator, count)
    mine, theirs = styles_in(deals)[:, 0], styles_in(deals)[:, 1]
    theirs[:, :AWARE] = population.styles(generator, OPPONENTS, count)
    sound = theirs[:, HABIT] == 0
    aware = ~sound & (generator.random(count) < AWARE_SHARE)
    mine[:, AWARE], mine[aware, :AWARE] = aware, population.styles(generator, PLAYERS, count)[aware]
    weak = theirs[:, HABIT] * (100 - theirs[:, SKILL]) > 50 * 100
    return deals, np.stack([2 * rules + weak, sound & (generator.random(count) < FROZEN_SHARE)], 1)


def _settle(learner: Learner, played: int) -> np.ndarray:
    """Return the rewards of the deals just played, and send their matches, or new ones, to the back."""
    deals, kinds, rewards = learner.matches[:played], learner.kinds[:played], np.zeros(played)
    sp.reward(deals, kinds[:, 0].copy(), learner.worths, learner.results, rewards)
    over = deals[:, NEED : NEED + 2].min(axis=1) <= 0
    deals[over], kinds[over] = _new_matches(learner.generator, int(over.sum()))
    learner.matches, learner.kinds = (
        np.roll(rows, -played, axis=0) for rows in (learner.matches, learner.kinds)
    )
    return np.clip(rewards / REWARD_POINTS, -6, 6)


def _remake_worths(learner: Learner) -> None:
    for kind, (counts, table) in enumerate(zip(learner.results, learner.worths, strict=True)):
        variant = list(RULES)[kind // 2]
        made = np.zeros((2, variant.target + 1, variant.target + 1))
        fill_table(counts, SETUPS[kind // 2].copy(), variant.plays_for_margin, made)
        table[:, : variant.target + 1, : variant.target + 1] = made
    learner.results *= 0.7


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
