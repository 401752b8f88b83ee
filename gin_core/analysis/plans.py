"""Knock now, or wait? The plans and the verdict, read off a race."""

import numpy as np

from gin_core.rules.moves import Action, Move

from .frozen import frozen_dict
from .race import SCORES, WAYS, Race
from .results import OUTCOMES, PLANS, Gap, KnockOrWait, Plan, Ranking, Verdict

_OPPONENT_OUT = [OUTCOMES.index(name) for name in ("undercut", "lost_to_gin", "lost_to_knock")]


def plans_of(race: Race, best: Move, ranking: Ranking | None, *, done: bool) -> KnockOrWait:
    """Return each way of playing on after `best` or, given a ranking with a knock, after its wait."""
    knocks, other = best.action == Action.KNOCK, ranking.counterpart if ranking else None
    knock, wait = (best, other) if knocks else (other, best)
    assert wait
    waiting = race.best_way(wait)
    arms: dict[str, int] = {WAYS[race.arms[arm].aim]: arm for arm in race.places(wait)}
    arms["best_wait"] = waiting
    verdict: Verdict = "wait"
    lead = points = Gap(0.0, 0.0)
    if knock:
        arms["knock_now"] = knocking = race.best_way(knock)
        behind = race.shortfall(knocking, waiting) if knocks else race.shortfall(waiting, knocking)
        verdict = "close" if behind.close else "knock" if knocks else "wait"
        lead = behind if knocks else behind.times(-1)
        points = race.gap(knocking, waiting, in_points=True)
    chosen = {name: arms[name] for name in PLANS if name in arms}
    # Every plan's series runs to the last turn that any of them reached.
    turns = 1 + int(
        max(np.flatnonzero(race.sums.ending_shares(arm).sum(axis=0))[-1] for arm in chosen.values())
    )
    return KnockOrWait(
        view=race.view,
        opponent=race.opponent,
        plans=frozen_dict({name: _plan(race, arm, turns) for name, arm in chosen.items()}),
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
    scores = np.bincount(SCORES - SCORES[0], race.sums.result_shares(arm))
    by_turn = race.sums.ending_shares(arm)[:, :turns].cumsum(axis=1)
    return Plan(
        **race.estimate(arm),
        scores=frozen_dict({int(SCORES[0] + at): float(scores[at]) for at in np.flatnonzero(scores)}),
        gin_by_turn=tuple(by_turn[OUTCOMES.index("gin")].tolist()),
        opponent_out_by_turn=tuple(by_turn[_OPPONENT_OUT].sum(axis=0).tolist()),
    )
