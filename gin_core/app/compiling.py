"""The engine's one-off compile: with progress in a terminal, or in a process of its own behind a page.

The process that holds the lock leads. It starts helpers, and they all take parts from one list.
"""

import atexit
import gc
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from gin_core.analysis.pacing import cores
from gin_core.kernels.kept import BODY, SUFFIX, cache_folder, sources
from gin_core.text import say

_BAR = "{percentage:3.0f}% |{bar:30}| {elapsed}"
_RECEIPT, _LOCK = "receipt", "lock"
_MARKS = "marks"  # a folder, with a file for each part that has been taken
_CAN_SEARCH = f"{_MARKS}/can-search"
_HELP = "--help-the-leader"


def compile_engine(lang: str) -> None:
    """Compile the kernels, with progress on standard error. Once that has been done, return at once."""
    folder = cache_folder()
    if folder is None:
        print(say("server.no_cache", lang), file=sys.stderr, flush=True)
        _compile()
    elif not _is_whole(folder):
        print(say("server.compiling", lang), file=sys.stderr, flush=True)
        # A second command waits for the first, and then uses its work.
        with FileLock(folder / _LOCK):
            if not _is_whole(folder):
                shutil.rmtree(folder / _MARKS, ignore_errors=True)
                _compile()
                with suppress(OSError):
                    (folder / _RECEIPT).write_text("\n".join(_contents(folder)), encoding="utf-8")
                shutil.rmtree(folder / _MARKS, ignore_errors=True)


class Compilation:
    """Follows the compile, which it starts unless another process has. It never blocks."""

    def __init__(self) -> None:
        self._folder = cache_folder()
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    @staticmethod
    @cache
    def shared() -> "Compilation":
        """Return this process's own."""
        return Compilation()

    def poll(self) -> int | None:
        """Return about how many percent are done, or None when searches have nothing to wait for.

        Without a cache, or after a compile that failed, each kernel compiles where it is first called.
        """
        with self._lock:
            ended = self._process is not None and self._process.poll() is not None
            if self._folder is None or ended or _is_whole(self._folder):
                self._folder = None
                return None
            if self._process is None and not _is_locked(self._folder):
                self._process = _spawn()
                atexit.register(self.stop)
            elif (self._folder / _CAN_SEARCH).exists():
                self._folder = None
                return None
            return _percent(self._folder)

    def stop(self) -> None:
        """End the compile if it was started here. What it has saved is kept."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()


def _spawn(*arguments: str) -> subprocess.Popen[bytes]:
    nowhere = subprocess.DEVNULL
    command = [sys.executable, "-m", "gin_core.app.compiling", *arguments]
    return subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)


def _compile() -> None:
    from tqdm import tqdm

    folder = cache_folder()
    gc.disable()  # Numba makes millions of objects, and little garbage.
    try:
        with tqdm(total=100, bar_format=_BAR, mininterval=0, miniters=1, file=sys.stderr) as bar:
            for step in _steps(folder):
                step()
                bar.update(_percent(folder) - bar.n if folder else (100 - bar.n) // 3)
            bar.update(100 - bar.n)
    finally:
        gc.enable()


def _steps(folder: Path | None) -> Iterator[Callable[[], object]]:
    """Yield the leader's steps, and between them start the helpers and wait for them."""
    # Imported late, so that a command can refuse bad input without loading Numba.
    from gin_core.analysis import warmup

    wanted = min(cores(), len(warmup.FOR_SEARCHES)) - 1 if folder else 0
    # A page is opening meanwhile, and keeps one core until it has what the table needs.
    helpers = [_spawn(_HELP) for _ in range(min(wanted, cores() - 2))]
    yield warmup.for_the_table
    helpers += [_spawn(_HELP) for _ in range(wanted - len(helpers))]
    if folder:
        yield from _untaken(folder)
    for helper in helpers:
        helper.wait()
    yield from warmup.FOR_SEARCHES  # By now these only load, unless a helper has died.
    if folder:
        _mark(folder / _CAN_SEARCH)
    yield warmup.for_later
    # Matplotlib lists the machine's fonts on its first import, which would otherwise delay the first chart.
    yield lambda: import_module("matplotlib.font_manager")


def _untaken(folder: Path) -> Iterator[Callable[[], object]]:
    from gin_core.analysis.warmup import FOR_SEARCHES

    return (part for part in FOR_SEARCHES if _mark(folder / _MARKS / part.__name__))


def _mark(path: Path) -> bool:
    """Make an empty file, and return whether this process was the one that made it."""
    try:
        path.parent.mkdir(exist_ok=True)
        path.touch(exist_ok=False)
    except OSError:
        return False
    return True


def _help(folder: Path) -> None:
    def end_with_the_leader() -> None:
        with FileLock(folder / _LOCK):
            os._exit(0)

    threading.Thread(target=end_with_the_leader, daemon=True).start()
    with suppress(psutil.Error):  # The page's first clicks go before this.
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    gc.disable()
    for part in _untaken(folder):
        part()


def _percent(folder: Path) -> int:
    """Count in fives, since each change repaints a page."""
    return min(95, 20 * len(list(folder.glob(f"{BODY}*{SUFFIX}"))) // _kernel_count() * 5)


def _contents(folder: Path) -> set[str]:
    return {f"{path.name} {path.stat().st_size}" for path in folder.glob(f"*{SUFFIX}")}


def _is_whole(folder: Path) -> bool:
    """Return whether a compile has finished, and none of its files has been lost or cut short since."""
    try:
        return set((folder / _RECEIPT).read_text(encoding="utf-8").split("\n")) <= _contents(folder)
    except (OSError, ValueError):
        return False


def _is_locked(folder: Path) -> bool:
    try:
        with FileLock(folder / _LOCK, blocking=False):
            return False
    except Timeout:
        return True


@cache
def _kernel_count() -> int:
    played = b"".join(path.read_bytes() for path in sources() if path.parent.name != "training")
    return played.count(b"@kernel") + played.count(b"@inlined")


if __name__ == "__main__":
    if _HELP in sys.argv and (shared := cache_folder()):
        _help(shared)
    else:
        compile_engine("en")
    os._exit(0)  # Freeing Numba's objects one by one would take a second.
