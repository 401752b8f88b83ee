"""What stands in for a screen that needs the whole engine, until that has been compiled."""

from collections.abc import Callable
from typing import Any

from gin_widgets.kit import ui
from gin_widgets.kit.context import Context


class WaitingScreen(ui.Screen):
    """Shows the compile's progress, and calls the `then` given to `enter` when it has ended."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._runner = context.runner()
        self.progress = ui.Paragraph(context, context.awaiting("analyzer.working"), "lead")
        self.children = (ui.Panel(context, None, self.progress, ui.Paragraph(context, "shell.meanwhile")),)
        context.on_compiling(self.progress.show)

    def enter(self, *, then: Callable[[], object] = lambda: None, **payload: Any) -> None:
        self.progress.show()
        self._runner.start(lambda: None, lambda _nothing: then())

    def leave(self) -> None:
        self._runner.cancel()
