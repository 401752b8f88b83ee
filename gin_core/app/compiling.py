"""The engine's one-off compile: with progress in a terminal, or in a process of its own behind a page."""

import atexit
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from filelock import FileLock, Timeout

from gin_core.kernels.kept import SUFFIX, cache_folder, sources
from gin_core.text import say

_BAR = "{percentage:3.0f}% |{bar:30}| {elapsed}"
_RECEIPT, _LOCK = "receipt", "lock"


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
                _compile()
                with suppress(OSError):
                    (folder / _RECEIPT).write_text("\n".join(_contents(folder)), encoding="utf-8")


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
        """Return about how many percent are done, or None when there is nothing to wait for.

        Without a cache, or after a compile that failed, each kernel compiles where it is first called.
        """
        with self._lock:
            ended = self._process is not None and self._process.poll() is not None
            if self._folder is None or ended or _is_whole(self._folder):
                self._folder = None
                return None
            if self._process is None and not _is_locked(self._folder):
                self._start()
            return min(99, 100 * len(_contents(self._folder)) // _kernel_count())

    def stop(self) -> None:
        """End the compile if it was started here. What it has saved is kept."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    def _start(self) -> None:
        nowhere = subprocess.DEVNULL
        command = [sys.executable, "-m", __name__]
        self._process = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
        atexit.register(self.stop)


def _compile() -> None:
    # Imported late, so that a command can refuse bad input without loading Numba.
    from tqdm import tqdm

    from gin_core.analysis.warmup import warm_up_steps

    # Matplotlib lists the machine's fonts on its first import, which would otherwise delay the first chart.
    steps = [*warm_up_steps(), lambda: import_module("matplotlib.font_manager")]
    for step in tqdm(steps, bar_format=_BAR, mininterval=0, miniters=1, file=sys.stderr):
        step()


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
    return sum(path.read_bytes().count(b"@kernel") for path in sources() if path.parent.name != "training")


if __name__ == "__main__":
    compile_engine("en")
