"""Training examples for the sampler and the style reader: compiled deals, and what was hidden."""

import numpy as np

from gin_core.kernels.hidden.endings import describe_ending
from gin_core.kernels.hidden.features import (
    PLACE_SIZE,
    SCENE_SIZE,
    describe_place,
    describe_progress,
    describe_setting,
    describe_whole,
    progress,
)
from gin_core.kernels.hidden.sampler import forgotten_kind, next_card, prepare_places, propose
from gin_core.kernels.jit import kernel
from gin_core.kernels.matches import TRACE_SIZE, Policy, play_deal
from gin_core.kernels.network import WIDE
from gin_core.kernels.policy.card_odds import unseen_cards
from gin_core.kernels.policy.players import choose
from gin_core.kernels.scratch import floats, integers
from gin_core.kernels.table.bits import ALL_CARDS, NO_CARD, count, lowest
from gin_core.kernels.table.chance import below, mix, shuffle_into
from gin_core.kernels.table.melds import loose_cards
from gin_core.kernels.table.turn import (
    DISCARDS,
    FULL_STOCK,
    HAND,
    JUST_TOOK,
    KNOWN,
    LOGGED,
    OVER,
    PHASE,
    PILE,
    PILE_ORDER,
    PILE_SIZE,
    RANDOM,
    SEAT,
    STOCK,
    THREW,
    TO_DISCARD,
    TOOK,
    TYPED,
    copy_state,
    log_turn,
    start,
    step,
)


@kernel
def collect(deals: np.ndarray, seed: int, net: np.ndarray, tables: np.ndarray, states: np.ndarray) -> None:
    """Play the states in `deals` until a third of seat 0's positions have filled `states`."""
    deck, kept = integers(52), 0
    for number in range(len(deals)):
        state = deals[number]
        state[RANDOM] = mix(seed, 2 * number)
        shuffle_into(deck, ALL_CARDS, mix(seed, 2 * number + 1))
        start(state, deck)
        while state[PHASE] != OVER and kept < len(states):
            if state[SEAT] == 0 and below(state, 3) == 0:
                copy_state(state, states[kept])
                kept += 1
            step(state, choose(state, net, tables), deck[52 - state[STOCK]])


@kernel
def ending_examples(deals: np.ndarray, seed: int, policy: Policy, inputs: np.ndarray) -> None:
    """Play each state in `deals` to its end, and write what that shows of seat 1's style."""
    trace = integers(TRACE_SIZE)
    for number in range(len(deals)):
        deals[number, RANDOM] = mix(seed, 2 * number)
        shuffle_into(trace, ALL_CARDS, mix(seed, 2 * number + 1))
        play_deal(deals[number], (policy, policy), trace)
        describe_ending(deals[number], inputs[number])


@kernel
def retell(state: np.ndarray) -> None:
    """Reduce a position to what a player might type: no history, and perhaps only the end of the pile."""
    size, theirs = state[PILE_SIZE], state[THREW + 1]
    lost = 0 if below(state, 2) else size - min(size, below(state, 4) * below(state, 4))
    alternate, drawn_last = below(state, 3) > 0, state[JUST_TOOK] == NO_CARD
    if lost and below(state, 2):
        state[KNOWN + 1] = 0
    state[TYPED], state[PILE], state[PILE_SIZE] = 1, 0, size - lost
    state[KNOWN] = 0 if drawn_last else 1 << state[JUST_TOOK]
    for seat in range(2):
        state[THREW + seat], state[LOGGED + seat], state[TOOK + seat] = 0, 0, state[KNOWN + seat]
    for i in range(lost, size):
        card = state[PILE_ORDER + i]
        state[PILE_ORDER + i - lost] = card
        state[PILE] |= 1 << card
        if i > 0:
            log_turn(
                state, (size - i + (not drawn_last)) & 1 if alternate else theirs >> card & 1, NO_CARD, card
            )
    draws = FULL_STOCK - state[STOCK] + count(state[KNOWN] | state[KNOWN + 1])
    state[DISCARDS] = max(0, draws - (state[PHASE] == TO_DISCARD))


@kernel
def count_forgotten(states: np.ndarray, counts: np.ndarray) -> None:
    """Count, by kind, the cards in the stock (column 0) and in the pile (column 1)."""
    for row in range(len(states)):
        mine, theirs, pile = states[row, HAND], states[row, HAND + 1], states[row, PILE]
        rest = ALL_CARDS & ~mine & ~theirs
        while rest:
            card = lowest(rest)
            rest &= rest - 1
            counts[forgotten_kind(card, mine, theirs), pile >> card & 1] += 1


@kernel
def walk_examples(states: np.ndarray, picks: np.ndarray, inputs: np.ndarray, labels: np.ndarray) -> None:
    """Fill the proposer's batch with the steps of walks that build the real hands."""
    row = 0
    for pick in picks:
        state = states[pick]
        held, undecided = state[KNOWN + 1], unseen_cards(state, 0)
        while count(held) < 10 < count(held | undecided):
            if row == len(labels):
                return
            card = next_card(undecided)
            describe_setting(state, 0, inputs[row, :PLACE_SIZE])
            describe_place(state, 0, card, inputs[row])
            facts = progress(state, 0, card, held, loose_cards(held), undecided)
            describe_progress(facts, card, undecided, inputs[row, PLACE_SIZE:])
            labels[row] = state[HAND + 1] >> card & 1
            held |= state[HAND + 1] & 1 << card
            undecided ^= 1 << card
            row += 1


@kernel
def judge_examples(states: np.ndarray, picks: np.ndarray, proposer: np.ndarray, inputs: np.ndarray) -> None:
    """Fill `inputs[position]` with the real hand's description, then those of some proposals."""
    places, memo = floats(64, WIDE), integers(1, 2)
    for row in range(len(inputs)):
        state = states[picks[row]]
        prepare_places(state, 0, proposer, places)
        memo[0, 0] = memo[0, 1] = 0
        for guess in range(inputs.shape[1]):
            held = propose(state, 0, proposer, places, memo) if guess else state[HAND + 1]
            describe_setting(state, 0, inputs[row, guess, :SCENE_SIZE])
            describe_whole(state, 0, held, inputs[row, guess, SCENE_SIZE:])
