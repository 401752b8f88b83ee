"""The rows of `words/*.toml`, as patterns. `words/README.md` says how a row is written."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, cast

WORDS: dict[str, Any] = {}
for _file in Path(__file__).with_name("words").glob("*.toml"):
    WORDS |= tomllib.loads(_file.read_text(encoding="utf-8"))

_NOT_MID_WORD = r"(?!(?<=[^\W\d])[^\W\d])"
_SIGNS = {"[": "(?:", "]": ")?", "(": "(?:", " ": r"(?: |-(?=[^\W\d]))?+", "…": ".{0,9}", "'": "['’]?"}
_SIGNS |= {sign: sign for sign in ")|^$"} | {"（": r"\(", "）": r"\)", "＜": "<"}
_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]|<([\w.]+)>")
# What rows cannot spell. A card is written as one word, or with "of".
_GRAMMAR = {
    "rank": "(?><rank_word>|10|[1-9atjqk])",
    "suit": "(?><suit_word>|[shdc])",
    "card": "<rank>(?: of )?<suit>(?![a-z])|<suit><rank>(?![a-z])",
    "count": "(?<![0-9])[0-9]{1,4}(?![0-9])|<small_number>",
    "number": "<hundreds>|<count>",
    "amount": r"-?[0-9]{1,4}(?:\.[0-9]+)?(?![0-9])|<hundreds>|<small_number>",
}


def regex(pattern: str) -> re.Pattern[str]:
    """Return a regular expression in which `<name>` stands for any row of that list."""
    return cast(re.Pattern[str], _OnFirstUse(pattern))


class _OnFirstUse:
    """Compiling every pattern takes a second, and most programs read no typed text at all."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, method: str) -> Any:
        setattr(
            self, method, getattr(re.compile(_with_lists(self.pattern), re.IGNORECASE | re.ASCII), method)
        )
        return getattr(self, method)


def readings(table: str, text: str, start: int = 0) -> list[tuple[int, str]]:
    """Return the end and the exact text of each row of `table` that matches at `start`, longest first."""
    found = ((row.match(text, start), exact) for row, exact in _compiled(table))
    return sorted(
        ((match.end(), _filled(exact, match)) for match, exact in found if match), key=lambda r: -r[0]
    )


def reading(table: str, text: str) -> str | None:
    """Return the exact text for the first row of `table` that is the whole of `text`."""
    found = ((row.fullmatch(text), exact) for row, exact in _compiled(table))
    return next((_filled(exact, match) for match, exact in found if match), None)


def mentions(table: str, text: str) -> list[str]:
    """Return the keys of `table` that have a row somewhere in `text`."""
    return [key for row, key in _compiled(table) if row.search(text)]


def rewritten(table: str, text: str) -> str:
    """Return `text` with the exact text in place of each row of `table`."""
    for row, exact in _compiled(table):
        text = row.sub(lambda match: f" {_filled(exact, match)} ", text)  # noqa: B023
    return text


@cache
def spellings(table: str) -> dict[str, str]:
    """Return the key of `table` for every way of writing one of its rows, in lower case."""
    return {
        each: key for key in _entry(table) for row in _rows(f"{table}.{key}") for each in _spelled_out(row)
    }


def number_of(text: str) -> int:
    """Return the value of a number in digits, or in words of either language."""
    if text.isascii() and text.isdigit():
        return int(text)
    total = last = 0
    for word in _NUMERAL.findall(text.lower()):
        value = int(spellings("numeral")[word])
        total, last = (
            (total + (last or 1) * value, 0) if word in ("hundred", "百", "十") else (total, last + value)
        )
    return total + last * (10 if text[-2:-1] == "百" else 1)  # 一百五 is 150


def _entry(name: str) -> Any:
    table, dot, key = name.partition(".")
    return WORDS[table][key] if dot else WORDS[table]


def _rows(name: str) -> list[str]:
    entry = _entry(name)
    lines = [line for each in entry.values() for line in each] if isinstance(entry, dict) else entry
    return [row for line in lines for row in line.split(" | ")]


def _spelled_out(row: str) -> Iterator[str]:
    if not (choice := _CHOICE.search(row)):
        yield " ".join(row.lower().split())
        return
    options = (
        _rows(choice[3]) if choice[3] else choice[1].split("|") if choice[1] else ["", *choice[2].split("|")]
    )
    for option in options:
        yield from _spelled_out(row[: choice.start()] + option + row[choice.end() :])


def _with_lists(pattern: str) -> str:
    return re.sub(r"(?<!\?P)<([\w.]+)>", lambda slot: _any_of(slot[1]), pattern)


@cache
def _any_of(name: str) -> str:
    if name in _GRAMMAR:
        return f"(?:{_with_lists(_GRAMMAR[name])})"
    return _pattern("|".join(sorted(_rows(name), key=len, reverse=True)))


def _pattern(row: str) -> str:
    def translated(part: re.Match[str]) -> str:
        if part[1] or part[2]:
            return _any_of(part[1]) if part[1] else f"({_any_of(part[2])})"
        return _SIGNS.get(part[0]) or re.escape(part[0])

    body = re.sub(r"<([\w.]+)>|\{(\w+)\}|.", translated, row)
    return f"(?:{_NOT_MID_WORD}(?:{body}){_NOT_MID_WORD})" if re.search("[a-z]", row) else f"(?:{body})"


@cache
def _compiled(table: str) -> list[tuple[re.Pattern[str], str]]:
    return [(regex(_pattern(row)), key) for key in _entry(table) for row in _rows(f"{table}.{key}")]


def _filled(exact: str, match: re.Match[str]) -> str:
    values = [spellings("ordinal").get(value.lower(), value) for value in match.groups() if value]
    return exact.format(*(number_of(value) if _NUMBER.fullmatch(value) else value for value in values), "")


_NUMERAL, _NUMBER = regex("<numeral>"), regex("<number>")
