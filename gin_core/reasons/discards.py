"""What separates two discards: deadwood, outs and the risk of feeding, each weighed by the rollouts."""

from typing import Any

from gin_core.analysis.prospects import (
    PER_FEED,
    PER_GIN_OUT,
    PER_LOOSE_CARD,
    PER_OUT,
    breaks_meld,
    per_deadwood,
)
from gin_core.analysis.reading import holding
from gin_core.analysis.sources import gain_from_outs, gain_from_safety
from gin_core.analysis.terms import gives_gin, median_deadwood, openings, outs_to, partners, relief
from gin_core.rules.cards import Card
from gin_core.rules.melds import arrange

from .facts import Fact, Kind, listed
from .throws import Throw, only, use_of, why_risky, why_safer

PLAIN_ERROR = 200  # the weight of what anyone can see, which is said before anything else
_LEAST_RISK_GAP = 0.06
_LEAST_OUTS_GAP = 0.25  # in outs that are still in the stock
_NEARLY_OUT = 15  # the opponent's deadwood
_LEAST_RELIEF_GAP = 1.0  # in the deadwood that he sheds, on average
_PER_OPENING = _PER_KNOCK_OUT = _PER_RELIEF = 0.25
_PER_GIFT = 20
_RARELY = 0.005  # What no sampled hand allowed is still possible.
_OFTEN_HELD = 0.4
_SLIGHT = 0.1
_ON_OUTS = (Kind.GIN_OUTS, Kind.OUTS, Kind.LIKELIER)
_MOST_SHOWN = 8  # outs


def merits(one: Throw, other: Throw) -> list[Fact]:
    """Return what is to be said for throwing `one` rather than `other`."""
    finders = _deadwood, _gin_outs, _outs, _likelier, _longer_meld, _safety, _knock_outs, _partners, _exit
    found = [fact for finder in finders if (fact := finder(one, other))]
    # Outs are weighed by the next few draws alone, so they answer for part of what is left unexplained.
    gap = one.ranking.candidate(other.move).loss - one.ranking.candidate(one.move).loss
    extra = max(0.0, gap - sum(fact.weight for fact in found)) / 2
    if breaks_meld(one.view, one.move):  # Nobody breaks a meld for safety alone: any outs gained come first.
        extra += max((fact.weight for fact in found if fact.kind == Kind.SAFETY), default=0.0)
    return [fact.weighing(fact.weight + extra) if fact.kind in _ON_OUTS else fact for fact in found]


def _fact(kind: Kind, one: Throw, other: Throw, weight: float, **figures: Any) -> Fact:
    return Fact(kind, one.move, weight, other=other.card, **figures)


def _gain(one: Throw, other: Throw, outs: tuple[Card, ...], usual: float) -> float:
    return gain_from_outs(one.ranking.evidence, one.move, other.move, outs, usual)


def broken_meld(one: Throw, other: Throw) -> Fact | None:
    """Return that `other` comes out of a meld which `one` keeps, and leaves more deadwood."""
    low, high = one.left.deadwood, other.left.deadwood
    meld = next((meld for meld in one.left.kept.melds if other.card in meld), None)
    if meld is None or high <= low or other.card in arrange(one.view.hand).loose:
        return None
    falls = set(meld) & set(other.left.kept.loose)
    weight = PLAIN_ERROR if falls else PER_LOOSE_CARD + per_deadwood(one.view) * (high - low)
    form = ("" if falls else "end") if one.view.knock_limit else ("gin" if falls else "end_gin")
    return _fact(Kind.BREAKS, one, other, weight, form=form, meld=meld, low=low, high=high, gap=high - low)


def _deadwood(one: Throw, other: Throw) -> Fact | None:
    view, gap = one.view, other.left.deadwood - one.left.deadwood
    if gap <= 0:
        return None
    if broken := broken_meld(one, other):
        return broken
    if not view.knock_limit:
        return _fact(Kind.DEADWOOD, one, other, _SLIGHT, form="gin", gap=gap, use=use_of(one))
    weight = per_deadwood(view) * gap
    if one.idle and other.idle:
        return _fact(Kind.DEADWOOD, one, other, weight, form="lone", gap=gap)
    if (
        len(one.left.outs) < len(other.left.outs)
        and median_deadwood(one.ranking.evidence.hands) <= _NEARLY_OUT
    ):
        return _fact(Kind.DEADWOOD, one, other, weight, form="late", gap=gap)
    return _fact(Kind.DEADWOOD, one, other, weight, gap=gap, use=use_of(one))


def _gin_outs(one: Throw, other: Throw) -> Fact | None:
    more, fewer = one.left.gin_outs, other.left.gin_outs
    if len(more) <= len(fewer):
        return None
    weight = _gain(one, other, only(more, fewer), PER_GIN_OUT * (len(more) - len(fewer)))
    figures = {"more": len(more), "fewer": len(fewer), "loose": one.left.kept.loose}
    outs = listed(more, "why.label_gin", card=one.card)
    return _fact(Kind.GIN_OUTS, one, other, weight, form="" if fewer else "only", **figures, **outs)


def _outs(one: Throw, other: Throw) -> Fact | None:
    more, fewer = one.left.outs, other.left.outs
    gained = only(more, fewer)
    if len(more) <= len(fewer) or not any(_advances(one, out) for out in gained):
        return None
    if _gin_outs(one, other):
        return None
    weight = _gain(one, other, gained, PER_OUT * (_in_stock(one, more) - _in_stock(one, fewer)))
    counts = {"more": len(more), "fewer": len(fewer)}
    loose = {one.card, other.card} <= set(arrange(one.view.hand).loose)
    apart = one.card not in other.partners_for(other.waits) and set(other.waits) <= set(more)
    # An out that the hand has anyway is no merit of a card that needs a borrowed partner for it.
    apart = apart and {*other.partners_for(only(other.waits, gained))} <= {*arrange(one.view.hand).loose}
    if loose and apart and len(other.waits) > len(one.waits):
        uses = {"keep": use_of(other, kept=True), "use": use_of(one)}
        outs = listed(other.waits, "why.label_waits", cards=uses["keep"].facts["cards"])
        return _fact(Kind.OUTS, one, other, weight, **uses, **counts, **outs)
    near = only(other.partners_for(gained), (one.card,))
    outs = listed(gained, "why.label_kept", card=other.card)
    cards = tuple(sorted((other.card, *near)))
    return _fact(
        Kind.OUTS, one, other, weight, form="apart" if near else "total", cards=cards, **counts, **outs
    )


def _in_stock(throw: Throw, outs: tuple[Card, ...]) -> float:
    """Return how many of `outs` he does not hold, on average."""
    return sum(1 - held for held in holding(throw.ranking.evidence.hands, outs).values())


def _likelier(one: Throw, other: Throw) -> Fact | None:
    """No more outs, but he probably holds some of the other's. Outs to Gin count if both have any."""
    to_gin = one.left.gin_outs and other.left.gin_outs
    mine, theirs = (each.left.gin_outs if to_gin else each.left.outs for each in (one, other))
    lead = _in_stock(one, mine) - _in_stock(one, theirs)
    if len(mine) > len(theirs) or lead < _LEAST_OUTS_GAP:
        return None
    held = holding(one.ranking.evidence.hands, only(theirs, mine))
    out = max(held, key=held.__getitem__)
    if held[out] < _OFTEN_HELD:
        return None
    weight = _gain(one, other, only(mine, theirs), (PER_GIN_OUT if to_gin else PER_OUT) * lead)
    outs = listed(mine, "why.label_gin", card=one.card)
    outs = outs if to_gin else listed(only(mine, theirs), "why.label_instead", card=other.card)
    return _fact(Kind.LIKELIER, one, other, weight, out=out, held=held[out], **outs)


def _advances(throw: Throw, out: Card) -> bool:
    """Whether an out does more than rearrange: it leaves no more cards loose, or points that count fall."""
    now, then = throw.left.kept, arrange((*throw.left.cards, out))
    return len(then.loose) <= len(now.loose) or (throw.view.knock_limit > 0 and then.deadwood < now.deadwood)


def _longer_meld(one: Throw, other: Throw) -> Fact | None:
    """An out that both keep would take the kept card into its meld as well."""
    if len(one.left.outs) != len(other.left.outs) or _gin_outs(one, other):
        return None
    for out in (out for out in one.left.outs if out in other.left.outs):
        meld = next((meld for meld in arrange((*one.left.cards, out)).melds if out in meld), ())
        rival = arrange((*other.left.cards, out))
        if other.card in meld and other.card in one.left.kept.loose and one.card in rival.loose:
            return _fact(Kind.LONGER, one, other, _gain(one, other, (out,), PER_OUT / 2), out=out, meld=meld)
    return None


def outs_given_up(one: Throw, other: Throw, *, besides_points: bool) -> list[Fact]:
    """Return that `one` leaves fewer outs to Gin than `other`, or splits a combination for fewer outs."""
    if (lost := len(other.left.gin_outs) - len(one.left.gin_outs)) > 0:
        return [_fact(Kind.GIVES_UP, one, other, 0, form="gin_too" if besides_points else "gin", count=lost)]
    lost = len(other.left.outs) - len(one.left.outs)
    near = only(one.partners_for(only(other.left.outs, one.left.outs)), (other.card,))
    figures: dict[str, Any] = {"count": lost, "cards": tuple(sorted((one.card, *near)))}
    return [_fact(Kind.GIVES_UP, one, other, 0, form="too" * besides_points, **figures)] * bool(
        lost > 0 and near
    )


def a_little_safer(one: Throw, other: Throw) -> Fact | None:
    """Return a difference in safety that is worth naming only for want of any other."""
    return _safer(one, other) if other.danger.risk - one.danger.risk >= _LEAST_RISK_GAP / 2 else None


def _safety(one: Throw, other: Throw) -> Fact | None:
    if other.danger.risk - one.danger.risk < _LEAST_RISK_GAP:
        return _gift(one, other) or _harm(one, other) or _near_taken(one, other)
    return _safer(one, other)


def _safer(one: Throw, other: Throw) -> Fact:
    low, high = one.danger.risk, other.danger.risk
    weight = gain_from_safety(one.ranking.evidence, one.move, other.move, PER_FEED * (high - low))
    clue, low = why_safer(one, other), max(low, _RARELY * bool(one.danger.ways))
    forms = ("safe", "blocked") if clue.move == one.move else ("", "sure")
    form = forms[not one.danger.ways]
    return _fact(Kind.SAFETY, one, other, weight, form=form, low=low, high=high, clue=clue)


def _near_taken(one: Throw, other: Throw) -> Fact | None:
    """About as likely to feed him, but the card kept goes with one that he took."""
    low, high, clue = one.danger.risk, other.danger.risk, why_risky(other)
    if (
        high < max(low - _LEAST_RISK_GAP, 2 * _LEAST_RISK_GAP)
        or one.danger.took
        or not (clue and other.danger.took)
    ):
        return None
    return _fact(Kind.NEAR_TAKEN, one, other, 2 * _SLIGHT, took=other.danger.took, low=low, high=high)


def _gift(one: Throw, other: Throw) -> Fact | None:
    """No likelier to feed him, but likelier to be the card that gives him Gin."""
    low, high = (gives_gin(each.card, one.ranking.evidence.hands) for each in (one, other))
    if high - low < _LEAST_RISK_GAP / 2:
        return None
    return _fact(Kind.GIFT, one, other, _PER_GIFT * (high - low), low=low, high=high)


def _harm(one: Throw, other: Throw) -> Fact | None:
    """About as likely to feed him, but it would do him more good."""
    if one.danger.risk < _LEAST_RISK_GAP or other.danger.risk < one.danger.risk / 2:
        return None
    # His points say little when only Gin counts, or when any meld may take him out.
    if not one.view.knock_limit or median_deadwood(one.ranking.evidence.hands) <= _NEARLY_OUT:
        return None
    low, high = (relief(each.card, one.ranking.evidence.hands) for each in (one, other))
    lead = other.danger.risk * high - one.danger.risk * low
    if lead < _LEAST_RELIEF_GAP or high < low + 5 * _LEAST_RELIEF_GAP:
        return None
    return _fact(Kind.HARM, one, other, _PER_RELIEF * lead, low=low, high=high)


def _knock_outs(one: Throw, other: Throw) -> Fact | None:
    view = one.view
    if view.can_knock or not view.knock_limit:
        return None
    more, fewer = (outs_to(view.knock_limit, each.left.cards, view.unseen) for each in (one, other))
    if len(more) < len(fewer) + 2:
        return None
    weight = min(2.0, _PER_KNOCK_OUT * (len(more) - len(fewer)))
    outs = listed(more, "why.label_knock", card=one.card) if len(more) <= _MOST_SHOWN else {}
    form = "" if fewer else "only"
    return _fact(Kind.KNOCK_OUTS, one, other, weight, form=form, more=len(more), fewer=len(fewer), **outs)


def _partners(one: Throw, other: Throw) -> Fact | None:
    """Between two cards that wait for nothing yet, the one kept is likelier to find a partner."""
    view = one.view
    if len(one.left.kept.loose) < 2 or one.waits or other.waits:
        return None
    if {one.card, other.card} - {*arrange(view.hand).loose}:
        return None
    fewer, more = (len(openings(view, each.card)) for each in (one, other))
    if more <= fewer + 1:
        return None
    gone = tuple(sorted(partners((*view.hand, *view.pile, *view.opponent_has), one.card)))
    form = "only" if not fewer else "blocked" if gone else ""
    weight = _PER_OPENING * (more - fewer)
    return _fact(
        Kind.PARTNERS, one, other, weight, form=form, more=more, fewer=fewer, gone=gone * bool(fewer)
    )


def _exit(one: Throw, other: Throw) -> Fact | None:
    """Both must go in the end, and the one kept will still be safe to throw."""
    now, later = one.danger.risk, other.danger.risk
    if not (one.idle and other.idle) or later > min(now / 2, now - _LEAST_RISK_GAP, 0.1):
        return None
    return _fact(Kind.EXIT, one, other, _SLIGHT / 2, risk=later)
