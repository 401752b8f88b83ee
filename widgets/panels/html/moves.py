"""Moves, ranked, with what each loses and why."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from markupsafe import Markup

from gin_core.analysis.results import Candidate, Ranking
from gin_core.message import Message
from gin_core.reasons import moves
from gin_core.reasons.names import move_name, way_name
from gin_core.reasons.rivals import worth_weighing
from gin_core.rules.moves import Move
from gin_core.text import Key
from gin_core.tutor.advice import on_moves
from gin_widgets.kit.markup import box, meter, tag
from gin_widgets.kit.pen import Pen

from .advice import advice_html

_FULL_BAR = 8  # points; a smaller worst loss does not fill its bar


def moves_html(
    ranking: Ranking,
    lang: str,
    notes: Sequence[Message] = (),
    *,
    steps: bool = False,
    passed: Collection[Move] = (),
) -> Markup:
    """An unfinished ranking is drawn without reasons, since they would change under the reader's eyes.

    With `steps`, each move is a button whose key is the move. Those `passed` by a grade are shown as close.
    """
    pen, weighed = Pen(lang), worth_weighing(ranking)
    rows = {
        each.move: _row(pen, ranking, each.as_close() if each.move in passed else each, steps)
        for each in ranking.candidates
    }
    first = [rows.pop(each.move) for each in weighed]
    rest = list(rows.values())
    more = pen.folded(Message("analyzer.more_moves", count=len(rest)), *rest) if rest else ""
    if ranking.done:
        advice = on_moves(ranking)
        summary = advice_html(replace(advice, details=[*advice.details, *notes]), pen)
    else:
        summary = pen.lead(moves.moves_headline(ranking)) + pen.note(Key("analyzer.refining"))
    heads = box(
        "between gin-muted", *(tag("span", pen(Key(f"analyzer.head_{name}"))) for name in ("move", "loss"))
    )
    return box(
        "findings",
        box("summary", summary),
        box(
            "part",
            heads,
            *first,
            more,
            pen.note(Key("onward.step_help")) * steps,
        ),
        pen.note(moves.moves_worth(ranking), moves.moves_basis(ranking)),
    )


def _row(pen: Pen, ranking: Ranking, candidate: Candidate, steps: bool) -> Markup:
    scale = max(_FULL_BAR, *(each.loss for each in ranking.candidates))
    bar = tag("span") if candidate.close else meter(candidate.loss / scale, "bad")
    kind = "is-best" if candidate is ranking.candidates[0] else "is-close" if candidate.close else ""
    way = way_name(ranking.view, candidate)
    name = pen(move_name(ranking.view, candidate.move)) + (" " + tag("small", pen(way)) if way else "")
    if steps:
        name = tag("button", name, type="button", data_key=candidate.move)
    line = box(f"move {kind}", tag("b", name), bar, tag("span", pen(moves.move_loss(ranking, candidate))))
    reason = moves.row_reason(ranking, candidate) if ranking.done else None
    return box("entry", line, pen.note(reason) if reason else "")
