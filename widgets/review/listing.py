"""A list with many buttons as one widget, which repaints far faster than a widget for each."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from traitlets import Unicode

from gin_widgets.context import Context
from gin_widgets.frontend import STATIC, OneWayWidget, joined


class Listing(OneWayWidget):
    """HTML from `render()`, which escapes its own text and makes its buttons with `button`."""

    _esm = joined(STATIC, "dom.js") + joined(Path(__file__).parent, "listing.js")
    html = Unicode().tag(sync=True)

    def __init__(self, context: Context, render: Callable[[], str]) -> None:
        super().__init__(_dom_classes=("gin-listing",))
        self._context, self._render = context, render
        self._handlers: dict[str, Callable[[], object]] = {}
        context.on_language(self.show)

    def show(self) -> None:
        """Draw again. Buttons that are no longer drawn stop working."""
        self._handlers = {}
        self.html = self._render()

    def button(
        self,
        key: str,
        html: str,
        on_click: Callable[[], object],
        classes: str,
        *,
        current: bool = False,
        to_table: bool = False,
    ) -> str:
        """Return a button. `key` names what it acts on, so a late click cannot land on something else."""
        self._handlers[key] = on_click
        flags = ' aria-current="true"' * current + " data-to-table" * to_table
        return f'<button type="button" class="{classes}" data-key="{escape(key)}"{flags}>{html}</button>'

    def receive(self, message: dict[str, Any]) -> None:
        self._context.guard(self._press)(message.get("key"))

    def _press(self, key: object) -> None:
        if isinstance(key, str) and key in self._handlers:
            self._handlers[key]()
