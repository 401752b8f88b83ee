"""Homework: a visitor gives a name and answers, and the computer's owner sets it and sees the results."""

from contextlib import suppress
from typing import Any

from markupsafe import Markup

from gin_core.app.store import StoreError, homework
from gin_core.app.store.homework import Paper
from gin_core.message import Message
from gin_core.rules.workbook import Item
from gin_core.text import Key
from gin_core.tutor.grading import Judgement
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.markup import tag
from gin_widgets.kit.name_field import NameField
from gin_widgets.panels.keeping import book_name

from .quiz import STYLE, Quiz
from .results import ClassResults


class HomeworkScreen(ui.Screen):
    """A page holds only its own side of it. The owner's pages are "book-ID"."""

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(context)
        context = self.context
        context.style(STYLE)
        self._in_view = False
        self.side = ClassResults(context) if homework.is_owner(context.store) else Pupil(context)
        self.children = (self.side,)
        self.add_class("gin-classroom")
        context.on_beat(self._catch_up)
        context.on_language(self._catch_up)

    def enter(self, *, page: str = "") -> None:
        self._in_view = True
        self.side.enter(page)

    def leave(self) -> None:
        self._in_view = False
        if isinstance(self.side, Pupil):
            self.side.quiz.question.leave()

    def _catch_up(self) -> None:
        if self._in_view:
            with suppress(StoreError):  # The next beat tries again.
                self.side.refresh()


class Pupil(ui.Column):
    """Nothing is asked until the visitor has been told who sees the answers, and has given a name."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._paper: Paper | None = None
        self.about, self.name = ui.Html(context, self._about), NameField(context)
        self.begin = ui.Button(context, Key("homework.begin"), self._begin, "primary")
        self._entered, self._later = False, context.runner(after_repaint=True)
        self.reminder = ui.Banner(context)
        self.name.control.on_msg(context.guard(self._hear_enter))
        self.name.control.observe(context.guard(self._begin_if_entered), "value")
        self._naming = ui.Row(self.name, self.begin)
        self._door = ui.styled(ui.Panel(context, None, self.about, self._naming, self.reminder), "gin-door")
        self.done = ui.Button(context, Key("next.play_go"), lambda: context.go("play"), "primary")
        onward = ui.Column(ui.Paragraph(context, Key("homework.where"), "muted"), ui.Row(self.done))
        self.quiz = Quiz(context, "homework", self._record, lambda: None, onward)
        self.seen = ui.Paragraph(context, Key("homework.seen"), "muted")
        self.refusal = ui.Paragraph(context, None, "lead")
        super().__init__(self.refusal, self._door, self.quiz, self.seen)

    def enter(self, page: str) -> None:
        """Any page is one of the owner's."""
        self.refusal.say(Key("homework.owner_only") if page else None)
        self.refresh()
        if self.quiz.number is None and self._paper and self._paper.begun:
            self.quiz.start(self._paper)
        self.quiz.resume()

    def refresh(self) -> None:
        before, paper = self._paper, homework.own_paper(self._context.store, self._context.lang)
        self._paper, begun = paper, bool(paper and paper.begun)
        if paper and begun:
            number = self.quiz.number
            if before and number in before.answers and number in paper.left:
                self._context.notify(Key("homework.changed"))
            self.quiz.update(paper)
        elif self.quiz.paper:
            self.quiz.paper = None
            self.quiz.turn_to(None)
            self._context.notify(Key("homework.ended"))
        self.about.show()
        ui.visible(self._door, not begun)
        ui.visible(self._naming, paper is not None)
        for part in (self.quiz, self.seen):
            ui.visible(part, begun)

    def _about(self) -> Markup:
        pen = self._context.pen
        if self._paper is None:
            return pen.body(Key("homework.none"))
        workbook = self._paper.saved.workbook
        title = Message("homework.title", book=book_name(workbook.title))
        told = pen.body(Message("homework.count", count=len(workbook.items)), Key("homework.seen"))
        return tag("h2", pen(title), class_="gin-title") + told

    def _hear_enter(self, _box: object, message: dict[str, Any], _buffers: object) -> None:
        """The browser tells of Enter before it sends the name."""
        self._entered = message.get("event") == "submit"
        self._begin_if_entered()
        self._later.defer(self._remind)

    def _remind(self) -> None:
        if self._entered:
            self.reminder.show(Key("homework.name_first"), "warn")

    def _begin_if_entered(self, _change: object = None) -> None:
        if self._entered and self.name.control.value:
            self._entered = False
            self._begin()

    def _begin(self) -> None:
        self.reminder.hide()
        if self._paper:
            homework.begin(self._context.store, self._paper.saved.id)
            self.refresh()

    def _record(self, number: int, item: Item, judgement: Judgement) -> Paper:
        store, asked = self._context.store, self.quiz.paper
        assert asked
        with store.transaction(write=True):
            homework.hand_in(store, asked.saved.id, number, item, judgement)
            paper = homework.own_paper(store, self._context.lang)
        assert paper
        self._paper = paper
        return paper
