"""What separates two discards: deadwood, outs and the risk of feeding, each weighed by the rollouts."""

from collections.abc import Iterator

from gin_core.analysis.prospects import PER_FEED, PER_GIN_OUT, PER_OUT, per_deadwood
from gin_core.analysis.reading import holding
from gin_core.analysis.sources import gain_from_outs, gain_from_safety
from gin_core.analysis.terms import (
    adjoins,
    median_deadwood,
    openings,
    outs_to,
    relief,
)
from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.melds import arrange

from .facts import Fact
from .reading import danger_clue, is_scorned
from .throws import LARGE_RISK, Throw, only

_LEAST_RISK_GAP = 0.04
_LEAST_OUTS_GAP = 0.25  # in outs that are still in the stock
_NEARLY_OUT = 15  # the opponent's deadwood
_LEAST_RELIEF_GAP = 1.0  # in the deadwood that he sheds, on average
_PER_OPENING = _PER_KNOCK_OUT = _PER_RELIEF = 0.25

_PRICED = ("deadwood", "gin", "outs", "melds", "safe")  # The other kinds are too slight to concede.
# A sentence, whose first word is its kind; its weight; and its facts.
_Found = tuple[str, float, dict[str, object]] | None


def edges(one: Throw, other: Throw) -> Iterator[Fact]:
    """Yield what is to be said for `one` over `other`. In the sentences they are `good` and `bad`."""
    cards = {"good": one.card, "bad": other.card}
    for finder in (_deadwood, _gin_outs, _outs, _longer_meld, _safety, _knock_outs, _openings):
        if found := finder(one, other):
            key, weight, facts = found
            kind = key.partition("_")[0]
            reason, edge = (Message(f"discard.{each}", **cards, **facts) for each in (key, f"{kind}_edge"))
            # A large risk is no mere price: it gets a sentence of its own.
            risk = other.danger.risk
            priced = kind in _PRICED and (kind != "safe" or one.danger.risk + 0.1 <= risk < LARGE_RISK)
            price = Message(f"discard.{kind}_price", **cards, **facts) if priced else None
            yield Fact(max(weight, 0.05), reason, edge, price)


def _deadwood(one: Throw, other: Throw) -> _Found:
    view, low, high = one.ranking.view, one.left.deadwood, other.left.deadwood
    if low >= high:
        return None
    his = median_deadwood(one.ranking.evidence.hands)
    kind = "deadwood_late" if his <= _NEARLY_OUT else "deadwood"
    kind = kind if view.knock_limit else "deadwood_for_gin"
    return kind, per_deadwood(view) * (high - low), {"low": low, "high": high, "gap": high - low, "his": his}


def _gin_outs(one: Throw, other: Throw) -> _Found:
    more, fewer = one.left.gin_outs, other.left.gin_outs
    if len(more) <= len(fewer):
        return None
    usual = PER_GIN_OUT * (len(more) - len(fewer))
    weight = gain_from_outs(one.ranking.evidence, one.move, other.move, only(more, fewer), usual)
    facts = {"outs": more, "others": fewer, "more": len(more), "fewer": len(fewer)}
    return "gin" if fewer else "gin_only_way", weight, facts


def _outs(one: Throw, other: Throw) -> _Found:
    """More outs; or as many, but likelier to be in the stock, or making a new meld."""
    if len(one.left.gin_outs) != len(other.left.gin_outs) and len(one.left.outs) <= len(other.left.outs):
        return None
    gained, lost = only(one.left.outs, other.left.outs), only(other.left.outs, one.left.outs)
    if not gained or (set(gained) <= set(one.left.gin_outs) and _gin_outs(one, other)):
        return None
    held = holding(one.ranking.evidence.hands, (*gained, *lost))
    facts: dict[str, object] = {"outs": gained, "lost": lost}
    lead = sum(1 - held[card] for card in gained) - sum(1 - held[card] for card in lost)
    if len(gained) > len(lost):
        borrowed = _borrowed(one, other.card, gained)
        kind = "outs_borrowed" if borrowed else "outs"
        facts |= {"more": len(one.left.outs), "fewer": len(other.left.outs), "borrowed": borrowed}
    elif set(gained) & set(one.left.new_meld_outs) and not set(lost) & set(other.left.new_meld_outs):
        kind, lead = "melds", 0.5 * len(gained)
    elif lead >= _LEAST_OUTS_GAP:
        card = max(lost, key=held.__getitem__)
        kind, facts = "likelier", {**facts, "card": card, "held": held[card]}
    else:
        return None
    return kind, gain_from_outs(one.ranking.evidence, one.move, other.move, gained, PER_OUT * lead), facts


def _borrowed(throw: Throw, card: Card, outs: tuple[Card, ...]) -> tuple[Card, ...]:
    """Return the melded cards that `card`, which is kept loose, would borrow to meld with these outs."""
    left = throw.left
    melds = (
        meld for out in outs for meld in arrange((*left.cards, out)).melds if out in meld and card in meld
    )
    lent = {other for meld in melds if len(meld) == 3 for other in meld if other in left.cards}
    return tuple(sorted(lent - set(left.kept.loose))) if card in left.kept.loose else ()


def _longer_meld(one: Throw, other: Throw) -> _Found:
    """An out that both keep would take the kept card into its meld as well."""
    if len(one.left.outs) != len(other.left.outs):
        return None
    for out in (out for out in one.left.outs if out in other.left.outs):
        meld = next((meld for meld in arrange((*one.left.cards, out)).melds if out in meld), ())
        rival = arrange((*other.left.cards, out))
        if other.card in meld and other.card in one.left.kept.loose and one.card in rival.loose:
            weight = gain_from_outs(one.ranking.evidence, one.move, other.move, [out], PER_OUT / 2)
            return "longer", weight, {"out": out, "meld": meld}
    return None


def _safety(one: Throw, other: Throw) -> _Found:
    safe, risky = one.danger, other.danger
    if risky.risk - safe.risk < _LEAST_RISK_GAP:
        return _harm(one, other)
    weight = gain_from_safety(one.ranking.evidence, one.move, other.move, PER_FEED * (risky.risk - safe.risk))
    view = one.ranking.view
    facts = {"high": risky.risk, "low": safe.risk, "clue": danger_clue(view, risky)}
    if not safe.ways:
        return "safe_blocked", weight, facts
    if is_scorned(safe):
        return "safe_threw", weight, {**facts, "threw": safe.threw}
    if not safe.took and len(seen := _blockers(one)) > len(_blockers(other)):
        return "safe_seen", weight, {**facts, "seen": seen}
    return "safe", weight, facts


def _blockers(throw: Throw) -> tuple[Card, ...]:
    """Return the neighbours of a card that the opponent cannot have."""
    view = throw.ranking.view
    return tuple(card for card in (*view.without(throw.card), *view.pile) if adjoins(card, throw.card))


def _harm(one: Throw, other: Throw) -> _Found:
    """About as likely to feed him, but it would do him more good."""
    if other.danger.risk < max(_LEAST_RISK_GAP, one.danger.risk / 2):
        return None
    hands = one.ranking.evidence.hands
    low, high = (relief(each.card, hands) for each in (one, other))
    lead = other.danger.risk * high - one.danger.risk * low
    if lead < _LEAST_RELIEF_GAP or high < low + 5 * _LEAST_RELIEF_GAP:
        return None
    facts = {
        "high": high,
        "low": low,
        "risk": other.danger.risk,
        "clue": danger_clue(one.ranking.view, other.danger),
    }
    return "harm", _PER_RELIEF * lead, facts


def _knock_outs(one: Throw, other: Throw) -> _Found:
    view = one.ranking.view
    if view.can_knock or not view.knock_limit:
        return None
    more, fewer = (len(outs_to(view.knock_limit, each.left.cards, view.unseen)) for each in (one, other))
    if more < fewer + 2:
        return None
    return "knock", min(2.0, _PER_KNOCK_OUT * (more - fewer)), {"more": more, "fewer": fewer}


def _openings(one: Throw, other: Throw) -> _Found:
    """Between two cards that wait for nothing yet, the one kept is likelier to find a partner."""
    view = one.ranking.view
    if len(one.left.kept.loose) < 3:  # A partner would have to displace a melded card.
        return None
    if set(one.left.outs) != set(other.left.outs) or {one.card, other.card} - {*arrange(view.hand).loose}:
        return None
    fewer, more = (len(openings(view, each.card)) for each in (one, other))
    return (
        ("openings", _PER_OPENING * (more - fewer), {"more": more, "fewer": fewer})
        if more > fewer + 1
        else None
    )
