"""What the review's pages save in several steps stands or falls as one."""

from gin_core.app.store import StoreError
from gin_core.app.store.training import read_training
from gin_widgets.drills.practice import Practice


def test_an_answer_whose_rating_cannot_be_saved_is_not_counted_or_reported(context, store, monkeypatch):
    def locked(*_):
        raise StoreError("store.locked", path=store.path, detail="")

    monkeypatch.setattr("gin_widgets.drills.practice.answer_puzzle", locked)
    page = Practice(context)
    with context.lock:
        page.enter("daily")
        before, status = read_training(store), page.status.value

        page.puzzle.table.press("leave")

    assert (read_training(store), page.status.value) == (before, status)
    assert context.page.notice["tone"] == "bad"
    context.page.notice = {}
