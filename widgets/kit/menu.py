"""One of many options, as a single control."""

from collections.abc import Callable, Mapping
from typing import Any

from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.frontend import STATIC, joined
from gin_widgets.kit.ui import Choice


class Menu(Choice):
    """A `Choice` in the browser's own drop-down list. With no option chosen, it shows its label.

    `headings` maps an option to the heading of the group that begins with it.
    """

    _esm = joined(STATIC, "dom.js", "menu.js")

    def __init__(
        self,
        context: Context,
        label: Text,
        options: Mapping[Any, Text],
        value: Any,
        on_change: Callable[[Any], object],
        *,
        headings: Mapping[Any, Text] | None = None,
    ) -> None:
        self._headings = headings or {}
        super().__init__(context, options, value, on_change, label=label, kind="menu")

    def offer(self, options: Mapping[Any, Text], headings: Mapping[Any, Text] | None = None) -> None:
        """Replace the options and, if any are given, the headings."""
        self._headings = self._headings if headings is None else headings
        super().offer(options)

    def _option(self, value: Any) -> dict[str, Any]:
        heading = self._headings.get(value)
        return {**super()._option(value), "heading": heading and self._context.word(heading)}
