"""Cards as text."""

from collections.abc import Iterable

from .cards import CARD_BY_NAME, Card, require_distinct
from .message import GinError

CardsLike = str | Iterable[Card | str]


def parse_cards(text: str) -> tuple[Card, ...]:
    """Return the cards named in `text`, in order."""
    for name in text.split():
        if name not in CARD_BY_NAME:
            raise GinError("rules.no_such_card", text=name)
    cards = tuple(CARD_BY_NAME[name] for name in text.split())
    require_distinct(cards)
    return cards


def as_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Return distinct cards, given as text, as cards, or as a list of either."""
    if isinstance(cards, str):
        return tuple(parse_cards(cards))
    result = tuple(as_card(card) for card in cards)
    require_distinct(result)
    return result


def as_card(card: Card | str) -> Card:
    if isinstance(card, Card):
        return card
    cards = parse_cards(card) if isinstance(card, str) else ()
    if len(cards) != 1:
        raise GinError("rules.one_card", text=str(card))
    return cards[0]
