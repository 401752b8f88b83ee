"""A person's standing in words: the level by theme, the drills, and the results."""

from markupsafe import Markup

from gin_core.app.store.training import Training
from gin_core.message import Message
from gin_core.text import Key
from gin_core.tutor.grading import Theme
from gin_core.tutor.progress import Progress
from gin_core.tutor.puzzles import RATINGS
from gin_core.tutor.reckoning import plays_like, rank_name, rank_range
from gin_core.tutor.yardstick import ENOUGH_BY_THEME, Showing, likeness
from gin_widgets.kit.markup import table_html
from gin_widgets.kit.pen import Pen


def level_html(progress: Progress, lang: str) -> Markup:
    pen, (first, *rest) = Pen(lang), plays_like(likeness(progress.showing))
    return pen.lead(first) + pen.note(*rest) if progress.measured else pen.body(first)


def by_theme_html(showing: Showing, pen: Pen) -> Markup:
    themes = {theme: likeness(showing, theme) for theme in Theme}
    if not all(like.enough for like in themes.values()):
        return pen.note(Message("progress.themes_too_few", enough=ENOUGH_BY_THEME))
    rows = ([pen(Key(f"drills.theme_{theme}")), pen(rank_range(like))] for theme, like in themes.items())
    return table_html([pen.plain(Key("progress.head_theme")), pen.plain(Key("progress.head_like"))], rows)


def training_html(training: Training, lang: str) -> Markup:
    pen = Pen(lang)
    said = [Message("progress.no_drills")]
    if training.answered:
        share = training.right / training.answered
        said = [Message("progress.drills_done", count=training.answered, share=share, days=training.streak)]
    if training.rating is not None:
        rating = training.rating
        near = rank_name(min(RATINGS, key=lambda rank: abs(RATINGS[rank] - rating)))
        said.append(Message("progress.rating", rating=rating, count=training.puzzles, level=near))
    said.append(Message("progress.mistakes", due=training.due, learned=training.learned))
    return pen.paragraphs(said)


def results_html(progress: Progress, kind: str, lang: str) -> Markup:
    """Return what the chart of results leaves out."""
    said = [
        Message("progress.practice", level=rank_name(each.level), won=each.won, lost=each.played - each.won)
        for each in progress.practice
    ]
    if not (said or progress.levels):
        said = [Message("progress.no_results" if kind == "table" else "progress.no_rivals")]
    return Pen(lang).paragraphs(said)
