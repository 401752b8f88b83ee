"""The move that the tutor holds up as best: the policy's favourite, unless a search shows a better one.

The search is wider than the `expert` bot's, and knows which level is being faced.
"""

from functools import lru_cache

from gin_core.analysis.race import Race
from gin_core.analysis.ranking import move_scores, ranked_moves
from gin_core.analysis.worlds import Arm
from gin_core.kernels.policy.learned import FREE, WAIT_FOR_GIN, WAIT_FOR_LOW
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

WORLDS = 2048
MOST_MOVES, MOST_WAITS = 6, 3
# In points' worth. Under this, the model's own bias could be all there is, however many worlds agree.
LEAST_GAP = 1.0

_WAITING = (WAIT_FOR_LOW, WAIT_FOR_GIN)


def best_move(view: View, opponent: str, *, seed: int = 0) -> Move:
    """Return the engine's move against that level. It does not depend on the move played."""
    return best_arm(view, opponent, seed=seed).move


def best_arm(view: View, opponent: str, *, seed: int = 0) -> Arm:
    """Return the engine's move together with the way of playing on that it counts on."""
    return _search(view, opponent, WORLDS, seed)


def arms_of(view: View, move: Move) -> list[Arm]:
    """Return each way of playing on after `move`. Passing up a knock has those of `knock_or_wait`."""
    return [Arm(move, style) for style in ((FREE, *_WAITING) if passes_up_knock(view, move) else (FREE,))]


def passes_up_knock(view: View, move: Move) -> bool:
    return move.action == Action.DISCARD and view.can_knock


# A hint, the coach and each answer to a drill all need the same search.
@lru_cache(maxsize=64)
def _search(view: View, opponent: str, worlds: int, seed: int) -> Arm:
    arms = _contenders(view)
    if len(arms) == 1:
        return arms[0]
    race = Race(view, arms, seed=seed, opponent=opponent)

    def lead(arm: int, errors: float) -> float:
        """Return how far `arm` is ahead of the favourite, plus this many standard errors."""
        gap, error = race.gap(arm, 0)
        return (gap + errors * error) / race.point

    for _ in race.rounds(worlds, workers=None):
        leader = race.leader(race.live)
        for arm in race.live[1:]:
            behind, error = race.gap(leader, arm)
            if arm != leader and (lead(arm, 2) < LEAST_GAP or behind > 3 * error):
                race.drop(arm, leader)
        if race.live in ([0], [0, leader]) and (lead(leader, 2) < LEAST_GAP or lead(leader, -4) > 0):
            break
    return arms[max(race.live, key=lambda arm: lead(arm, -1))]


def _contenders(view: View) -> list[Arm]:
    """Return the favourite, then the policy's best few moves of each kind, however little it likes them."""

    def best_few(action: Action, count: int, style: int = FREE) -> list[Move]:
        return [move for move in move_scores(view, style) if move.action == action][:count]

    moves = [ranked_moves(view)[0], *(move for action in Action for move in best_few(action, MOST_MOVES))]
    arms = [Arm(move) for move in moves]
    if view.can_knock:
        for style in _WAITING:
            # A style that would knock here has no discards to offer.
            discards = best_few(Action.DISCARD, MOST_WAITS, style) or best_few(Action.DISCARD, MOST_WAITS)
            arms += [Arm(move, style) for move in discards]
    return list(dict.fromkeys(arms))
