"""One form for each character, whichever keyboard or editor it came from."""

import re
import unicodedata

from gin_core.message import GinError

from .vocabulary import WORDS

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\u20e3\ufe00-\ufe0f\ufeff]")
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
# Made plain, "①K♥" would be an ace and a king.
_CIRCLED = {ord(first) + at: f"({at + 1})" for first, many in (("①", 20), ("❶", 10)) for at in range(many)}
# Unicode's playing cards have a knight after the jack.
_FACES = {
    0x1F0A1 + 16 * row + at: f" {rank}{suit} "
    for row, suit in enumerate("shdc")
    for at, rank in enumerate("A23456789TJ QK")
    if rank != " "
}
_SIMPLIFIED = {ord(pair[0]): pair[1] for row in WORDS["traditional"] for pair in row.split()}


def checked(text: object, most: int) -> str:
    """Return `text`, if it is text and has no more than `most` characters."""
    if not isinstance(text, str):
        raise GinError("notation.not_text", text=type(text).__name__)
    if len(text) > most:
        raise GinError("notation.too_long", most=most)
    return text


def tidy(text: str) -> str:
    """Return `text` with full-width forms, dashes, spaces and line endings made plain."""
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).translate(_CIRCLED | _FACES))
    return "\n".join(" ".join(line.split()) for line in plain.translate(_DASHES).splitlines())


def simplified(text: str) -> str:
    """Return `text` in simplified characters, each in its place."""
    return text.translate(_SIMPLIFIED)
