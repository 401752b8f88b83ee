"""Small pieces of HTML in the shared theme. Whatever text goes in is escaped."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from gin_core.rules.cards import SUIT_SIGNS, Card

_CARD_NAME = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
_SUITS = {sign: suit for suit, sign in SUIT_SIGNS.items()}


def rich(text: str) -> str:
    """Return a sentence as HTML, with the cards it names in their suits' colours."""
    coloured = _CARD_NAME.sub(
        lambda name: f'<b class="gin-name{_colour(name[0])}">{name[0]}</b>', escape(text)
    )
    return coloured.replace("\n", "<br>")


def cards_html(cards: Iterable[Card], marks: Mapping[Card, str] | None = None) -> str:
    """Return a wrapping row of small cards. A mark is "hint", "good", "bad", "drawn", "layoff", "theirs"
    or "dim".
    """
    return f'<span class="gin-chips">{_chips(cards, marks or {})}</span>'


def spread_html(
    melds: Iterable[Iterable[Card]], loose: Iterable[Card] = (), marks: Mapping[Card, str] | None = None
) -> str:
    """Return small cards with each meld bracketed and the deadwood after them."""
    groups = [f'<span class="gin-chips is-meld">{_chips(meld, marks or {})}</span>' for meld in melds]
    if chips := _chips(loose, marks or {}):
        groups.append(f'<span class="gin-chips">{chips}</span>')
    return f'<span class="gin-spread">{"".join(groups)}</span>'


def table_html(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a table. Headings are text; cells are HTML, so pass their text through `rich`."""
    headings = "".join(f'<th scope="col">{rich(heading)}</th>' for heading in head)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="gin-data"><thead><tr>{headings}</tr></thead><tbody>{body}</tbody></table>'


def _chips(cards: Iterable[Card], marks: Mapping[Card, str]) -> str:
    return "".join(_chip(card.pretty, marks.get(card)) for card in cards)


def _chip(name: str, mark: str | None) -> str:
    classes = f"gin-chip{_colour(name)}" + (f" is-{escape(mark)}" if mark else "")
    return f'<span class="{classes}">{name[:-1]}<i>{name[-1]}</i></span>'


def _colour(name: str) -> str:
    return f" is-{_SUITS[name[-1]]}"
