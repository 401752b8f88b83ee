"""A deal as one integer array, and the step that plays a move on it. `Deal.play` is its twin."""

import numpy as np

from gin_core.kernels.jit import kernel

from .bits import NO_CARD, card_points
from .melds import deadwood
from .showdown import best_spread, knock_score

# Slots with one entry a seat.
HAND = 0
KNOWN = 2  # taken from the pile and still held
THREW = 4
TOOK = 6
LOGGED = 8  # entries in the seat's log
# Single slots.
PILE = 10
PILE_SIZE = 11
STOCK = 12
PHASE = 13
SEAT = 14
JUST_TOOK = 15
DISCARDS = 16
LIMIT = 17
MULTIPLIER = 18
ENDING = 19
POINTS = 20  # signed for the seat that moved last
TYPED = 21  # the history is only what a typed position tells
# From here to the lists, `start` changes nothing.
DEALER = 22
NEED = 23  # by seat, the points still needed for the match
RANDOM = 25
# The rules, as `Variant` names them.
BASE_LIMIT, UPCARD_RULES, SPADES_DOUBLE, NEXT_DEALER = range(26, 30)
GIN_BONUS, UNDERCUT_BONUS, BIG_GIN_BONUS, BOX_BONUS, GAME_BONUS = range(30, 35)
# Each seat's way of playing, as `policy.style` lays it out.
STYLE, STYLE_SIZE = 35, 10
# Lists: the pile, oldest first; and each seat's turns, as the card thrown + 64 * the card taken.
PILE_ORDER = STYLE + 2 * STYLE_SIZE
LOG = PILE_ORDER + 34
LOG_SIZE = 66
STATE_SIZE = LOG + 2 * LOG_SIZE

OFFER, STOCK_ONLY, TO_DRAW, TO_DISCARD, OVER = range(5)
# A move is its action plus its card.
TAKE, PASS, DRAW, DISCARD, KNOCK = range(0, 5 * 64, 64)
GIN, KNOCKED, UNDERCUT, VOID = range(4)

FULL_STOCK = 31
LAST_STOCK = 2
MOST_DISCARDS = 100


@kernel
def start(state: np.ndarray, deck: np.ndarray) -> None:
    """Deal `deck` as `Deal.from_deck` does, by the state's dealer and rules."""
    dealer = state[DEALER]
    for slot in range(DEALER):
        state[slot] = 0
    for i in range(10):
        state[HAND + 1 - dealer] |= 1 << deck[i]
        state[HAND + dealer] |= 1 << deck[10 + i]
    upcard = deck[20]
    state[PILE], state[PILE_SIZE], state[PILE_ORDER] = 1 << upcard, 1, upcard
    state[STOCK], state[PHASE], state[SEAT], state[JUST_TOOK] = FULL_STOCK, OFFER, 1 - dealer, NO_CARD
    state[LIMIT], state[MULTIPLIER] = state[BASE_LIMIT], 1 + (state[SPADES_DOUBLE] and upcard >> 4 == 3)
    if state[UPCARD_RULES]:
        state[LIMIT] = card_points(upcard) if upcard & 15 else 0


@kernel
def top_card(state: np.ndarray) -> int:
    return state[PILE_ORDER + state[PILE_SIZE] - 1] if state[PILE_SIZE] else NO_CARD


@kernel
def logged(state: np.ndarray, seat: int, ago: int) -> tuple[int, int]:
    """Return the cards that `seat` took and threw `ago` turns before its last; either may be NO_CARD."""
    if ago >= state[LOGGED + seat]:
        return NO_CARD, NO_CARD
    entry = state[LOG + seat * LOG_SIZE + state[LOGGED + seat] - 1 - ago]
    return entry >> 6, entry & 63


@kernel
def log_turn(state: np.ndarray, seat: int, took: int, threw: int) -> None:
    state[LOG + seat * LOG_SIZE + state[LOGGED + seat]] = threw + 64 * took
    state[LOGGED + seat] += 1
    state[THREW + seat] |= 1 << threw


@kernel
def copy_state(source: np.ndarray, target: np.ndarray) -> None:
    for slot in range(STATE_SIZE):
        target[slot] = source[slot]


@kernel
def step(state: np.ndarray, move: int, next_card: int) -> None:
    """Play a legal move. `next_card` is the top of the stock."""
    seat = state[SEAT]
    if move == DRAW:
        state[HAND + seat] |= 1 << next_card
        state[STOCK] -= 1
        state[PHASE] = TO_DISCARD
    elif move == TAKE:
        card = top_card(state)
        state[PILE] ^= 1 << card
        state[PILE_SIZE] -= 1
        for slot in (HAND, KNOWN, TOOK):
            state[slot + seat] |= 1 << card
        state[JUST_TOOK], state[PHASE] = card, TO_DISCARD
    elif move == PASS:
        state[PHASE] = STOCK_ONLY if seat == state[DEALER] else OFFER
        state[SEAT] = 1 - seat
    else:
        _throw(state, seat, move & 63)
        if move >= KNOCK:
            _settle(state, seat, move & 63)
        elif state[STOCK] <= LAST_STOCK or state[DISCARDS] >= MOST_DISCARDS:
            state[ENDING], state[POINTS], state[PHASE] = VOID, 0, OVER
        else:
            state[PHASE], state[SEAT] = TO_DRAW, 1 - seat


@kernel
def _throw(state: np.ndarray, seat: int, card: int) -> None:
    state[HAND + seat] ^= 1 << card
    state[KNOWN + seat] &= ~(1 << card)
    state[PILE] |= 1 << card
    state[PILE_ORDER + state[PILE_SIZE]] = card
    state[PILE_SIZE] += 1
    state[DISCARDS] += 1
    log_turn(state, seat, state[JUST_TOOK], card)
    state[JUST_TOOK] = NO_CARD


@kernel
def _settle(state: np.ndarray, seat: int, card: int) -> None:
    hand = state[HAND + seat]
    lead, gin = best_spread(hand, state[HAND + 1 - seat], state[LIMIT])[0], deadwood(hand) == 0
    gin_bonus = state[BIG_GIN_BONUS if gin and deadwood(hand | 1 << card) == 0 else GIN_BONUS]
    state[ENDING], state[PHASE] = GIN if gin else KNOCKED if lead > 0 else UNDERCUT, OVER
    state[POINTS] = knock_score(lead, gin, gin_bonus, state[UNDERCUT_BONUS]) * state[MULTIPLIER]


@kernel
def sign_for(state: np.ndarray, seat: int) -> int:
    """Return 1 if `seat` won the deal, -1 if it lost, else 0. Without bonuses a win can score nothing."""
    if state[ENDING] == VOID:
        return 0
    return 1 if (state[SEAT] == seat) != (state[ENDING] == UNDERCUT) else -1


@kernel
def points_for(state: np.ndarray, seat: int) -> int:
    return state[POINTS] if state[SEAT] == seat else -state[POINTS]
