"""What pupils' results would be lost by changing or deleting a workbook that has been homework."""

from contextlib import suppress

from gin_core.app.store import Store, StoreError
from gin_core.app.store.homework import read_results, was_set
from gin_core.app.store.workbooks import SavedWorkbook
from gin_core.message import Message
from gin_widgets.panels.keeping import book_name


def before_deleting(store: Store, saved: SavedWorkbook) -> Message | None:
    """Return the question to ask first, if the workbook is homework now or has results."""
    if not was_set(store, saved.id):
        return None
    results, book = read_results(store, saved.id), book_name(saved.workbook.title)
    if counts := [len(paper.answers) for paper in results.pupils.values() if paper.answers]:
        key = "workbook.delete_live_results" if results.is_open else "workbook.delete_results"
        return Message(key, book=book, pupils=len(counts), answers=sum(counts))
    return Message("workbook.delete_live", book=book) if results.is_open else None


def before_deleting_item(store: Store, workbook: int, item: int, name: Message) -> Message | None:
    """Return the question to ask first, if pupils have answered the item."""
    count = _answers_to(store, workbook, item)
    return Message("workbook.delete_answered", name=name, count=count) if count else None


def before_editing(store: Store, workbook: int, item: int | None) -> Message | None:
    """Return the warning for an item that pupils have answered."""
    with suppress(StoreError):  # The edit could not be saved either.
        if count := _answers_to(store, workbook, item):
            return Message("workbook.answered", count=count)
    return None


def _answers_to(store: Store, workbook: int, item: int | None) -> int:
    papers = read_results(store, workbook).pupils.values() if was_set(store, workbook) else ()
    return sum(item in paper.answers for paper in papers)
