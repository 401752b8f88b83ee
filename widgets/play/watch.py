"""Hearing at once of what another page has saved."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from gin_core.app.store import StoreError
from gin_widgets.kit.context import Context

LOOK_SECONDS = 0.02
# Two saves can leave the file with one time, and some news is not in it.
ASK_ANYWAY_SECONDS = 0.5


class Watch:
    """While it is on, calls `on_news` as a handler whenever `has_news()`, which must only read.

    Each page has a process of its own, and the store's file is all that they share. Looking at the file's
    time costs some microseconds and takes no lock.
    """

    def __init__(self, context: Context, has_news: Callable[[], bool], on_news: Callable[[], object]) -> None:
        self._context, self._has_news, self._on_news = context, has_news, context.guard(on_news)
        self._stop: threading.Event | None = None

    def turn(self, on: bool) -> None:
        if on and self._stop is None and self._context.page.served:
            self._stop = threading.Event()
            threading.Thread(target=self._look, args=(self._stop,), name="gin-watch", daemon=True).start()
        elif self._stop and not on:
            self._stop.set()
            self._stop = None

    def _look(self, stop: threading.Event) -> None:
        self._context.page.listening.wait()
        seen, due = None, 0.0
        while not stop.wait(LOOK_SECONDS):
            # The page's own heartbeat meets the same fault, and reports it.
            with suppress(OSError, StoreError):
                written = self._context.store.path.stat().st_mtime_ns
                if written != seen or time.monotonic() >= due:
                    seen, due = written, time.monotonic() + ASK_ANYWAY_SECONDS
                    if self._has_news():
                        self._on_news()
