"""The learned policy's opinion of a position, with no search."""

import numpy as np

from gin_core.kernels import policy, turn
from gin_core.rules.moves import Move
from gin_core.rules.view import View

from . import weights
from .encoding import MOVE_BY_CODE, encode, require_turn


def move_scores(view: View, style: int = policy.FREE) -> dict[Move, float]:
    """Return the moves that the policy considers, best first, each with its log-odds against the best."""
    require_turn(view)
    state = encode(view)
    if state[turn.PHASE] == turn.STOCK_ONLY:
        return {MOVE_BY_CODE[turn.DRAW]: 0.0}
    options, scores = np.zeros((policy.MOST_OPTIONS, 3), np.int64), np.zeros(policy.MOST_OPTIONS, np.float32)
    count = policy.rank_moves(state, style, *weights.policy(), policy.EVERY, options, scores)
    order = np.argsort(-scores[:count], kind="stable")
    return {MOVE_BY_CODE[options[i, policy.MOVE]]: float(scores[i] - scores[order[0]]) for i in order}


def ranked_moves(view: View) -> tuple[Move, ...]:
    """Return the policy's moves, best first. It leaves out discards that break a meld for nothing."""
    require_turn(view)
    evident = policy.evident_move(encode(view))
    return (MOVE_BY_CODE[evident],) if evident >= 0 else tuple(move_scores(view))
