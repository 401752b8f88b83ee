"""Every sentence the product says, in Chinese and English.

`catalog/AREA.toml` holds one table a message, with a `zh` and an `en` sentence; its key is `AREA.name`.
Slots are `str.format` fields. `{n:card|cards}` picks the singular or plural word for `n`,
`{cards:,or}` lists cards with that word before the last, and
`{share:about}` gives an estimated share as a percentage that is never rounded into a certainty.
"""

import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

LANGUAGES = ("zh", "en")
DEFAULT_LANGUAGE = "zh"
_COMMAS = {"zh": "、", "en": ", "}
_RIVAL: ContextVar[Any] = ContextVar("rival", default=None)


def say(key: str, lang: str = DEFAULT_LANGUAGE, /, **facts: Any) -> str:
    """Return the message `key` as plain text. Escape it before it goes into HTML."""
    area, _, name = key.partition(".")
    sentence = catalog(area)[name][lang]
    if rival := _RIVAL.get():
        sentence = sentence.replace(catalog("table")["lin"][lang], "{_rival}")
    return _Slots(lang).format(sentence, **facts, _rival=rival)


@contextmanager
def facing(rival: Any) -> Iterator[None]:
    """Within the block, sentences about 阿林 are worded about `rival`, a name or a `Message`, if given."""
    token = _RIVAL.set(rival)
    try:
        yield
    finally:
        _RIVAL.reset(token)


def word(message: Any, lang: str = DEFAULT_LANGUAGE) -> str:
    """Return the sentence for a `Message` or a `GinError`."""
    return say(message.key, lang, **message.facts)


def paragraph(messages: Iterable[Any], lang: str = DEFAULT_LANGUAGE) -> str:
    """Return several sentences run together."""
    return ("" if lang == "zh" else " ").join(word(message, lang) for message in messages)


@cache
def catalog(area: str) -> dict[str, dict[str, str]]:
    """Return one area's messages, by name and then by language."""
    return tomllib.loads((files(__name__) / "catalog" / f"{area}.toml").read_text(encoding="utf-8"))


class _Slots(Formatter):
    """Fills slots with numbers, text, cards, sequences of cards and nested messages."""

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            singular, plural = format_spec.split("|")
            return singular if value == 1 else plural
        if format_spec == "about":
            return f"{min(0.99, max(0.01, value)) if 0 < value < 1 - 1e-9 else value:.0%}"
        if hasattr(value, "facts"):
            return word(value, self.lang)
        if hasattr(value, "pretty"):
            return str(value.pretty)
        if format_spec.startswith(",") and format_spec[1:].isalpha():
            *others, last = (self.format_field(item, "") for item in value)
            return f"{_COMMAS[self.lang].join(others)} {format_spec[1:]} {last}" if others else last
        if isinstance(value, tuple | list):
            return " ".join(self.format_field(item, format_spec) for item in value)
        return format(value, format_spec)
