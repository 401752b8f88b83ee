"""收藏, for every screen that offers it: one position, or a whole workbook."""

import re
from collections.abc import Iterable

from gin_core.app.friend_game import is_hand_in_play
from gin_core.app.store import workbooks
from gin_core.app.store.workbooks import Kept
from gin_core.message import GinError, Message
from gin_core.rules.workbook import Item, Workbook
from gin_core.text import Key
from gin_widgets.kit.context import Context

KEEP = Key("workbook.keep")
OPEN_WORKBOOK = "open_workbook"  # the setting that says which one 题集 opens on


def page_of(workbook: int, item: int | None = None, *, kind: str = "book") -> str:
    """Return the page of a screen that shows a workbook, or one of its items."""
    return f"{kind}-{workbook}" + ("" if item is None else f"/{item}")


def book_name(title: str) -> Message:
    return Message("table.name", name=title) if title else Message("workbook.untitled")


def file_name(title: str, suffix: str) -> str:
    """Return a name that every system can save a workbook under."""
    words = re.sub(r"[_\W]+", "-", title)[:40].strip("-")
    return f"gin-{words or 'workbook'}.{suffix}"


def keep(context: Context, item: Item, workbook: int | None = None, *, at_home: bool = False) -> Kept:
    """Add an item to `workbook`, or else to the one that collects. `at_home` is on 分析."""
    _check_fair(context, [item])
    kept = workbooks.keep(context.store, item, context.say("workbook.first_title"), workbook)
    context.remember(OPEN_WORKBOOK, kept.workbook)
    key = ("workbook.kept_here" if at_home else "workbook.kept") if kept.is_new else "workbook.kept_already"
    context.notify(Message(key, book=book_name(kept.title)))
    return kept


def shelve(context: Context, workbook: Workbook) -> tuple[int, Message]:
    """Store a workbook, unless the very same is there already. Return its id, and what the person is told."""
    _check_fair(context, workbook.items)
    store = context.store
    with store.transaction(write=True):
        for each in workbooks.list_workbooks(store):
            alike = (each.title, each.count) == (workbook.title, len(workbook.items))
            if alike and workbooks.load_workbook(store, each.id).workbook == workbook:
                key, number = "workbook.there_already", each.id
                break
        else:
            key, number = "workbook.shelved", workbooks.add_workbook(store, workbook).id
    told = Message(key, book=book_name(workbook.title), count=len(workbook.items))
    context.notify(told)
    return number, told


def open_as_workbook(context: Context, workbook: Workbook) -> None:
    number, _ = shelve(context, workbook)
    context.go("analyze", page=page_of(number), back="review")


def _check_fair(context: Context, items: Iterable[Item]) -> None:
    """A workbook leads to advice, so it takes no hand that the person now holds against a friend."""
    with context.store.transaction():
        if any(is_hand_in_play(context.store, item.view.hand) for item in items):
            raise GinError("friend.hand_in_play")
