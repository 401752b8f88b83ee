"""A workbook on A4: the questions in two columns, then the answers, which begin on a new page."""

import io
from collections.abc import Iterable, Sequence

from matplotlib.backends.backend_pdf import PdfPages

from gin_core.text import say
from gin_core.tutor.solution import Solution

from .cards import WHITE
from .drawing import Shape, Strip, figure_of, rounded, stacked
from .felt import PRINT, hand, table
from .lettering import clipped, drawable, ems
from .picture import Posed, authors_words, coachs_words, evidence, heading, question
from .style import INK, MUTED, styled

WIDTH, HEIGHT = 595.28, 841.89  # A4, in points
SIDE, TOP, BOTTOM = 32, 62, 40
COLUMN = HEIGHT - TOP - BOTTOM
GAP = 14  # between two items

Block = list[Strip]  # one item, which is split only if it is taller than a column


def lay_out(items: Sequence[Posed], solutions: Sequence[Solution], lang: str) -> list[Strip]:
    """Return the pages."""
    answers = [_answer(*pair, lang) for pair in zip(items, solutions, strict=True)]
    parts = {
        "questions": _columns([_question(each, lang) for each in items], least=COLUMN / 3),
        "answers": _columns(answers, least=0),
    }
    pairs = [(part, each[at : at + 2]) for part, each in parts.items() for at in range(0, len(each), 2)]
    return [
        _page(items[0].book, part, columns, say("picture.page", lang, page=number, pages=len(pairs)), lang)
        for number, (part, columns) in enumerate(pairs, 1)
    ]


def pdf_of(pages: Iterable[Strip], title: str) -> bytes:
    """Return pages as a PDF that holds its own fonts. Other charts may be drawn between two pages."""
    buffer = io.BytesIO()
    document = PdfPages(buffer, metadata={"Title": title, "Creator": "gin-tutor", "CreationDate": None})
    for page in pages:
        with styled():
            document.savefig(figure_of(page, WIDTH, HEIGHT, WHITE))
    with styled():
        document.close()
    return buffer.getvalue()


def _question(posed: Posed, lang: str) -> Block:
    blank, label = Strip(22), say("picture.your_answer", lang)
    blank.write(label, 0, 15, PRINT.text, INK)
    left = ems(label) * PRINT.text + 3
    blank.shapes.append(Shape(rounded(left, 20, PRINT.width - left, 0.5), MUTED))
    cards = stacked([Strip(3), table(posed.view, PRINT, lang), blank])
    return [*heading(posed, PRINT, lang), *question(posed, PRINT, lang), cards]


def _answer(posed: Posed, solution: Solution, lang: str) -> Block:
    cards = hand(posed.view, PRINT, lang, PRINT.width, solution.best)
    return [
        stacked([*heading(posed, PRINT, lang), Strip(2), cards, Strip(4)]),
        *coachs_words(solution, PRINT, lang),
        *authors_words(posed, solution, PRINT, lang),
        *evidence(solution, PRINT, lang),
    ]


def _columns(blocks: Iterable[Block], *, least: float) -> list[Strip]:
    """Fill columns in order. Items stand `least` apart where there is room, so that two columns line up."""
    columns: list[list[Strip]] = [[]]
    used = 0.0
    for block in blocks:
        whole = stacked(block)
        for strip in [whole] if whole.height <= COLUMN else block:
            if used + strip.height > COLUMN:
                columns.append([])
                used = 0
            columns[-1].append(strip)
            used += strip.height
        columns[-1][-1].height += GAP
        used += GAP
    for column in columns:
        if sum(max(strip.height, least) for strip in column) <= COLUMN + GAP:
            for strip in column:
                strip.height = max(strip.height, least if strip.shapes else 0)
    return [stacked(column) for column in columns]


def _page(title: str, part: str, columns: list[Strip], number: str, lang: str) -> Strip:
    page, right, corner = Strip(), WIDTH - SIDE, say(f"picture.head_{part}", lang)
    room = right - SIDE - ems(corner) * 11 - 16
    title = drawable(title).strip() or say("picture.untitled", lang)
    size = max(9, min(15, room / max(1, ems(title)) - 0.01))
    page.write(clipped(title, room / size), SIDE, 38, size, INK)
    page.write(corner, right, 39, 11, INK, 1)
    page.shapes.append(Shape(rounded(SIDE, TOP - 10, right - SIDE, 1), INK))
    for column, x in zip(columns, (SIDE, right - PRINT.width), strict=False):
        page.put(column, x, TOP)
    page.write(say("shell.title", lang), SIDE, HEIGHT - 28, 8, MUTED)
    page.write(number, right, HEIGHT - 28, 8, MUTED, 1)
    return page
