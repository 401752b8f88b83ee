"""Habits as a notebook shows them."""

from markupsafe import Markup

from gin_core.text import Key
from gin_core.tutor.habits import words
from gin_core.tutor.habits.summary import Habit, Habits
from gin_core.tutor.habits.tally import Case
from gin_widgets.kit.markup import box
from gin_widgets.kit.pen import Pen

from .position import position_html

CASES_SHOWN = 3


def habits_html(habits: Habits, lang: str) -> Markup:
    pen = Pen(lang)
    gone = (
        box("summary", pen.body(words.title(each.key)), pen.note(words.progress(each)))
        for each in habits.gone
    )
    return box(
        "findings", *(habit_html(each, lang) for each in habits), *gone, pen.note(words.remainder(habits))
    )


def habit_html(habit: Habit, lang: str) -> Markup:
    pen = Pen(lang)
    cases = (_case(case, pen) for case in (habit.mistakes or habit.cases)[:CASES_SHOWN])
    basis = pen.note(words.basis(habit), words.progress(habit))
    more = pen.folded(Key("habits.cases"), box("findings", basis, *cases))
    return box("summary", pen.lead(words.headline(habit)), pen.body(words.cure(habit.key)), more)


def _case(case: Case, pen: Pen) -> Markup:
    if case.view is None:
        return Markup()
    return box("way", pen.body(words.case(case, case.deal + 1)), position_html(case.view, pen.lang))
