"""The person's tries from a position, beside the engine's averages."""

from collections.abc import Sequence

from markupsafe import Markup

from gin_core.analysis.opponents import Opponent
from gin_core.message import Message
from gin_core.text import Key
from gin_core.tutor.tries import Row, caution
from gin_widgets.kit.markup import box, table_html, tag
from gin_widgets.kit.pen import Pen


def tries_html(rows: Sequence[Row], opponent: Opponent, lang: str) -> Markup:
    pen = Pen(lang)
    head = [pen.plain(Key(f"onward.head_{column}")) for column in ("move", "yours", "engine")]
    cells = ([tag("b", pen(row.name)), _own(pen, row), _expected(pen, row)] for row in rows)
    *said, basis = caution(rows, opponent)
    return box("findings", table_html(head, cells), pen.body(*said), pen.note(basis))


def _own(pen: Pen, row: Row) -> Markup:
    if not row.tries:
        return pen.note(Key("onward.untried"))
    gins = sum(each.gin for each in row.tries)
    return _cell(pen, row.mean, row.margin, Message("onward.tried", tries=len(row.tries), gins=gins))


def _expected(pen: Pen, row: Row) -> Markup:
    expected = row.expected
    return _cell(
        pen, expected.points, 2 * expected.error, Message("onward.gin_share", share=expected.outcomes["gin"])
    )


def _cell(pen: Pen, points: float, margin: float, beneath: Message) -> Markup:
    return pen.plain(Message("onward.points", points=points, margin=margin)) + pen.note(beneath)
