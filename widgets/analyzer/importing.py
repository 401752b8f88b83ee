"""Bringing in a workbook, from a file or pasted from a chat."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from gin_core.formats.decoding import decode_text
from gin_core.formats.workbook import parse_workbook
from gin_core.message import GinError, Message
from gin_core.rules.workbook import MOST_ITEMS, Workbook
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.fields import Field
from gin_widgets.panels.upload import Upload


class Importer(ui.Column):
    """`on_workbook` gets one that was read whole. A refusal stays on show, and so does the pasted text."""

    def __init__(self, context: Context, on_workbook: Callable[[Workbook], object]) -> None:
        self._on_workbook, self._reading = on_workbook, context.runner()
        self.upload = Upload(context, Key("workbook.choose_file"), self._read)
        self.text = Field(context, Key("workbook.paste"), ipywidgets.Textarea(rows=5), lambda _text: None)
        self.read = ui.Button(
            context, Key("workbook.read_pasted"), lambda: self._read(self.text.control.value)
        )
        self.problem = ui.Banner(context)
        limit = ui.Paragraph(context, Message("workbook.import_help", most=MOST_ITEMS), "muted")
        super().__init__(self.problem, ui.Row(self.upload), self.text, ui.Row(self.read), limit)
        self.add_class("gin-importer")

    def _read(self, source: str | bytes) -> None:
        self.problem.show(Key("workbook.reading"))
        self._reading.start(partial(_parsed, source), self._take)

    def _take(self, found: Workbook | GinError) -> None:
        try:
            if isinstance(found, GinError):
                raise found
            self._on_workbook(found)
        except GinError as cause:
            self.problem.show(Message("workbook.not_imported", cause=cause), "bad")
        else:
            self.problem.hide()
            self.text.set(value="")


def _parsed(source: str | bytes) -> Workbook | GinError:
    try:
        return parse_workbook(decode_text(source) if isinstance(source, bytes) else source)
    except GinError as cause:
        return cause
