"""Knock now, or wait?"""

from collections import deque
from collections.abc import Iterator

import numpy as np

from gin_core.kernels.policy.learned import FREE, WAIT_FOR_GIN, WAIT_FOR_LOW
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.view import View

from .encoding import require_turn
from .race import BY_POINTS, SCORES, Race
from .ranking import move_scores, ranked_moves
from .results import OUTCOMES, KnockOrWait, Plan, Verdict
from .search import BEHIND
from .worlds import Arm

# In points' worth: covers the bias that benchmarks/calibration.py measures, and is never below one.
MARGIN = 1.0

_WAITS = {"wait_for_low": WAIT_FOR_LOW, "wait_for_gin": WAIT_FOR_GIN, "free": FREE}
# Each way of waiting tries the discards within these log-odds of its favourite, for these many worlds.
_PLAUSIBLE, _MOST_DISCARDS, _TRIAL_WORLDS = -4.0, 3, 1024
_OPPONENT_OUT = [OUTCOMES.index(name) for name in ("undercut", "lost_to_gin", "lost_to_knock")]


def knock_or_wait(
    view: View, *, worlds: int = 2000, seed: int = 0, opponent: str = "strong", workers: int | None = None
) -> KnockOrWait | None:
    """Compare knocking now with three ways of waiting, or return None if no knock is legal."""
    if not view.can_knock:
        return None
    return deque(compare_plans(view, worlds=worlds, seed=seed, opponent=opponent, workers=workers), maxlen=1)[
        0
    ]


def compare_plans(
    view: View, *, worlds: int = 2000, seed: int = 0, opponent: str = "strong", workers: int | None = None
) -> Iterator[KnockOrWait]:
    """Yield ever finer comparisons, even if no knock is legal yet. Stop iterating to cancel."""
    require_turn(view)
    rivals = {
        name: [Arm(move, style) for move in _waiting_moves(view, style)] for name, style in _WAITS.items()
    }
    rivals["knock_now"] = [Arm(move) for move in view.legal_moves() if move.action == Action.KNOCK]
    arms = [arm for group in rivals.values() for arm in group]
    groups = {name: [arms.index(arm) for arm in group] for name, group in rivals.items() if group}
    race = Race(view, arms, seed=seed, opponent=opponent)
    for done in race.rounds(worlds, workers):
        leaders = {name: race.leader(group) for name, group in groups.items()}
        yield _comparison(race, leaders, view, opponent, done)
        for name in _WAITS:
            for arm in groups[name]:
                gap, error = race.gap(leaders[name], arm)
                beaten = gap > BEHIND * error or race.played >= _TRIAL_WORLDS
                if beaten and arm in race.live and arm != leaders[name]:
                    race.drop(arm, leaders[name])


def _waiting_moves(view: View, style: int) -> list[Move]:
    if view.phase != Phase.DISCARD:
        return list(ranked_moves(view))
    # A style that would knock here has no discards to offer, so free play lends it some.
    scores = move_scores(view, style)
    if any(move.action == Action.KNOCK for move in scores):
        scores = move_scores(view, FREE)
    discards = [move for move in scores if move.action == Action.DISCARD][:_MOST_DISCARDS]
    return [move for move in discards if scores[move] >= scores[discards[0]] + _PLAUSIBLE]


def _comparison(race: Race, leaders: dict[str, int], view: View, opponent: str, done: bool) -> KnockOrWait:
    wait = race.leader(leaders[name] for name in reversed(_WAITS))
    chosen: dict[str, int] = {
        name: leaders[name] for name in ("knock_now", "wait_for_low", "wait_for_gin") if name in leaders
    }
    chosen["best_wait"] = wait
    knock = leaders.get("knock_now", wait)
    gap, error = (chance / race.point for chance in race.gap(knock, wait))
    points_gap, points_error = race.gap(knock, wait, BY_POINTS)
    margin = max(MARGIN, 2 * error)
    verdict: Verdict = "wait" if knock == wait or gap <= -margin else "knock" if gap >= margin else "close"
    # Every plan's series runs to the last turn that any of them reached.
    turns = 1 + int(np.flatnonzero(race.endings[list(chosen.values())].sum(axis=(0, 1)))[-1])
    return KnockOrWait(
        view=view,
        opponent=opponent,
        plans={name: _plan(race, arm, turns) for name, arm in chosen.items()},
        verdict=verdict,
        gap=gap,
        gap_error=error,
        margin=margin,
        points_gap=points_gap,
        points_gap_error=points_error,
        worlds=race.played,
        done=done,
    )


def _plan(race: Race, arm: int, turns: int) -> Plan:
    count = race.count(arm)
    by_turn = race.endings[arm, :, :turns].cumsum(axis=1) / count
    return Plan(
        **race.estimate(arm),
        scores={int(score): int(n) / count for score, n in zip(SCORES, race.scores[arm], strict=True) if n},
        gin_by_turn=tuple(by_turn[OUTCOMES.index("gin")].tolist()),
        opponent_out_by_turn=tuple(by_turn[_OPPONENT_OUT].sum(axis=0).tolist()),
    )
