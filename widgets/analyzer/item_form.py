"""What is written about a position: as a caption around the board, and as a form for its author."""

from collections.abc import Callable
from functools import partial

import ipywidgets
from markupsafe import Markup

from gin_core.analysis.opponents import YARDSTICK
from gin_core.formats.caption import Caption
from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.workbook import LONGEST, Item
from gin_core.text import Key
from gin_core.tutor import advice
from gin_core.tutor.grading import Judgement
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.fields import Field
from gin_widgets.kit.markup import rich, tag
from gin_widgets.kit.menu import Menu
from gin_widgets.kit.pen import Pen


class ItemForm(ui.Panel):
    """A box is saved on leaving it: `on_write` gets the name of the item's field and its new value."""

    def __init__(
        self, context: Context, on_write: Callable[[str, object], object], on_done: Callable[[], object]
    ) -> None:
        boxes = {
            "title": ipywidgets.Text(continuous_update=False),
            "question": ipywidgets.Textarea(rows=2, continuous_update=False),
            "note": ipywidgets.Textarea(rows=4, continuous_update=False),
        }
        self.fields = {
            name: Field(context, Key(f"workbook.field_{name}"), box, partial(on_write, name))
            for name, box in boxes.items()
        }
        self.answer = Menu(context, Key("workbook.answer"), {}, None, partial(on_write, "answer"))
        self.done = ui.Button(context, Key("workbook.written"), on_done, "primary")
        self.number: int | None = None  # the id of the item that the boxes hold
        self._shown: dict[str, tuple[int, str]] = {}
        self.warning = ui.Banner(context)
        self._warned: Message | None = None
        counts = ui.Paragraph(context, Key("workbook.answer_counts"), "muted")
        parts = self.warning, *self.fields.values(), ui.Row(self.answer, self.done), counts
        super().__init__(context, None, *parts)
        self.add_class("gin-item-form")

    def show(self, number: int, item: Item) -> None:
        """A box is filled again only if what is stored has changed, so that refused text stays in it."""
        self.number = number
        for name in LONGEST:
            if self._shown.get(name) != (stored := (number, getattr(item, name))):
                self._shown[name] = stored
                self.fields[name].set(value=stored[1])
        moves: dict[object, Text] = {move: full_name(item.view, move) for move in item.view.legal_moves()}
        self.answer.offer({None: Key("workbook.judge_decides"), **moves})
        self.answer.value = item.answer

    def warn(self, warning: Message | None) -> None:
        if warning is None:
            self.warning.hide()
        elif warning != self._warned:
            self.warning.show(warning, "warn")
        self._warned = warning

    def erase(self) -> None:
        self.number, self._shown, self.answer.value = None, {}, None
        self.fields["note"].set(value="")


def heading_html(said: Item | Caption) -> Markup:
    title = tag("h3", rich(said.title), class_="gin-heading") if said.title else Markup()
    return title + (tag("p", rich(said.question)) if said.question else "")


def note_html(pen: Pen, said: Item | Caption) -> Markup:
    label = tag("b", pen(Key("workbook.note_label")))
    return tag("p", label, " ", rich(said.note)) if said.note else Markup()


def answer_html(pen: Pen, item: Item, judgement: Judgement | None) -> Markup:
    """Return the answer that the author has named, and what the judge makes of it."""
    if item.answer is None:
        return Markup()
    named = Message("workbook.named", move=full_name(item.view, item.answer))
    if judgement is None or judgement.move == judgement.best:
        return pen.body(named, Key("workbook.judge_agrees" if judgement else "workbook.judge_checking"))
    best = full_name(item.view, judgement.best)
    if judgement.good:
        return pen.body(named, Message("workbook.judge_close", best=best))
    objection = Message("workbook.judge_disagrees", best=best)
    said = named, objection, advice.verdict(item.view, judgement, YARDSTICK), Key("workbook.both_shown")
    return tag("p", pen.joined(said), class_="gin-disputed", role="status")
