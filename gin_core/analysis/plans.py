"""Knock now, or wait? The plans and the verdict, read off a race."""

import numpy as np

from gin_core.rules.moves import Action, Move

from .race import BY_POINTS, SCORES, WAYS, Race
from .results import OUTCOMES, PLANS, Gap, KnockOrWait, Plan, Ranking, Verdict

_OPPONENT_OUT = [OUTCOMES.index(name) for name in ("undercut", "lost_to_gin", "lost_to_knock")]


def plans_of(race: Race, best: Move, ranking: Ranking | None, *, done: bool) -> KnockOrWait:
    """Return each way of playing on after `best` or, given a ranking with a knock, after its wait."""
    knocks, other = best.action == Action.KNOCK, ranking.counterpart if ranking else None
    knock, wait = (best, other) if knocks else (other, best)
    assert wait
    waiting = race.best_way(wait)
    arms: dict[str, int] = {WAYS[race.arms[arm].style]: arm for arm in race.places(wait)}
    arms["best_wait"] = waiting
    verdict: Verdict = "wait"
    lead = points = Gap(0.0, 0.0)
    if knock:
        arms["knock_now"] = knocking = race.best_way(knock)
        behind = race.shortfall(knocking, waiting) if knocks else race.shortfall(waiting, knocking)
        verdict = "close" if behind.close else "knock" if knocks else "wait"
        lead = behind if knocks else Gap(-behind.points, behind.error)
        points = race.gap(knocking, waiting, BY_POINTS)
    chosen = {name: arms[name] for name in PLANS if name in arms}
    # Every plan's series runs to the last turn that any of them reached.
    turns = 1 + int(np.flatnonzero(race.endings[list(chosen.values())].sum(axis=(0, 1)))[-1])
    return KnockOrWait(
        view=race.view,
        opponent=race.opponent,
        plans={name: _plan(race, arm, turns) for name, arm in chosen.items()},
        verdict=verdict,
        gap=lead.points,
        gap_error=lead.error,
        margin=lead.margin,
        points_gap=points.points,
        points_gap_error=points.error,
        worlds=race.played,
        done=done,
        ranking=ranking,
    )


def _plan(race: Race, arm: int, turns: int) -> Plan:
    count, scores = race.count(arm), race.scores[arm]
    by_turn = race.endings[arm, :, :turns].cumsum(axis=1) / count
    return Plan(
        **race.estimate(arm),
        scores={int(SCORES[place]): int(scores[place]) / count for place in np.flatnonzero(scores)},
        gin_by_turn=tuple(by_turn[OUTCOMES.index("gin")].tolist()),
        opponent_out_by_turn=tuple(by_turn[_OPPONENT_OUT].sum(axis=0).tolist()),
    )
