"""The 学规则 screen: the lesson in hand, the list of all lessons, and the learner's saved place."""

from functools import partial
from pathlib import Path

from markupsafe import Markup

from gin_core.message import GinError, Message
from gin_core.text import Key
from gin_core.tutor.lessons.course import (
    ADVANCED,
    LESSONS,
    MILESTONES,
    after_test,
    lesson_named,
    next_lesson,
)
from gin_core.tutor.lessons.first_course import FIRST_DEAL, SKIPPED, TEST
from gin_core.tutor.lessons.progress import SETTING, Progress
from gin_core.tutor.lessons.runner import Runner
from gin_core.tutor.lessons.steps import Lesson
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.markup import tag
from gin_widgets.learn.contents import Contents
from gin_widgets.learn.evidence import evidence_html
from gin_widgets.learn.lesson import LessonView, Ways
from gin_widgets.panels.html import strategy as html
from gin_widgets.panels.reference import RuleReference
from gin_widgets.table.chips import cards_html


class LearnScreen(ui.Screen):
    """Opens at `lesson`, such as "layoffs", or else where the learner left off."""

    def __init__(self, context: Context | None = None, *, lesson: str | None = None) -> None:
        first = lesson_named(lesson) if lesson is not None else None
        super().__init__(context)
        context = self.context
        for sheet in (html.STYLE, Path(__file__).with_name("learn.css")):
            context.style(sheet)
        self.add_class("gin-learn")
        self.progress, self._warned = Progress(), False
        self._sync_progress()
        self.lesson_view = LessonView(context, self._step_changed, self._ways_on)
        self.title, self.task, self.evidence = (ui.Html(context) for _ in range(3))
        self.steps = ui.Choice(context, {}, None, self._go_to_step, label=Key("learn.steps"), kind="steps")
        self.contents = Contents(context, self._choose)
        self.skip = ui.Button(context, Key("learn.skip"), partial(self._choose, TEST), "quiet")
        self._head = ui.styled(ui.Row(self.title, self.steps), "gin-lesson-head")
        self._evidence_panel = ui.Panel(context, Key("learn.evidence"), self.evidence)
        task = ui.styled(ui.Panel(context, None, self._head, self.task, self.skip), "gin-lesson-task")
        reference = ui.Panel(context, Key("reference.title"), RuleReference(context), open=False)
        self.children = (
            ui.Split(
                ui.Column(task, self.lesson_view, self._evidence_panel), ui.Column(self.contents, reference)
            ),
        )
        self.start(first or next_lesson(self.progress) or LESSONS[0])

    def enter(self, *, page: str = "", lesson: str | None = None) -> None:
        """Stay where the learner was, unless `lesson` names another."""
        self._sync_progress()
        if lesson:
            self.start(lesson_named(lesson))
        else:
            self._redraw()

    def start(self, lesson: Lesson) -> None:
        """Open a lesson at its first unsolved step."""
        self.runner = Runner(lesson, self.progress.next_step(lesson))
        labels = {index: partial(self._step_label, lesson, index) for index in range(len(lesson.steps))}
        self.steps.offer(labels)
        ui.visible(self.steps, len(labels) > 1 and lesson is not TEST)
        self.contents.turn_to(lesson)
        self._go_to_step(self.runner.index)

    def _go_to_step(self, index: int) -> None:
        self.runner.go_to(index)
        self._redraw()
        self.lesson_view.begin(self.runner)

    def _choose(self, lesson: Lesson) -> None:
        self.start(lesson)
        self._reveal_task()

    def _reveal_task(self) -> None:
        """On a phone the buttons and the list lie a screen below the task."""
        self.context.reveal("gin-lesson-head")

    def _next_step(self) -> None:
        self._go_to_step(self.runner.index + 1)
        self._reveal_task()

    def _step_changed(self) -> None:
        runner = self.runner
        if runner.solved and runner.lesson is not TEST:
            self.progress = self.progress.after(runner.lesson, runner.step)
        elif self._at_end and runner.unaided:
            self.progress = after_test(self.progress)
        self._sync_progress()
        self._redraw()

    def _sync_progress(self) -> None:
        """Pool what this tab and the store know. If the store fails, say so once and carry on unsaved."""
        try:
            stored = Progress.from_json(self.context.store.setting(SETTING))
            self.progress |= stored
            if self.progress != stored:
                self.context.store.set_setting(SETTING, self.progress.to_json())
            self._warned = False
        except GinError as error:
            if not self._warned:
                self.context.report(error)
            self._warned = True

    def _ways_on(self) -> Ways:
        lesson, go = self.runner.lesson, self.context.go
        if not self.runner.at_last_step:
            return {"next": (Key("learn.next_step"), self._next_step)}
        ways: Ways = {}
        if lesson in MILESTONES:
            ways["play"] = (Key("learn.play"), partial(go, "play"))
        if lesson in MILESTONES and lesson is not FIRST_DEAL:
            ways["puzzles"] = (Key("learn.puzzles"), partial(go, "review", tab="practice"))
        if following := self._following():
            label = Key("learn.to_advanced" if following is ADVANCED[0] else "learn.next_lesson")
            ways["next"] = (Key("learn.go_on") if lesson is TEST else label, partial(self._choose, following))
        return ways

    def _following(self) -> Lesson | None:
        if self.runner.lesson is TEST:
            return next((lesson for lesson in LESSONS if not self.progress.finished(lesson)), None)
        return next(iter(LESSONS[LESSONS.index(self.runner.lesson) + 1 :]), None)

    @property
    def _at_end(self) -> bool:
        return self.runner.solved and self.runner.at_last_step

    def _redraw(self) -> None:
        lesson = self.runner.lesson
        self.steps.value = self.runner.index
        self.contents.show(self.progress, lesson)
        worth_skipping = not all(map(self.progress.finished, SKIPPED))
        ui.visible(self.skip, lesson is LESSONS[0] and worth_skipping)
        title = lesson.title
        if lesson is not TEST:
            title = Message("learn.lesson_title", number=LESSONS.index(lesson) + 1, title=title)
        self.title.show(lambda: tag("h2", self.context.word(title), class_="gin-title"))
        self.task.show(self._task_html)
        self.evidence.show(self._evidence_html)
        ui.visible(self._evidence_panel, bool(self.evidence.value))

    def _task_html(self) -> Markup:
        lesson = self.runner.lesson
        takeaway = Message("learn.takeaway", takeaway=lesson.takeaway)
        if lesson is TEST:
            takeaway = Message("learn.test_passed" if self.runner.unaided else "learn.test_failed")
        text, kind = (takeaway, "gin-task is-takeaway") if self._at_end else (self.runner.prompt, "gin-task")
        task = tag("p", self.context.pen(text), class_=kind, role="status")
        return task if self._at_end else task + self._pile_html()

    def _pile_html(self) -> Markup:
        runner = self.runner
        if not (runner.step.lists_pile and runner.deal):
            return Markup()
        pile = sorted(runner.deal.table.pile, key=lambda card: card.rank)
        label = tag("span", self.context.say("learn.pile"))
        return tag("p", label, " ", cards_html(pile), class_="gin-clues")

    def _evidence_html(self) -> Markup:
        return evidence_html(self.runner.lesson, self.context.lang) if self._at_end else Markup()

    def _step_label(self, lesson: Lesson, index: int) -> str:
        return f"{index + 1}✓" if self.progress.has(lesson, lesson.steps[index]) else str(index + 1)
