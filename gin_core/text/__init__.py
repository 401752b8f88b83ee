"""Every sentence the product says, in Chinese and English.

`catalog/AREA.toml` holds one table a message, with a `zh` and an `en` sentence; its key is `AREA.name`.
Slots are `str.format` fields. `{n:card|cards}` picks the singular or plural word for `n`,
`{cards:,or}` lists cards with that word before the last, and
`{share:about}` gives an estimated share as a percentage that is never rounded into a certainty.
A negative number gets a true minus sign.

`{rival}` is whoever sits opposite. He is 阿林 unless the fact `rival` or `speaking_of` names another. The
messages nested in a sentence are about the same person.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from numbers import Real
from string import Formatter
from typing import Any, NewType

# A catalog key whose sentence needs no facts. Where one is asked for, mypy refuses a name or worded text.
Key = NewType("Key", str)

LANGUAGES = ("zh", "en")
DEFAULT_LANGUAGE = "zh"
_COMMAS = {"zh": "、", "en": ", "}
_HAN, _ALPHABET = "[\u3400-\u9fff]", r"[^\W\u2e80-\U0010ffff]"
_SCRIPTS_MEET = re.compile(f"{_HAN}{_ALPHABET}|{_ALPHABET}{_HAN}")
_SENTENCE_OPENS = re.compile(r"(\A|[.!?] |\n)\Z")
_RIVAL: ContextVar[Any] = ContextVar("rival", default=None)


@contextmanager
def speaking_of(rival: Any) -> Iterator[None]:
    """Word a whole panel or chart about one rival: a name, a `Message` for one, or None for 阿林."""
    token = _RIVAL.set(rival)
    try:
        yield
    finally:
        _RIVAL.reset(token)


def say(key: str, lang: str = DEFAULT_LANGUAGE, /, **facts: Any) -> str:
    """Return the message `key` as plain text."""
    return _run_together(_Slots(lang).pieces(key, facts))


def word(message: Any, lang: str = DEFAULT_LANGUAGE, *, rival: Any = None) -> str:
    """Return the sentence for a `Message` or a `GinError`. `rival` is a name, or a `Message` for one."""
    return _run_together(_Slots(lang, rival).pieces(message.key, message.facts))


def paragraph(messages: Iterable[Any], lang: str = DEFAULT_LANGUAGE) -> str:
    """Return several sentences run together."""
    return ("" if lang == "zh" else " ").join(word(message, lang) for message in messages)


@cache
def catalog(area: str) -> dict[str, dict[str, str]]:
    """Return one area's messages, by name and then by language."""
    return tomllib.loads((files(__name__) / "catalog" / f"{area}.toml").read_text(encoding="utf-8"))


class _Name(str):
    """Text given as a fact. It keeps its own capitals, and may be in another script than the sentence."""


class _Description(str):
    """Words that stand for a name, such as "the opponent". They take a capital where they open a sentence."""


def _run_together(pieces: Iterable[str]) -> str:
    text = last = ""
    for piece in filter(None, pieces):
        if isinstance(piece, _Description) and _SENTENCE_OPENS.search(text):
            piece = piece[0].upper() + piece[1:]
        by_a_name = isinstance(piece, _Name) or isinstance(last, _Name)
        text += " " * bool(by_a_name and _SCRIPTS_MEET.match(text[-1:] + piece[0])) + piece
        last = piece
    return text


class _Slots(Formatter):
    """Fills slots with numbers, text, cards, sequences of cards and nested messages."""

    def __init__(self, lang: str, rival: Any = None) -> None:
        self.lang, self.rival = lang, rival or _RIVAL.get()

    def pieces(self, key: str, facts: Mapping[str, Any]) -> Iterator[str]:
        """Yield a sentence's own words and whatever fills its slots, with nested messages opened up."""
        area, _, name = key.partition(".")
        slots = _Slots(self.lang, facts["rival"]) if facts.get("rival") else self
        for words, slot, spec, _ in self.parse(catalog(area)[name][self.lang]):
            yield words
            if slot == "rival":
                yield slots._rival()
            elif slot is not None:
                yield from slots._filled(self.get_field(slot, (), facts)[0], spec or "")

    def _rival(self) -> str:
        if hasattr(self.rival, "facts"):
            return _Description(word(self.rival, self.lang))
        return _Name(self.rival or say("table.lin", self.lang))

    def _filled(self, value: Any, spec: str) -> Iterator[str]:
        if hasattr(value, "facts"):
            yield from self.pieces(value.key, value.facts)
        else:
            yield (_Name if isinstance(value, str) else str)(self.format_field(value, spec))

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            singular, plural = format_spec.split("|")
            return singular if value == 1 else plural
        if format_spec == "about":
            return f"{min(0.99, max(0.01, value)) if 0 < value < 1 - 1e-9 else value:.0%}"
        if hasattr(value, "facts"):
            return word(value, self.lang, rival=self.rival)
        if hasattr(value, "pretty"):
            return str(value.pretty)
        if format_spec.startswith(",") and format_spec[1:].isalpha():
            *others, last = (self.format_field(item, "") for item in value)
            return f"{_COMMAS[self.lang].join(others)} {format_spec[1:]} {last}" if others else last
        if isinstance(value, tuple | list):
            return " ".join(self.format_field(item, format_spec) for item in value)
        text = format(value, format_spec)
        return re.sub("^-", "−", text) if isinstance(value, Real) else text
