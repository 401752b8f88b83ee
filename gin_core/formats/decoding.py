"""The text of a position or record file, however an editor saved it."""

import re

from charset_normalizer import CharsetMatch, from_bytes

from gin_core.message import GinError

MOST_BYTES = 1_000_000
UNMISTAKABLE = ["utf_8", "utf_16", "utf_32"]  # the last two by their byte-order marks
ENCODINGS = [*UNMISTAKABLE, "gb18030", "big5", "utf_16_le", "utf_16_be", "cp1252"]

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_CARD_TEXT = re.compile("[♠♥♦♣牌桃心方梅花、，；／｜－．＋ \n]|(?i:[0-9TJQKA][cdhs])")


def decode_text(data: bytes) -> str:
    """Return bytes in one of `ENCODINGS`, marked as such or not, as text with "\\n" endings."""
    if len(data) > MOST_BYTES:
        raise GinError("notation.file_too_big", most=MOST_BYTES // 1_000_000)
    # Cards are not prose: by its defaults the library rejects suit signs as noise, and goes by letter counts.
    readings = from_bytes(
        data,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
        threshold=100,
        language_threshold=1,
        steps=3,
        chunk_size=88,
    )
    found = min((each for each in readings if not _CONTROL.search(_text(each))), key=_doubt, default=None)
    if found is None:
        raise GinError("notation.not_a_text_file")
    return re.sub("\r{0,2}\n|\r", "\n", _text(found)).lstrip("\ufeff")


def _text(reading: CharsetMatch) -> str:
    return str(reading).rstrip("\x00\x1a")  # padding, and DOS's end-of-file mark


def _doubt(reading: CharsetMatch) -> tuple[bool, int, float, int]:
    """Of the library's readings, the right one has most of the signs that cards are written with."""
    signs = len(_CARD_TEXT.findall(str(reading)))
    return reading.encoding not in UNMISTAKABLE, -signs, reading.chaos, ENCODINGS.index(reading.encoding)
