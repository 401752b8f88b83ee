"""Small cards, to stand in a sentence or a list."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from markupsafe import Markup

from gin_core.rules.cards import Card
from gin_widgets.kit.markup import tag


def cards_html(cards: Iterable[Card], marks: Mapping[Card, str] | None = None) -> Markup:
    """Return a wrapping row of small cards. A mark is "hint", "good", "bad", "drawn", "layoff", "theirs"
    or "dim".
    """
    return _chips(cards, marks, "gin-chips")


def spread_html(
    melds: Iterable[Iterable[Card]], loose: Sequence[Card] = (), marks: Mapping[Card, str] | None = None
) -> Markup:
    """Return small cards with each meld bracketed and the deadwood after them."""
    groups = (_chips(meld, marks, "gin-chips is-meld") for meld in melds)
    return tag("span", *groups, cards_html(loose, marks) if loose else "", class_="gin-spread")


def captioned(card: Card, caption: str, mark: str | None = None) -> Markup:
    """Return a small card with a few words beneath it."""
    chip = cards_html([card], {card: mark} if mark else None)
    return tag("span", chip, tag("small", caption), class_="gin-captioned")


def _chips(cards: Iterable[Card], marks: Mapping[Card, str] | None, classes: str) -> Markup:
    return tag("span", *(_chip(card, (marks or {}).get(card)) for card in cards), class_=classes)


@cache
def _chip(card: Card, mark: str | None) -> Markup:
    classes = f"gin-chip is-{card.suit}" + (f" is-{mark}" if mark else "")
    return tag("span", card.pretty[:-1], tag("i", card.pretty[-1]), class_=classes, data_chip=card)
