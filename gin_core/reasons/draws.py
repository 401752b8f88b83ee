"""Why to take the face-up card, or to leave it."""

from collections.abc import Iterator

from gin_core.analysis.prospects import Prospect, deadwood_after_taking, prospect
from gin_core.analysis.reading import danger_of, holding
from gin_core.analysis.results import Ranking
from gin_core.analysis.terms import deadwood_on_drawing, partners
from gin_core.message import Message
from gin_core.rules.cards import Card, to_mask
from gin_core.rules.melds import Meld, arrangements
from gin_core.rules.moves import DRAW, TAKE, Phase
from gin_core.rules.view import View

from .facts import Fact
from .reading import danger_clue
from .throws import LARGE_RISK, only


def for_taking(ranking: Ranking) -> Iterator[Fact]:
    view = ranking.view
    card, now, then = view.pile[-1], prospect(view, DRAW), prospect(view, TAKE)
    facts = {"card": card, "discard": then.thrown, "before": now.deadwood, "after": then.deadwood}
    lost = only(now.outs, then.outs)
    lowers = Message("draw.lowers_at_a_cost_edge" if lost else "draw.lowers_edge", lost=lost, **facts)
    if then.deadwood == 0:
        yield Fact(100, Message("draw.take_to_gin", **facts))
        return
    if meld := _meld_with(card, then):
        key = "draw.take_melds" if then.deadwood < now.deadwood else "draw.take_rearranges"
        yield Fact(10, Message(key, meld=meld, **facts), Message("draw.melds_edge", meld=meld))
    elif then.deadwood < now.deadwood and not then.deadwood <= view.knock_limit < now.deadwood:
        yield Fact(0.5 * (now.deadwood - then.deadwood), Message("draw.take_lowers", **facts), lowers)
    if (least := deadwood_after_taking(view)) <= view.knock_limit < now.deadwood:
        said = then.deadwood == least and meld
        knock = {"card": card, "least": least, "before": now.deadwood}
        reason = Message("draw.take_to_knock" if said else "draw.take_may_knock", **knock)
        yield Fact(6, reason, Message("draw.knock_edge"), Message("draw.knock_price", **knock))
    if len(then.gin_outs) > len(now.gin_outs):
        outs = {"outs": then.gin_outs, "more": len(then.gin_outs), "fewer": len(now.gin_outs)}
        yield Fact(8, Message("draw.take_nears_gin", **facts, **outs), Message("draw.gin_edge", **outs))
    elif len(then.outs) > len(now.outs):
        gained = only(then.outs, now.outs)
        outs = {"outs": gained, "more": len(then.outs), "fewer": len(now.outs)}
        weight = 1.5 * (len(then.outs) - len(now.outs))
        yield Fact(
            weight,
            Message("draw.take_adds_outs", **facts, **outs),
            Message("draw.outs_edge", **facts, **outs),
        )
    if view.phase == Phase.OFFER and (risk := danger_of(view, card, ranking.evidence.hands).risk) >= 0.1:
        yield Fact(6 * risk, Message("draw.take_denies", card=card, risk=risk), Message("draw.denies_edge"))


def for_leaving(ranking: Ranking) -> Iterator[Fact]:
    """Yield what is wrong with the face-up card, then what the stock may bring."""
    view = ranking.view
    now, then = prospect(view, DRAW), prospect(view, TAKE)
    yield Fact(10, _against_taking(view), None if now.outs else Message("draw.unseen_edge"))
    if now.outs:
        for_gin = bool(now.gin_outs)
        outs = now.gin_outs or now.outs
        in_stock = sum(1 - held for held in holding(ranking.evidence.hands, outs).values())
        facts = {"outs": outs, "count": len(outs), "chance": in_stock / (view.stock + view.forgotten)}
        key = "draw.stock_gin" if for_gin else "draw.stock_outs" if len(outs) <= 5 else "draw.stock_many"
        yield Fact(11 if for_gin else 5, Message(key, **facts), Message(f"{key}_edge", **facts))
    else:
        hand, least = to_mask(view.hand), deadwood_after_taking(view)
        lower = sum(deadwood_on_drawing(hand, card) < least for card in view.unseen)
        if lower:
            yield Fact(4, Message("draw.stock_lower", count=lower, unseen=len(view.unseen)))
    if then.thrown and _meld_with(view.pile[-1], then):
        danger = danger_of(view, then.thrown, ranking.evidence.hands)
        if danger.risk >= LARGE_RISK:
            facts = {"card": then.thrown, "risk": danger.risk, "clue": danger_clue(view, danger)}
            yield Fact(6, Message("draw.forces_risk", **facts))


def _against_taking(view: View) -> Message:
    card, now, then = view.pile[-1], prospect(view, DRAW), prospect(view, TAKE)
    least = deadwood_after_taking(view)
    facts = {"card": card, "before": now.deadwood, "after": least}
    if meld := _meld_with(card, then):
        lost = only(now.outs, then.outs)
        kind = "melds_at_a_cost" if lost else "melds_for_little"
        return Message(
            f"draw.{kind}", meld=meld, discard=then.thrown, outs=lost, **{**facts, "after": then.deadwood}
        )
    for way in arrangements((*view.hand, card)):
        for meld in (meld for meld in way.melds if card in meld):
            broken = tuple(each for old in now.kept.melds if set(old) & set(meld) for each in old)
            if broken:
                return Message("draw.melds_by_breaking", meld=meld, broken=broken, **facts)
    if len(then.outs) > len(now.outs) and (near := partners(then.kept.loose, card)):
        return Message("draw.only_pairs", card=card, near=near)
    if least >= now.deadwood:
        return Message("draw.useless", **facts)
    return Message("draw.saves_little" if view.knock_limit else "draw.saves_in_vain", **facts)


def _meld_with(card: Card, left: Prospect) -> Meld | None:
    return next((meld for meld in left.kept.melds if card in meld), None)
