"""A class's results as a grid of words, for the owner's page and for a spreadsheet."""

import csv
import io
import unicodedata
from collections import Counter

from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.workbook import Item
from gin_core.text import say, word

from .store.homework import Answer, Paper, Results

_MOST_TIED = 3


def heading(index: int, item: Item) -> Message:
    return Message("picture.numbered" if item.title else "picture.number", number=index + 1, title=item.title)


def answers_to(results: Results, number: int) -> list[Answer]:
    return [paper.answers[number] for paper in results.pupils.values() if number in paper.answers]


def commonest_wrong(results: Results, number: int) -> list[Message]:
    """Return the wrong answer that most pupils gave to an item, or a few if they are tied."""
    view = Paper(results.saved).items[number].view
    wrong = Counter(each.move for each in answers_to(results, number) if not each.passed)
    return [
        Message("homework.wrong_count", move=full_name(view, move), count=count)
        for move, count in wrong.most_common(_MOST_TIED)
        if count == max(wrong.values())
    ]


def as_csv(results: Results, lang: str) -> bytes:
    """Excel takes a file for UTF-8 only by its byte-order mark, and would take "2/3" for a date."""
    items = Paper(results.saved).items

    def cell(item: Item, answer: Answer | None) -> str:
        if answer is None:
            return ""
        key = "homework.cell_right" if answer.passed else "homework.cell_wrong"
        return say(key, lang, move=full_name(item.view, answer.move))

    def foot(key: str, cells: list[object]) -> list[object]:
        return [say(key, lang), "", "", *cells]

    head = [say(f"homework.head_{name}", lang) for name in ("name", "right", "answered")]
    rows: list[list[object]] = [[*head, *(word(heading(*each), lang) for each in enumerate(items.values()))]]
    for name, paper in results.pupils.items():
        cells = (cell(item, paper.answers.get(number)) for number, item in items.items())
        rows.append([name, paper.right, len(paper.answers), *cells])
    given = [answers_to(results, number) for number in items]
    wrong = ([word(each, lang) for each in commonest_wrong(results, number)] for number in items)
    rows += [
        foot("homework.head_right", [sum(each.passed for each in answers) for answers in given]),
        foot("homework.head_answered", [len(answers) for answers in given]),
        foot("homework.head_commonest", [say("picture.semicolon", lang).join(each) for each in wrong]),
    ]
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([_inert(str(each)) for each in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula, full-width signs included."""
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
