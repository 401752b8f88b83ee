"""The facts for knocking now, for waiting, and for one knock over another."""

from collections.abc import Iterator

import numpy as np

from gin_core.analysis.prospects import gin_bonus, has_big_gin, prospect, wins_match
from gin_core.analysis.reading import holding, layoff_risks
from gin_core.analysis.results import LOSSES, Estimate
from gin_core.analysis.terms import deadwood_on_drawing, is_last_draw, median_deadwood
from gin_core.message import Message
from gin_core.rules.cards import to_mask
from gin_core.rules.view import View

from .facts import Fact
from .names import by_limit, low_deadwood

_LIKELY_GIN, _LIKELY_LOSS, _LIKELY_LAYOFF, _HARDLY_EVER = 0.1, 0.15, 0.25, 0.08
_SMALL_WIN = 8  # points
_STILL_HIGH = 20  # the opponent's deadwood
_UNDERCUT_RISK, _LARGE_UNDERCUT_RISK = 0.08, 0.2


def for_knocking(view: View, knock: Estimate, wait: Estimate, hands: np.ndarray) -> Iterator[Fact]:
    """Yield the case for `knock`, if the opponent holds one of `hands`."""
    shown, waiting = prospect(view, knock.move), prospect(view, wait.move)
    if shown.deadwood == 0:
        yield from _for_gin(view, knock, wait)
        return
    scores, loses, his = knock.outcomes["knock"], wait.share(LOSSES), median_deadwood(hands)
    facts = {"share": scores, "deadwood": shown.deadwood, "his": his, "clue": _clue(view)}
    facts |= {
        "now": knock.points,
        "later": wait.points,
        "loses": loses,
        "thrown": knock.move.card,
        "loose": shown.kept.loose,
    }
    if scores >= 0.5:
        price = Message("timing.scores_price", **facts) if scores > 1 - _LARGE_UNDERCUT_RISK else None
        yield Fact(10, Message("timing.scores", **facts), price=price)
    if is_last_draw(view):
        yield Fact(8, Message("timing.void_scores_nothing"))
        return
    if scores < 0.5 and knock.points > wait.points + 1:
        yield Fact(10, Message("timing.lesser_evil", **facts))
    elif scores >= 0.5 and knock.points > wait.points + 1 and his >= _STILL_HIGH:
        yield Fact(7, Message("timing.shrinks", **facts))
    taken = tuple(card for card, chance in holding(hands, waiting.gin_outs).items() if chance >= 0.5)
    key = (
        "timing.gin_is_held" if taken else "timing.gin_is_narrow" if waiting.gin_outs else "timing.gin_is_far"
    )
    facts |= {"taken": taken, "card": wait.move.card}
    facts |= {"gin": wait.outcomes["gin"], "outs": waiting.gin_outs, "count": len(waiting.kept.loose)}
    yield Fact(9 if loses >= _LIKELY_LOSS else 2, Message(key, **facts))


def _for_gin(view: View, gin: Estimate, wait: Estimate) -> Iterator[Fact]:
    if wins_match(view, gin.move):
        yield Fact(50, Message("timing.gin_wins_match", bonus=gin_bonus(view)))
        return
    key = by_limit(view, "timing.gin_now" if gin_bonus(view) else "timing.gin_now_no_bonus")
    yield Fact(50, Message(key, points=gin.points, bonus=_bonus(view, gin_bonus(view))))
    if not is_last_draw(view):
        loses = wait.share(LOSSES)
        key = "timing.gin_at_risk" if loses >= _LIKELY_LOSS else "timing.gin_keeps_not"
        key = "timing.big_gin_not_worth" if _big_gin_ahead(view) else key
        yield Fact(20, Message(key, loses=loses, card=wait.move.card, **_big_gin(view)))


def for_waiting(view: View, wait: Estimate, knock: Estimate, hands: np.ndarray) -> Iterator[Fact]:
    """Yield what is wrong with `knock`, and what there is to wait for."""
    shown, his = prospect(view, knock.move).deadwood, median_deadwood(hands)
    undercut = knock.outcomes["lost_to_undercut"]
    facts = {"deadwood": shown, "share": undercut, "his": his, "clue": _clue(view), "now": knock.points}
    if undercut >= _UNDERCUT_RISK:
        reason = _undercut(view, knock, hands, facts, his - shown)
        price = Message("timing.undercut_price", **facts) if undercut >= _LARGE_UNDERCUT_RISK else None
        yield Fact(30 * undercut, reason, price=price)
    elif his < _STILL_HIGH and 0.5 < knock.points < min(_SMALL_WIN * view.multiplier, wait.points):
        yield Fact(8, Message("timing.small_win", **facts))
    if is_last_draw(view):
        yield Fact(10, Message("timing.void_is_safe"))
        return
    kept = prospect(view, wait.move).deadwood
    if kept == 0:
        facts = {"now": knock.points, "later": wait.points, "loses": wait.share(LOSSES)}
        key = "timing.big_gin_ahead" if _big_gin_ahead(view) else "timing.gin_keeps"
        key = key if wait.points > knock.points else "timing.gin_can_wait"
        yield Fact(50, Message(key, **facts, **_big_gin(view)))
        return
    yield from _hopes(view, wait)
    if (theirs := wait.outcomes["undercut"]) >= 0.1 and kept <= view.knock_limit:
        yield Fact(25 * theirs, Message("timing.ambush", share=theirs, deadwood=kept))


def _undercut(view: View, knock: Estimate, hands: np.ndarray, facts: dict[str, object], lead: int) -> Message:
    """Give the risk of an undercut with its cause: a likely layoff, or else his deadwood alone."""
    risks = (risk for risk in layoff_risks(view, knock.move.card, hands) if risk.chance >= _LIKELY_LAYOFF)
    if worst := max(risks, key=lambda risk: risk.chance * risk.points, default=None):
        return Message(
            "timing.undercut_by_layoff", card=worst.likeliest, meld=worst.meld, chance=worst.chance, **facts
        )
    return Message("timing.undercut_if_low" if lead > 8 else "timing.undercut", **facts)


def _hopes(view: View, wait: Estimate) -> Iterator[Fact]:
    """Yield the cards that waiting is for: those that give Gin, or else those that cut the deadwood."""
    left, gin = prospect(view, wait.move), wait.outcomes["gin"]
    facts: dict[str, object] = {"card": wait.move.card, "share": gin, "bonus": _prize(view)}
    weight, hand = max(8, 25 * gin), to_mask(left.cards)
    if left.gin_outs:
        facts |= {"outs": left.gin_outs, "loose": left.kept.loose}
        # A knock's own reasons name these outs if waiting for them often loses.
        price = Message("timing.gin_price", **facts) if wait.share(LOSSES) < _LIKELY_LOSS else None
        yield Fact(weight, Message("timing.gin_outs", **facts), price=price)
    elif lower := {
        out: after for out in left.outs if (after := deadwood_on_drawing(hand, out)) < left.deadwood
    }:
        facts |= {"outs": tuple(lower), "least": min(lower.values())}
        safer = min(lower.values()) < view.least_deadwood and wait.plays_on != "wait_for_gin"
        key = "timing.gin_later" if gin >= _LIKELY_GIN else "timing.knock_lower" if safer else "timing.lower"
        yield Fact(weight, Message(key, **facts))
    elif gin >= _LIKELY_GIN:
        yield Fact(25 * gin, Message("timing.gin_one_day", **facts))


def for_this_knock(view: View, one: Estimate, other: Estimate) -> Iterator[Fact]:
    """Yield what makes one knock better than another."""
    low, high = prospect(view, one.move), prospect(view, other.move)
    facts = {"good": one.move.card, "bad": other.move.card, "low": low.deadwood, "high": high.deadwood}
    if low.deadwood == 0 < high.deadwood:
        key = "timing.missed_gin" if gin_bonus(view) else "timing.missed_gin_no_bonus"
        yield Fact(50, Message(key, bonus=gin_bonus(view), **facts))
    elif low.deadwood < high.deadwood:
        edge = Message("timing.shows_less_edge", gap=high.deadwood - low.deadwood)
        yield Fact(10, Message("timing.shows_less", **facts), edge)
    elif low.kept.melds != high.kept.melds and one.points > other.points and low.deadwood:
        risks = {"few": one.outcomes["lost_to_undercut"], "many": other.outcomes["lost_to_undercut"]}
        yield Fact(5, Message("timing.fewer_layoffs", **facts, **risks), Message("timing.layoffs_edge"))


def what_waiting_means(view: View, wait: Estimate) -> list[Message]:
    """Return when the wait that the figures assume goes out, unless nothing is left to wait for."""
    if is_last_draw(view) or not view.least_deadwood:
        return []
    knocks = wait.share(("knock", "lost_to_undercut"))
    way = "mostly_gin" if wait.plays_on == "free" and knocks < _HARDLY_EVER else wait.plays_on
    return [Message(f"timing.means_{way}", low=low_deadwood(view), knocks=knocks)]


def _bonus(view: View, points: int) -> Message:
    return Message("timing.bonus" if view.multiplier == 1 else "timing.bonus_doubled", points=points)


def _prize(view: View) -> Message:
    """Return what a later Gin would bring."""
    points = view.variant.gin_bonus * view.multiplier
    return Message("timing.prize", bonus=_bonus(view, points)) if points else Message("timing.prize_no_bonus")


def _big_gin_ahead(view: View) -> bool:
    """Whether holding back a Gin could raise its bonus."""
    return not has_big_gin(view) and view.variant.bonus_for_gin(big=True) > view.variant.gin_bonus


def _big_gin(view: View) -> dict[str, int]:
    if not _big_gin_ahead(view):
        return {}
    return {"big": view.variant.bonus_for_gin(big=True) * view.multiplier, "plain": gin_bonus(view)}


def _clue(view: View) -> Message:
    """Return the public facts that the opponent's likely deadwood follows from."""
    key = "timing.clue_took" if view.opponent_has else "timing.clue_turn"
    return Message(key, turn=view.turn, took=view.opponent_has)
