"""The base of every widget that has JavaScript of its own."""

from pathlib import Path
from typing import Any

from anywidget import AnyWidget

WIDGETS = Path(__file__).parents[1]
STATIC = WIDGETS / "static"


def joined(folder: Path, *names: str) -> str:
    """Return files as one text. anywidget loads a module from a blob, where relative imports fail."""
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


class Sealed:
    """Put before a widget's class, it leaves the widget's state to Python alone."""

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Ignore the browser's writes, which ipywidgets would apply even to read-only traits."""


class OneWayWidget(Sealed, AnyWidget):
    """State flows to the browser only. What the browser has to say comes to `receive`, to be checked."""

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(self._on_message)

    def receive(self, message: dict[str, Any]) -> None:
        """Act on a message from the browser, which may be stale, malformed or forged."""
        raise NotImplementedError

    def _on_message(self, _widget: object, message: object, _buffers: object) -> None:
        if isinstance(message, dict):
            self.receive(message)


def is_index(value: object, length: int) -> bool:
    """Return whether a value sent by the browser can index a sequence of this length."""
    return type(value) is int and 0 <= value < length
