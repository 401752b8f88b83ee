"""The list of lessons, folded by course."""

from collections.abc import Callable
from functools import partial

from gin_core.message import Message
from gin_core.text import Key
from gin_core.tutor.lessons.course import COURSES, LESSONS, lesson_named
from gin_core.tutor.lessons.progress import Progress
from gin_core.tutor.lessons.steps import Lesson
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context


class Contents(ui.Panel):
    """Only the course in hand is open, until the person unfolds another."""

    def __init__(self, context: Context, on_choose: Callable[[Lesson], object]) -> None:
        self._context, self._progress = context, Progress()
        self.lists = {
            name: ui.Choice(
                context,
                {lesson.id: partial(self._label, lesson) for lesson in lessons},
                None,
                lambda chosen: on_choose(lesson_named(chosen)),
                label=Key(f"learn.course_{name}"),
                kind="lessons",
            )
            for name, lessons in COURSES.items()
        }
        self.folds = {
            name: ui.styled(ui.Panel(context, self._heading(name), choice, open=False), "gin-course")
            for name, choice in self.lists.items()
        }
        note = ui.Paragraph(context, Key("house.lessons"), "muted")
        super().__init__(context, Key("learn.lessons"), *self.folds.values(), note)

    def turn_to(self, lesson: Lesson) -> None:
        for name, lessons in COURSES.items():
            self.folds[name].unfold(lesson in lessons)

    def show(self, progress: Progress, current: Lesson) -> None:
        self._progress = progress
        for name, choice in self.lists.items():
            choice.value = current.id
            self.folds[name].retitle(self._heading(name))

    def _heading(self, name: str) -> Message:
        done, course = sum(map(self._progress.finished, COURSES[name])), Message(f"learn.course_{name}")
        return Message("learn.course", course=course, done=done, total=len(COURSES[name]))

    def _label(self, lesson: Lesson) -> str:
        key = "learn.entry_done" if self._progress.finished(lesson) else "learn.entry"
        return self._context.say(key, number=LESSONS.index(lesson) + 1, title=lesson.title)
