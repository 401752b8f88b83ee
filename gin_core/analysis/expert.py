"""The expert's move: the policy's plausible moves, checked by search."""

from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from .race import Race
from .ranking import move_scores, ranked_moves
from .worlds import Arm

WORLDS = 4096
# It is not told whom it faces, and a search that expects only `strong` waits too long for an early knocker.
OPPONENTS = ("strong", "novice", "strong", "casual", "strong", "novice", "strong", "strong")
# Moves beyond these log-odds from the policy's favourite, or beyond this many, are not searched.
PLAUSIBLE, MOST_MOVES = -15.0, 5
# Before searching, a move is expected to cost this many points for each unit of log-odds, give or take.
POINTS_PER_SCORE, SURPRISE = 0.27, 2.5


def expert_move(view: View, *, seed: int, workers: int | None = None) -> Move:
    moves = ranked_moves(view)
    if len(moves) == 1:
        return moves[0]
    scores = move_scores(view)
    moves = tuple(
        move for move in moves[:MOST_MOVES] if scores[move] >= PLAUSIBLE or move.action == Action.KNOCK
    )
    if len(moves) == 1:
        return moves[0]
    race = Race(view, [Arm(move) for move in moves], seed=seed, opponent="strong", blend=OPPONENTS)

    def lead(arm: int, other: int) -> tuple[float, float]:
        """Return the search's gap in points, drawn towards the policy's as far as it is noisy."""
        gap, error = (chance / race.point for chance in race.gap(arm, other))
        expected = POINTS_PER_SCORE * (scores[moves[arm]] - scores[moves[other]])
        trust = SURPRISE**2 / (SURPRISE**2 + error**2)
        return trust * gap + (1 - trust) * expected, error * trust**0.5

    best = 0
    for _ in race.rounds(WORLDS, workers):
        best = max(race.live, key=lambda arm: lead(arm, best)[0])
        for arm in tuple(race.live):
            gap, error = lead(best, arm)
            if arm != best and gap >= 1.75 * error:
                race.drop(arm, best)
        if len(race.live) == 1:
            break
    return moves[best]
