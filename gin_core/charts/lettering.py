"""Free text made ready to draw: only characters that the bundled fonts have, in lines of a measured width."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import get_font

from .style import FONT, LOCK, PLAIN_QUOTES

# The second comes with Matplotlib, and has accents, other alphabets and many signs.
FONTS = FONT, Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
FAMILIES = ["Gin Tutor Sans", "DejaVu Sans"]
UNKNOWN = "(?)"

# Emoji whose loss would change a note's meaning.
_ALIKE = {
    ord(unicodedata.lookup(name)): sign
    for name, sign in {
        "WHITE HEAVY CHECK MARK": "✓",
        "CROSS MARK": "×",
        "NEGATIVE SQUARED CROSS MARK": "×",
        "BLACK QUESTION MARK ORNAMENT": "?",
        "HEAVY EXCLAMATION MARK SYMBOL": "!",
        "HEAVY LARGE CIRCLE": "○",
        "WHITE MEDIUM STAR": "★",
        "HEAVY PLUS SIGN": "+",
        "HEAVY MINUS SIGN": "−",
    }.items()
}
# Some of Unicode's categories: controls, joiners and the like; and marks, emoji and their skin tones.
_INVISIBLE, _ORNAMENTS = ("Cc", "Cf", "Cs"), ("Mn", "Me", "So", "Sk", "Co", "Cn")
_VARIANTS = re.compile("[\ufe00-\ufe0f]")
# A line may break between two of these: a word, a card or one Chinese character, with its punctuation.
_WORD = r"[\d.]{1,6} [分点张]|[^ “”\u2e80-\U0010ffff]+|."
_PIECE = re.compile(f"[（“‘《「『【]*(?:{_WORD})[，。；：、？！）”’》」』】…]* ?")


def drawable(text: str) -> str:
    """Return `text` with no character that would be drawn as a box.

    An emoji that the fonts lack is left out. A letter carries meaning, so `UNKNOWN` stands in its place.
    """
    return "".join(_stand_in(char) for char in _plain(text))


def undrawable(text: str) -> str:
    """Return the characters that `drawable` leaves out or replaces with `UNKNOWN`, once each."""
    return "".join(char for char in dict.fromkeys(_plain(text)) if _stand_in(char) in ("", UNKNOWN))


def ems(text: str) -> float:
    """Return the width of drawable text, as a multiple of its size."""
    return sum(_advance(char) or 0 for char in text)


def lines_of(text: str, room: float) -> list[str]:
    """Return any text as drawable lines at most `room` ems wide. Several blank lines become one."""
    text = re.sub(r"\n\s*\n", "\n\n", drawable(text).strip())
    return [line for paragraph in text.splitlines() for line in _broken(paragraph, room)]


def clipped(text: str, room: float) -> str:
    """Return any text as one drawable line, cut short if it is wider than `room` ems."""
    line = " ".join(drawable(text).split())
    if ems(line) <= room:
        return line
    while line and ems(line + "…") > room:
        line = line[:-1]
    return line + "…"


def _broken(paragraph: str, room: float) -> Iterator[str]:
    if not re.search("[\u4e00-\u9fff]", paragraph):
        paragraph = paragraph.translate(PLAIN_QUOTES)
    line = ""
    for piece in _PIECE.findall(paragraph):
        for part in piece if ems(piece.rstrip()) > room else [piece]:
            if line.strip() and ems((line + part).rstrip()) > room:
                yield line.rstrip()
                line = ""
            line += part
    yield line.rstrip()


def _plain(text: str) -> str:
    text = "\n".join(unicodedata.normalize("NFC", _VARIANTS.sub("", text)).translate(_ALIKE).splitlines())
    return "".join(
        c for c in text.replace("\t", " ") if c == "\n" or unicodedata.category(c) not in _INVISIBLE
    )


def _stand_in(char: str) -> str:
    for form in (char, unicodedata.normalize("NFKC", char)):
        if form == "\n" or all(_advance(each) is not None for each in form):
            return form
    return "" if unicodedata.category(char) in _ORNAMENTS else UNKNOWN


@cache
def _advance(char: str) -> float | None:
    with LOCK:
        for font in map(get_font, FONTS):
            if font.get_char_index(ord(char)):
                font.set_size(72, 72)
                return font.load_char(ord(char)).linearHoriAdvance / 65536 / 72
    return None
