"""The person's tries from a position, beside the engine's averages."""

from collections.abc import Sequence

from gin_core.analysis.opponents import Opponent
from gin_core.tutor.tries import Row, caution
from gin_widgets.kit.markup import table_html
from gin_widgets.panels.html.parts import Pen, box


def tries_html(rows: Sequence[Row], opponent: Opponent, lang: str) -> str:
    pen = Pen(lang)
    head = [pen.plain(f"onward.head_{column}") for column in ("move", "yours", "engine")]
    cells = ([f"<b>{pen(row.name)}</b>", _own(pen, row), _expected(pen, row)] for row in rows)
    *said, basis = caution(rows, opponent)
    return box("findings", table_html(head, cells), pen.body(*said), pen.note(basis))


def _own(pen: Pen, row: Row) -> str:
    if not row.tries:
        return pen.note("onward.untried")
    gins = sum(each.gin for each in row.tries)
    return _cell(pen, row.mean, row.margin, pen("onward.tried", tries=len(row.tries), gins=gins))


def _expected(pen: Pen, row: Row) -> str:
    expected = row.expected
    return _cell(
        pen, expected.points, 2 * expected.error, pen("onward.gin_share", share=expected.outcomes["gin"])
    )


def _cell(pen: Pen, points: float, margin: float, beneath: str) -> str:
    figure = pen("onward.points", points=points, margin=margin).replace("-", "−")
    return f'{figure}<p class="gin-muted">{beneath}</p>'
