"""先想再看: one of the person's workbooks as questions, at a desk or on a projector."""

import re
from dataclasses import replace

from gin_core.app.store.homework import Paper, note_miss
from gin_core.app.store.workbooks import EXAMPLES_ID, MissingWorkbook, load_any
from gin_core.rules.workbook import Item
from gin_core.text import Key
from gin_core.tutor.grading import Judgement
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.panels.keeping import page_of

from .quiz import Quiz
from .remote import Remote

_PAGE = re.compile(r"(book|slides)-([0-9]{1,15})(?:/([0-9]{1,15}))?")


class AskScreen(ui.Screen):
    """Its pages are "book-ID" and, for a projector, "slides-ID", then perhaps "/" and an item's id.

    What is played on a projector is the class's answer, so it is not kept.
    """

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(context)
        context = self.context
        self._in_view = False
        self.back = ui.Button(context, Key("ask.back"), self._go_back, "quiet")
        self.again = ui.Button(context, Key("ask.again"), self._start_again)
        self.done = ui.Button(context, Key("ask.done"), self._go_back, "primary")
        self.quiz = Quiz(context, "ask", self._record, self._locate, ui.Row(self.done, self.again))
        self.remote = Remote(context, self._step)
        self.children = (self.back, self.quiz, self.remote)
        self.add_class("gin-classroom")
        context.on_language(self._reword)

    def enter(self, *, page: str = "") -> None:
        """With no page, carry on where the person left off."""
        self._in_view = True
        if found := _PAGE.fullmatch(page):
            self._open(int(found[2]), int(found[3] or 0), projected=found[1] == "slides")
        elif self.quiz.paper:
            self.quiz.resume()
        else:
            self._open(EXAMPLES_ID, None, projected=False)
        self._project(self.quiz.question.projected)
        self._locate()

    def leave(self) -> None:
        self._in_view = False
        self.quiz.question.leave()
        self._project(False)

    def _open(self, workbook: int, number: int | None, *, projected: bool) -> None:
        """An item's address keeps the answers given so far, so that Back does not lose them."""
        store, lang, before = self.context.store, self.context.lang, self.quiz.paper
        try:
            saved = load_any(store, workbook, lang)
        except MissingWorkbook as error:
            self.context.notify(error, "warn")
            saved = load_any(store, EXAMPLES_ID, lang)
        if not saved.item_ids:
            self.context.notify(Key("ask.empty"), "warn")
        carries_on = before and number and before.saved == saved and not projected
        self.quiz.question.projected = projected
        self.quiz.start(before if before and carries_on else Paper(saved), number)

    def _project(self, projected: bool) -> None:
        (self.add_class if projected else self.remove_class)("is-projected")
        ui.visible(self.back, not projected)
        self.remote.turn(projected)

    def _locate(self) -> None:
        if self._in_view and (paper := self.quiz.paper):
            kind = "slides" if self.quiz.question.projected else "book"
            self.context.locate(page_of(paper.saved.id, self.quiz.number, kind=kind))

    def _reword(self) -> None:
        if (paper := self.quiz.paper) and paper.saved.id == EXAMPLES_ID:
            self.quiz.update(
                replace(paper, saved=load_any(self.context.store, EXAMPLES_ID, self.context.lang))
            )

    def _record(self, number: int, item: Item, judgement: Judgement) -> Paper:
        paper = self.quiz.paper
        assert paper
        if self.quiz.question.projected:
            return paper
        return replace(
            paper, answers={**paper.answers, number: note_miss(self.context.store, item, judgement)}
        )

    def _start_again(self) -> None:
        if self.quiz.paper:
            self.quiz.start(Paper(self.quiz.paper.saved))

    def _go_back(self) -> None:
        self.context.go("analyze", page=page_of(self.quiz.paper.saved.id) if self.quiz.paper else "")

    def _step(self, step: str) -> None:
        """Forward is a question, its answer, the next question; "next" and "previous" show no answer."""
        quiz, question = self.quiz, self.quiz.question
        if not (quiz.paper and quiz.number):
            self._go_back()
            return
        ids = quiz.paper.saved.item_ids
        at = ids.index(quiz.number)
        if step == "leave":  # Not to 分析, which would show the class the answer.
            self.enter(page=page_of(quiz.paper.saved.id, quiz.number))
        elif step == "forward" and not question.closed:
            if not question.checking:
                question.reveal()
        elif step == "back" and (question.closed or question.checking):
            quiz.turn_to(quiz.number)
        elif step in ("forward", "next") and at + 1 == len(ids):
            self.context.notify(Key("ask.last_slide"))
        else:
            to = {"forward": at + 1, "next": at + 1, "first": 0, "last": -1}.get(step, max(at - 1, 0))
            quiz.turn_to(ids[to])
