"""Background work whose results reach the page without blocking a click or arriving stale."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from gin_core.app.right_of_way import RightOfWay

UPDATE_SECONDS = 0.25
POLL_SECONDS = 0.1


def paced(work: Callable[[], Any], seconds: float) -> Any:
    """Return what `work` does, but no sooner than after so many seconds."""
    due = time.monotonic() + seconds
    result = work()
    time.sleep(max(0, due - time.monotonic()))
    return result


@dataclass(frozen=True, eq=False)
class _Job:
    work: Callable[[], Any]
    on_result: Callable[[Any], object]
    on_done: Callable[[], object] | None
    light: bool


class Runner:
    """Runs one job at a time off the handler's thread. The latest job wins; earlier ones fall silent.

    No job begins until `ready` is set, and each waits `delay` seconds first. Unless it is `light`, it also
    waits for `compiled()`, and gives way to other pages' clicks. In the `background` it gives way to every
    click and every search.
    """

    def __init__(
        self,
        lock: AbstractContextManager[Any],
        report: Callable[[Exception], None],
        ready: threading.Event,
        delay: float = 0,
        compiled: Callable[[], bool] = lambda: True,
        *,
        background: bool = False,
    ) -> None:
        self._ready, self._delay, self._compiled = ready, delay, compiled
        self._lock, self._background = lock, background
        self._report = report
        self._job: _Job | None = None
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        """Whether a job has yet to deliver its last result."""
        return self._job is not None

    def start(
        self,
        work: Callable[[], Any],
        on_result: Callable[[Any], object],
        on_done: Callable[[], object] | None = None,
        *,
        light: bool = False,
    ) -> None:
        """Call `work()` in the background and hand what it returns to `on_result`.

        If it returns an iterator, `on_result` gets the first item, the last, and a few a second between.
        The callbacks hold the context's lock, and none is called once the job is cancelled or replaced.
        A `light` job needs nothing of the engine but the rules and `novice`.
        """
        with self._lock:
            self._job = _Job(work, on_result, on_done, light)
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="gin-runner", daemon=True)
                self._thread.start()

    def defer(self, change: Callable[[], object]) -> None:
        """Make a change to the page after the delay, or at once if there is none. The latest one wins."""
        if self._delay:
            self.start(lambda: None, lambda _nothing: change(), light=True)
        else:
            change()

    def cancel(self) -> None:
        """Drop the current job. An iterator is abandoned at its next item."""
        with self._lock:
            self._job = None

    def wait(self) -> bool:
        """Block until idle, and return whether there was anything to wait for. Never call it in a handler."""
        with self._lock:
            thread = self._thread
        if thread:
            thread.join()
        return thread is not None

    def _serve(self) -> None:
        self._ready.wait()
        while True:
            with self._lock:
                job = self._job
                if job is None:
                    self._thread = None
                    return
            time.sleep(self._delay)
            try:
                if not (job.light or self._compiled()):
                    time.sleep(POLL_SECONDS)
                elif self._job is job:
                    with RightOfWay.shared().working(background=self._background) as give_way:
                        self._run(job, (lambda: None) if job.light else give_way)
            except Exception as error:
                with self._lock:
                    if self._job is job:
                        self._job = None
                    self._report(error)

    def _run(self, job: _Job, give_way: Callable[[], None]) -> None:
        give_way()
        if self._job is not job:
            return
        results = job.work()
        undelivered, due = [results], 0.0
        if isinstance(results, Iterator):
            undelivered = []
            for result in results:
                with self._lock:
                    if self._job is not job:
                        return
                    undelivered = [result]
                    if time.monotonic() >= due:
                        job.on_result(undelivered.pop())
                        due = time.monotonic() + UPDATE_SECONDS
                give_way()
        if job.light:
            RightOfWay.shared().let_clicks_pass()
        with self._lock:
            if self._job is job:
                self._job = None
                if undelivered:
                    job.on_result(undelivered.pop())
                if job.on_done and self._job is None:
                    job.on_done()
