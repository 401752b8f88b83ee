"""A button that puts text on the clipboard."""

from collections.abc import Callable
from typing import Any

from traitlets import Unicode

from gin_core.text import Key
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.frontend import STATIC, OneWayWidget, joined


class CopyButton(OneWayWidget):
    """Copies `text`, which the browser holds beforehand because Safari copies only within the click.

    The page says "Copied" if it was, and otherwise shows the text to copy by hand.
    While `text` is empty a click calls `on_empty()` instead. `kind` is as for `ui.Button`.
    """

    _esm = joined(STATIC, "dom.js", "clipboard.js", "copy_button.js")
    text = Unicode().tag(sync=True)
    description = Unicode().tag(sync=True)
    kind = Unicode().tag(sync=True)

    def __init__(
        self,
        context: Context,
        label: Text,
        text: str = "",
        *,
        kind: str = "plain",
        on_empty: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(text=text, description=context.word(label), kind=kind, _dom_classes=("gin-copy",))
        self._context, self._label, self._on_empty = context, label, on_empty
        context.on_language(self._reword)

    def click(self) -> None:
        """Copy from the kernel, as far as the browser allows that."""
        self.receive({})

    def receive(self, message: dict[str, Any]) -> None:
        self._context.guard(self._clicked)(message.get("copied"))

    def _clicked(self, copied: object) -> None:
        if not self.text:
            self._on_empty()
        elif copied == self.text:
            self._context.notify(Key("shell.copied"))
        else:  # Refused, or the click overtook a change of the text.
            self._context.copy(self.text)

    def _reword(self) -> None:
        self.description = self._context.word(self._label)
