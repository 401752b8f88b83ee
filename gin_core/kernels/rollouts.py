"""Playing moves to the end of the deal over sampled worlds. The viewer is seat 0."""

import numpy as np

from .hidden.sampler import BLOCK, Nets, next_card, sample_block
from .jit import inlined, kernel
from .luck import draw_luck
from .matches import Policy
from .memo import recall, remember
from .policy.card_odds import unseen_cards
from .policy.players import choose
from .policy.style import set_aim
from .scratch import integers
from .stakes import result_of
from .table.bits import NO_CARD, count
from .table.chance import below, mix, shuffle_into
from .table.melds import loose_cards
from .table.turn import (
    DISCARDS,
    DRAW,
    ENDING,
    HAND,
    KNOWN,
    LOGGED,
    MOST_DISCARDS,
    OVER,
    PHASE,
    PILE,
    RANDOM,
    SEAT,
    STATE_SIZE,
    THREW,
    TYPED,
    UNDERCUT,
    VOID,
    copy_state,
    points_for,
    step,
)

# What is noted of each rollout. Outcomes index `results.OUTCOMES`; turns are the viewer's after this one.
# COMING is the set of the viewer's next cards from the stock, which is the same for every arm.
# LUCK is that of the draws, in hundredths of a point.
NOTES = 6
POINTS, RESULT, LUCK, OUTCOME, TURNS, COMING = range(NOTES)
# In self-play, the share of melded cards that came from the pile rises like this with each discard.
_TAKEN_BY_DISCARD, _TAKEN_PERCENT = 2, 17
_RECURRING_MOVES = 6  # Beyond so many moves, the viewer hardly ever sees the same in two worlds.
_COMING_CARDS, _MOST_MOVES = 3, 2 * MOST_DISCARDS + 4


@kernel
def sample_worlds(
    root: np.ndarray,
    seed: int,
    first: int,
    nets: Nets,
    memo: np.ndarray,
    hands: np.ndarray,
    stocks: np.ndarray,
) -> None:
    """Fill whole blocks of worlds from number `first`. A world depends only on the seed and its number."""
    state = integers(STATE_SIZE)
    copy_state(root, state)
    for start in range(0, len(hands), BLOCK):
        state[RANDOM] = mix(seed, 2 * (first + start))
        sample_block(state, 0, nets, memo, hands[start:], stocks[start:])


@kernel
def _enter_world(state: np.ndarray, hand: int, stock: int) -> None:
    forgotten = unseen_cards(state, 0) & ~hand & ~stock
    state[HAND + 1] = hand
    state[PILE] |= forgotten
    while forgotten:
        card = next_card(forgotten)
        state[THREW + (count(forgotten) & 1)] |= 1 << card
        forgotten ^= 1 << card


@kernel
def _guess_my_takes(state: np.ndarray) -> None:
    """A typed position does not say which cards the viewer took from the pile, but the opponent saw them."""
    melded = state[HAND] ^ loose_cards(state[HAND])
    while melded:
        if below(state, 100) < min(_TAKEN_PERCENT, _TAKEN_BY_DISCARD * state[DISCARDS]):
            state[KNOWN] |= melded & -melded
        melded &= melded - 1


@inlined
def _play_out(
    state: np.ndarray, arm: np.ndarray, stock: np.ndarray, policy: Policy, memo: np.ndarray, last: np.ndarray
) -> float:
    """Return the luck of the draws. `last` holds this world's previous arm's moves, then this one's."""
    move, (net, tables) = arm[0], policy
    set_aim(state, 0, arm[1])
    # A digest of all that the viewer has seen and that can differ between worlds. It decides his moves.
    seen = mix(mix(mix(mix(0, arm[1]), state[KNOWN]), state[THREW]), state[THREW + 1])
    # The seats draw from opposite ends of the shuffled stock. That changes no chance, but each keeps
    # its own cards when a rival move takes from the pile, so rival moves share far more of their luck.
    front, back, luck, seed = 0, len(stock) - 1, 0.0, state[RANDOM]
    moves, same = 0, True
    while True:
        card = NO_CARD
        if move == DRAW and state[SEAT] == 0:
            card, front = stock[front], front + 1
        elif move == DRAW:
            card, back = stock[back], back - 1
        if move == DRAW:
            luck += draw_luck(state, card)
        seen = mix(seen, 64 * move + (card if state[SEAT] == 0 else NO_CARD))
        step(state, move, card)
        same, last[moves] = same and last[moves] == move, move
        moves += 1
        if state[PHASE] == OVER:
            return luck
        # A style's whims go by the turn, so while two arms play alike the opponent need not think again.
        state[RANDOM] = mix(seed, 8 * state[DISCARDS] + state[PHASE])
        recurs = state[SEAT] == 0 and moves < _RECURRING_MOVES
        move = recall(memo, seen) if recurs else last[moves] if same and state[SEAT] == 1 else -1
        if move < 0:
            move = choose(state, net, tables)
            if recurs:
                remember(memo, seen, move)


@kernel
def roll_out(
    root: np.ndarray,
    arms: np.ndarray,
    origin: tuple[int, int],
    hands: np.ndarray,
    stocks: np.ndarray,
    policy: Policy,
    memo: np.ndarray,
    out: np.ndarray,
) -> None:
    """Play each arm (a move, then the viewer's aim) in each world, and fill `out[world, arm]`.

    `origin` is the seed and the number of the first world.
    """
    world, state, deck = integers(STATE_SIZE), integers(STATE_SIZE), integers(52)
    last = integers(_MOST_MOVES)
    for number in range(len(hands)):
        copy_state(root, world)
        _enter_world(world, hands[number], stocks[number])
        shuffle = mix(origin[0], 2 * (origin[1] + number) + 1)
        shuffle_into(deck, stocks[number], shuffle)
        world[RANDOM], coming, last[0] = mix(shuffle, 64), 0, -1
        if world[TYPED]:
            _guess_my_takes(world)
        for place in range(min(_COMING_CARDS, count(stocks[number]))):
            coming |= 1 << deck[place]
        for arm in range(len(arms)):
            copy_state(world, state)
            luck = _play_out(state, arms[arm], deck[: count(stocks[number])], policy, memo, last)
            ending, knocker = state[ENDING], state[SEAT]
            lost = knocker != (ending == UNDERCUT)
            out[number, arm, POINTS] = points_for(state, 0)
            out[number, arm, RESULT], out[number, arm, LUCK] = result_of(state), round(100 * luck)
            out[number, arm, OUTCOME] = 6 if ending == VOID else ending + 3 * lost
            out[number, arm, TURNS] = max(0, state[LOGGED] - root[LOGGED] - 1 + (knocker == 1))
            out[number, arm, COMING] = coming
