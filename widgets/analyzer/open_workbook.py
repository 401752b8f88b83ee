"""The workbook that is open on 分析, the item chosen in it, and the changes that can be taken back."""

from collections import deque
from contextlib import suppress
from typing import NamedTuple

from gin_core.app.store.workbooks import (
    EXAMPLES_ID,
    Listed,
    MissingWorkbook,
    SavedWorkbook,
    Undo,
    list_workbooks,
    load_any,
    workbook_of,
)
from gin_core.message import Message
from gin_core.rules.view import View
from gin_core.rules.workbook import Item
from gin_widgets.kit.context import Context
from gin_widgets.panels.keeping import OPEN_WORKBOOK

_MOST_UNDO = 50


class Change(NamedTuple):
    told: Message
    undo: Undo
    workbook: int  # what was open and chosen when it was made
    item: int | None


class OpenWorkbook:
    """Draws nothing. Where the person's own workbook cannot be had, the built-in one is open."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.saved = self._load(EXAMPLES_ID)
        self.listed: list[Listed] = []
        self.item_id: int | None = None
        self.changes: deque[Change] = deque(maxlen=_MOST_UNDO)

    @property
    def is_own(self) -> bool:
        return self.saved.id != EXAMPLES_ID

    @property
    def is_homework(self) -> bool:
        return any(each.is_homework for each in self.listed if each.id == self.saved.id)

    @property
    def index(self) -> int | None:
        ids = self.saved.item_ids
        return ids.index(self.item_id) if self.item_id in ids else None

    @property
    def item(self) -> Item | None:
        return None if self.index is None else self.saved.workbook.items[self.index]

    @property
    def last_change(self) -> Change | None:
        """The change that `undo` would take back, unless it was made in a workbook that has been left."""
        others = [each.id for each in self.listed if each.id != self.saved.id]
        return self.changes[-1] if self.changes and self.changes[-1].workbook not in others else None

    def restore(self) -> bool:
        """Turn to the workbook that was last opened or kept in, and return whether that is another."""
        self.refresh()
        last = self._context.setting(OPEN_WORKBOOK)
        if last == self.saved.id or type(last) is not int or last not in [each.id for each in self.listed]:
            return False
        self.item_id = None
        self.refresh(last)
        return True

    def refresh(self, workbook: int | None = None) -> None:
        """Read the store again: other screens and tabs change it."""
        with self._context.store_optional():
            try:
                self.listed = list_workbooks(self._context.store)
                self.saved = self._load(self.saved.id if workbook is None else workbook)
            except MissingWorkbook:
                self.saved, self.item_id = self._load(EXAMPLES_ID), None

    def open(self, workbook: int, item: int | None = None) -> None:
        """Open a workbook at `item`, which is followed if it has moved to another.

        With no item, the open workbook stays at the one chosen, and another opens at its first.
        """
        if item is not None and workbook != EXAMPLES_ID:
            workbook = workbook_of(self._context.store, item)
        saved = self._load(workbook)
        if item is not None and item not in saved.item_ids:
            raise MissingWorkbook("workbook.missing_item")
        if item is None and workbook == self.saved.id and self.item_id in saved.item_ids:
            item = self.item_id
        self.saved, self.item_id = saved, item or next(iter(saved.item_ids), None)
        self.refresh()
        if workbook != self._context.setting(OPEN_WORKBOOK, EXAMPLES_ID):
            self._context.remember(OPEN_WORKBOOK, workbook)

    def recognise(self, view: View | None) -> None:
        """Choose the item that has this position, if there is one."""
        pairs = list(zip(self.saved.item_ids, self.saved.workbook.items, strict=True))
        if not (self.item and self.item.view == view):
            self.item_id = next((number for number, item in pairs if item.view == view), None)

    def changed(self, told: Message, undo: Undo) -> None:
        self.changes.append(Change(told, undo, self.saved.id, self.item_id))
        self.refresh()

    def undo(self) -> None:
        """Take back the last change, and return to where it was made. A busy store leaves it to try again."""
        if not self.changes:  # A second click can arrive before the button has gone.
            return
        _, undo, workbook, item = self.changes[-1]
        try:
            undo()
        except MissingWorkbook:
            self.changes.pop()
            raise
        self.changes.pop()
        self.open(workbook)
        with suppress(MissingWorkbook):
            self.open(workbook, item)

    def _load(self, workbook: int) -> SavedWorkbook:
        return load_any(self._context.store, workbook, self._context.lang)
