"""The line above the table while the store is failing."""

from collections.abc import Callable

from gin_core.app.store import DamagedMatch, DamagedStore, StoreError
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context


class Trouble(ui.Banner):
    """`retry` tries again whatever has been held up."""

    def __init__(self, context: Context, retry: Callable[[], object]) -> None:
        super().__init__(context)
        self._retry = retry
        self.error: StoreError | None = None

    def failed(self, error: StoreError) -> None:
        if self.error and str(error) == str(self.error):  # Each retry would log it again.
            return
        self.error = error
        if isinstance(error, DamagedStore | DamagedMatch):
            # The store says this only once, and works from then on.
            self._context.report(error)
            self._retry()
        else:
            self._context.log(error)
            self.show(error, "bad", {Key("play.retry"): self._retry})

    def works(self) -> None:
        self.error = None
        self.hide()
