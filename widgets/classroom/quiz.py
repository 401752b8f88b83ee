"""A paper's items one after another, with the way between them and a last page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from markupsafe import Markup

from gin_core.app.store.homework import Paper
from gin_core.message import GinError, Message
from gin_core.rules.workbook import Item
from gin_core.text import Key
from gin_core.tutor.grading import Judgement
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.frontend import WIDGETS
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import rich, tag
from gin_widgets.panels.keeping import book_name
from gin_widgets.table.notes import STYLE as NOTES_STYLE

from .question import Question

STYLE = Path(__file__).with_name("classroom.css")


class Quiz(ui.Column):
    """`record(number, item, judgement)` keeps an answer and returns the paper, or refuses with a `GinError`.

    `on_turn()` hears that `number`, the id of the item in view, has changed. It is None on the last page,
    whose buttons are `onward`.
    """

    def __init__(
        self,
        context: Context,
        home: str,
        record: Callable[[int, Item, Judgement], Paper],
        on_turn: Callable[[], object],
        onward: ui.Row | ui.Column,
    ) -> None:
        for sheet in (NOTES_STYLE, WIDGETS / "review" / "review.css", STYLE):
            context.style(sheet)
        self._context, self._record, self._on_turn = context, record, on_turn
        self.paper: Paper | None = None
        self.number: int | None = None
        self.question = question = Question(context, home, self._go_on, self._judged)
        self.heading = ui.styled(ui.Html(context, self._heading), "gin-asked")
        self.numbers = ui.styled(Listing(context, self._numbers), "gin-numbers")
        self.summary = ui.Html(context, self._summary)
        self._end = ui.styled(ui.Panel(context, None, self.summary, onward), "gin-quiz-end")
        main = ui.Column(self._end, question.table, question.why_not)
        side = ui.Column(question.notes, self.numbers)
        super().__init__(self.heading, ui.styled(ui.Split(main, side), "gin-desk"))
        self.add_class("gin-quiz")

    def start(self, paper: Paper, number: int | None = None) -> None:
        """Open on an item, by default the first without an answer."""
        self.paper = paper
        self.turn_to(number if number in paper.items else next(iter(paper.left), None))

    def update(self, paper: Paper) -> None:
        """Take the paper as it is now. The item in view is asked afresh only if it has changed."""
        before, number = self.paper, self.number
        if before is None or before.saved.id != paper.saved.id:
            self.start(paper)
        elif number is not None and _standing(before, number) != _standing(paper, number):
            self.start(paper, number)
        elif paper != before:
            self.paper = paper
            self._draw()

    def turn_to(self, number: int | None) -> None:
        paper, self.number = self.paper, number
        if paper is None or number is None:
            self.question.clear()
        else:
            answer = paper.answers.get(number)
            last = not set(paper.left) - {number}
            self.question.ask(paper.items[number], last=last, answered=answer.move if answer else None)
        self.question.set_visible(number is not None)
        ui.visible(self._end, number is None)
        self._draw()
        self._context.reveal("gin-asked")
        self._on_turn()

    def resume(self) -> None:
        """Take up an answer whose check was cut short by leaving the screen."""
        if self.question.checking:
            self.turn_to(self.number)

    def _go_on(self) -> None:
        """Go to the next item without an answer. One that was skipped waits on the last page."""
        assert self.paper and self.number
        ids = self.paper.saved.item_ids
        later = ids[ids.index(self.number) + 1 :]
        self.turn_to(next((each for each in later if each not in self.paper.answers), None))

    def _judged(self, judgement: Judgement) -> None:
        assert self.number and self.question.item
        try:
            self.paper = self._record(self.number, self.question.item, judgement)
        except GinError:
            self.turn_to(self.number)
            raise
        self._draw()

    def _draw(self) -> None:
        for part in (self.heading, self.numbers, self.summary):
            part.show()

    def _heading(self) -> Markup:
        if (paper := self.paper) is None:
            return Markup()
        pen, ids, book = self._context.pen, paper.saved.item_ids, book_name(paper.saved.workbook.title)
        if self.number is None:
            return tag("h2", pen(book), class_="gin-title")
        item = paper.items[self.number]
        html = pen.note(Message("ask.place", book=book, at=ids.index(self.number) + 1, count=len(ids)))
        html += tag("h2", rich(item.title), class_="gin-title") if item.title else ""
        return html + (tag("p", rich(item.question), class_="gin-lead") if item.question else "")

    def _numbers(self) -> Markup:
        if (paper := self.paper) is None:
            return Markup()
        buttons = []
        for index, number in enumerate(paper.saved.item_ids):
            answer = paper.answers.get(number)
            sign, tone = (
                ("", "open") if answer is None else (" ✓", "good") if answer.passed else (" ✗", "bad")
            )
            turn, here = partial(self.turn_to, number), number == self.number
            label = f"{index + 1}{sign}"
            buttons.append(self.numbers.button(f"item-{number}", label, turn, f"is-{tone}", current=here))
        return tag("nav", *buttons, aria_label=self._context.say("ask.numbers"))

    def _summary(self) -> Markup:
        if (paper := self.paper) is None or self.number is not None:
            return Markup()
        pen, done = self._context.pen, len(paper.answers)
        html = pen.lead(Message("ask.score", done=done, right=paper.right)) if done else Markup()
        html += pen.body(Message("ask.left", count=len(paper.left))) if paper.left else ""
        return html + (pen.note(Key("ask.misses_kept")) if paper.right < done else "")


def _standing(paper: Paper, number: int) -> object:
    return paper.items.get(number), paper.answers.get(number)
