"""The slider that sets the stock."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from traitlets import Dict

from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.frontend import STATIC, OneWayWidget, joined


class Slider(OneWayWidget):
    """A whole number from `values`. Unlike ipywidgets' slider, it has a name for screen readers."""

    _esm = joined(STATIC, "dom.js") + joined(Path(__file__).parent, "slider.js")
    state = Dict().tag(sync=True)

    def __init__(
        self, context: Context, label: Text, values: range, on_change: Callable[[int], object]
    ) -> None:
        super().__init__(_dom_classes=("gin-slider",))
        self._context, self._label, self._values = context, label, values
        self._on_change = context.guard(on_change)
        self.set(values[-1])
        context.on_language(self._reword)

    def set(self, value: int) -> None:
        """Move the slider without calling `on_change`."""
        label = self._context.word(self._label)
        self.state = {"label": label, "min": self._values[0], "max": self._values[-1], "value": value}

    def receive(self, message: dict[str, Any]) -> None:
        if type(value := message.get("value")) is int and value in self._values:
            self.set(value)
            self._on_change(value)

    def _reword(self) -> None:
        self.set(self.state["value"])
