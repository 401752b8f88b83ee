"""Cards, and their place in the kernels' bit sets."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from gin_core.message import GinError, excerpt
from gin_core.typed.cards import exact_card

from .drawn import Drawn

RANKS = "A23456789TJQK"
SUITS = "cdhs"
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
HAND_SIZE = 10


@dataclass(frozen=True, order=True, slots=True)
class Card(Drawn):
    """A card: `rank` runs from 1 (ace) to 13 (king), and `suit` is one of "cdhs". It equals its text."""

    rank: int
    suit: str

    def __post_init__(self) -> None:
        if self.rank not in range(1, 14) or self.suit not in SUIT_SIGNS:
            raise GinError("rules.no_such_card", text=f"{self.rank}{self.suit}")

    @property
    def points(self) -> int:
        return min(self.rank, 10)

    @property
    def rank_label(self) -> str:
        return "10" if self.rank == 10 else RANKS[self.rank - 1]

    @property
    def pretty(self) -> str:
        """The card as players write it: "10♦"."""
        return self.rank_label + SUIT_SIGNS[self.suit]

    @property
    def bit(self) -> int:
        return 16 * SUITS.index(self.suit) + self.rank - 1

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Card):
            return self.rank == other.rank and self.suit == other.suit
        return str(self) == _spelling(other) if isinstance(other, str) else NotImplemented

    def __hash__(self) -> int:
        return hash(RANKS[self.rank - 1] + self.suit)

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return str(self)


DECK = tuple(Card(rank, suit) for rank in range(1, 14) for suit in SUITS)
CARD_BY_NAME = {str(card): card for card in DECK}
CARD_BY_BIT = {card.bit: card for card in DECK}
_CARD_BY_SPELLING = CARD_BY_NAME | {card.pretty: card for card in DECK}


@lru_cache(maxsize=256)
def _spelling(text: str) -> str | None:
    with suppress(GinError):
        return exact_card(text)
    return None


def read_cards(text: str) -> tuple[Card, ...]:
    """Return the cards that `spelled` or `pretty` wrote."""
    try:
        return tuple(_CARD_BY_SPELLING[name] for name in text.split())
    except KeyError as name:
        raise GinError("rules.no_such_card", text=excerpt(name.args[0])) from None


def spelled(cards: Iterable[Card]) -> str:
    """Return cards as they are stored, and as any function takes them back: "As Td"."""
    return " ".join(map(str, cards))


def pretty(cards: Iterable[Card]) -> str:
    """Return cards as players write them: "A♠ 10♦"."""
    return " ".join(card.pretty for card in cards)


def to_mask(cards: Iterable[Card]) -> int:
    return sum({1 << card.bit for card in cards})


def from_mask(mask: int) -> tuple[Card, ...]:
    """Return the cards of a bit set, by rank and then suit."""
    return tuple(card for bit, card in CARD_BY_BIT.items() if mask >> bit & 1)


def require_distinct(cards: Iterable[Card]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise GinError("rules.card_twice", card=card)
        seen.add(card)
