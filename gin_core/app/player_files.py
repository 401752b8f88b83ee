"""A player from a Python file, named on the command line as FILE.py:NAME."""

import re
import runpy
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from gin_core.analysis.opponents import style_of
from gin_core.lab.seats import Entrant, Seat
from gin_core.message import GinError

DEFAULT_NAME = "play"
# A name holds no slash, so the colon after a Windows drive letter never starts one.
_IN_A_FILE = re.compile(r"(?P<path>.+\.py)(?:[:：](?P<name>[^:：/\\]*))?", re.IGNORECASE)


def read_player(text: str) -> Entrant:
    """Return a level's or a style's name as it is, and for a file the player that running it defines."""
    found = _IN_A_FILE.fullmatch(text)
    if not found:
        if re.search(r"[:：/\\.]", text):
            raise GinError("arena.not_a_player_file", text=text)
        style_of(text)
        return text
    path, name = Path(found["path"]).expanduser(), found["name"] or DEFAULT_NAME
    defined = _run(path)
    if name not in defined:
        raise GinError("arena.no_such_function", path=str(path), name=name)
    return Seat(partial(_aside, Seat(defined[name]).choose), text)


def _aside(function: Callable[[Any], Any], argument: Any) -> Any:
    """Call the file's code with its printing on standard error, where it cannot get into the results."""
    with redirect_stdout(sys.stderr):
        return function(argument)


def _run(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise GinError("notation.no_such_file", path=str(path))
    # As for a script, so that it can import the files beside it.
    sys.path.append(str(path.absolute().parent))
    try:
        return _aside(runpy.run_path, str(path))
    except (Exception, SystemExit) as error:
        lines = [
            each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == str(path)
        ]
        where = f"{path}:{lines[-1]}" if lines else str(path)
        cause = error if isinstance(error, GinError) else f"{type(error).__name__}: {error}"
        raise GinError("arena.cannot_load", path=where, cause=cause) from error
