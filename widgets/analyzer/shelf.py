"""The panel in which workbooks are chosen, made, put in order, brought in and sent out."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import ipywidgets

from gin_core.app.store import StoreError, workbooks
from gin_core.app.store.homework import was_set
from gin_core.app.store.workbooks import EXAMPLES_ID, SavedWorkbook
from gin_core.formats.workbook import format_workbook
from gin_core.message import Message
from gin_core.rules.workbook import Workbook
from gin_core.text import Key, paragraph
from gin_core.tutor.examples import EXAMPLES
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.fields import Field
from gin_widgets.kit.menu import Menu
from gin_widgets.panels.keeping import book_name, file_name, page_of, shelve

from .at_stake import before_deleting, before_deleting_item
from .disputes import Disputes
from .importing import Importer
from .item_list import ItemList, item_name
from .open_workbook import OpenWorkbook


class Shelf(ui.Panel):
    """`on_choice()` hears that another item is to be shown, and `on_change()` of any other change.

    `book_actions` is the row of what can be done with the whole workbook. It is hidden while that is empty.
    """

    def __init__(
        self,
        context: Context,
        book: OpenWorkbook,
        disputes: Disputes,
        on_choice: Callable[[], object],
        on_change: Callable[[], object],
    ) -> None:
        self._context, self._book, self._disputes = context, book, disputes
        self._on_choice, self._on_change = on_choice, on_change
        self._titled: tuple[int, str] | None = None
        self._told: object = None
        self.books = Menu(context, Key("workbook.shelf"), {}, EXAMPLES_ID, self._open)
        self.new = ui.Button(context, Key("workbook.new"), self._begin)
        self.bring = ui.Button(context, Key("workbook.import"), self._toggle_importer)
        self.importer = Importer(context, self._imported)
        box = ipywidgets.Text(continuous_update=False)
        self.title = Field(context, Key("workbook.field_book"), box, self._rename)
        self.about = ui.Paragraph(context, Key("workbook.about_examples"), "muted")
        self.export = ui.Button(context, Key("workbook.export"), self._export)
        self.book_actions = ui.Row(self.export)
        self.ask = ui.Button(context, Key("ask.start"), partial(self._go, "ask"), "primary")
        self.project = ui.Button(context, Key("ask.project"), partial(self._go, "ask", "slides"))
        self.homework = ui.Button(context, Key("homework.open"), partial(self._go, "homework"))
        self._asking = ui.styled(ui.Row(self.ask, self.project, self.homework), "gin-asking")
        steps = {"up": partial(self._shift, -1), "down": partial(self._shift, 1)}
        self.items = ItemList(
            context, book, disputes, {"open": self._choose, "delete": self._delete, **steps}
        )
        self.move = Menu(context, Key("workbook.move"), {}, None, self._move)
        self.last_change = ui.Banner(context)
        self.collects = ui.Switch(context, Key("workbook.collects"), False, self._collect)
        self.delete = ui.Button(context, Key("workbook.delete"), self._delete_workbook, "quiet")
        self._care = ui.styled(ui.Row(self.collects, self.delete), "gin-shelf-care")
        top = ui.styled(ui.Row(self.books, self.new, self.bring), "gin-shelf-top")
        self._uses = ui.Row(self._asking, self.book_actions)
        parts = top, self.importer, self.title, self._uses, self.items, self.last_change, self.move
        super().__init__(context, None, *parts, self.about, self._care)
        self.add_class("gin-shelf")
        for part in (self, self.importer):
            ui.visible(part, False)

    @property
    def saved(self) -> SavedWorkbook:
        return self._book.saved

    def show(self) -> None:
        """Draw the open workbook, unless the panel is put away: each edit of the position comes here."""
        if self.layout.display == "none":
            return
        book, saved = self._book, self.saved
        names = {each.id: _counted(each.title, each.count) for each in book.listed}
        self.books.offer(
            {**names, EXAMPLES_ID: _counted(self._context.say("workbook.examples"), len(EXAMPLES))}
        )
        self.books.value = saved.id
        if self._titled != (titled := (saved.id, saved.workbook.title)):
            self._titled = titled
            self.title.set(value=saved.workbook.title)
        self.items.show()
        self._offer_places()
        self.collects.set_quietly(any(each.collects for each in book.listed if each.id == saved.id))
        for part in (self.title, self._care):
            ui.visible(part, book.is_own)
        ui.visible(self.collects, not book.is_homework)
        ui.visible(self.about, not book.is_own)
        ui.visible(self._uses, bool(saved.item_ids))
        with suppress(StoreError):
            is_set = was_set(self._context.store, saved.id)
            self.homework.relabel(Key("homework.results" if is_set else "homework.open"))
        self._offer_undo()

    def _go(self, screen: str, kind: str = "book") -> None:
        item = self._book.item_id if kind == "slides" else None
        self._context.go(screen, page=page_of(self.saved.id, item, kind=kind))

    def _offer_places(self) -> None:
        book, saved = self._book, self.saved
        here = [(saved.id, index) for index in range(len(saved.item_ids)) if index != book.index]
        places: dict[object, Text] = {place: Message("workbook.place", number=place[1] + 1) for place in here}
        others = {(each.id, None): book_name(each.title) for each in book.listed if each.id != saved.id}
        headings = dict.fromkeys(list(others)[:1], Key("workbook.other_books"))
        headings |= dict.fromkeys(list(places)[:1], Key("workbook.this_book"))  # type: ignore[arg-type]
        self.move.offer({**others, **places}, headings)
        self.move.value = None
        ui.visible(self.move, book.is_own and book.item is not None and bool(places or others))

    def _offer_undo(self) -> None:
        last = self._book.last_change
        if last is None:
            self.last_change.hide()
        elif last is not self._told:
            self.last_change.show(last.told, "info", {Key("workbook.undo"): self._undo})
        self._told = last

    def _undo(self) -> None:
        try:
            self._book.undo()
        finally:
            self._on_choice()

    def _open(self, workbook: int) -> None:
        try:
            self._book.open(workbook)
        finally:
            self._on_choice()

    def _choose(self, item: int) -> None:
        self._book.item_id = item
        self._on_choice()
        self._context.reveal("gin-board")

    def _begin(self) -> None:
        store = self._context.store
        with store.transaction(write=True):
            title = self._context.say("workbook.new_title", number=len(workbooks.list_workbooks(store)) + 1)
            begun = workbooks.add_workbook(store, Workbook(title)).id
            workbooks.collect_in(store, begun)
        ui.visible(self.importer, False)
        self._open(begun)

    def _toggle_importer(self) -> None:
        ui.visible(self.importer, self.importer.layout.display == "none")

    def _imported(self, workbook: Workbook) -> None:
        number, told = shelve(self._context, workbook)
        self._open(number)
        ui.visible(self.importer, False)
        self._disputes.check_all(workbook.items, partial(self._tell_disputes, workbook, told))

    def _tell_disputes(self, workbook: Workbook, told: Message) -> None:
        """This notice takes the place of the import's, so it repeats that."""
        if count := sum(map(self._disputes.against, workbook.items)):
            said = told, Message("workbook.disputes", count=count)
            self._context.notify(lambda: paragraph(said, self._context.lang), "warn")

    def _export(self) -> None:
        self._on_change()
        workbook = self.saved.workbook
        self._context.download(file_name(workbook.title, "txt"), format_workbook(workbook))

    def _rename(self, title: str) -> None:
        workbooks.rename_workbook(self._context.store, self.saved.id, title)
        self._on_change()

    def _collect(self, wanted: bool) -> None:
        workbooks.collect_in(self._context.store, self.saved.id if wanted else None)
        self._on_change()

    def _name(self, item: int) -> Message:
        return item_name(self.saved.workbook.items[self.saved.item_ids.index(item)])

    def _shift(self, by: int, item: int) -> None:
        self._move((self.saved.id, self.saved.item_ids.index(item) + by), item)

    def _move(self, place: tuple[int, int | None], item: int | None = None) -> None:
        self.move.value = None
        if (item := item or self._book.item_id) is None:
            return
        workbook, index = place
        titles = {each.id: each.title for each in self._book.listed}
        to = book_name(titles[workbook]) if index is None else Message("workbook.place", number=index + 1)
        told = Message("workbook.moved", name=self._name(item), to=to)
        self._change(told, partial(workbooks.move_item, self._context.store, item, workbook, index))

    def _delete(self, item: int) -> None:
        store, name = self._context.store, self._name(item)
        told = Message("workbook.deleted", name=name)
        delete = partial(self._change, told, partial(workbooks.delete_item, store, item))
        self._confirm(
            before_deleting_item(store, self.saved.id, item, name), Key("workbook.tool_delete"), delete
        )

    def _delete_workbook(self) -> None:
        told = Message("workbook.deleted_book", book=book_name(self.saved.workbook.title))
        store = self._context.store
        delete = partial(self._change, told, partial(workbooks.delete_workbook, store, self.saved.id))
        self._confirm(before_deleting(store, self.saved), Key("workbook.delete"), delete)

    def _confirm(self, question: Message | None, label: Key, delete: Callable[[], object]) -> None:
        if question:
            self._context.ask(question, {Key("shell.cancel"): None, label: delete})
        else:
            delete()

    def _change(self, told: Message, change: Callable[[], workbooks.Undo]) -> None:
        try:
            self._book.changed(told, change())
        finally:
            self._on_change()


def _counted(title: str, count: int) -> Message:
    return Message("workbook.counted", book=book_name(title), count=count)
