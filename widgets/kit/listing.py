"""A list with many buttons as one widget, which repaints far faster than a widget for each."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup
from traitlets import Unicode

from gin_widgets.kit.context import Context
from gin_widgets.kit.frontend import STATIC, OneWayWidget, joined
from gin_widgets.kit.markup import for_browser, tag


class Listing(OneWayWidget):
    """HTML from `render()`, which makes its buttons with `button`.

    `on_key` gets the `data-key` of any button that was made otherwise.
    """

    _esm = joined(STATIC, "dom.js", "listing.js")
    html = Unicode().tag(sync=True)

    def __init__(
        self, context: Context, render: Callable[[], Markup], on_key: Callable[[str], object] | None = None
    ) -> None:
        super().__init__(_dom_classes=("gin-listing",))
        self._context, self._render, self._on_key = context, render, on_key
        self._handlers: dict[str, Callable[[], object]] = {}
        context.on_language(self.show)

    def show(self, render: Callable[[], Markup] | None = None) -> None:
        """Draw again, with a new function if one is given. Buttons that are no longer drawn stop working."""
        self._render, self._handlers = render or self._render, {}
        self.html = for_browser(self._render())

    def button(
        self,
        key: str,
        content: str,
        on_click: Callable[[], object],
        classes: str,
        *,
        current: bool = False,
        to_table: bool = False,
    ) -> Markup:
        """Return a button. `key` names what it acts on, so a late click cannot land on something else."""
        self._handlers[key] = on_click
        flags = {"aria_current": "true" if current else None, "data_to_table": to_table}
        return tag("button", content, type="button", class_=classes, data_key=key, **flags)

    def receive(self, message: dict[str, Any]) -> None:
        self._context.guard(self._press)(message.get("key"))

    def _press(self, key: object) -> None:
        if isinstance(key, str) and key in self._handlers:
            self._handlers[key]()
        elif isinstance(key, str) and self._on_key and Markup('data-key="{}"').format(key) in self.html:
            self._on_key(key)
