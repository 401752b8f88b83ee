"""Cards as people type them, in Chinese or English. Text that could mean two things is refused."""

import re

from gin_core.message import GinError, excerpt

from .asides import without_asides
from .characters import checked, simplified, tidy
from .counts import check_ranks_counted, check_totals, with_ranks_spelled_out, without_totals
from .lists import without_list_numbers
from .scanner import scanned
from .suits import cards_of, shown
from .vocabulary import regex

MOST_CHARACTERS = 5_000

_EXACT = re.compile(r"(?:[A2-9TJQK][cdhs](?: |\Z))*")
_NO_OF = regex("^(two|three|four|five) (?=[a-z]+s$)")


def exact_cards(text: str) -> str:
    """Return the cards named in `text`, in order.

    >>> exact_cards("黑桃A23, 10♦")
    'As 2s 3s Td'
    """
    cards = text.split() if _EXACT.fullmatch(checked(text, MOST_CHARACTERS)) else _read(text)
    for at, card in enumerate(cards):
        if card in cards[:at]:
            raise GinError("rules.card_twice", card=shown(card))
    return " ".join(cards)


def exact_card(text: str) -> str:
    """Return the one card named. Here "three clubs" can be no count."""
    card = exact_cards(_NO_OF.sub(r"\1 of ", text))
    if len(card.split()) != 1:
        raise GinError("rules.one_card", text=excerpt(text))
    return card


def fault_in(text: str) -> GinError | None:
    """Return the reason why `text` is not a list of cards, if there is one."""
    try:
        exact_cards(text)
    except GinError as cause:
        return cause
    return None


def are_cards(text: str) -> bool:
    return not fault_in(text) and bool(exact_cards(text))


def is_prose(fault: GinError | None) -> bool:
    """Whether a fault is a word outside the notation. "7 8 9" and 黑桃 are only cards gone wrong."""
    return fault is not None and fault.key in ("notation.unknown", "notation.doubt", "notation.vague")


def _read(text: str) -> list[str]:
    text, counted = with_ranks_spelled_out(without_list_numbers(simplified(tidy(text))))
    text = without_asides(text)
    cards = [card for stretch in scanned(without_totals(text)) for card in cards_of(stretch)]
    check_ranks_counted(counted, cards)
    check_totals(text, cards)
    return cards
