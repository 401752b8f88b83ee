"""The `kernel` decorator, and how it saves compiled code."""

import hashlib
import os
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba.core import compiler, config, registry, types, typing
from numba.core.compiler_lock import global_compiler_lock

from .kept import BODY, SUFFIX, WRAPPER, cache_folder
from .linking import Code, compile_body, compile_wrapper, entry_point

F = TypeVar("F", bound=Callable[..., Any])

# Without reference counts (`_nrt`), threads sharing the weights do not fight over one counter.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "fastmath": True}


class Kernel(registry.CPUDispatcher):
    """Numba's dispatcher, with its code made by `linking` and kept in the cache folder."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._bodies: dict[tuple[Any, ...], Code] = {}

    @global_compiler_lock
    def compile(self, arguments: tuple[Any, ...]) -> Any:
        """Numba calls this when Python first passes arguments of these types."""
        if arguments not in self.overloads:
            code = self._kept(WRAPPER, arguments, lambda: compile_wrapper(self._body(arguments)))
            result = {"signature": code.signature, "entry_point": entry_point(code), "objectmode": False}
            self.add_overload(compiler.compile_result(**result))
        return self.overloads[arguments].entry_point

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba calls this to type a call from a kernel. It would compile again for every constant."""
        python_signature, args = self._compiler.fold_argument_types(tuple(map(types.unliteral, args)), kws)
        template = typing.make_concrete_template(self.__name__, self.__name__, [self._body(args).signature])
        return template, python_signature, args, {}

    def get_overload(self, arguments: Any) -> Code:
        """Numba calls this to lower a call from a kernel."""
        return self._body(tuple(arguments))

    def _body(self, arguments: tuple[Any, ...]) -> Code:
        if arguments not in self._bodies:
            code = self._kept(
                BODY, arguments, lambda: compile_body(self.py_func, arguments, self.targetoptions)
            )
            self.targetctx.insert_user_function(code, code.description, [code])
            self._bodies[arguments] = code
        return self._bodies[arguments]

    def _kept(self, part: str, arguments: tuple[Any, ...], make: Callable[[], Code]) -> Code:
        """Return the saved code, or make and save it.

        Each file is whole in itself, so any number of processes may compile at once. zlib's checksum makes
        a damaged one a miss.
        """
        if (folder := cache_folder()) is None:
            return make()
        key = self.py_func.__module__, self.__name__, arguments, self.targetctx.codegen().magic_tuple()
        path = folder / f"{part}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}{SUFFIX}"
        with suppress(OSError, zlib.error):
            code = pickle.loads(zlib.decompress(path.read_bytes()))
            self.stats.cache_hits[arguments] += 1
            return code
        code, draft = make(), path.with_suffix(f".{os.getpid()}")
        with suppress(OSError):  # A full disk costs only a compile next time.
            folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(zlib.compress(pickle.dumps(code), level=1))
            draft.replace(path)
        return code


def kernel(function: F, *, inline: bool = False) -> F:
    """Compile `function` on first use. It runs without the GIL and may not allocate."""
    if config.DISABLE_JIT:
        return function
    return cast(F, Kernel(function, {}, {**_OPTIONS, "forceinline": inline}))


def inlined(function: F) -> F:
    """A kernel that always becomes part of its caller. A call would pass seven words for each array."""
    return kernel(function, inline=True)
