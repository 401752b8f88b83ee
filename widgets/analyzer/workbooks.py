"""Workbooks on 分析: which item the editor's position is, its address, and keeping and captioning it."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from markupsafe import Markup

from gin_core.app.store.workbooks import EXAMPLES_ID, MissingWorkbook, SavedWorkbook, edit_item
from gin_core.formats.caption import Caption
from gin_core.message import Message
from gin_core.rules.view import View
from gin_core.rules.workbook import LONGEST, Item
from gin_core.text import Key
from gin_core.tutor.examples import EXAMPLES
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.menu import Menu
from gin_widgets.panels.keeping import KEEP, book_name, keep, page_of
from gin_widgets.table.scene import Control

from .at_stake import before_editing
from .disputes import Disputes
from .editor import PositionEditor
from .item_form import ItemForm, answer_html, heading_html, note_html
from .item_list import item_name, numbered
from .open_workbook import OpenWorkbook
from .shelf import Shelf

_PAGE = re.compile(r"book-([0-9]{1,15})(?:/([0-9]{1,15}))?")


class Workbooks:
    """Its owner places `menu`, `shelf`, `heading`, `form` and `notes`, and calls `show` after each edit.

    `on_load` gets a position to put in the editor, with the topic that it was made for, if any.
    `on_change()` hears that `control` may be another.
    """

    def __init__(
        self,
        context: Context,
        editor: PositionEditor,
        on_load: Callable[[View, str | None], object],
        on_change: Callable[[], object],
    ) -> None:
        self._context, self._editor, self._on_load, self._on_change = context, editor, on_load, on_change
        context.style(Path(__file__).with_name("workbooks.css"))
        self.book, self._disputes = OpenWorkbook(context), Disputes(context, self._judged)
        self.in_view = False  # whether the address is this screen's to name
        self.concealed = False  # while another screen asks, no note or answer is left in a widget
        self._writing = self._addressed = False
        self.menu = Menu(context, self._title, {}, None, self._choose)
        self.shelf = Shelf(context, self.book, self._disputes, self.load, self.refresh)
        self.heading = ui.styled(ui.Html(context), "gin-item-heading")
        self.form = ItemForm(context, self._write, self._toggle_form)
        self.notes = ui.styled(Listing(context, self._notes), "gin-item-notes")
        context.on_language(self.refresh)
        context.on_beat(self._catch_up)

    @property
    def saved(self) -> SavedWorkbook:
        """The workbook that is open."""
        return self.book.saved

    @property
    def item(self) -> Item | None:
        """The open workbook's item that is on the board, if the position is still that one."""
        item, editor = self.book.item, self._editor
        return item if item and item.view == editor.view and editor.caption == Caption() else None

    @property
    def control(self) -> Control:
        """The board's button, whose intent goes to `act`."""
        return Control("keep", Key("workbook.write") if self._is_editable else KEEP, "minor")

    def act(self) -> None:
        """Keep the position in view, or open the form of one that is kept."""
        if self._is_editable:
            self._toggle_form()
        elif view := self._editor.view:
            item = self.item or self._editor.caption.item(view)
            self.book.refresh()
            here = self.book.is_own and not self.book.is_homework
            kept = keep(self._context, item, self.saved.id if here else None, at_home=True)
            if self.book.is_homework:
                names = {"homework": book_name(self.saved.workbook.title), "book": book_name(kept.title)}
                self._context.notify(Message("workbook.kept_aside", **names))
            self.book.open(kept.workbook, kept.item)
            self._writing = False
            self.load()
            self._toggle_form()

    def come_back(self, page: str) -> None:
        """Catch up with other screens: unless `page` names a workbook, turn to one that was kept in since."""
        if not page and self.book.restore():
            self.book.recognise(self._editor.view)
        self.refresh()

    def follow(self, page: str) -> bool:
        """Go to an address. Return whether it is of a whole workbook, which the shelf should then show."""
        if not (found := _PAGE.fullmatch(page)):
            return False
        try:
            self.book.open(int(found[1]), int(found[2]) if found[2] else None)
        except MissingWorkbook as error:
            self._context.notify(error, "warn")
            return False
        self.load()
        return not found[2]

    def recognise(self) -> None:
        """Take a position that came from elsewhere as the item that it is, or as none."""
        self._writing = self._addressed = False
        self.book.recognise(self._editor.view)
        self.show()

    def load(self, *, addressed: bool = True) -> None:
        """Put the chosen item on the board."""
        self._addressed = addressed
        self._writing &= self.form.number in self.saved.item_ids
        if (item := self.book.item) and self.book.index is not None:
            topic = None if self.book.is_own else list(EXAMPLES.values())[self.book.index].topic
            self._on_load(item.view, topic)
        self.show()

    def refresh(self) -> None:
        self.book.refresh()
        self.show()

    def show(self) -> None:
        self._draw()
        self._on_change()
        if self.in_view:
            if item := self._said_item:
                self._disputes.check(item)
            self._context.locate(self._page)

    @property
    def _page(self) -> str:
        if not (self._addressed or self.book.is_own):
            return ""
        return page_of(self.saved.id, self.book.item_id) if self.item else ""

    @property
    def _is_editable(self) -> bool:
        return self.book.is_own and self.item is not None

    @property
    def _said_item(self) -> Item | None:
        """The item in view, or one with the answer that was typed with the position."""
        view, answer = self._editor.view, self._editor.caption.answer
        return self.item or (Item(view, answer=answer) if view and answer else None)

    @property
    def _warning(self) -> Message | None:
        return before_editing(self._context.store, self.saved.id, self.book.item_id)

    def _title(self) -> str:
        return self._context.word(book_name(self.saved.workbook.title))

    def _catch_up(self) -> None:
        if self.in_view:
            before = self.saved, self.book.listed
            self.book.refresh()
            if before != (self.saved, self.book.listed):
                self.show()
            elif self._writing:
                self.form.warn(self._warning)

    def _judged(self) -> None:
        self._draw()
        if self._writing and self.item and self._disputes.against(self.item):
            self._context.reveal("gin-item-notes")

    def _draw(self) -> None:
        saved, item = self.saved, self.item
        keys = list(EXAMPLES) if saved.id == EXAMPLES_ID else list(saved.item_ids)
        names = [numbered(each, index) for index, each in enumerate(saved.workbook.items)]
        if not self.book.is_own:
            names = [Message("analyzer.an_example", name=item_name(each)) for each in saved.workbook.items]
        self.menu.offer(dict(zip(keys, names, strict=True)), dict.fromkeys(keys[:1], self._title))
        self.menu.value = keys[self.book.index] if item and self.book.index is not None else None
        self.shelf.show()
        self.heading.show(partial(heading_html, item if item and self.book.is_own else self._editor.caption))
        self._writing &= self._is_editable and not self.concealed
        if self.concealed:
            self.form.erase()
        ui.visible(self.form, self._writing)
        if self._writing and item and self.book.item_id:
            self.form.show(self.book.item_id, item)
            self.form.warn(self._warning)
        self.notes.show()

    def _notes(self) -> Markup:
        if self.concealed:
            return Markup()
        pen, item, source, view = self._context.pen, self._said_item, self.book.item, self._editor.view
        html = answer_html(pen, item, self._disputes.of(item)) if item else Markup()
        if not self._writing:
            html += note_html(pen, self.item or self._editor.caption)
        if source and view and view.my_turn and self.book.is_own and not self.item:
            label = pen(Message("workbook.replace", name=item_name(source)))
            html += self.notes.button(f"replace-{self.book.item_id}", label, self._replace, "gin-replace")
            if warning := self._warning:
                html += pen.note(warning)
        return html

    def _choose(self, key: str | int) -> None:
        self.book.item_id = list(EXAMPLES).index(key) + 1 if isinstance(key, str) else key
        self.load()

    def _toggle_form(self) -> None:
        self._writing = not self._writing
        self._draw()
        if self._writing:
            self._context.reveal("gin-item-form")

    def _write(self, field: str, value: object) -> None:
        if (number := self.form.number) is None:
            return
        try:
            edit_item(self._context.store, number, partial(replace, **{field: value}))
        finally:
            self.refresh()
        if field == "answer":
            self._judged()

    def _replace(self) -> None:
        view, typed, source, number = (
            self._editor.view,
            self._editor.caption,
            self.book.item,
            self.book.item_id,
        )
        if view is None or source is None or number is None:
            return

        def change(old: Item) -> Item:
            texts = {field: getattr(typed, field) or getattr(old, field) for field in LONGEST}
            answer = typed.answer or (old.answer if old.answer in view.legal_moves() else None)
            return Item(view, **texts, answer=answer)

        told = Message("workbook.replaced", name=item_name(source))
        self.book.changed(told, edit_item(self._context.store, number, change))
        self._context.notify(Message("workbook.replaced_undo", told=told))
        self.load()
