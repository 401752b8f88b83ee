"""Knock or wait, in words: the answer, its reasons, and what it rests on."""

from gin_core.analysis.prospects import is_gin
from gin_core.analysis.results import OUTCOMES, KnockOrWait, Plan
from gin_core.analysis.terms import is_last_draw
from gin_core.message import Message
from gin_core.rules.moves import Phase
from gin_core.rules.view import View

from .goal import by_goal, may_overrule_points, worth
from .names import by_limit, level_name, low_deadwood, move_name

CHARTS = ("points", "endings", "spread", "race")
# Two plans are one if no ending is this much likelier in either.
_SAME = 0.01


def has_plans(view: View) -> bool:
    """Whether there are ways of playing on to compare."""
    return view.my_turn and (view.can_knock or not is_last_draw(view))


def has_gin(result: KnockOrWait) -> bool:
    return "knock_now" in result.plans and is_gin(result.view, result.plans["knock_now"].move)


def why_no_knock(view: View) -> Message:
    """Return why the viewer cannot knock at this moment."""
    if view.phase == Phase.OVER:
        return Message("knock.over")
    facts = {"deadwood": view.least_deadwood, "limit": view.knock_limit}
    if view.my_turn and view.phase == Phase.DISCARD and is_last_draw(view):
        return Message(by_limit(view, "knock.last_draw_void"), **facts)
    if facts["deadwood"] <= view.knock_limit:
        return Message(by_limit(view, "knock.after_drawing"), **facts)
    return Message("knock.not_yet" if view.knock_limit else "knock.gin_only", **facts)


def badge(result: KnockOrWait) -> str:
    """Return the verdict to show: "gin" stands for any but "wait" when the knock would be Gin."""
    return "gin" if has_gin(result) and result.verdict != "wait" else result.verdict


def headline(result: KnockOrWait) -> Message:
    """Return the answer as one sentence."""
    view, wait = result.view, result.plans["best_wait"]
    if "knock_now" not in result.plans:
        key = "knock.play_on" if view.knock_limit else "knock.play_for_gin"
        if view.least_deadwood <= view.knock_limit:
            key = by_limit(view, "knock.draw_first")
        return Message(key, move=move_name(view, wait.move), share=wait.outcomes["gin"])
    knock = result.plans["knock_now"]
    moves = {"knock": knock.move.card, "wait": wait.move.card}
    knocks = result.ranking and result.ranking.candidates[0].move == knock.move
    if has_gin(result) and knocks:
        return Message("knock.take_gin", knock=knock.move.card, points=knock.points)
    if result.verdict == "close":
        waits = "knock.say_close_wait_gin" if has_gin(result) else "knock.say_close_wait"
        return Message("knock.say_close" if knocks else waits, **moves)
    if has_gin(result):
        return Message("knock.hold_gin", **moves)
    lead = result.points_gap if result.verdict == "knock" else -result.points_gap
    if lead < max(1, 2 * result.points_gap_error):
        return Message(by_goal(view, f"knock.for_match_{result.verdict}"), **moves)
    form = "last" if is_last_draw(view) else "say"
    return Message(f"knock.{form}_{result.verdict}", points=round(lead), **moves)


def distinct_plans(result: KnockOrWait) -> list[tuple[Message, Plan]]:
    """Return the plans by name, leaving out any that repeats another."""
    view, best = result.view, result.plans["best_wait"]
    named = []
    if knock := result.plans.get("knock_now"):
        named.append((Message("knock.plan_gin_now" if has_gin(result) else "knock.plan_knock_now"), knock))
    if not _can_wait_for_gin(view):
        return [*named, (Message("knock.plan_void" if is_last_draw(view) else "knock.plan_hold_gin"), best)]
    if not view.knock_limit:
        return [*named, (Message("knock.plan_wait_for_gin"), best)]
    low = low_deadwood(view)
    return named + [(Message(f"knock.plan_{plan.plays_on}", low=low), plan) for plan in _waits(result)]


def _waits(result: KnockOrWait) -> list[Plan]:
    waits = [result.plans["best_wait"]]
    for plan in (result.plans["wait_for_gin"], result.plans["wait_for_low"]):
        if not any(_alike(plan, other) for other in waits):
            waits.append(plan)
    return sorted(waits, key=lambda plan: ("wait_for_low", "wait_for_gin", "free").index(plan.plays_on))


def _alike(plan: Plan, other: Plan) -> bool:
    return all(abs(share - other.outcomes[ending]) < _SAME for ending, share in plan.outcomes.items())


def plans_explained(result: KnockOrWait) -> list[Message]:
    """Return what the names of the waiting plans on show mean, and the margin if that is shown."""
    view = result.view
    explained = {"wait_for_low": "knock.low_explained", "free": "knock.free_explained"}
    ways = [plan.plays_on for plan in _waits(result)] if view.knock_limit and _can_wait_for_gin(view) else []
    margin = [Message("knock.margin_explained")] * view.variant.plays_for_margin
    return [*(Message(explained[way], low=low_deadwood(view)) for way in ways if way in explained), *margin]


def basis(result: KnockOrWait) -> tuple[Message, ...]:
    """Return what was simulated, and the paired difference that decides the verdict."""
    simulated = Message("knock.simulated", worlds=result.worlds, level=level_name(result.opponent))
    if "knock_now" not in result.plans:
        return (simulated,)
    out = Message(by_limit(result.view, "knock.going_out"))
    facts = {"gap": abs(result.gap), "noise": 2 * result.gap_error, "margin": result.margin}
    return simulated, Message(by_goal(result.view, "knock.gap"), out=out, **facts)


def gin_plan(result: KnockOrWait) -> Plan:
    """Return the plan shown as waiting for Gin: in a Gin-only deal, every wait is that."""
    return result.plans["wait_for_gin" if result.view.knock_limit else "best_wait"]


def race_numbers(result: KnockOrWait) -> tuple[Message, ...]:
    """Return who is likely to go out first, after one more turn and after three."""
    plan = gin_plan(result)
    return tuple(
        Message(
            "knock.race_numbers",
            turns=turns,
            mine=plan.gin_by_turn[turns],
            theirs=plan.opponent_out_by_turn[turns],
        )
        for turns in (1, 3)
        if turns < len(plan.gin_by_turn) and _can_wait_for_gin(result.view)
    )


def endings(view: View) -> tuple[str, ...]:
    """Return the ways in which the deal can end."""
    return OUTCOMES if view.knock_limit else ("gin", "lost_to_gin", "void")


def chart_kinds(view: View) -> tuple[str, ...]:
    """Return the charts that apply. Waiting in a Gin-only deal is the one plan, with no points to compare."""
    if not _can_wait_for_gin(view):
        return CHARTS[:-1]
    return CHARTS if view.knock_limit else CHARTS[1:]


def _can_wait_for_gin(view: View) -> bool:
    """Not after the last draw, and not with Gin in hand."""
    return not is_last_draw(view) and not (view.can_knock and view.least_deadwood == 0)


def score_note(result: KnockOrWait) -> list[Message]:
    """Speak when this deal's points alone would clearly give another verdict, or a gap of another size."""
    by_points = "knock" if result.points_gap > 0 else "wait"
    clear = abs(result.points_gap) > 2 * max(result.margin, 2 * result.points_gap_error)
    if not may_overrule_points(result.view):
        return []
    if by_points == result.verdict:
        less, more = sorted((abs(result.gap), abs(result.points_gap)))
        apart = more > 1.5 * less + result.margin
        facts = {"gap": abs(result.gap), "noise": 2 * result.gap_error}
        return [Message(by_goal(result.view, "knock.score_weighs"), **facts)] * apart
    if not clear:
        return []
    note = Message(
        by_goal(result.view, f"knock.score_against_{by_points}"),
        mine=result.view.scores[0],
        theirs=result.view.scores[1],
        points=abs(result.points_gap),
        knock=worth(result.view, result.plans["knock_now"]),
        wait=worth(result.view, result.plans["best_wait"]),
    )
    return [note]
