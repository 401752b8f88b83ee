"""The text of a position or record file, however an editor saved it."""

import re

from charset_normalizer import from_bytes

from gin_core.rules.message import GinError

MOST_BYTES = 1_000_000
# Of readings that the library rates equal, the earlier is taken.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "big5", "utf_16_le", "utf_16_be", "cp1252"]

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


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
    found = min(sorted(readings, key=lambda reading: ENCODINGS.index(reading.encoding)), default=None)
    text = str(found).rstrip("\x00\x1a")  # padding, and DOS's end-of-file mark
    if found is None or _CONTROL.search(text):
        raise GinError("notation.not_a_text_file")
    return re.sub("\r{0,2}\n|\r", "\n", text).lstrip("\ufeff")
