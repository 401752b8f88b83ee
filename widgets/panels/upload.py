"""A button that reads a file from the person's machine."""

from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from traitlets import Int, Unicode

from gin_core.formats.decoding import MOST_BYTES
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.frontend import STATIC, OneWayWidget, joined


class Upload(OneWayWidget):
    """Stops a byte past the size limit. ipywidgets' own sends it all, and a big file drops the socket."""

    _esm = joined(STATIC, "dom.js", "upload.js")
    label = Unicode().tag(sync=True)
    most = Int(MOST_BYTES + 1).tag(sync=True)

    def __init__(self, context: Context, label: Text, on_file: Callable[[bytes], object]) -> None:
        super().__init__(label=context.word(label))
        self._context, self._label, self._on_file = context, label, on_file
        context.on_language(self._reword)

    def receive(self, message: dict[str, Any]) -> None:
        with suppress(TypeError, ValueError):
            data = b64decode(message.get("base64"), validate=True)  # type: ignore[arg-type]
            self._context.guard(self._on_file)(data)

    def _reword(self) -> None:
        self.label = self._context.word(self._label)
