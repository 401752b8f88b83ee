"""Knock or wait, in words: the answer, its reasons, and what it rests on."""

from gin_core.analysis.results import LOW_DEADWOOD, PLANS, KnockOrWait, Plan
from gin_core.rules.message import Message
from gin_core.rules.moves import Action, Phase
from gin_core.rules.table import LAST_STOCK
from gin_core.rules.view import View

from .explain import is_gin, knock_reasons, move_name

WORLDS = 2000
CHARTS = ("points", "endings", "spread", "race")


def is_last_draw(view: View) -> bool:
    return view.stock <= LAST_STOCK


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
        return Message("knock.last_draw_void", **facts)
    if facts["deadwood"] <= view.knock_limit:
        return Message("knock.after_drawing", **facts)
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
            key = "knock.draw_first"
        return Message(key, move=move_name(view, wait.move), share=wait.outcomes["gin"])
    knock = result.plans["knock_now"]
    moves = {"knock": knock.move.card, "wait": wait.move.card}
    if badge(result) == "gin":
        return Message("knock.take_gin", knock=knock.move.card, points=knock.points)
    if result.verdict == "close":
        return Message("knock.say_close", **moves)
    lead = result.points_gap if result.verdict == "knock" else -result.points_gap
    if lead < max(1, 2 * result.points_gap_error):
        return Message(f"knock.for_match_{result.verdict}", **moves)
    form = "last" if is_last_draw(view) else "say"
    return Message(f"knock.{form}_{result.verdict}", points=round(lead), **moves)


def reasons(result: KnockOrWait) -> tuple[Message, ...]:
    """Return the facts behind the verdict; a close one gets the best fact on each side."""
    if "knock_now" not in result.plans:
        return (why_no_knock(result.view),)
    if badge(result) == "gin":
        return (Message("knock.gin_is_safe"),)
    for_knock, for_wait = knock_reasons(result.view, result.plans["knock_now"], result.plans["best_wait"])
    facts = {"knock": for_knock[:2], "wait": for_wait[:2], "close": for_knock[:1] + for_wait[:1]}
    void_is_said = headline(result).key in ("knock.last_knock", "knock.last_wait")
    said = ("why.void_is_safe", "why.void_scores_nothing") if void_is_said else ()
    return (*(fact for fact in facts[result.verdict] if fact.key not in said), *_score_note(result))


def plans_explained(view: View) -> tuple[Message, ...]:
    """Return what the names of the waiting plans mean."""
    several = view.knock_limit and _can_wait_for_gin(view)
    return (Message("knock.plans_explained", low=_low(view)),) if several else ()


def plan_start(result: KnockOrWait, name: Message, plan: Plan) -> Message:
    """Return a plan's first move, or for the best wait the named plan that it turned out to be."""
    first = next(other for other, same in distinct_plans(result) if same == plan)
    if name.key == "knock.plan_best_wait" and first != name:
        return Message("knock.same_as", plan=first)
    return move_name(result.view, plan.move)


def basis(result: KnockOrWait) -> tuple[Message, ...]:
    """Return what was simulated, and the paired difference that decides the verdict."""
    simulated = Message("knock.simulated", worlds=result.worlds, level=level_name(result.opponent))
    if "knock_now" not in result.plans:
        return (simulated,)
    facts = {"gap": abs(result.gap), "noise": 2 * result.gap_error, "margin": result.margin}
    return simulated, Message("knock.gap", **facts)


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


def level_name(level: str) -> Message:
    return Message(f"table.{level}")


def distinct_plans(result: KnockOrWait) -> list[tuple[Message, Plan]]:
    """Return the plans by name, leaving out those that the rules make the same as another."""
    view, named = result.view, []
    for name in filter(result.plans.__contains__, PLANS):
        plan = result.plans[name]
        if plan.move.action == Action.KNOCK:
            named.append((Message("knock.plan_gin_now" if has_gin(result) else "knock.plan_knock_now"), plan))
        elif not _can_wait_for_gin(view):
            key = "knock.plan_void" if is_last_draw(view) else "knock.plan_hold_gin"
            named += [(Message(key), plan)] if name == "best_wait" else []
        elif not view.knock_limit:
            named += [(Message("knock.plan_wait_for_gin"), plan)] if name == "best_wait" else []
        else:
            named.append((Message(f"knock.plan_{name}", low=_low(view)), plan))
    return named


def chart_kinds(view: View) -> tuple[str, ...]:
    """Return the charts that apply. Waiting in a Gin-only deal is the one plan, with no points to compare."""
    if not _can_wait_for_gin(view):
        return CHARTS[:-1]
    return CHARTS if view.knock_limit else CHARTS[1:]


def _can_wait_for_gin(view: View) -> bool:
    """Not after the last draw, and not with Gin in hand."""
    return not is_last_draw(view) and not (view.can_knock and view.least_deadwood == 0)


def _low(view: View) -> int:
    return min(LOW_DEADWOOD, view.knock_limit)


def _score_note(result: KnockOrWait) -> tuple[Message, ...]:
    """Speak when this deal's points alone would clearly give another verdict."""
    by_points = "knock" if result.points_gap > 0 else "wait"
    clear = abs(result.points_gap) > 2 * max(result.margin, 2 * result.points_gap_error)
    if not any(result.view.scores) or by_points == result.verdict or not clear:
        return ()
    note = Message(
        f"knock.score_against_{by_points}",
        mine=result.view.scores[0],
        theirs=result.view.scores[1],
        points=abs(result.points_gap),
        knock=result.plans["knock_now"].match_win,
        wait=result.plans["best_wait"].match_win,
    )
    return (note,)
