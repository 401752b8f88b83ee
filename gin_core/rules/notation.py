"""The door for cards: whatever a public function is given, as distinct `Card`s."""

from collections.abc import Iterable

from gin_core.message import GinError, excerpt
from gin_core.typed.cards import exact_card, exact_cards

from .cards import Card, read_cards, require_distinct
from .drawn import Drawn

CardsLike = str | Iterable[Card | str]


class Cards(Drawn, tuple[Card, ...]):
    """A tuple of cards that a notebook draws."""

    __slots__ = ()


def parse_cards(text: str) -> tuple[Card, ...]:
    """Return the cards named in `text`, in order, or raise a `ValueError` that names the cause.

    >>> parse_cards("黑桃A23, 10♦")
    (As, 2s, 3s, Td)
    """
    return Cards(read_cards(exact_cards(text)))


def as_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Return distinct cards, given as text, as cards, or as a list of either."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        return parse_cards(cards)
    result = tuple(as_card(card) for card in cards)
    require_distinct(result)
    return result


def as_card(card: Card | str) -> Card:
    if isinstance(card, Card):
        return card
    if not isinstance(card, str):
        raise GinError("rules.one_card", text=excerpt(str(card)))
    return read_cards(exact_card(card))[0]
