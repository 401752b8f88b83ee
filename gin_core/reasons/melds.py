"""Why a hand is arranged as it is."""

from gin_core.analysis.arrangements import MeldChoice, Rival
from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.melds import Arrangement, Meld


def melds_headline(choice: MeldChoice) -> Message:
    low = choice.best.deadwood
    if not choice.rivals:
        return Message("analyzer.melds_only" if choice.best.melds else "analyzer.melds_none", low=low)
    rival = choice.rivals[0]
    card = rival.contested[0]
    if not (rival.extra or rival.discard):
        return Message("analyzer.melds_equal", card=card, low=low)
    return Message(
        "analyzer.melds_either" if rival.discard else "analyzer.melds_best",
        discard=rival.discard,
        card=card,
        meld=_meld_of(card, choice.best),
        other=_meld_of(card, rival.arrangement),
        low=low,
        high=rival.arrangement.deadwood,
    )


def rival_difference(choice: MeldChoice, rival: Rival) -> Message:
    """Return which cards a rival arrangement leaves loose instead, and what that costs."""
    if rival.discard:
        return Message("analyzer.rival_throws", card=rival.discard)
    best, other = choice.best.loose, rival.arrangement.loose
    freed = tuple(card for card in other if card not in best)
    melded = tuple(card for card in best if card not in other)
    if not freed:
        return Message("analyzer.rival_same")
    points = {"more": sum(card.points for card in freed), "less": sum(card.points for card in melded)}
    return Message(
        "analyzer.rival_swaps" if melded else "analyzer.rival_frees", freed=freed, melded=melded, **points
    )


def _meld_of(card: Card, arrangement: Arrangement) -> Meld:
    return next(meld for meld in arrangement.melds if card in meld)
