"""A projector's keys, which a presenter's clicker also sends, and its bar of buttons."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from traitlets import Dict

from gin_widgets.kit.context import Context
from gin_widgets.kit.frontend import STATIC, OneWayWidget, joined

_STEPS = ("forward", "back", "next", "previous", "first", "last", "leave")
_WORDS = ("keys", "back", "forward", "full", "leave")


class Remote(OneWayWidget):
    """While it is on, it asks for the full screen and `on_step` hears one of `_STEPS`."""

    _esm = joined(STATIC, "dom.js") + joined(Path(__file__).parent, "remote.js")
    words = Dict().tag(sync=True)  # empty while it is off

    def __init__(self, context: Context, on_step: Callable[[str], object]) -> None:
        super().__init__(_dom_classes=("gin-remote",))
        self._context, self._on_step = context, on_step
        context.on_language(self._reword)

    def turn(self, on: bool) -> None:
        self.words = {name: self._context.say(f"ask.remote_{name}") for name in _WORDS if on}

    def receive(self, message: dict[str, Any]) -> None:
        if self.words and message.get("step") in _STEPS:
            self._context.guard(self._on_step)(message["step"])

    def _reword(self) -> None:
        self.turn(bool(self.words))
