"""Where a search lets other work go first. That changes when an answer comes, and never what it is."""

import os
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar, copy_context
from itertools import chain, pairwise
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pace:
    """How the searches of one thread go. This one, the default, goes flat out."""

    workers: int | None = None  # for a caller who names no number
    kept_waiting: Collection[int] = ()  # the threads that want the round which this one is playing

    def block(self) -> AbstractContextManager[object]:
        """Return what each block of worlds is played within. Entering it may wait."""
        return nullcontext()


FLAT_OUT = Pace()
PACE: ContextVar[Pace] = ContextVar("pace", default=FLAT_OUT)


def overlapped(search: Callable[[Item], Answer], items: Iterable[Item]) -> Iterator[Answer]:
    """Like `map`, but one item ahead, so that the cores that wait between a search's rounds have work."""
    if (PACE.get().workers or cores()) == 1:
        yield from map(search, items)
        return
    pool = ThreadPoolExecutor(2)
    try:
        begun = (pool.submit(copy_context().run, search, item) for item in items)
        for answer, _next in pairwise(chain(begun, [None])):
            assert answer
            yield answer.result()
    finally:
        pool.shutdown(wait=False)  # Whoever stops reading need not wait for the one ahead.


class RoundLock:
    """The lock of a shared search. It tells its holder who is waiting, so that a slow pace can hurry."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: set[int] = set()

    def __enter__(self) -> None:
        self._waiting.add(threading.get_ident())
        try:
            self._lock.acquire()
        finally:
            self._waiting.discard(threading.get_ident())
        PACE.get().kept_waiting = self._waiting

    def __exit__(self, *_: object) -> None:
        PACE.get().kept_waiting = ()
        self._lock.release()
