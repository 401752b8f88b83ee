"""An assessment's advice, a style or a comparison, as plain text."""

from gin_core.analysis.assess import assess
from gin_core.analysis.results import KnockOrWait, Ranking
from gin_core.analysis.styles import ReadStyle
from gin_core.lab.comparison import Comparison
from gin_core.message import GinError
from gin_core.rules.moves import Move
from gin_core.rules.view import View
from gin_core.text import DEFAULT_LANGUAGE, LANGUAGES, paragraph
from gin_core.tutor.advice import advise


def explain(
    assessment: Ranking | KnockOrWait | ReadStyle | Comparison | View | str,
    move: Move | str | None = None,
    lang: str = DEFAULT_LANGUAGE,
    detail: bool = False,
) -> str:
    """Return why the recommended move is best or, given another legal `move`, why not that one.

    That is the move and one reason; `detail` adds the rest, and whom the figures are against.
    A position is assessed first. Given what `read_style` or `compare` returned, say what it found.
    """
    if lang not in LANGUAGES:
        raise GinError("shell.no_such_language", text=lang)
    if isinstance(assessment, ReadStyle | Comparison):
        return paragraph(assessment.account(), lang)
    if isinstance(assessment, KnockOrWait):
        assessment = assessment.ranking or assessment.view
    if not isinstance(assessment, Ranking):
        assessment = assess(assessment)
    advice = advise(assessment, None if move is None else assessment.view.check(move))
    return paragraph(advice.in_words(detail=detail), lang)
