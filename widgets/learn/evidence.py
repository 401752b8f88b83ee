"""What the experiments found, for the end of a lesson that rests on them."""

from gin_core.lab.studies.design import MAIN_OPPONENT
from gin_core.lab.studies.results import shipped
from gin_core.text import word
from gin_core.tutor.lessons.advanced_course import findings
from gin_core.tutor.lessons.steps import Lesson
from gin_core.tutor.lessons.strategy_course import TIMING
from gin_widgets.kit.markup import rich
from gin_widgets.panels.html import strategy as html


def evidence_html(lesson: Lesson, lang: str) -> str:
    parts = [html.verdict_html(shipped().finding(name), lang) for name in lesson.relies_on]
    if lesson is TIMING:
        parts.insert(0, html.rule_html(shipped(), MAIN_OPPONENT, lang))
    if lesson.rests_on:
        *found, basis = (rich(word(sentence, lang)) for sentence in findings(lesson))
        parts += [*(f"<p>{sentence}</p>" for sentence in found), f'<p class="gin-muted">{basis}</p>']
    return "".join(f'<div class="gin-evidence">{part}</div>' for part in parts)
