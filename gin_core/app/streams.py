"""Standard streams that a command can always use, whatever their encoding and whoever has closed them."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Callable
from typing import Any, TextIO

# What GBK or GB2312 lacks. Each stand-in is one column wide, and a position written so reads back the same.
_STAND_INS = str.maketrans("♠♥♦♣−—–·‹›•†✓", "shdc---.<>**v")
_ERRORS = "gin-tutor"
# Windows reports a pipe without a reader as EINVAL, and a terminal whose window has closed gives EIO.
_NOBODY_READS = (errno.EPIPE, errno.EINVAL, errno.EIO, errno.EBADF)


def prepare_streams() -> None:
    """Make a closed stream an empty one, and keep Chinese readable wherever the encoding has it."""
    codecs.register_error(_ERRORS, _stand_in)
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # In this order each gets its own number back, which a socket or the store would otherwise take.
            nothing = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(nothing, True)
            setattr(sys, name, os.fdopen(nothing, "r" if name == "stdin" else "w", encoding="utf-8"))
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            has_chinese = b"?" not in "教练".encode(stream.encoding, "replace")
            stream.reconfigure(encoding=stream.encoding if has_chinese else "utf-8", errors=_ERRORS)
            if stream is getattr(sys, f"__{name}__"):
                setattr(sys, name, _Output(stream))


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return lacking.translate(_STAND_INS).encode("ascii", "backslashreplace").decode(), error.end


class _Output:
    """Falls silent when its reader leaves, so that a server still serves and a study is still saved."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            # After a full disk too, or Python would complain again as it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if error.errno not in _NOBODY_READS:
                raise
