"""Advice: the answer, its reasons, and the two moves side by side."""

from markupsafe import Markup

from gin_core.reasons.comparison import Comparison
from gin_core.text import Key
from gin_core.tutor.advice import Advice
from gin_widgets.kit.markup import box, table_html
from gin_widgets.kit.pen import Pen, Sentence


def advice_html(advice: Advice, pen: Pen, *footnotes: Sentence, folded: bool = False) -> Markup:
    """A note on exploiting the level faced is folded away, and so is a comparison that was not asked for."""
    folds = []
    table = _comparison(pen, advice.comparison) if advice.comparison else ""
    if table and folded:
        table, folds = "", [pen.folded(Key("coach.compare"), table)]
    label = [advice.against] if advice.against else []
    more = box("part gin-folds", *folds, pen.note(*advice.details, *label, *footnotes))
    return pen.lead(advice.lead) + pen.body(*advice.reasons) + table + more


def _comparison(pen: Pen, comparison: Comparison) -> Markup:
    heads = [pen.plain(Key("analyzer.head_move")), *map(pen.plain, comparison.heads)]
    return box("versus", table_html(heads, ([pen(cell) for cell in row] for row in comparison.rows)))
