"""Single deals for the laboratory: compiled, but stopping for the decisions that Python makes."""

import numpy as np

from .jit import kernel
from .matches import TRACE_DEALER, TRACE_LENGTH, TRACE_MOVES, Policy, play_move, start_traced
from .policy.players import choose
from .scratch import integers, put
from .table.bits import ALL_CARDS, count, lowest, points
from .table.chance import mix, shuffle_into
from .table.melds import least_discards, loose_cards
from .table.outs import outs
from .table.turn import (
    DEALER,
    DISCARD,
    DISCARDS,
    HAND,
    JUST_TOOK,
    KNOCK,
    KNOWN,
    LIMIT,
    OVER,
    PHASE,
    PILE,
    RANDOM,
    SEAT,
    STATE_SIZE,
    STOCK,
    TO_DISCARD,
    copy_state,
    start,
    step,
)

# When a seat's move is left to Python.
NEVER, AT_KNOCKS, AT_DISCARDS, ALWAYS = range(4)

# What `tabulate` notes of a turn. Cards and sets of cards are bits.
COLUMNS = (
    *("deal", "seat", "turn", "drew", "took", "hit", "stock", "can_knock"),
    *("discard", "knocked", "hand", "loose", "deadwood", "outs"),
)


@kernel
def deal_out(state: np.ndarray, seed: int, number: int, held: int, trace: np.ndarray) -> None:
    """Start deal `number` of a seed, with the cards `held` in seat 0's hand. Dealers alternate."""
    state[DEALER] = number & 1
    shuffle_into(trace, ALL_CARDS & ~held, mix(seed, 2 * number))
    place, end = 0 if state[DEALER] else 10, 52 - count(held)
    while held:
        trace[end], trace[place] = trace[place], lowest(held)
        place, end, held = place + 1, end + 1, held & (held - 1)
    start_traced(state, trace)


@kernel
def _can_knock(state: np.ndarray) -> bool:
    hand = state[HAND + state[SEAT]]
    return least_discards(hand, hand & ~(1 << state[JUST_TOOK]))[0] <= state[LIMIT]


@kernel
def _is_asked(state: np.ndarray, when: int) -> bool:
    if when == NEVER or state[PHASE] != TO_DISCARD:
        return when == ALWAYS
    return when != AT_KNOCKS or _can_knock(state)


@kernel
def play_on(
    state: np.ndarray, seed: int, number: int, asked: tuple[int, int], policy: Policy, trace: np.ndarray
) -> bool:
    """Play to the end of the deal, or to a move that `asked` leaves to Python. Return whether one is due."""
    net, tables = policy
    while state[PHASE] != OVER:
        # Each move has luck of its own, so it is the same whoever made the moves before, and however.
        state[RANDOM] = mix(mix(seed, 2 * number + 1), trace[TRACE_LENGTH]) >> 1
        if _is_asked(state, asked[state[SEAT]]):
            return True
        play_move(state, choose(state, net, tables), trace)
    return False


@kernel
def play_unasked(
    state: np.ndarray, seed: int, first: int, held: int, policy: Policy, traces: np.ndarray
) -> None:
    """Play deals number `first` onwards, one a trace, between two compiled players."""
    for i in range(len(traces)):
        deal_out(state, seed, first + i, held, traces[i])
        play_on(state, seed, first + i, (NEVER, NEVER), policy, traces[i])


@kernel
def tabulate(setup: np.ndarray, traces: np.ndarray, first: int, out: np.ndarray) -> int:
    """Replay deals number `first` onwards, writing COLUMNS for each turn. Return the numbers written."""
    state, at = integers(STATE_SIZE), 0
    copy_state(setup, state)
    for i in range(len(traces)):
        trace, before = traces[i], 0
        state[DEALER] = trace[TRACE_DEALER]
        start(state, trace)
        for moves in range(trace[TRACE_LENGTH]):
            move, seat = trace[TRACE_MOVES + moves], state[SEAT]
            hand = state[HAND + seat]
            if move < DISCARD:
                before = hand
            else:
                drew, kept = lowest(hand ^ before), hand ^ 1 << (move & 63)
                loose, seen = loose_cards(kept), hand | state[PILE] | state[KNOWN + 1 - seat]
                at = put(out, at, (first + i, seat, state[DISCARDS] // 2 + 1, drew))
                at = put(out, at, (state[JUST_TOOK] == drew, outs(before) >> drew & 1, state[STOCK]))
                at = put(out, at, (_can_knock(state), move & 63, move >= KNOCK, kept, loose, points(loose)))
                at = put(out, at, (count(outs(kept) & ~seen),))
            step(state, move, trace[52 - state[STOCK]])
    return at
