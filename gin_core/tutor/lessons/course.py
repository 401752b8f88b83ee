"""All the lessons, in order, and which to take next."""

from gin_core.message import GinError

from .advanced_course import ADVANCED
from .first_course import FIRST, FIRST_DEAL, SKIPPED
from .progress import Progress
from .rules_course import RULES
from .steps import Lesson
from .strategy_course import STRATEGY

COURSES = {"first": FIRST, "rules": RULES, "strategy": STRATEGY, "advanced": ADVANCED}
BASIC = (*FIRST, *RULES, *STRATEGY)
LESSONS = (*BASIC, *ADVANCED)
# After these the learner is sent to play.
MILESTONES = (FIRST_DEAL, BASIC[-1], ADVANCED[-1])


def next_lesson(progress: Progress) -> Lesson | None:
    """Return the lesson to take next, or None once all are done.

    Someone who jumped ahead, to strategy or to a later rule, goes on from there and fills the gaps last.
    """
    stages = ((*FIRST, *RULES), STRATEGY, ADVANCED)
    furthest = next((stage for stage in reversed(stages) if any(map(progress.begun, stage))), ())
    start = next(filter(progress.begun, furthest), LESSONS[0])
    ahead = LESSONS[LESSONS.index(start) :]
    return next((lesson for lesson in (*ahead, *LESSONS) if not progress.finished(lesson)), None)


def is_advanced(lesson: Lesson) -> bool:
    return lesson in ADVANCED


def after_test(progress: Progress) -> Progress:
    """Return the progress of someone who has passed the test for players of rummy or 麻将."""
    for lesson in SKIPPED:
        progress = progress.after(lesson, *lesson.steps)
    return progress


def lesson_named(name: str) -> Lesson:
    for lesson in LESSONS:
        if lesson.id == name:
            return lesson
    raise GinError("strategy.no_such_name", text=str(name), known=", ".join(lesson.id for lesson in LESSONS))


def lesson_on(advice: str) -> Lesson:
    """Return the lesson that teaches a piece of advice."""
    return next(lesson for lesson in STRATEGY if advice in lesson.relies_on)
