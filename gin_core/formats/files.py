"""Reading the file that a command is given."""

import sys
from pathlib import Path

from gin_core.formats.decoding import MOST_BYTES, decode_text
from gin_core.message import GinError


def read_text(path: str | Path) -> str:
    """Return the text of a file, or of standard input for "-". Nothing past the size limit is read."""
    try:
        if str(path) == "-":
            return decode_text(sys.stdin.buffer.read(MOST_BYTES + 1))
        if Path(path).is_dir():
            raise GinError("notation.is_a_folder", path=str(path))
        with Path(path).open("rb") as file:
            return decode_text(file.read(MOST_BYTES + 1))
    except FileNotFoundError:
        raise GinError("notation.no_such_file", path=str(path)) from None
    except OSError as error:
        raise GinError("notation.cannot_read", path=str(path), cause=error.strerror or "") from None
