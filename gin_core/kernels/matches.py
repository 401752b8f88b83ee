"""Whole deals and matches between compiled players. A `setup` is a state with rules, styles and needs."""

import numpy as np

from .jit import kernel
from .policy.players import choose
from .scratch import integers
from .stakes import result_of, settle_up
from .table.bits import ALL_CARDS
from .table.chance import mix, shuffle_into
from .table.turn import (
    DEALER,
    ENDING,
    MOST_DISCARDS,
    NEED,
    OVER,
    PHASE,
    RANDOM,
    SEAT,
    STATE_SIZE,
    STOCK,
    copy_state,
    start,
    step,
)

# A trace records one deal: its deck, then these, then its moves.
TRACE_DEALER, TRACE_RESULT, TRACE_ENDING, TRACE_LENGTH, TRACE_MOVES = range(52, 57)
TRACE_SIZE = TRACE_MOVES + 2 * MOST_DISCARDS + 2

Policy = tuple[np.ndarray, np.ndarray]  # the network and its helpers' tables


@kernel
def start_traced(state: np.ndarray, trace: np.ndarray) -> None:
    """Deal the deck in `trace`."""
    start(state, trace)
    trace[TRACE_DEALER], trace[TRACE_LENGTH] = state[DEALER], 0


@kernel
def play_move(state: np.ndarray, move: int, trace: np.ndarray) -> None:
    """Play a legal move and note it in `trace`, with the result if it ends the deal."""
    trace[TRACE_MOVES + trace[TRACE_LENGTH]] = move
    trace[TRACE_LENGTH] += 1
    step(state, move, trace[52 - state[STOCK]])
    if state[PHASE] == OVER:
        trace[TRACE_RESULT], trace[TRACE_ENDING] = result_of(state), state[ENDING]


@kernel
def play_deal(state: np.ndarray, policies: tuple[Policy, Policy], trace: np.ndarray) -> None:
    """Deal the deck in `trace`, play it with each seat's policy, and note the rest there."""
    start_traced(state, trace)
    while state[PHASE] != OVER:
        net, tables = policies[state[SEAT]]
        play_move(state, choose(state, net, tables), trace)


@kernel
def play_deals(setup: np.ndarray, seed: int, first: int, policy: Policy, traces: np.ndarray) -> None:
    """Play deals number `first` onwards, one a trace, each from the same score. Dealers alternate."""
    state = integers(STATE_SIZE)
    copy_state(setup, state)
    for i in range(len(traces)):
        shuffle_into(traces[i], ALL_CARDS, mix(seed, 2 * (first + i)))
        state[RANDOM], state[DEALER] = mix(seed, 2 * (first + i) + 1), (first + i) & 1
        play_deal(state, (policy, policy), traces[i])


@kernel
def play_match(
    setup: np.ndarray, seed: int, side: int, policies: tuple[Policy, Policy], traces: np.ndarray
) -> tuple[int, int, int]:
    """Return the winner, the number of deals and seat 0's net points. Deals fill `traces` in a ring.

    Seat `side` deals first and always gets the same ten places of the shuffle, so the two sides of a
    seed mirror each other.
    """
    state, deals = integers(STATE_SIZE), 0
    copy_state(setup, state)
    state[RANDOM], state[DEALER] = mix(seed, 0), side
    while state[NEED] > 0 and state[NEED + 1] > 0:
        trace = traces[deals % len(traces)]
        deals += 1
        shuffle_into(trace, ALL_CARDS, mix(seed, deals))
        if state[DEALER] != side:
            for i in range(10):
                trace[i], trace[10 + i] = trace[10 + i], trace[i]
        play_deal(state, policies, trace)
        settle_up(state)
    return (0 if state[NEED] <= 0 else 1), deals, state[NEED + 1] - state[NEED]
