"""All the lessons, in order."""

from gin_core.rules.message import GinError

from .progress import Progress
from .rules_course import RULES
from .steps import Lesson
from .strategy_course import STRATEGY

BASIC = (*RULES, *STRATEGY)
LESSONS = BASIC


def next_lesson(progress: Progress) -> Lesson | None:
    """Return the lesson to take next, or None once all are done."""
    lesson = progress.next_lesson(LESSONS)
    return None if progress.finished(lesson) else lesson


def is_advanced(lesson: Lesson) -> bool:
    return lesson not in BASIC


def lesson_named(name: str) -> Lesson:
    for lesson in LESSONS:
        if lesson.id == name:
            return lesson
    raise GinError("strategy.no_such_name", text=str(name), known=", ".join(lesson.id for lesson in LESSONS))


def lesson_on(advice: str) -> Lesson:
    """Return the lesson that teaches a piece of advice."""
    return next(lesson for lesson in STRATEGY if advice in lesson.relies_on)
