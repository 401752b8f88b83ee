"""Where long jobs run: this machine's cores, or a Dask cluster."""

import multiprocessing
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any, Generic, Literal, TypeVar

from gin_core.analysis.pacing import cores
from gin_core.analysis.race import require_count
from gin_core.message import GinError, excerpt

Item = TypeVar("Item")
Result = TypeVar("Result")
# A bar, none, or a function to call with the size of each finished batch.
Progress = bool | Callable[[int], object] | None

IN_FLIGHT = 256  # enough to keep a cluster busy, and few enough that memory stays flat
CONNECT_SECONDS = 10
_BAR = "{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]"  # no words, so no language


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
) -> Generator[Result, None, None]:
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


def in_batches(
    work: Callable[[range], Result],
    total: int,
    size: int,
    *,
    own: bool,
    workers: int | None,
    executor: Executor | None,
    progress: Progress,
) -> Iterator[Result]:
    """Yield the `work` on the numbers up to `total`, `size` at a time and in order.

    Without an executor, compiled work has a thread on every core. Work that runs the user's `own` code stays
    in the calling thread, or goes to processes if more `workers` are asked for.
    """
    starts, portable = range(0, total, size), _Portable(work)
    batches = (range(first, min(first + size, total)) for first in starts)
    workers = (1 if own else cores()) if workers is None else workers
    require_count("workers", workers)
    with ExitStack() as stack:
        report = stack.enter_context(_reporting(progress, total))
        if executor is None and workers > 1:
            executor = stack.enter_context(open_executor(workers, kind="process" if own else "thread"))
        results: Iterator[Result] = map(work, batches)
        if executor is not None:
            results = stack.enter_context(closing(in_order(_as_executor(executor), portable, batches)))
        try:
            for first, result in zip(starts, results, strict=True):
                yield result
                report(min(size, total - first))
        except BrokenExecutor as error:
            raise GinError("lab.worker_lost") from error
        except Exception:
            if portable.refusal:  # Each kind of executor buries this under an error of its own.
                raise GinError("lab.cannot_send", cause=portable.refusal) from None
            raise


def _as_executor(executor: Any) -> Executor:
    if hasattr(executor, "get_executor"):  # a Dask client
        executor = executor.get_executor(pure=False)
    if not hasattr(executor, "submit"):
        raise GinError("lab.bad_executor", text=excerpt(repr(executor)))
    return executor


@contextmanager
def _reporting(progress: Progress, total: int) -> Iterator[Callable[[int], object]]:
    if callable(progress):
        yield progress
        return
    if progress not in (True, False, None):
        raise GinError("lab.bad_progress", text=excerpt(repr(progress)))
    from tqdm.auto import tqdm

    with tqdm(total=total, disable=not progress, delay=1, leave=False, bar_format=_BAR) as bar:
        yield bar.update


class _Portable(Generic[Result]):
    """A function that can reach another process, even if it holds a lambda or one made in a notebook."""

    def __init__(self, function: Callable[[range], Result]) -> None:
        self._function, self._pickled, self.refusal = function, b"", ""

    def __call__(self, batch: range) -> Result:
        return self._function(batch)

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        try:
            self._pickled = self._pickled or cloudpickle.dumps(self._function)
        except Exception as error:
            self.refusal = str(error)
            raise
        return partial, (_run_copy, self._pickled)


def _run_copy(pickled: bytes, batch: range) -> Any:
    try:
        function = pickle.loads(pickled)
    except Exception as error:  # such as for a module that the worker's machine lacks
        raise GinError("lab.cannot_send", cause=str(error)) from error
    return function(batch)
