"""A page's wait for the engine, which after an install is compiled while the person already plays."""

from collections.abc import Callable

from gin_core.app.compiling import Compilation
from gin_core.message import Message


class Engine:
    """`on_change` is called whenever a look finds that the compile has moved on, or has ended."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self._percent: int | None = None

    def ready(self) -> bool:
        """Return whether searches can run. If not, their compile is under way."""
        before, self._percent = self._percent, Compilation.shared().poll()
        if before not in (None, self._percent):
            self._on_change()
        return self._percent is None

    @property
    def progress(self) -> Message | None:
        """The sentence to show in place of whatever waits for a search, while there is a compile."""
        percent = Compilation.shared().poll()
        return None if percent is None else Message("shell.compiling", percent=percent)
