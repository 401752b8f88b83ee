"""Moves, ranked, with what each loses and why."""

from collections.abc import Sequence

from gin_core.analysis.results import Analysis, Candidate
from gin_core.rules.message import Message
from gin_core.tutor.explain import as_good, move_name
from gin_core.tutor.summaries import move_loss, move_reasons, moves_basis, moves_headline, moves_notes

from .parts import Pen, box, meter

_SHOWN = 5
_FULL_BAR = 8  # points; a smaller worst loss does not fill its bar


def moves_html(analysis: Analysis, lang: str) -> str:
    """An unfinished analysis is drawn without reasons, since they would change under the reader's eyes."""
    pen, candidates = Pen(lang), analysis.candidates
    reasons = move_reasons(analysis) if analysis.done else [()] * len(candidates)
    scale = max(_FULL_BAR, *(candidate.loss for candidate in candidates))
    rows = [
        _row(pen, analysis, candidate, why if candidate is not analysis.best else (), scale)
        for candidate, why in zip(candidates, reasons, strict=True)
    ]
    rest = rows[_SHOWN:]
    more = pen.folded(Message("analyzer.more_moves", count=len(rest)), "".join(rest)) if rest else ""
    notes = pen.body(*moves_notes(analysis, reasons[0])) if analysis.done else pen.note("analyzer.refining")
    heads = box(
        "between gin-muted", *(f"<span>{pen(f'analyzer.head_{name}')}</span>" for name in ("move", "loss"))
    )
    return box(
        "findings",
        box("summary", pen.lead(moves_headline(analysis)), notes),
        box("part", heads, *rows[:_SHOWN], more),
        pen.note(moves_basis(analysis)),
    )


def _row(pen: Pen, analysis: Analysis, candidate: Candidate, why: Sequence[Message], scale: float) -> str:
    close = as_good(analysis, candidate)
    bar = "<span></span>" if close else meter(candidate.loss / scale, "bad")
    kind = "is-best" if candidate is analysis.best else "is-close" if close else ""
    line = box(
        f"move {kind}",
        f"<b>{pen(move_name(analysis.view, candidate.move))}</b>",
        bar,
        f"<span>{pen(move_loss(analysis, candidate))}</span>",
    )
    return box("entry", line, pen.note(*why))
