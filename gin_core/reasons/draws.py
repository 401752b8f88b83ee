"""Why to take the face-up card, or to leave it. Any discard named after a take is the judge's own."""

from collections.abc import Iterator
from typing import Any

from gin_core.analysis.assess import settled
from gin_core.analysis.prospects import Prospect, deadwood_after_taking, is_plain_take, prospect
from gin_core.analysis.reading import danger_of
from gin_core.analysis.results import Ranking
from gin_core.analysis.terms import deadwood_on_drawing, fitting, live_outs, outs_to, partners
from gin_core.rules.cards import Card, to_mask
from gin_core.rules.melds import Arrangement, Meld, arrangements
from gin_core.rules.moves import DRAW, TAKE, Action, Move, Phase
from gin_core.rules.view import View

from .facts import Fact, Kind, listed
from .throws import Throw, large_risk, only

SOUND = 8  # the least weight of a take that melds, goes out or brings Gin nearer
_LITTLE = 3  # deadwood
_FEW, _MOST_SHOWN = 2, 6  # outs


def after_taking(view: View) -> tuple[Move, Prospect]:
    """Return the move that the judge will recommend once the face-up card is taken, and what it leaves."""
    taken = view.after_take()
    move = settled(taken).best
    return move, prospect(taken, move)


def for_taking(ranking: Ranking) -> Iterator[Fact]:
    view = ranking.view
    if not ranking.candidate(TAKE).close:  # A bad take is not worth a second search.
        return
    top, now, (move, then) = view.pile[-1], prospect(view, DRAW), after_taking(view)
    figures: dict[str, Any] = {
        "top": top,
        "then": move,
        "thrown": move.card,
        "before": now.deadwood,
        "after": then.deadwood,
    }
    knocks, saved = move.action == Action.KNOCK, now.deadwood - then.deadwood
    meld, least = _meld_with(top, then), deadwood_after_taking(view)
    if (
        meld
        and view.knock_limit
        and least + _LITTLE <= then.deadwood
        and least < now.deadwood
        and not then.gin_outs
    ):
        # The judge keeps points for a reason of its own, which the next hint will give.
        yield Fact(Kind.MELDS, TAKE, 10, form="best", top=top, meld=meld, before=now.deadwood, least=least)
        return
    if meld:
        counts: dict[str, Any] = {
            "was": len(now.kept.loose),
            "loose": len(then.kept.loose),
            "more": len(then.outs),
        }
        yield Fact(
            Kind.MELDS, TAKE, 10, form=_what_a_meld_does(view, move, then), meld=meld, **counts, **figures
        )
    elif knocks:
        yield Fact(Kind.LOWERS, TAKE, 10, form="knock", **figures)
    elif saved > 0 and view.knock_limit:
        better = len(_lowering_below(view, then.deadwood))
        yield Fact(Kind.LOWERS, TAKE, 0.4 * saved, better=better, unseen=len(view.unseen), **figures)
    if knocks:
        return
    if (more := len(then.gin_outs)) > (fewer := len(now.gin_outs)):
        outs = listed(then.gin_outs, "why.label_gin", card=move.card)
        weight = 11 if meld and saved <= 0 else SOUND
        yield Fact(Kind.BUILDS, TAKE, weight, form="gin", more=more, fewer=fewer, **figures, **outs)
    elif (more := len(then.outs)) > (fewer := len(now.outs)):
        outs = listed(only(then.outs, now.outs), "why.label_new")
        counts = {"more": more, "fewer": fewer, "lost": len(only(now.outs, then.outs))}
        form = "trade" if counts["lost"] else "" if meld else "loose"
        yield Fact(Kind.BUILDS, TAKE, 1.5 * (more - fewer), form=form, **counts, **figures, **outs)
    if view.phase == Phase.OFFER and (risk := danger_of(view, top, ranking.evidence.hands).risk) >= 0.1:
        yield Fact(Kind.DENIES, TAKE, 6 * risk, top=top, risk=risk)


def risk_after_taking(view: View) -> list[Fact]:
    """Return any large risk in the discard that follows a take."""
    ranking = settled(view.after_take())
    return large_risk(Throw.of(ranking, ranking.best)) if ranking.best.action == Action.DISCARD else []


def _what_a_meld_does(view: View, move: Move, then: Prospect) -> str:
    before = view.least_deadwood
    if move.action == Action.KNOCK:
        return "knock" if then.deadwood else "gin"
    if not view.knock_limit or then.deadwood >= before:
        return "fewer" if len(then.kept.loose) < len(prospect(view, DRAW).kept.loose) else "only"
    return "enough" if then.deadwood <= view.knock_limit < before else ""


def for_leaving(ranking: Ranking, move: Move) -> Iterator[Fact]:
    """Yield what is wrong with the face-up card, together with what the stock may bring."""
    if ranking.candidate(move).close:
        yield Fact(Kind.LEAVE, move, 10, flaw=_flaw(ranking.view), stock=_stock(ranking.view, move))


def _stock(view: View, move: Move) -> Fact:
    now = prospect(view, DRAW)
    if now.gin_outs:
        outs = listed(now.gin_outs, "why.label_gin_now")
        form = "both" if set(now.gin_outs) < set(now.outs) else "gin"
        return Fact(Kind.STOCK, move, form=form, all=len(now.outs), count=len(now.gin_outs), **outs)
    to_knock = outs_to(view.knock_limit, view.hand, view.unseen) if now.deadwood > view.knock_limit else ()
    if len(to_knock) > max(len(now.outs), _FEW):
        return Fact(Kind.STOCK, move, form="knock", count=len(to_knock), unseen=len(view.unseen))
    lower = _lowering_below(view, deadwood_after_taking(view)) if view.knock_limit else []
    if len(now.outs) > _FEW or (now.outs and 3 * len(lower) < len(view.unseen)):
        outs = listed(now.outs, "why.label_outs") if len(now.outs) <= _MOST_SHOWN else {}
        # Other cards would meld too, by breaking a meld for more deadwood.
        form = "outs" if set(fitting(view, view.hand)) <= set(now.outs) else "at_least"
        return Fact(Kind.STOCK, move, form=form, count=len(now.outs), **outs)
    if lower:
        return Fact(Kind.STOCK, move, form="lower", count=len(lower), unseen=len(view.unseen))
    return Fact(Kind.STOCK, move)


def _flaw(view: View) -> Fact:
    top, now = view.pile[-1], prospect(view, DRAW)
    if ways := [way for way in arrangements((*view.hand, top)) if top not in way.loose]:
        return _poor_meld(view, min(ways, key=lambda way: way.deadwood))
    least = deadwood_after_taking(view)
    near = tuple(card for card in partners(now.kept.loose, top) if live_outs(view, (card, top)))
    saved = (now.deadwood - least) * bool(view.knock_limit)
    if saved > 0 and least <= view.knock_limit:
        form = "knock" if now.deadwood > view.knock_limit else "low"
    elif near:
        form = "pairs" if saved <= _LITTLE else "pairs_saves"
        return Fact(Kind.FLAW, TAKE, form=form, top=top, near=near, saved=saved)
    else:
        form = "saves" if saved > 0 else "" if view.knock_limit else "gin"
    return Fact(Kind.FLAW, TAKE, form=form, top=top, saved=saved, least=least)


def _poor_meld(view: View, way: Arrangement) -> Fact:
    """Return what is wrong with melding the face-up card, as `way` does."""
    top, now = view.pile[-1], prospect(view, DRAW)
    possible = next(meld for meld in way.melds if top in meld)
    broken = tuple(card for old in now.kept.melds if set(old) & set(way.loose) for card in old)
    if broken and not is_plain_take(view):
        return Fact(Kind.FLAW, TAKE, form="breaks", top=top, meld=possible, broken=broken)
    move, then = after_taking(view)
    figures = {"top": top, "then": move, "thrown": move.card, "meld": _meld_with(top, then) or possible}
    if len(then.gin_outs) < len(now.gin_outs) and then.deadwood:
        return Fact(Kind.FLAW, TAKE, form="costs_gin", fewer=len(then.gin_outs), **figures)
    if len(then.outs) < len(now.outs):
        return Fact(Kind.FLAW, TAKE, form="costs", fewer=len(then.outs), **figures)
    form = "in_vain" if not view.knock_limit else "little" if then.deadwood < now.deadwood else "no_less"
    return Fact(Kind.FLAW, TAKE, form=form, before=now.deadwood, after=then.deadwood, **figures)


def _lowering_below(view: View, points: int) -> list[Card]:
    hand = to_mask(view.hand)
    return [card for card in view.unseen if deadwood_on_drawing(hand, card) < points]


def _meld_with(card: Card, left: Prospect) -> Meld | None:
    return next((meld for meld in left.kept.melds if card in meld), None)
