"""A record as it comes back from a chat, a forum or an editor, into exact labels and values."""

import re

from .cards import exact_cards
from .characters import tidy
from .moves import exact_moves
from .vocabulary import regex

HEADING = "gin-tutor record"
Row = tuple[int, str, str]  # a line's number, its label if it has one, and the rest

_MOST_ABOVE = 12  # lines of a title, or of chat, above the heading
_CARD_LABELS = ("hand A", "hand B", "upcard", "stock", "shown B")
_LABELS = (
    HEADING,
    "rules",
    "player A",
    "player B",
    "score",
    "deal",
    "dealer",
    *_CARD_LABELS,
    "A",
    "B",
    "result",
    "end",
)
_LABEL = re.compile(
    r"(?:{})(?![a-z])\s*[:：]?\s*".format("|".join(f"({label})".replace(" ", r"\s*") for label in _LABELS)),
    re.I,
)
_HEADING = re.compile(r"gin-tutor ?record ?:? ?([0-9]+)[ *`]*$")
_ABOUT_A_RESULT = regex("(?:big|大)[ -]?(?=gin)|(?<=[0-9]) ?<points>$")
_FENCE = re.compile(r"(?:```|~~~)[`~]* ?\w*")


def record_rows(text: str) -> list[Row]:
    """Return the lines that say something, without a title above or chat after a closing fence."""
    numbered = enumerate(re.split(r"\r\n|\r|\n", text.replace("\ufeff", "")), 1)
    lines = [(number, line) for number, quoted in numbered if _plain(line := quoted.strip().lstrip("> "))]
    headings = [at for at, (_, line) in enumerate(lines) if _HEADING.search(_plain(line))]
    start = headings[0] if headings and headings[0] <= _MOST_ABOVE else 0
    fences = [at for at in range(start, len(lines)) if _FENCE.fullmatch(_plain(lines[at][1]))]
    end = fences[0] if fences and fences[0] > max(headings, default=-1) else len(lines)
    return [_row(*line) for line in lines[start:end]]


def exact_value(label: str, text: str) -> str:
    """Return what follows a label. A name stays as it is, and rules have a door of their own."""
    if label.startswith("player"):
        return text
    if label in _CARD_LABELS:
        return exact_cards(text.partition("#")[0])
    if label in ("A", "B"):
        return exact_moves(_plain(text), "record.bad_turn")
    if label == "score":
        return re.sub(" ?[-:] ?", "-", _plain(text))
    if label == "rules":
        return _plain(text)
    return re.sub(r"^[ab]\b", lambda seat: seat[0].upper(), _ABOUT_A_RESULT.sub("", _plain(text)))


def _row(number: int, line: str) -> Row:
    if heading := _HEADING.search(_plain(line)):
        return number, HEADING, heading[1]
    found = _LABEL.match(line)
    return (
        (number, _LABELS[found.lastindex - 1], line[found.end() :])
        if found and found.lastindex
        else (number, "", line)
    )


def _plain(text: str) -> str:
    """Return `text` without its comment, and without differences of width, case and spacing."""
    return " ".join(tidy(text).partition("#")[0].lower().split())
