"""What a finished deal shows of seat 1's style: his public moves, and the two hands shown at the end."""

import numpy as np

from gin_core.kernels.jit import kernel
from gin_core.kernels.policy.features import RULES_SIZE, SITUATION_SIZE, describe_rules, describe_situation
from gin_core.kernels.policy.style import AWARE, style_at
from gin_core.kernels.scratch import flag, put
from gin_core.kernels.table.bits import NO_CARD, card_points, count, points, top_points
from gin_core.kernels.table.melds import completing, deadwood, loose_cards, meldable
from gin_core.kernels.table.turn import ENDING, GIN, HAND, LIMIT, LOGGED, SEAT, THREW, TOOK, VOID, logged

from .features import WHOLE_SIZE, describe_whole

_OPENING = 6  # discards whose points are told one by one
ENDING_SIZE = SITUATION_SIZE + RULES_SIZE + WHOLE_SIZE + 35 + _OPENING


@kernel
def ended_it(state: np.ndarray) -> bool:
    return bool(state[ENDING] != VOID and state[SEAT] == 1)


@kernel
def earlier_deadwood(state: np.ndarray) -> tuple[int, int]:
    """Return the least and the most deadwood that he can have held a turn before the end.

    His last card from the stock was never shown, so it may be any card that he did not take from the pile.
    """
    took, threw = logged(state, 1, 0)
    eleven = state[HAND + 1] | 1 << threw
    rest = eleven & ~state[TOOK + 1] if took == NO_CARD else 1 << took
    least, most = 100, 0
    while rest:
        left = deadwood(eleven ^ (rest & -rest))
        rest &= rest - 1
        least, most = min(least, left), max(most, left)
    return least, most


@kernel
def passed_up_knock(state: np.ndarray) -> bool:
    """Whether it is certain that he could have knocked and did not."""
    turns = state[LOGGED + 1]
    if turns and not ended_it(state) and deadwood(state[HAND + 1]) <= state[LIMIT]:
        return True
    return bool(turns > 1 and earlier_deadwood(state)[1] <= state[LIMIT])


@kernel
def describe_ending(state: np.ndarray, out: np.ndarray) -> None:
    """Write ENDING_SIZE inputs. The state's own account of his style is wiped, since it is the answer."""
    for slot in range(AWARE):
        state[style_at(1) + slot] = 0
    hand, turns, limit = state[HAND + 1], state[LOGGED + 1], state[LIMIT]
    at = describe_rules(state, out, describe_situation(state, 0, out))
    describe_whole(state, 0, hand, out[at:])
    loose, ended = loose_cards(hand), flag(ended_it(state))
    left, late, gin = points(loose), max(0, min(turns - 4, 5)) / 5, flag(state[ENDING] == GIN)
    at = put(
        out, at + WHOLE_SIZE, (ended, ended * gin, ended * gin * late, late, flag(state[ENDING] == VOID))
    )
    for did in (ended * (1 - gin), (1 - ended) * flag(turns > 0 and left <= limit)):  # knocked, and held back
        at = put(
            out, at, (2 * did, 2 * did * late, did * left / 4, did * late * left / 4, did * count(loose) / 2)
        )
        at = put(out, at, (2 * did * (count(loose) == 1), 2 * did * (count(loose) == 2)))
    least, most = earlier_deadwood(state) if turns > 1 else (100, 100)
    took, threw = logged(state, 1, 0)
    before = flag(most <= limit)
    at = put(out, at, (2 * before, before * most / 4, min(least, 20) / 10, min(most, 30) / 15))
    at = put(
        out,
        at,
        (ended * flag(took != NO_CARD), ended * card_points(threw) / 5, 2 * ended * gin * (least <= limit)),
    )
    # What he took, and what he let go that would have served the hand he ended with.
    taken, thrown = state[TOOK + 1], state[THREW + 1] & ~hand
    idle = taken & ~meldable(hand)
    at = put(out, at, (count(taken) / 2, count(idle), top_points(idle) / 4, points(idle) / 6))
    at = put(out, at, (count(meldable(thrown)) / 3, count(completing(thrown)) / 6, min(turns, 16) / 8))
    at = put(out, at, (count(completing(loose)) / 3, flag(top_points(loose) == 10) * min(turns, 10) / 5))
    for turn in range(_OPENING):
        card = logged(state, 1, turns - 1 - turn)[1] if turn < turns else NO_CARD
        at = put(out, at, (0.0 if card == NO_CARD else (10 - card_points(card)) / 3,))
