"""The learned policy's opinion of a position, with no search."""

import numpy as np

from gin_core.kernels.policy import learned
from gin_core.kernels.policy.players import choose
from gin_core.kernels.policy.style import FREE, WAIT_FOR_GIN
from gin_core.kernels.table import turn
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from . import weights
from .encoding import MOVE_BY_CODE, encode, require_turn


def move_scores(view: View, aim: int = FREE) -> dict[Move, float]:
    """Return the moves that the policy considers, best first, each with its log-odds against the best."""
    require_turn(view)
    state = encode(view)
    if state[turn.PHASE] == turn.STOCK_ONLY:
        return {MOVE_BY_CODE[turn.DRAW]: 0.0}
    options = np.zeros((learned.MOST_OPTIONS, 3), np.int64)
    scores = np.zeros(learned.MOST_OPTIONS, np.float32)
    count = learned.rank_moves(state, aim, *weights.policy(), learned.EVERY, options, scores)
    order = np.argsort(-scores[:count], kind="stable")
    return {MOVE_BY_CODE[options[i, learned.MOVE]]: float(scores[i] - scores[order[0]]) for i in order}


def ranked_moves(view: View) -> tuple[Move, ...]:
    """Return the policy's moves, best first. It leaves out discards that break a meld for nothing."""
    require_turn(view)
    evident = learned.evident_move(encode(view), weights.policy()[1])
    return (MOVE_BY_CODE[evident],) if evident >= 0 else tuple(move_scores(view))


def baseline_move(view: View) -> Move:
    """Return a move that `novice` might make."""
    return MOVE_BY_CODE[choose(encode(view, player="novice"), *weights.policy())]


def waiting_discards(view: View, aim: int) -> list[Move]:
    """Return the discards, best first, with which to pass up a knock and then play on with `aim`."""
    # An aim that would knock here offers no discard, so a more patient one lends it some.
    for lender in (aim, WAIT_FOR_GIN, FREE):
        if discards := [move for move in move_scores(view, lender) if move.action == Action.DISCARD]:
            break
    return discards
