"""The 学规则 screen: the lesson in hand, the list of all lessons, and the learner's saved place."""

from functools import partial
from html import escape
from typing import Any

from gin_core.lab.studies.design import MAIN_OPPONENT
from gin_core.lab.studies.results import shipped
from gin_core.rules.message import GinError, Message
from gin_core.rules.view import ME
from gin_core.tutor.lessons.boards import Dealt
from gin_core.tutor.lessons.course import LESSONS, RULES, STRATEGY, lesson_named
from gin_core.tutor.lessons.progress import SETTING, Progress
from gin_core.tutor.lessons.runner import Runner
from gin_core.tutor.lessons.steps import Lesson
from gin_core.tutor.lessons.strategy_course import TIMING
from gin_widgets import ui
from gin_widgets.context import Context
from gin_widgets.learn.lesson import LessonView, Ways
from gin_widgets.learn.reference import STYLE, RuleReference
from gin_widgets.markup import cards_html, rich
from gin_widgets.strategy import html


class LearnScreen(ui.Screen):
    """Opens at `lesson`, such as "layoffs", or else where the learner left off."""

    def __init__(self, context: Context | None = None, *, lesson: str | None = None) -> None:
        first = lesson_named(lesson) if lesson is not None else None
        super().__init__(context)
        context = self.context
        for sheet in (html.STYLE, STYLE):
            context.style(sheet)
        self.add_class("gin-learn")
        self.progress, self._warned = Progress(), False
        self._sync_progress()
        self.lesson_view = LessonView(context, self._step_changed, self._ways_on)
        self.title, self.task, self.evidence = (ui.Html(context) for _ in range(3))
        self.steps = ui.Choice(context, {}, None, self._go_to_step, kind="steps")
        self.count = ui.Paragraph(context, kind="muted")
        self.lists = [self._list("learn.rules", RULES), self._list("learn.strategy", STRATEGY)]
        self._head = ui.styled(ui.Row(self.title, self.steps), "gin-lesson-head")
        self._evidence_panel = ui.Panel(context, "learn.evidence", self.evidence)
        self.children = (
            ui.Split(
                ui.Column(
                    ui.Panel(context, None, self._head, self.task), self.lesson_view, self._evidence_panel
                ),
                ui.Column(
                    ui.Panel(
                        context,
                        "learn.lessons",
                        self.count,
                        *self.lists,
                        ui.Paragraph(context, "house.lessons", "muted"),
                    ),
                    ui.Panel(context, "reference.title", RuleReference(context), open=False),
                ),
            ),
        )
        self.start(first or self.progress.next_lesson(LESSONS))

    def enter(self, **payload: Any) -> None:
        """Stay where the learner was, unless `lesson` names another."""
        self._sync_progress()
        if payload.get("lesson"):
            self.start(lesson_named(payload["lesson"]))
        else:
            self._redraw()

    def start(self, lesson: Lesson) -> None:
        """Open a lesson at its first unsolved step."""
        self.runner = Runner(lesson, self.progress.next_step(lesson))
        labels = {index: partial(self._step_label, lesson, index) for index in range(len(lesson.steps))}
        old = self.steps
        self.steps = ui.Choice(
            self.context, labels, None, self._go_to_step, label="learn.steps", kind="steps"
        )
        self._head.children = (self.title, self.steps)
        ui.dispose(old)
        self._go_to_step(self.runner.index)

    def _go_to_step(self, index: int) -> None:
        self.runner.go_to(index)
        self._redraw()
        self.lesson_view.begin(self.runner)

    def _list(self, title: str, lessons: tuple[Lesson, ...]) -> ui.Choice:
        labels = {lesson.id: partial(self._lesson_label, lesson) for lesson in lessons}
        return ui.Choice(self.context, labels, None, self._choose, label=title, kind="lessons")

    def _choose(self, name: str) -> None:
        self.start(lesson_named(name))
        self._reveal_task()

    def _reveal_task(self) -> None:
        """On a phone the buttons and the list lie a screen below the task."""
        self.context.reveal("gin-lesson-head")

    def _next_step(self) -> None:
        self._go_to_step(self.runner.index + 1)
        self._reveal_task()

    def _step_changed(self) -> None:
        if self.runner.solved:
            self.progress = self.progress.after(self.runner.lesson, self.runner.step)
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
            return {"next": ("learn.next_step", self._next_step)}
        ways: Ways = {}
        if lesson in (RULES[-1], LESSONS[-1]):
            ways["play"] = ("learn.play", partial(go, "play"))
        if lesson == LESSONS[-1]:
            ways["studies"] = ("learn.see_studies", partial(go, "strategy"))
        else:
            ways["next"] = ("learn.next_lesson", partial(self._choose, LESSONS[LESSONS.index(lesson) + 1].id))
        return ways

    @property
    def _at_end(self) -> bool:
        return self.runner.solved and self.runner.at_last_step

    def _redraw(self) -> None:
        lesson = self.runner.lesson
        self.steps.value = self.runner.index
        for choice in self.lists:
            choice.value = lesson.id
        done = sum(map(self.progress.finished, LESSONS))
        self.count.say(Message("learn.done_count", done=done, total=len(LESSONS)))
        title = Message("learn.lesson_title", number=LESSONS.index(lesson) + 1, title=lesson.title)
        self.title.show(lambda: f'<h2 class="gin-title">{escape(self.context.word(title))}</h2>')
        self.task.show(self._task_html)
        self.evidence.show(self._evidence_html)
        ui.visible(self._evidence_panel, bool(self.evidence.value))

    def _task_html(self) -> str:
        lesson, board = self.runner.lesson, self.runner.step.board
        takeaway = Message("learn.takeaway", takeaway=lesson.takeaway)
        text, kind = (takeaway, "gin-task is-takeaway") if self._at_end else (self.runner.prompt, "gin-task")
        task = f'<p class="{kind}" role="status">{rich(self.context.word(text))}</p>'
        return task + (self._seen_html(board) if lesson in STRATEGY and isinstance(board, Dealt) else "")

    def _seen_html(self, board: Dealt) -> str:
        view = board.deal.view(ME)
        rows = [
            f"<p><span>{escape(self.context.say(key))}</span>{cards_html(cards)}</p>"
            for key, cards in {"learn.pile": view.pile, "learn.he_has": view.opponent_has}.items()
            if cards
        ]
        return f'<div class="gin-clues">{"".join(rows)}</div>'

    def _evidence_html(self) -> str:
        advice = self.runner.lesson.relies_on if self._at_end else ()
        verdicts = [html.verdict_html(shipped().finding(name), self.context.lang) for name in advice]
        if self._at_end and self.runner.lesson is TIMING:
            verdicts.insert(0, html.rule_html(shipped(), MAIN_OPPONENT, self.context.lang))
        return "".join(f'<div class="gin-evidence">{verdict}</div>' for verdict in verdicts)

    def _lesson_label(self, lesson: Lesson) -> str:
        key = "learn.entry_done" if self.progress.finished(lesson) else "learn.entry"
        return self.context.say(key, number=LESSONS.index(lesson) + 1, title=lesson.title)

    def _step_label(self, lesson: Lesson, index: int) -> str:
        return f"{index + 1} ✓" if self.progress.has(lesson, lesson.steps[index]) else str(index + 1)
