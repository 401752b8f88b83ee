"""How many worlds the engine samples when its caller names no number.

Tests of pages, commands and the store set `GIN_TUTOR_WORLDS` low, since any answer will do for them. It is
a variable of the environment so that it reaches the servers and kernels that they start.
"""

import os
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from gin_core.message import GinError

F = TypeVar("F", bound=Callable[..., Any])

VARIABLE = "GIN_TUTOR_WORLDS"
WORLDS = 2000
LEAST = 2  # One world has no standard error.


def usual_worlds() -> int:
    """Return the worlds of a search, and the hands sampled to read the opponent."""
    text = os.environ.get(VARIABLE) or str(WORLDS)
    if not text.isdecimal() or int(text) < LEAST:
        raise GinError("engine.too_few", name=VARIABLE, text=text, least=LEAST)
    return int(text)


def cache_by_budget(maxsize: int) -> Callable[[F], F]:
    """Like `lru_cache`, for answers that depend on `usual_worlds`: each budget has its own."""

    def decorate(function: F) -> F:
        @lru_cache(maxsize)
        def answer(_worlds: int, *arguments: Hashable) -> Any:
            return function(*arguments)

        @wraps(function)
        def ask(*arguments: Hashable) -> Any:
            return answer(usual_worlds(), *arguments)

        ask.cache_clear = answer.cache_clear  # type: ignore[attr-defined]
        return cast(F, ask)

    return decorate
