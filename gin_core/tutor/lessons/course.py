"""All the lessons, in order."""

from gin_core.rules.message import GinError

from .rules_course import RULES
from .steps import Lesson
from .strategy_course import STRATEGY

LESSONS = (*RULES, *STRATEGY)


def lesson_named(name: str) -> Lesson:
    for lesson in LESSONS:
        if lesson.id == name:
            return lesson
    raise GinError("strategy.no_such_name", text=str(name), known=", ".join(lesson.id for lesson in LESSONS))


def lesson_on(advice: str) -> Lesson:
    """Return the lesson that teaches a piece of advice."""
    return next(lesson for lesson in STRATEGY if advice in lesson.relies_on)
