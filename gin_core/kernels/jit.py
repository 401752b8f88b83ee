"""The `kernel` decorator, and where compiled code is kept."""

import hashlib
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import caching, config, types

F = TypeVar("F", bound=Callable[..., Any])


@cache
def source_hash() -> str:
    """Return a digest of all kernel sources."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def cache_folder() -> Path | None:
    """Return a writable folder for this version of the kernels, or None if there is none."""
    # Numba's own key is per file, so a cached caller would keep an edited callee's old code.
    folder = platformdirs.user_cache_path("gin-tutor", appauthor=False) / "kernels" / source_hash()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


class Locator(caching.InTreeCacheLocator):
    """Finds compiled code by the sources' content, so that it survives a reinstall or a move."""

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def get_source_stamp(self) -> str:
        return source_hash()

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)


def kernel(function: F) -> F:
    """Compile `function` on first use. It runs without the GIL and may not allocate."""
    # Without reference counts (`_nrt`), threads sharing the weights do not fight over one counter.
    compiled = numba.njit(nogil=True, _nrt=False, error_model="numpy", fastmath=True, no_cfunc_wrapper=True)(
        function
    )
    if config.DISABLE_JIT:
        return function
    if cache_folder():
        others = config.CACHE_LOCATOR_CLASSES
        config.CACHE_LOCATOR_CLASSES = f"{__name__}.Locator"
        try:
            compiled.enable_caching()
        finally:
            config.CACHE_LOCATOR_CLASSES = others
    # Numba would compile a callee again for every constant it is called with.
    template = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: template(tuple(map(types.unliteral, args)), kws)
    return cast(F, compiled)
