"""A workbook in a notebook: its question pictures, which need no search, with the author's words folded."""

from markupsafe import Markup

from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.workbook import Item, Workbook
from gin_core.text import Key
from gin_widgets.kit.markup import box, picture, rich, tag
from gin_widgets.kit.pen import Pen

MOST_DRAWN = 30  # A notebook keeps its pictures in its own file.
_GRID = "display:flex;flex-wrap:wrap;gap:12px;align-items:flex-start"


def workbook_html(book: Workbook, lang: str) -> Markup:
    pen, more = Pen(lang), len(book.items) - MOST_DRAWN
    items = [item_html(item, lang, number) for number, item in enumerate(book.items[:MOST_DRAWN], 1)]
    notes = [Message("picture.more_items", count=more)] * (more > 0) + [Message("picture.empty")] * (
        not items
    )
    title = tag("p", book.title, class_="gin-lead") if book.title else ""
    return box("findings", title, tag("div", *items, style=_GRID), pen.note(*notes))


def item_html(item: Item, lang: str, number: int = 0) -> Markup:
    from gin_core.charts.picture import Posed, question_picture
    from gin_core.charts.style import render

    pen = Pen(lang)
    png = render(question_picture(Posed.of(item, number), lang), "png", dpi=144)
    said = (
        [pen.body(Message("picture.authors_answer", move=full_name(item.view, item.answer)))]
        if item.answer
        else []
    )
    said += [tag("p", rich(item.note))] if item.note else []
    image = picture(png, item.title or pen.plain(Key("picture.question")), "png", style="width:100%")
    folded = pen.folded(Key("picture.authors_words"), *said) if said else ""
    return tag("div", image, folded, style="width:324px;max-width:100%")
