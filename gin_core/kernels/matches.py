"""Whole deals and matches between compiled players, and the table of match-winning chances."""

import numpy as np

from .jit import kernel
from .policy.players import choose
from .scratch import integers
from .table.bits import ALL_CARDS
from .table.chance import mix, shuffle_into
from .table.dealing import next_dealer
from .table.turn import MOST_DISCARDS, OVER, PHASE, RANDOM, SEAT, STATE_SIZE, STOCK, points_for, start, step

# A trace records one deal: its deck, then these, then its moves.
TRACE_DEALER, TRACE_POINTS, TRACE_LENGTH, TRACE_MOVES = range(52, 56)
TRACE_SIZE = TRACE_MOVES + 2 * MOST_DISCARDS + 2

# Doubled Gin against ten picture cards scores less than this.
MOST_POINTS = 250

_next_dealer = kernel(next_dealer)


@kernel
def play_deal(
    state: np.ndarray, players: tuple[int, int], net: np.ndarray, tables: np.ndarray, trace: np.ndarray
) -> int:
    """Play a started deal whose deck is in `trace`, note the rest there, and return seat 0's points."""
    moves = 0
    while state[PHASE] != OVER:
        move = choose(state, players[state[SEAT]], net, tables)
        trace[TRACE_MOVES + moves] = move
        moves += 1
        step(state, move, trace[52 - state[STOCK]])
    trace[TRACE_LENGTH], trace[TRACE_POINTS] = moves, points_for(state, 0)
    return points_for(state, 0)


@kernel
def play_deals(
    players: tuple[int, int],
    oklahoma: int,
    needs: tuple[int, int],
    seed: int,
    first: int,
    net: np.ndarray,
    tables: np.ndarray,
    traces: np.ndarray,
) -> None:
    """Play deals number `first` onwards, one a trace, each from the same score. Dealers alternate."""
    state = integers(STATE_SIZE)
    for i in range(len(traces)):
        trace, dealer = traces[i], (first + i) & 1
        shuffle_into(trace, ALL_CARDS, mix(seed, 2 * (first + i)))
        state[RANDOM], trace[TRACE_DEALER] = mix(seed, 2 * (first + i) + 1), dealer
        start(state, trace, dealer, oklahoma, needs[0], needs[1])
        play_deal(state, players, net, tables, trace)


@kernel
def play_match(
    players: tuple[int, int],
    oklahoma: int,
    target: int,
    seed: int,
    side: int,
    net: np.ndarray,
    tables: np.ndarray,
    traces: np.ndarray,
) -> tuple[int, int, int]:
    """Return the winner, the number of deals and seat 0's net points. Deals fill `traces` in a ring.

    Seat `side` deals first and always gets the same ten places of the shuffle, so the two sides of a
    seed mirror each other.
    """
    state = integers(STATE_SIZE)
    state[RANDOM] = mix(seed, 0)
    need0, need1, dealer, deals = target, target, side, 0
    while need0 > 0 and need1 > 0:
        trace = traces[deals % len(traces)]
        deals += 1
        shuffle_into(trace, ALL_CARDS, mix(seed, deals))
        if dealer != side:
            for i in range(10):
                trace[i], trace[10 + i] = trace[10 + i], trace[i]
        trace[TRACE_DEALER] = dealer
        start(state, trace, dealer, oklahoma, need0, need1)
        points = play_deal(state, players, net, tables, trace)
        need0, need1 = need0 - max(points, 0), need1 + min(points, 0)
        dealer = _next_dealer(dealer, np.sign(points), 0)
    return (0 if need0 <= 0 else 1), deals, need1 - need0


@kernel
def fill_match_odds(results: np.ndarray, odds: np.ndarray) -> None:
    """Fill `odds[dealer, need0, need1]` with seat 0's chance of winning the match.

    `results[dealer, MOST_POINTS + p]` counts the deals in which seat 0 scored p. Void deals change nothing.
    """
    size = odds.shape[1]
    for need0 in range(size):
        for need1 in range(size):
            for dealer in range(2):
                won, deals = 0.0, 0.0
                for p in range(1, MOST_POINTS + 1 if need0 and need1 else 0):
                    wins, losses = results[dealer, MOST_POINTS + p], results[dealer, MOST_POINTS - p]
                    won += wins * odds[_next_dealer(dealer, 1, 0), max(need0 - p, 0), need1]
                    won += losses * odds[_next_dealer(dealer, -1, 0), need0, max(need1 - p, 0)]
                    deals += wins + losses
                odds[dealer, need0, need1] = won / deals if deals else 1.0 if need0 == 0 else 0.0
