"""What the experiments found, for the end of a lesson that rests on them."""

from markupsafe import Markup

from gin_core.lab.studies.design import MAIN_OPPONENT
from gin_core.lab.studies.results import shipped
from gin_core.tutor.lessons.advanced_course import findings
from gin_core.tutor.lessons.steps import Lesson
from gin_core.tutor.lessons.strategy_course import TIMING
from gin_widgets.kit.markup import box, concat
from gin_widgets.kit.pen import Pen
from gin_widgets.panels.html import strategy as html


def evidence_html(lesson: Lesson, lang: str) -> Markup:
    parts = [html.verdict_html(shipped().finding(name), lang) for name in lesson.relies_on]
    if lesson is TIMING:
        parts.insert(0, html.rule_html(shipped(), MAIN_OPPONENT, lang))
    if lesson.rests_on:
        pen, (*found, basis) = Pen(lang), findings(lesson)
        parts += [*map(pen.body, found), pen.note(basis)]
    return concat(box("evidence", part) for part in parts)
