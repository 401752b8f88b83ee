"""What 分析 hands out: pictures of the position in view, and the open workbook as an A4 worksheet."""

from collections.abc import Callable, Iterator
from functools import partial

from gin_core.message import GinError, Message
from gin_core.rules.workbook import Workbook
from gin_core.text import Key
from gin_core.tutor.solution import solve
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.panels.keeping import file_name
from gin_widgets.panels.pictures import Subject

from .assumption import Assumption
from .editor import PositionEditor
from .workbooks import Workbooks

_PRINT = Key("picture.print")
Printed = tuple[str, bytes, str]  # the file's name and content, and any characters that it lacks


def subject_of(editor: PositionEditor, workbooks: Workbooks, assumed: Assumption) -> Subject | None:
    """Return the position in view, with the words of its item or those typed around it."""
    if (view := editor.view) is None or workbooks.concealed:
        return None
    seen = partial(Subject, view, assumed.opponent, assumed.cast.rival)
    if workbooks.item and workbooks.book.index is not None:
        return seen(workbooks.item, workbooks.book.index + 1, workbooks.saved.workbook.title)
    return seen(editor.caption.item(view) if view.my_turn else None)


class PrintButton(ui.Button):
    """Says how far it has got, and ignores presses meanwhile."""

    def __init__(self, context: Context, workbook: Callable[[], Workbook]) -> None:
        super().__init__(context, _PRINT, self._start)
        self._workbook, self._runner = workbook, context.runner()
        context.on_compiling(self.relabel)

    def _start(self) -> None:
        if self._runner.busy:
            return
        book = self._workbook()
        if not book.items:
            raise GinError("picture.empty")
        self.relabel(self._context.awaiting(Message("picture.solving", number=1, count=len(book.items))))
        self._runner.start(partial(self._work, book, self._context.lang), self._tell)

    def _work(self, book: Workbook, lang: str) -> Iterator[Message | Printed]:
        try:
            yield from _printed(book, lang)
        finally:
            with self._context.lock:
                self.relabel(_PRINT)

    def _tell(self, news: Message | Printed) -> None:
        if isinstance(news, Message):
            self.relabel(news)
            return
        name, pdf, lacking = news
        self._context.download(name, pdf)
        if lacking:
            self._context.notify(Message("picture.not_drawn", characters=lacking), "warn")


def _printed(book: Workbook, lang: str) -> Iterator[Message | Printed]:
    from gin_core.charts.picture import not_drawn, posed_items
    from gin_core.charts.worksheet import lay_out, pdf_of

    solutions, items = [], posed_items(book)
    for number, item in enumerate(book.items, 1):
        yield Message("picture.solving", number=number, count=len(items))
        solutions.append(solve(item.view, item.answer))
    yield Message("picture.printing")
    pdf = pdf_of(lay_out(items, solutions, lang), book.title)
    yield file_name(book.title, "pdf"), pdf, not_drawn(*items)
