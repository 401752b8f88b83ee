"""Advice: the answer, its reasons, and the two moves side by side."""

from gin_core.reasons.comparison import Comparison
from gin_core.rules.message import Message
from gin_core.tutor.advice import Advice
from gin_widgets.markup import table_html

from .parts import Pen, box


def advice_html(advice: Advice, lang: str, *more_notes: Message | str, folded: bool = False) -> str:
    """The comparison is `folded` away where it was not asked for."""
    pen = Pen(lang)
    table = _comparison(pen, advice.comparison) if advice.comparison else ""
    if table and folded:
        table = box("part", pen.folded("coach.compare", table))
    return pen.lead(advice.lead) + pen.body(*advice.reasons) + table + pen.note(*advice.notes, *more_notes)


def _comparison(pen: Pen, comparison: Comparison) -> str:
    heads = [pen.plain("analyzer.head_move"), *map(pen.plain, comparison.heads)]
    return box("versus", table_html(heads, ([pen(cell) for cell in row] for row in comparison.rows)))
