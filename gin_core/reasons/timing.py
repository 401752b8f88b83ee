"""The facts for knocking now, for waiting, and for one knock over another."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gin_core.analysis.prospects import gin_bonus, has_big_gin, prospect, wins_match
from gin_core.analysis.reading import holding, layoff_risks
from gin_core.analysis.results import LOSSES, Candidate, Estimate, Ranking
from gin_core.analysis.terms import deadwoods, is_last_draw, median_deadwood, outs_to
from gin_core.message import Message
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from .discards import PLAIN_ERROR
from .facts import Fact, Kind, listed
from .names import low_deadwood

_NOTABLE, _HARDLY_EVER = 0.1, 0.08  # shares of deals
_LARGE_UNDERCUT_RISK, _LARGE_LOSS_RISK = 0.2, 0.35
_STILL_HIGH, _NEARLY_OUT = 20, 10  # the opponent's deadwood
_FEW_OUTS = 2
_SMALL_WIN, _USUAL_WIN = 8, 10  # points, besides any bonus
_NET = 0.6  # of a later win: the rest is what the knock would have brought anyway


def for_knocking(ranking: Ranking, knock: Estimate, wait: Estimate) -> Iterator[Fact]:
    view, shown = ranking.view, prospect(ranking.view, knock.move).kept
    wins, his = knock.outcomes["knock"], median_deadwood(ranking.evidence.hands)
    figures: dict[str, Any] = {
        "share": wins,
        "deadwood": shown.deadwood,
        "loose": shown.loose,
        "now": knock.points,
    }
    if not shown.deadwood:
        yield _gin(view, knock, wait)
    elif is_last_draw(view):
        yield Fact(Kind.LAST_KNOCK, knock.move, 10, **figures)
    elif wins >= 0.5:
        form = "early" if his >= _STILL_HIGH and wins > 1 - _NOTABLE else ""
        cost = _cost_of_waiting(wait, knock, his)
        if distance := _gin_distance(ranking, wait):
            cost = Fact(
                Kind.BOTH,
                wait.move,
                form="but" if distance.form == "some" else "and",
                one=distance,
                other=cost,
            )
        yield Fact(Kind.SCORES, knock.move, 10, form=form, his=his, cost=cost, **figures)
    else:
        plainly = round(knock.points) > round(wait.points) and wait.share(LOSSES) >= knock.share(LOSSES)
        figures |= {"later": wait.points, "loses": wait.share(LOSSES)}
        yield Fact(Kind.LESSER_EVIL, knock.move, 10, form="" if plainly else "both", **figures)


def _gin(view: View, gin: Estimate, wait: Estimate) -> Fact:
    if wins_match(view, gin.move):
        form = "wins_match"
    elif is_last_draw(view):
        form = "last"
    else:
        form = "not_big" if _bonus_later(view) > gin_bonus(view) else "" if gin_bonus(view) else "no_bonus"
    figures = {"bonus": gin_bonus(view), "later": _bonus_later(view), "loses": wait.share(LOSSES)}
    return Fact(Kind.GIN, gin.move, 2 * PLAIN_ERROR, form=form, now=gin.points, **figures)


def _gin_distance(ranking: Ranking, wait: Estimate) -> Fact | None:
    """Return, as a clause, how far a wait is from Gin, unless another discard would be nearer."""
    view, outs = ranking.view, prospect(ranking.view, wait.move).gin_outs
    waits = (each.move for each in ranking.candidates if each.move.action == Action.DISCARD)
    if any(len(prospect(view, move).gin_outs) > len(outs) for move in waits):
        return None
    if not outs:
        return Fact(Kind.GIN_DISTANCE, wait.move)
    held = min(holding(ranking.evidence.hands, outs).values()) >= 0.5
    # A wait that goes on to knock makes few Gins, whatever its outs.
    holds_out = wait.share(("knock", "lost_to_undercut")) < _NOTABLE
    form = "held" if held else "narrow" if len(outs) <= _FEW_OUTS else "wide" if holds_out else "some"
    shown = listed(outs, "why.label_gin", card=wait.move.card)
    return Fact(Kind.GIN_DISTANCE, wait.move, form=form, count=len(outs), share=wait.outcomes["gin"], **shown)


def _cost_of_waiting(wait: Estimate, knock: Estimate, his: int) -> Fact:
    loses = wait.share(LOSSES)
    shrinks = his >= _STILL_HIGH and knock.points > wait.points and loses < _LARGE_LOSS_RISK
    form = "shrinks" if shrinks else "" if loses >= knock.share(LOSSES) + _NOTABLE / 2 else "points"
    return Fact(Kind.WAIT_COST, wait.move, form=form, loses=loses, now=knock.points, later=wait.points)


def for_waiting(ranking: Ranking, wait: Estimate, knock: Estimate) -> Iterator[Fact]:
    view, undercut, gin = ranking.view, knock.outcomes["lost_to_undercut"], wait.outcomes["gin"]
    shown, left = prospect(view, knock.move).deadwood, prospect(view, wait.move)
    if not shown:
        yield from [] if is_last_draw(view) else [_hold_gin(view, wait, knock)]
        return
    if is_last_draw(view):
        yield Fact(Kind.VOID, wait.move, 10, share=undercut)
        return
    stake = view.variant.undercut_bonus + _USUAL_WIN
    if undercut >= _HARDLY_EVER:
        figures = {"his": _why_undercut(ranking, knock), "deadwood": shown, "share": undercut}
        hope = _what_waiting_is_for(wait)
        yield Fact(
            Kind.UNDERCUT, knock.move, stake * undercut, form="hope" if hope else "", hope=hope, **figures
        )
    if gin >= _HARDLY_EVER:
        yield _gin_hope(view, wait, knock)
    lower, later = outs_to(shown - 1, left.cards, view.unseen), wait.outcomes["knock"]
    if later >= 2 * _NOTABLE and 3 * len(lower) >= len(view.unseen) and wait.points > knock.points:
        counts: dict[str, Any] = {
            "count": len(lower),
            "unseen": len(view.unseen),
            "loose": left.kept.loose,
            "gin": gin,
        }
        yield Fact(Kind.LOWER_LATER, wait.move, (shown + _USUAL_WIN / 3) * later, shown=shown, **counts)
    if (ambush := wait.outcomes["undercut"]) >= _NOTABLE:
        form = "low" * (left.deadwood <= _NEARLY_OUT // 2)
        yield Fact(
            Kind.AMBUSH, wait.move, _NET * stake * ambush, form=form, share=ambush, deadwood=left.deadwood
        )


def _what_waiting_is_for(wait: Estimate) -> Fact | None:
    """Return, as a clause, how a wait mostly wins. Gin and an undercut count double, for their bonuses."""
    ways = {"gin": (Kind.GIN_HOPE, 2), "undercut": (Kind.AMBUSH, 2), "knock": (Kind.LOWER_LATER, 1)}
    way = max(ways, key=lambda name: wait.outcomes[name] * ways[name][1])
    share = wait.outcomes[way]
    return Fact(ways[way][0], wait.move, form="short", share=share) if share >= _NOTABLE else None


def _gin_hope(view: View, wait: Estimate, knock: Estimate) -> Fact:
    left, gin = prospect(view, wait.move), wait.outcomes["gin"]
    label = "why.label_gin" if left.gin_outs else "why.label_outs_after"
    outs = listed(left.gin_outs or left.outs, label, card=wait.move.card)
    figures = {"count": len(outs["outs"]), "share": gin, "loose": left.kept.loose}
    form = "" if left.gin_outs else "later" if left.outs else "far"
    weight = (_NET if gin < 0.5 else 1) * (view.variant.gin_bonus + _USUAL_WIN) * gin
    return Fact(Kind.GIN_HOPE, wait.move, weight, form=form, instead=_instead(view, knock), **figures, **outs)


def _instead(view: View, knock: Estimate) -> Fact:
    """Return, as a clause, what the knock lacks: safety, a score worth having, or just the bonus."""
    undercut, bonus = knock.outcomes["lost_to_undercut"], view.variant.gin_bonus * view.multiplier
    if undercut >= 1.5 * _NOTABLE:
        return Fact(Kind.KNOCK_COST, knock.move, form="undercut", share=undercut)
    form = "no_bonus" if not bonus else "small" if 0.5 < knock.points < _SMALL_WIN * view.multiplier else ""
    return Fact(Kind.KNOCK_COST, knock.move, form=form, now=knock.points, bonus=bonus)


def _hold_gin(view: View, wait: Estimate, gin: Estimate) -> Fact:
    now, later = gin_bonus(view), _bonus_later(view)
    form = "" if later <= now else "plain_pays" if has_big_gin(view) else "big"
    form = "broken" if prospect(view, wait.move).deadwood else form
    figures = {"bonus": now, "bigger": later, "now": gin.points, "later": wait.points}
    return Fact(Kind.HOLD_GIN, wait.move, 10, form=form, loses=wait.share(LOSSES), **figures)


def _bonus_later(view: View) -> int:
    """Return the largest bonus that a Gin held back could bring."""
    return max(view.variant.gin_bonus, view.variant.bonus_for_gin(big=True)) * view.multiplier


def _why_undercut(ranking: Ranking, knock: Estimate) -> Fact:
    """Return, as a clause, where undercuts come from. His usual deadwood is named only if it is the cause."""
    view, hands = ranking.view, ranking.evidence.hands
    his, shown = median_deadwood(hands), prospect(view, knock.move).deadwood
    if his <= shown + _NEARLY_OUT // 2:
        return Fact(Kind.HIS_HAND, knock.move, his=his, turn=view.turn)
    near = np.mean(deadwoods(hands) <= max(shown, _NEARLY_OUT // 2))
    risks = layoff_risks(view, knock.move.card, hands)
    worst = max(risks, key=lambda risk: risk.chance * risk.points, default=None)
    if worst and worst.chance >= _LARGE_UNDERCUT_RISK and near < knock.outcomes["lost_to_undercut"] / 2:
        return Fact(Kind.HIS_HAND, knock.move, form="layoff", meld=worst.meld)
    if his >= _STILL_HIGH - 5:
        return Fact(Kind.HIS_HAND, knock.move, form="split")
    if len(view.opponent_has) > 1:
        return Fact(Kind.HIS_HAND, knock.move, form="took", took=view.opponent_has)
    return Fact(Kind.HIS_HAND, knock.move, form="maybe", turn=view.turn)


def for_this_knock(view: View, one: Estimate, other: Estimate) -> Iterator[Fact]:
    """Yield what makes one knock better than another."""
    low, high = prospect(view, one.move), prospect(view, other.move)
    few, many = (each.outcomes["lost_to_undercut"] for each in (one, other))
    figures: dict[str, Any] = {"other": other.move.card, "low": low.deadwood, "high": high.deadwood}
    if low.deadwood < high.deadwood:
        form = "" if low.deadwood else "gin" if gin_bonus(view) else "no_bonus"
        yield Fact(Kind.SHOWS_LESS, one.move, PLAIN_ERROR, form=form, bonus=gin_bonus(view), **figures)
    elif low.kept.melds != high.kept.melds and one.points > other.points and low.deadwood:
        melds = tuple(card for meld in high.kept.melds if meld not in low.kept.melds for card in meld)
        yield Fact(Kind.LAYOFFS, one.move, 5, few=few, many=many, melds=melds, **figures)


def needlessly_high(view: View, knock: Move) -> list[Fact]:
    """Return that another knock would show less, if one would."""
    low, high = view.least_deadwood, prospect(view, knock).deadwood
    lowest = Move(Action.KNOCK, view.plain_discard)
    return [Fact(Kind.SHOWS_LESS, lowest, form="too", other=knock.card, low=low, high=high)] * (low < high)


def large_risk_of_losing(ranking: Ranking, rival: Candidate) -> list[Fact]:
    """Return the risk if a knock is often undercut, or a wait loses much more often than the knock."""
    view, best = ranking.view, ranking.candidates[0]
    loses, rival_loses = best.share(LOSSES), rival.share(LOSSES)
    if best.move.action == Action.KNOCK:
        return [_undercut_risk(ranking, rival)] * (loses >= _LARGE_UNDERCUT_RISK)
    if not view.can_knock or loses < _LARGE_LOSS_RISK:
        return []
    large = max(loses, rival_loses) >= 0.5 if rival.close else loses >= rival_loses + _NOTABLE
    return [Fact(Kind.MAY_LOSE, best.move, share=loses)] * large


def _undercut_risk(ranking: Ranking, rival: Candidate) -> Fact:
    """Between two knocks nothing has been said of waiting, so say that it is no safer, if it is not."""
    knock, wait = ranking.candidates[0], ranking.counterpart
    share, loses = knock.share(LOSSES), ranking.candidate(wait).share(LOSSES) if wait else 0.0
    if rival.move.action == Action.KNOCK and loses >= share - _NOTABLE / 2:
        return Fact(Kind.MAY_LOSE, knock.move, form="either", share=share, loses=loses)
    his = _why_undercut(ranking, knock) if share >= _LARGE_LOSS_RISK else None
    return Fact(Kind.MAY_LOSE, knock.move, form="cause" if his else "undercut", share=share, his=his)


def on_balance(best: Estimate, rival: Candidate, said: list[Fact]) -> list[Fact]:
    """Return `said` with both averages, where its chances alone do not decide."""
    knock, wait = (best, rival) if best.move.action == Action.KNOCK else (rival, best)
    figures: dict[str, Any] = {"now": knock.points, "later": wait.points}
    waiting_pays = wait is best and not rival.close and round(wait.points) > round(knock.points)
    if waiting_pays and (risk := next((fact for fact in said if fact.kind == Kind.MAY_LOSE), None)):
        answered = Fact(Kind.MAY_LOSE, best.move, form="pays", share=risk.facts["share"], **figures)
        return [answered if fact is risk else fact for fact in said]
    if rival.close:
        needed = not any(fact.kind == Kind.LESSER_EVIL for fact in said)  # which gives them itself
    elif knock is best:
        needed = _only_fears_losing(said[0]) and knock.points >= wait.points + 1
    else:
        needed = waiting_pays and _knock_looks_better(knock, wait, said)
    if not needed:
        return said
    place = 1 + (said[0].kind == Kind.SHOWS_LESS)
    return [
        *said[:place],
        Fact(Kind.AVERAGES, best.move, form="wait" * waiting_pays, **figures),
        *said[place:],
    ]


def _only_fears_losing(reason: Fact) -> bool:
    """Whether a reason to knock has nothing against waiting but the chance of losing."""
    cost = reason.facts.get("cost")
    return bool(cost and cost.kind == Kind.WAIT_COST and not cost.form)


def _knock_looks_better(knock: Estimate, wait: Estimate, said: list[Fact]) -> bool:
    """Whether the knock often wins and Gin mostly fails, and its small score has not been `said`."""
    told = any(part.kind == Kind.KNOCK_COST and part.form == "small" for f in said for part in f.parts())
    return knock.outcomes["knock"] >= 1 / 3 and wait.outcomes["gin"] < 0.5 and not told


def what_waiting_means(view: View, wait: Estimate) -> list[Message]:
    """Return when the wait that the figures assume goes out, unless nothing is left to wait for."""
    if is_last_draw(view) or not view.least_deadwood:
        return []
    knocks = wait.share(("knock", "lost_to_undercut"))
    way = "mostly_gin" if wait.plays_on == "free" and knocks < _HARDLY_EVER else wait.plays_on
    return [Message(f"timing.means_{way}", low=low_deadwood(view), knocks=knocks)]
