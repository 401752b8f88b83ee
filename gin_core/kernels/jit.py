"""The `kernel` decorator, and how it saves compiled code."""

import hashlib
import os
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, config, serialize, types

from .kept import SUFFIX, cache_folder, source_hash

F = TypeVar("F", bound=Callable[..., Any])


class CodeFiles:
    """One kernel's saved code, in place of Numba's index and numbered files.

    Each signature has a file of its own, so any number of processes may compile at once. zlib's checksum
    makes a damaged file a miss, and the kernel is then compiled and saved again.
    """

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name

    def load(self, key: object) -> Any:
        try:
            return pickle.loads(zlib.decompress(self._path(key).read_bytes()))
        except (OSError, zlib.error):
            return None

    def save(self, key: object, code: object) -> None:
        path = self._path(key)
        draft = path.with_suffix(f".{os.getpid()}")
        with suppress(OSError):  # A full disk costs only a compile next time.
            draft.write_bytes(zlib.compress(serialize.dumps(code), level=1))
            draft.replace(path)

    def _path(self, key: object) -> Path:
        digest = hashlib.sha256(repr((self._name, key)).encode()).hexdigest()[:16]
        return self._folder / f"{digest}{SUFFIX}"


class Locator(caching.InTreeCacheLocator):
    """Keeps Numba from writing beside the sources, which may be read-only."""

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def get_source_stamp(self) -> str:
        return source_hash()

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)


def kernel(function: F, *, inline: str = "never") -> F:
    """Compile `function` on first use. It runs without the GIL and may not allocate."""
    # Without reference counts (`_nrt`), threads sharing the weights do not fight over one counter.
    compiled = numba.njit(
        nogil=True, _nrt=False, error_model="numpy", fastmath=True, no_cfunc_wrapper=True, inline=inline
    )(function)
    if config.DISABLE_JIT:
        return function
    if folder := cache_folder():
        others = config.CACHE_LOCATOR_CLASSES
        config.CACHE_LOCATOR_CLASSES = f"{__name__}.Locator"
        try:
            compiled.enable_caching()
        finally:
            config.CACHE_LOCATOR_CLASSES = others
        compiled._cache._cache_file = CodeFiles(folder, f"{function.__module__}.{function.__qualname__}")
    # Numba would compile a callee again for every constant it is called with.
    template = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: template(tuple(map(types.unliteral, args)), kws)
    return cast(F, compiled)


def inlined(function: F) -> F:
    """A kernel that is compiled only as part of its caller. A call would pass seven words for each array."""
    return kernel(function, inline="always")
