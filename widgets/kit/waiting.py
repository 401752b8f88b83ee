"""What stands in for a screen that needs the whole engine, until that has been compiled."""

from collections.abc import Callable

from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context


class WaitingScreen(ui.Screen):
    """Shows the compile's progress, and calls the `then` given to `enter` when it has ended."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._runner = context.runner()
        self.progress = ui.Paragraph(context, context.awaiting(Key("analyzer.working")), "lead")
        self.children = (
            ui.Panel(context, None, self.progress, ui.Paragraph(context, Key("shell.meanwhile"))),
        )
        context.on_compiling(self.progress.show)

    def enter(self, *, page: str = "", then: Callable[[], object] = lambda: None) -> None:
        self.progress.show()
        self._runner.start(lambda: None, lambda _nothing: then())

    def leave(self) -> None:
        self._runner.cancel()
