"""The facts for knocking now, for waiting, and for one knock over another."""

from collections.abc import Iterator

import numpy as np

from gin_core.analysis.prospects import prospect, wins_match
from gin_core.analysis.results import LOSSES, Estimate
from gin_core.analysis.terms import deadwoods
from gin_core.rules.message import Message
from gin_core.rules.showdown import BONUS
from gin_core.rules.table import LAST_STOCK
from gin_core.rules.view import View

from .facts import Fact
from .names import low_deadwood

LIKELY_GIN = 0.1
_STILL_HIGH = 20  # the opponent's deadwood
_UNDERCUT_RISK, _LARGE_UNDERCUT_RISK = 0.08, 0.2


def for_knocking(view: View, knock: Estimate, wait: Estimate, hands: np.ndarray) -> Iterator[Fact]:
    """Yield the case for `knock`, if the opponent holds one of `hands`."""
    shown, waiting = prospect(view, knock.move), prospect(view, wait.move)
    if shown.deadwood == 0:
        key = "timing.gin_wins_match" if wins_match(view, knock.move) else "timing.gin_now"
        yield Fact(50, Message(key, points=knock.points, bonus=BONUS * view.multiplier))
        if key == "timing.gin_now" and view.stock > LAST_STOCK:
            yield Fact(20, Message("timing.gin_keeps_not"))
        return
    scores = knock.outcomes["knock"]
    facts = {"share": scores, "deadwood": shown.deadwood, "points": knock.points, **_reading(view, hands)}
    edge = Message("timing.scores_edge", share=scores)
    if scores >= 0.5:
        price = Message("timing.scores_price", **facts) if scores > 1 - _UNDERCUT_RISK else None
        yield Fact(10, Message("timing.scores", **facts), edge, price)
    elif knock.points > wait.points and view.stock > LAST_STOCK:
        yield Fact(10, Message("timing.lesser_evil", later=wait.points, **facts), edge)
    if view.stock <= LAST_STOCK:
        yield Fact(8, Message("timing.void_scores_nothing"))
        return
    if scores >= 0.5 and knock.points > wait.points + 1 and np.median(deadwoods(hands)) >= _STILL_HIGH:
        yield Fact(7, Message("timing.shrinks", now=knock.points, later=wait.points))
    facts = {"loses": wait.share(LOSSES), "gin": wait.outcomes["gin"], "outs": waiting.gin_outs}
    key = "timing.gin_is_narrow" if waiting.gin_outs else "timing.gin_is_far"
    yield Fact(min(9, 40 * wait.share(LOSSES)), Message(key, count=len(waiting.kept.loose), **facts))


def for_waiting(view: View, wait: Estimate, knock: Estimate, hands: np.ndarray) -> Iterator[Fact]:
    if (undercut := knock.outcomes["lost_to_undercut"]) >= _UNDERCUT_RISK:
        facts = {"deadwood": prospect(view, knock.move).deadwood, "share": undercut, **_reading(view, hands)}
        price = Message("timing.undercut_price", **facts) if undercut >= _LARGE_UNDERCUT_RISK else None
        edge = Message("timing.undercut_edge", **facts)
        yield Fact(30 * undercut, Message("timing.undercut", **facts), edge, price)
    if view.stock <= LAST_STOCK:
        yield Fact(10, Message("timing.void_is_safe"), Message("timing.void_edge"))
        return
    if (gin := wait.outcomes["gin"]) >= LIKELY_GIN:
        left = prospect(view, wait.move)
        key = (
            "timing.gin_outs" if left.gin_outs else "timing.gin_later" if left.outs else "timing.gin_one_day"
        )
        facts = {"outs": left.gin_outs or left.outs, "share": gin, "bonus": BONUS * view.multiplier}
        yield Fact(
            max(25 * gin, 8 * bool(left.gin_outs)),
            Message(key, card=wait.move.card, **facts),
            Message("timing.gin_edge", **facts),
        )
    if (theirs := wait.outcomes["undercut"]) >= 0.1:
        facts = {"share": theirs, "deadwood": prospect(view, wait.move).deadwood}
        yield Fact(25 * theirs, Message("timing.ambush", **facts), Message("timing.ambush_edge", **facts))


def for_this_knock(view: View, one: Estimate, other: Estimate) -> Iterator[Fact]:
    """Yield what makes one knock better than another."""
    low, high = prospect(view, one.move), prospect(view, other.move)
    facts = {"good": one.move.card, "bad": other.move.card, "low": low.deadwood, "high": high.deadwood}
    if low.deadwood == 0 < high.deadwood:
        yield Fact(50, Message("timing.missed_gin", bonus=BONUS * view.multiplier, **facts))
    elif low.deadwood < high.deadwood:
        edge = Message("timing.shows_less_edge", gap=high.deadwood - low.deadwood)
        yield Fact(10, Message("timing.shows_less", **facts), edge)
    elif low.kept.melds != high.kept.melds and one.points > other.points and low.deadwood:
        risks = {"few": one.outcomes["lost_to_undercut"], "many": other.outcomes["lost_to_undercut"]}
        yield Fact(5, Message("timing.fewer_layoffs", **facts, **risks), Message("timing.layoffs_edge"))


def what_waiting_means(view: View, wait: Estimate) -> list[Message]:
    """Return when the wait that the figures assume goes out, unless nothing is left to wait for."""
    if view.stock <= LAST_STOCK or not view.least_deadwood:
        return []
    facts = {"low": low_deadwood(view), "knocks": wait.share(("knock", "lost_to_undercut"))}
    return [Message(f"timing.means_{wait.plays_on}", **facts)]


def _reading(view: View, hands: np.ndarray) -> dict[str, object]:
    """Return the opponent's likely deadwood, and the public facts that it follows from."""
    key = "timing.clue_took" if view.opponent_has else "timing.clue_turn"
    return {
        "his": int(np.median(deadwoods(hands))),
        "clue": Message(key, turn=view.turn, took=view.opponent_has),
    }
