"""HTML, built so that text stays text: a `str` is escaped wherever it goes, and only a `Markup` is not."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from pathlib import Path

from markupsafe import Markup, escape

_CARD_NAME = re.compile(r"((?:10|[2-9AJQK])[♣♦♥♠]|\n)")
_SUITS = {"♣": "c", "♦": "d", "♥": "h", "♠": "s"}


def tag(name: str, /, *content: str, **attributes: object) -> Markup:
    """Return an element: `tag("p", text, class_="gin-lead", aria_label=label)`.

    An attribute that is True stands without a value, and one that is None or False is left out.
    """
    # `Markup.format` would do the same, but takes several times as long, and every click draws some cards.
    opening = name + "".join(
        f" {key.rstrip('_').replace('_', '-')}" + ("" if value is True else f'="{escape(str(value))}"')
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    closing = "" if name in ("br", "img") else f"</{name}>"
    return Markup(f"<{opening}>{''.join(map(escape, content))}{closing}")


def concat(parts: Iterable[str]) -> Markup:
    """Return the parts run together. `"".join` would turn markup back into text."""
    return Markup().join(parts)


def for_browser(html: str) -> str:
    """Return the string to send where HTML is shown. Anything but a `Markup` is shown as text."""
    return str(escape(html))


def box(kind: str, *content: str) -> Markup:
    """Return a block of the class `gin-KIND`."""
    return tag("div", *content, class_=f"gin-{kind}")


def muted(*content: str) -> Markup:
    return tag("span", *content, class_="gin-muted")


def rich(text: str) -> Markup:
    """Return a sentence with its line breaks, and with the cards it names in their suits' colours."""
    parts = _CARD_NAME.split(text)
    parts[1::2] = [
        tag("br") if part == "\n" else tag("b", part, class_=f"gin-name is-{_SUITS[part[-1]]}")
        for part in parts[1::2]
    ]
    return concat(parts)


def table_html(head: Sequence[str], rows: Iterable[Iterable[str]]) -> Markup:
    """Return a table. Its headings are made `rich`."""
    headings = tag("tr", *(tag("th", rich(heading), scope="col") for heading in head))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("thead", headings), tag("tbody", *body), class_="gin-data")


def meter(share: float, tone: str = "info") -> Markup:
    """Return a bar filled to `share`. It is decoration: put the number beside it."""
    return tag(
        "span", tag("i", style=f"width:{share:.1%}"), class_=f"gin-meter is-{tone}", aria_hidden="true"
    )


def picture(data: bytes, alt: str, kind: str = "svg+xml", **attributes: object) -> Markup:
    return tag(
        "img", src=f"data:image/{kind};base64,{b64encode(data).decode('ascii')}", alt=alt, **attributes
    )


def inline_style(*sheets: Path) -> Markup:
    """Return style sheets of our own as an element, for output that has no page to hold them."""
    return tag("style", Markup("\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)))
