"""The text of a position or record file, however an editor saved it."""

import codecs
import re

from gin_core.rules.message import GinError

MOST_BYTES = 1_000_000

# The UTF-32 marks come first, since one of them begins with a UTF-16 mark.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_SAMPLE = 2_000


def decode_text(data: bytes) -> str:
    """Return UTF-8, GB18030 or UTF-16 bytes, marked as such or not, as text with "\\n" endings."""
    if len(data) > MOST_BYTES:
        raise GinError("notation.file_too_big", most=MOST_BYTES // 1_000_000)
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    text = _decode(data, marked or "utf-8")
    if text is None and not marked:
        text = _likeliest(data)
    if text is None:
        raise GinError("notation.not_a_text_file")
    return re.sub("\r{0,2}\n|\r", "\n", text).lstrip("\ufeff")


def _decode(data: bytes, encoding: str) -> str | None:
    try:
        text = data.decode(encoding).rstrip("\x00\x1a")  # padding, and DOS's end-of-file mark
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(text) else text


def _likeliest(data: bytes) -> str | None:
    """Most bytes decode as something in each of these, so take the reading with most everyday characters."""
    readings = [text for name in ("gb18030", "utf-16-le", "utf-16-be") if (text := _decode(data, name))]
    best = max(readings, key=_everyday_share, default=None)
    return best if best and _everyday_share(best) > 0.6 else None


def _everyday_share(text: str) -> float:
    sample = text[:_SAMPLE]
    everyday = sum(char in "♠♥♦♣\ufe0f" or bool(char.encode("gb2312", "ignore")) for char in sample)
    return everyday / len(sample)
