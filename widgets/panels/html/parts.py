"""The pieces that the findings are drawn from. Sentences are escaped here."""

from collections.abc import Iterable
from html import escape
from typing import Any

from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.text import numbers, say, word
from gin_widgets.kit.markup import cards_html, rich


class Pen:
    """Writes catalog sentences as HTML in one language. A sentence is a `Message`, or a key and its facts."""

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def plain(self, text: Message | str, /, **facts: Any) -> str:
        return say(text, self.lang, **facts) if isinstance(text, str) else word(text, self.lang)

    def __call__(self, text: Message | str, /, **facts: Any) -> str:
        return rich(self.plain(text, **facts))

    def joined(self, texts: Iterable[Message | str]) -> str:
        return ("" if self.lang == "zh" else " ").join(map(self, texts))

    def lead(self, text: Message) -> str:
        return f'<p class="gin-lead">{self(text)}</p>'

    def body(self, *texts: Message | str) -> str:
        return f"<p>{self.joined(texts)}</p>" if texts else ""

    def note(self, *texts: Message | str) -> str:
        return f'<p class="gin-muted">{self.joined(texts)}</p>' if texts else ""

    def aside(self, *texts: Message | str) -> str:
        return f'<p class="gin-remark">{self.joined(texts)}</p>' if texts else ""

    def section(self, title: str, *parts: str) -> str:
        return (
            f'<section class="gin-part"><h3 class="gin-heading">{self(title)}</h3>{"".join(parts)}</section>'
        )

    def folded(self, title: Message | str, content: str) -> str:
        return f"<details><summary>{self(title)}</summary>{content}</details>"


def box(kind: str, *parts: str) -> str:
    """Return the parts in a block of the class `gin-KIND`."""
    return f'<div class="gin-{kind}">{"".join(parts)}</div>'


def captioned(card: Card, caption: str, mark: str | None = None) -> str:
    """Return a small card with some HTML beneath it."""
    chip = cards_html([card], {card: mark} if mark else None)
    return f'<span class="gin-captioned">{chip}<small>{caption}</small></span>'


def meter(share: float, tone: str = "info") -> str:
    """Return a bar filled to `share`. It is decoration: put the number beside it."""
    return f'<span class="gin-meter is-{tone}" aria-hidden="true"><i style="width:{share:.1%}"></i></span>'


def percent(share: float) -> str:
    return escape(numbers.percent(share))
