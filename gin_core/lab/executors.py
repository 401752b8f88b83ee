"""Where long jobs run: this machine's cores, or a Dask cluster."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Literal, TypeVar

from gin_core.analysis.race import cores, require_count
from gin_core.rules.message import GinError

Item = TypeVar("Item")
Result = TypeVar("Result")

IN_FLIGHT = 256  # enough to keep a cluster busy, and few enough that memory stays flat
CONNECT_SECONDS = 10


@contextmanager
def open_executor(
    workers: int | None = None, scheduler: str | None = None, kind: Literal["process", "thread"] = "process"
) -> Iterator[Executor]:
    """Yield an executor on the Dask `scheduler`, or else on local workers. Threads suit compiled work."""
    workers = cores() if workers is None else workers
    require_count("workers", workers)
    if scheduler is not None:
        with _cluster(scheduler) as executor:
            yield executor
        return
    # Spawning is the only start that Windows has, and the only one that is safe beside threads.
    spawn = multiprocessing.get_context("spawn")
    local = (
        ProcessPoolExecutor(workers, spawn)
        if kind == "process" and workers > 1
        else ThreadPoolExecutor(workers)
    )
    try:
        yield local
    finally:
        local.shutdown(cancel_futures=True)


@contextmanager
def _cluster(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise GinError("engine.needs_extra", extra="cluster") from None
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GinError("engine.no_scheduler", address=scheduler, cause=str(error)) from error
    with client:
        yield client.get_executor(pure=False)


def in_order(
    executor: Executor, function: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """Like `executor.map`, but submits only a little ahead of the results taken."""
    waiting: deque[Future[Result]] = deque()
    try:
        for item in items:
            waiting.append(executor.submit(function, item))
            if len(waiting) == IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
