"""存成图片: a position's question and answer, as pictures that a long press saves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.message import Message
from gin_core.rules.view import View
from gin_core.rules.workbook import Item
from gin_core.text import Key, say, speaking_of
from gin_core.tutor.solution import solve
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context

_MAKE = Key("picture.make")


@dataclass(frozen=True)
class Subject:
    """What to draw. Of a workbook's `item`, `number` is its place there from 1, and `book` the title."""

    view: View
    opponent: Opponent = YARDSTICK
    rival: Message | str | None = None
    item: Item | None = None
    number: int = 0
    book: str = ""


class PictureButton(ui.Button):
    """Draws what `subject()` returns at the click, and shows it unless that has changed meanwhile."""

    def __init__(self, context: Context, subject: Callable[[], Subject | None]) -> None:
        super().__init__(context, _MAKE, self._draw)
        self.add_class("gin-make-pictures")
        self._subject, self._runner = subject, context.runner()
        self._asked: Subject | None = None
        context.on_compiling(self.relabel)

    def _draw(self) -> None:
        subject = self._subject()
        if subject and not (self._runner.busy and subject == self._asked):
            self._asked = subject
            self.relabel(self._context.awaiting(Key("chart.drawing")))
            self._runner.start(partial(self._work, subject, self._context.lang), partial(self._show, subject))

    def _work(self, subject: Subject, lang: str) -> tuple[list[tuple[str, bytes]], str]:
        try:
            return _drawn(subject, lang)
        finally:
            with self._context.lock:
                self.relabel(_MAKE)

    def _show(self, subject: Subject, drawn: tuple[list[tuple[str, bytes]], str]) -> None:
        if subject == self._subject():
            self._context.show_pictures(*drawn)


def _drawn(subject: Subject, lang: str) -> tuple[list[tuple[str, bytes]], str]:
    """Return the two files, and a sentence about any characters that they lack."""
    from gin_core.app.handouts import picture_files
    from gin_core.charts.picture import Posed, not_drawn
    from gin_core.charts.style import fits_a_chart

    item, rival = subject.item, subject.rival
    posed = Posed.of(item, subject.number, subject.book) if item else Posed(subject.view)
    solution = solve(subject.view, item.answer if item else None, subject.opponent)
    with speaking_of(
        Message("table.the_opponent") if isinstance(rival, str) and not fits_a_chart(rival) else rival
    ):
        files = picture_files(posed, solution, lang)
    lacking = not_drawn(posed)
    return files, lacking and say("picture.not_drawn", lang, characters=lacking)
