"""The policy's quick guess at each card: does the opponent hold it, would it serve him, would he throw it?

The guess adds up learned table entries for the patterns around the card. It treats cards one at a
time, which is enough to choose a move; whole hands come from `hidden.sampler`.
"""

import numpy as np

from gin_core.kernels.jit import inlined, kernel
from gin_core.kernels.network import sum_rows
from gin_core.kernels.scratch import floats, integers, octets, put, put_bits
from gin_core.kernels.table.bits import (
    ALL_CARDS,
    NO_CARD,
    RANK,
    beside,
    card_points,
    count,
    lowest,
    ranks_of,
    top_points,
)
from gin_core.kernels.table.melds import cards_in_runs, completing, loose_cards, meldable, set_ranks
from gin_core.kernels.table.turn import HAND, KNOWN, LIMIT, PILE, SEAT, STOCK, THREW, logged

# Rows of a belief array, each indexed by card.
# The tables guess the first HEADS: HARM is the good that the card would do him, and SPARE whether he would
# throw it. `read` turns SPARE into the chance that it comes that way.
HELD, WANTED, HARM, SPARE, IN_STOCK = range(5)
HEADS, BELIEFS = 4, 5

# What the viewer knows of a card. The places beyond ace and king count as MINE: out of reach.
UNSEEN, THROWN, PASSED, SHOWN, MINE = range(5)
_DIGITS = np.array([0, 1, 5, 25, 125])
_PATTERNS = 5**4
_STAGES = 3

_SIZES = (
    (_STAGES * _PATTERNS,) * 2
    + (5 * _PATTERNS, 13 * 32)
    + (13 * 11 * _STAGES,) * 2
    + (6 * 32, 13 * 11, 256 * _STAGES)
)
_RUN, _SET, _BESIDE, _RANK, _LAST, _LOWEST, _SHOWN, _LIMIT, _SIGNS, TABLE_ROWS = map(
    int, np.cumsum((0, *_SIZES))
)

# A survey's codes are one a card with a margin of three, some facts, and the fresh signs around each card.
# Its patterns are one a rank, with a margin of one.
MARGIN, _FACTS, _FRESH, SURVEY_SIZE, _RANKS = 3, 68, 76, 140, 15


@kernel
def unseen_cards(state: np.ndarray, seat: int) -> int:
    return ALL_CARDS & ~(state[HAND + seat] | state[PILE] | state[KNOWN + 1 - seat])


@kernel
def thrown_points(state: np.ndarray, seat: int, ago: int) -> int:
    card = logged(state, seat, ago)[1]
    return 0 if card == NO_CARD else card_points(card)


@kernel
def lowest_thrown(state: np.ndarray, seat: int) -> int:
    """Return the least points among the seat's last three discards."""
    least = 10
    for ago in range(3):
        least = min(least, thrown_points(state, seat, ago) or 10)
    return least


@kernel
def survey(state: np.ndarray, seat: int, codes: np.ndarray, patterns: np.ndarray) -> None:
    """Fill `codes` with what `seat` knows of each card, and `patterns` likewise for each rank."""
    shown = state[KNOWN + 1 - seat]
    thrown = state[THREW + 1 - seat] & ~shown
    passed = state[PILE] & ~thrown
    mine = (state[HAND + seat] & ~thrown) | ~ALL_CARDS
    put_bits(codes, MARGIN, (thrown | shown, passed | shown, mine))
    for i in range(MARGIN):
        codes[i] = MINE
    for rank in range(13):
        pattern = 0
        for suit in range(4):
            pattern += _DIGITS[codes[MARGIN + rank + 16 * suit]]
        patterns[1 + rank] = pattern
    patterns[0] = patterns[14] = 4 * _DIGITS[MINE]
    stock = state[STOCK]
    codes[_FACTS] = (stock < 24) + (stock < 15)
    codes[_FACTS + 1] = stock
    codes[_FACTS + 2] = thrown_points(state, 1 - seat, 0)
    codes[_FACTS + 3] = lowest_thrown(state, 1 - seat)
    codes[_FACTS + 4] = min(count(shown), 5)
    codes[_FACTS + 5] = state[LIMIT]
    _note_signs(state, seat, codes[_FRESH:])


@kernel
def _note_signs(state: np.ndarray, seat: int, signs: np.ndarray) -> None:
    """Write a bit for each way of being near his last discards, his last refusals, or a card he took."""
    shown = state[KNOWN + 1 - seat]
    thrown = (1 << logged(state, 1 - seat, 0)[1] | 1 << logged(state, 1 - seat, 1)[1]) & ALL_CARDS
    passed = (1 << logged(state, seat, 0)[1] | 1 << logged(state, seat, 1)[1]) & state[PILE]
    possible = shown | unseen_cards(state, seat)
    for_set, for_run = shown & ~cards_in_runs(possible), shown & ~(set_ranks(possible) * RANK)
    near_thrown = ranks_of(thrown) * RANK, beside(thrown), beside(beside(thrown))
    near_passed = ranks_of(passed) * RANK, beside(passed)
    near_shown = ranks_of(for_set) * RANK, beside(for_run), beside(beside(for_run))
    put_bits(signs, 0, near_thrown + near_passed + near_shown)


@inlined
def _rank_rows(codes: np.ndarray, patterns: np.ndarray, rank: int) -> tuple[int, ...]:
    """Return the rows that the four cards of a rank share."""
    stage, stock = np.int64(codes[_FACTS]), np.int64(codes[_FACTS + 1])
    return (
        _SET + stage * _PATTERNS + patterns[1 + rank],
        _LAST + (stage * 11 + codes[_FACTS + 2]) * 13 + rank,
        _LOWEST + (stage * 11 + codes[_FACTS + 3]) * 13 + rank,
        _SHOWN + codes[_FACTS + 4] * 32 + stock,
        _LIMIT + codes[_FACTS + 5] * 13 + rank,
    )


@inlined
def _card_rows(codes: np.ndarray, patterns: np.ndarray, card: int) -> tuple[int, ...]:
    rank, at = card & 15, MARGIN + (card & 63)
    stage, stock = np.int64(codes[_FACTS]), np.int64(codes[_FACTS + 1])
    run = codes[at - 2] + 5 * codes[at - 1] + 25 * codes[at + 1] + 125 * codes[at + 2]
    return (
        _RUN + stage * _PATTERNS + run,
        _BESIDE + codes[at - 1] * _PATTERNS + patterns[rank],
        _BESIDE + codes[at + 1] * _PATTERNS + patterns[2 + rank],
        _RANK + (stock & 30) * 13 + 13 * (codes[at] != UNSEEN) + rank,
        _SIGNS + stage * 256 + codes[_FRESH + (card & 63)],
    )


@kernel
def _squash(x: float) -> float:
    """An S-curve from 0 to 1 that is far cheaper than the logistic."""
    half = np.float32(0.5)
    return float(half + half * x / np.sqrt(np.float32(1) + x * x))


@inlined
def read(state: np.ndarray, tables: np.ndarray, belief: np.ndarray) -> None:
    """Fill `belief` for the seat on turn, from what it can see."""
    seat = state[SEAT]
    codes, patterns = octets(SURVEY_SIZE), integers(_RANKS)
    survey(state, seat, codes, patterns)
    unseen, shown = unseen_cards(state, seat), state[KNOWN + 1 - seat]
    for card in range(64):
        belief[HELD, card] = belief[WANTED, card] = belief[HARM, card] = belief[SPARE, card] = 0
    shared, rest = floats(16, HEADS), unseen | state[HAND + seat]
    for rank in range(13):
        put(shared[rank], 0, sum_rows(tables, _rank_rows(codes, patterns, rank)))
    while rest:
        card = lowest(rest) & 63
        rest &= rest - 1
        own = sum_rows(tables, _card_rows(codes, patterns, card))
        for head in range(HEADS):
            belief[head, card] = own[head] + shared[card & 15, head]
    total, slack = np.float32(0), np.float32(1e-3)
    for card in range(64):
        held = np.float32(_squash(belief[HELD, card]) * np.float32(unseen >> card & 1))
        belief[HELD, card], belief[WANTED, card] = held, _squash(belief[WANTED, card])
        belief[HARM, card], belief[SPARE, card] = _squash(belief[HARM, card]), _squash(belief[SPARE, card])
        total += held
        slack += held - held * held
    # One Newton step makes the chances add up to the number of hidden cards.
    hidden = 10 - count(shown)
    shift = np.float32(max(-1.0, min(1.0, float((hidden - total) / slack))))
    drawable = np.float32(state[STOCK] / (count(unseen) - hidden))
    for card in range(64):
        held = belief[HELD, card]
        held += shift * (held - held * held)
        belief[IN_STOCK, card] = (np.float32(unseen >> card & 1) - held) * drawable
        belief[SPARE, card] *= held + belief[IN_STOCK, card]
        belief[HELD, card] = held + np.float32(shown >> card & 1)


@kernel
def truth(state: np.ndarray, seat: int, belief: np.ndarray) -> None:
    """Fill HELD, WANTED and IN_STOCK with the real answers. For training only: it looks at the other hand."""
    theirs = state[HAND + 1 - seat]
    wanted, stock = completing(theirs) | meldable(theirs), unseen_cards(state, seat) & ~theirs
    for card in range(64):
        belief[HELD, card] = theirs >> card & 1
        belief[WANTED, card] = wanted >> card & 1
        belief[IN_STOCK, card] = stock >> card & 1


@kernel
def _uses(theirs: int, card: int) -> tuple[float, float]:
    """Return the real HARM and SPARE of a card, from 0 to 1."""
    bit = 1 << card
    loose = loose_cards(theirs | bit)
    if loose & bit:
        lone = completing(loose) & ~completing(loose ^ bit) == 0
        return 0.0, (0.4 + 0.6 * (card_points(card) == top_points(loose))) if lone else 0.1
    melded = count(loose_cards(theirs)) + 1 - count(loose)
    return 0.0 if theirs & bit else 1.0 if count(loose) <= 1 else 0.12 * max(melded, 0), 0.0


@kernel
def learn(state: np.ndarray, tables: np.ndarray, rate: float) -> None:
    """Move the tables one gradient step towards the truth, for the seat on turn."""
    seat, real = state[SEAT], floats(BELIEFS, 64)
    codes, patterns = octets(SURVEY_SIZE), integers(_RANKS)
    survey(state, seat, codes, patterns)
    truth(state, seat, real)
    unseen = unseen_cards(state, seat)
    rest = unseen | state[HAND + seat]
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        rows = _rank_rows(codes, patterns, card & 15) + _card_rows(codes, patterns, card)
        real[HARM, card], real[SPARE, card] = _uses(state[HAND + 1 - seat], card)
        totals = sum_rows(tables, rows)
        for head in range(HEADS):
            if unseen >> card & 1 or head in (WANTED, HARM):
                change = rate * (real[head, card] - _squash(float(totals[head])))
                for row in rows:
                    tables[HEADS * row + head] += change
