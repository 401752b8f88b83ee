"""The engine's one-off compile, done where it can be shown as progress."""

import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from gin_core.text import say

_BAR = "{percentage:3.0f}% |{bar:30}| {elapsed}"


def compile_engine(lang: str) -> None:
    """Compile the kernels, with progress on standard error. Once that has been done, return at once."""
    # Imported late, so that a command can refuse bad input without loading Numba.
    from filelock import FileLock

    from gin_core.kernels.jit import cache_folder

    folder = cache_folder()
    if folder is None:
        print(say("server.no_cache", lang), file=sys.stderr, flush=True)
        _compile()
        return
    receipt = folder / f"compiled-{sys.implementation.cache_tag}"
    if _is_valid(receipt):
        return
    print(say("server.compiling", lang), file=sys.stderr, flush=True)
    # Numba does not lock its cache, so a second command waits for the first and then uses its work.
    with FileLock(receipt.with_suffix(".lock")):
        if not _is_valid(receipt):
            _compile()
            with suppress(OSError):
                receipt.write_text(_toolchain(), encoding="utf-8")


def _compile() -> None:
    from tqdm import tqdm

    from gin_core.analysis.warmup import warm_up_steps

    # Matplotlib lists the machine's fonts on its first import, which would otherwise delay the first chart.
    steps = [*warm_up_steps(), lambda: import_module("matplotlib.font_manager")]
    for step in tqdm(steps, bar_format=_BAR, mininterval=0, miniters=1, file=sys.stderr):
        step()


def _is_valid(receipt: Path) -> bool:
    try:
        return receipt.read_text(encoding="utf-8") == _toolchain()
    except (OSError, ValueError):
        return False


def _toolchain() -> str:
    """Return what, besides the sources and Python's version, makes Numba compile again."""
    import numba
    from llvmlite.binding import get_host_cpu_name

    return f"{numba.__version__} {get_host_cpu_name()}"
