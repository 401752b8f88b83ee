"""A position's question and answer: as strips, and as pictures for a phone's chat."""

from dataclasses import dataclass
from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gin_core.analysis.results import KnockOrWait
from gin_core.message import Message
from gin_core.reasons.knock import plans_explained
from gin_core.rules.moves import Phase
from gin_core.rules.view import View
from gin_core.rules.workbook import Item, Workbook
from gin_core.text import paragraph, say, word
from gin_core.tutor.solution import Solution

from .drawing import Plot, Shape, Strip, figure_of, prose, rounded, stacked
from .felt import PHONE, Look, table
from .lettering import clipped, ems, undrawable
from .plans import paint_points, points_rows
from .style import GREY, MUTED, PAPER, chart

MARGIN = 10  # With `PHONE.width`, this makes a PNG 1080 pixels wide.
MOST_LINES = 40  # of a question or a note in a picture; a chat shrinks a taller one until it cannot be read


@dataclass(frozen=True)
class Posed:
    """A position with the words that go with it. `number` is its place in a workbook, from 1."""

    view: View
    title: str = ""
    question: str = ""
    note: str = ""
    number: int = 0
    book: str = ""

    @classmethod
    def of(cls, item: Item, number: int = 0, book: str = "") -> "Posed":
        return cls(item.view, item.title, item.question, item.note, number, book)


def posed_items(book: Workbook) -> list[Posed]:
    return [Posed.of(item, number, book.title) for number, item in enumerate(book.items, 1)]


def not_drawn(*items: Posed) -> str:
    """Return the characters of the author's words that no picture can show."""
    return undrawable(" ".join(" ".join((each.book, each.title, each.question, each.note)) for each in items))


@chart
def question_picture(posed: Posed, lang: str) -> Figure:
    """Return the question. It is drawn with no search and no note, so it cannot give the answer away."""
    asked = _shortened(question(posed, PHONE, lang), lang)
    return _picture(
        posed, [*heading(posed, PHONE, lang), *asked, Strip(6), table(posed.view, PHONE, lang)], lang
    )


@chart
def answer_picture(posed: Posed, solution: Solution, lang: str) -> Figure:
    strips = [
        *heading(posed, PHONE, lang, answer=True),
        Strip(4),
        table(posed.view, PHONE, lang, solution.best),
        Strip(8),
        *coachs_words(solution, PHONE, lang),
        *_shortened(authors_words(posed, solution, PHONE, lang), lang),
        *evidence(solution, PHONE, lang),
    ]
    return _picture(posed, strips, lang)


def heading(posed: Posed, look: Look, lang: str, *, answer: bool = False) -> list[Strip]:
    title, number = posed.title, posed.number
    if title:
        title = say("picture.numbered", lang, number=number, title=title) if number else title
        title = say("picture.answer_to", lang, title=title) if answer else title
    elif number:
        title = say("picture.answer_number" if answer else "picture.number", lang, number=number)
    elif answer:
        title = say("picture.answer", lang)
    return prose(title, look.width, 1.2 * look.text)


def question(posed: Posed, look: Look, lang: str) -> list[Strip]:
    """Return the author's question, or else one that depends only on what kind of move is due."""
    view = posed.view
    kind = view.phase if view.my_turn else "waiting"
    facts = {"card": view.pile[-1]} if kind in (Phase.OFFER, Phase.DRAW) else {}
    asked = prose(posed.question, look.width, look.text)
    return asked or prose(say(f"picture.ask_{kind}", lang, **facts), look.width, look.text)


def coachs_words(solution: Solution, look: Look, lang: str) -> list[Strip]:
    strips = [*prose(word(solution.lead, lang), look.width, 1.12 * look.text), Strip(2)]
    strips += prose(paragraph(solution.reasons, lang), look.width, look.text)
    if solution.also_good:
        moves = say("picture.semicolon", lang).join(word(name, lang) for name in solution.also_good)
        strips += [Strip(2), *prose(say("picture.also_good", lang, moves=moves), look.width, look.text)]
    return strips


def authors_words(posed: Posed, solution: Solution, look: Look, lang: str) -> list[Strip]:
    """Return the author's answer and note, with a rule beside them."""
    indent, note = look.pad + 2, posed.note and say("picture.note", lang, note=posed.note)
    strips = []
    for text in (*(word(line, lang) for line in solution.authors), note):
        for line in prose(text, look.width - indent, look.text):
            strips.append(Strip(line.height, [Shape(rounded(0, 0, 2.5, line.height + 0.3), GREY)]))
            strips[-1].put(line, indent)
    return [Strip(look.pad), *strips] if strips else []


def evidence(solution: Solution, look: Look, lang: str) -> list[Strip]:
    """Return any knock chart, and whom the figures are against."""
    against = [Message("why.against_line", label=solution.against)] if solution.against else []
    if (result := solution.knock_or_wait) is None:
        return [Strip(3), *prose(paragraph(against, lang), look.width, 0.88 * look.small, MUTED)]
    names, note = points_rows(result, lang)
    size = 0.95 * look.small
    left = max(ems(line) for name in names for line in name.splitlines()) * size + 6
    high = len(names) * size * (3 if "\n" in names[0] else 2.2)
    plot = Plot((left, 2, look.width - left - size, high), partial(_paint, result, size, lang))
    notes = paragraph([note, *plans_explained(result), *against], lang)
    strips = [Strip(look.pad), *prose(say("knock.chart_points", lang), look.width, look.text)]
    strips += [Strip(high + 4 * size, plots=[plot]), *prose(notes, look.width, 0.88 * look.small, MUTED)]
    return [stacked(strips)]


def _paint(result: KnockOrWait, size: float, lang: str, axes: Axes) -> None:
    paint_points(axes, result, lang)
    axes.tick_params(labelsize=size)
    for text in (axes.xaxis.label, *axes.texts):
        text.set_fontsize(size)


def _shortened(lines: list[Strip], lang: str) -> list[Strip]:
    if len(lines) <= MOST_LINES:
        return lines
    return [*lines[: MOST_LINES - 1], *prose(say("picture.cut_short", lang), PHONE.width, PHONE.small, MUTED)]


def _picture(posed: Posed, strips: list[Strip], lang: str) -> Figure:
    size, foot, app = 0.88 * PHONE.small, Strip(20), say("shell.title", lang)
    foot.write(clipped(posed.book, PHONE.width / size - ems(app) - 1), 0, 14, size, MUTED)
    foot.write(app, PHONE.width, 14, size, MUTED, 1)
    whole = Strip()
    whole.put(stacked([*strips, foot]), MARGIN, MARGIN)
    return figure_of(whole, PHONE.width + 2 * MARGIN, whole.height + MARGIN / 2, PAPER)
