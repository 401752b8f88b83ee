import time
from dataclasses import replace

import pytest
from played import played_match

from gin_core.app.store import Store, reviews
from gin_core.app.store.mistakes import mistake_queue, record_answer
from gin_core.app.store.progress import first_kind, read_progress
from gin_core.app.store.records import export_record, import_record
from gin_core.app.store.reviews import catch_up, review_match
from gin_core.formats.record import format_record
from gin_core.message import GinError
from gin_core.tutor.drills import DAY
from gin_core.tutor.grading import Theme
from gin_core.tutor.progress import RECENT_MATCHES, LevelResults, MatchLosses, Progress

pytestmark = pytest.mark.few_worlds


def test_a_review_is_read_back_until_the_grader_changes(store, careless, monkeypatch):
    saved = store.start(careless, level="strong")
    *_, graded = review_match(store, saved, [0])

    assert list(review_match(store, saved, [0])) == [graded]
    monkeypatch.setattr(reviews, "grader_version", lambda: "retrained")
    assert next(review_match(store, saved, [0])) == {}


def test_progress_leaves_out_an_earlier_graders_figures_until_it_has_renewed_them(store, careless):
    saved = store.start(replace(careless, deals=careless.deals[:1]), level="strong")
    list(catch_up(store))
    graded = read_progress(store, "table").matches
    with store.transaction(write=True) as db:
        db.execute("UPDATE reviews SET fingerprint = '5f9bd82316a57956'")
        db.execute("UPDATE decisions SET loss = 99")
        # Enough later matches, with nothing left to grade, to put it beyond the latest.
        columns = ", ".join(row["name"] for row in db.execute("PRAGMA table_info(matches)") if not row["pk"])
        for _ in range(RECENT_MATCHES):
            db.execute(f"INSERT INTO matches ({columns}) SELECT {columns} FROM matches LIMIT 1")
        db.execute("UPDATE matches SET status = 'damaged' WHERE id != ?", (saved.id,))

    assert graded and not read_progress(store, "table").matches
    list(catch_up(store))
    assert read_progress(store, "table").matches == graded


def test_a_deal_undone_and_finished_another_way_loses_its_review(store, careless):
    saved = store.start(replace(careless, deals=careless.deals[:1]), level="strong")
    list(catch_up(store))

    saved = store.save(replace(saved, match=played_match(careless.seed, deals=1)))

    assert next(review_match(store, saved, [0])) == {}


def test_a_mistake_becomes_a_drill_that_comes_back_when_due(store, careless, monkeypatch):
    store.start(careless, level="casual")
    assert list(catch_up(store))[-1] == 0 and not list(catch_up(store))
    queue = mistake_queue(store)
    assert queue.due >= 2 and queue.first.drill.opponent == "casual"
    assert mistake_queue(Store(store.path.parent, "someone else")).due == 0

    record_answer(store, queue.first, passed=False)
    while passed := mistake_queue(store).first:
        record_answer(store, passed, passed=True)

    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 601)
    assert (mistake_queue(store).due, mistake_queue(store).first.drill) == (1, queue.first.drill)
    monkeypatch.setattr(time, "time", lambda: now + DAY + 1)
    assert mistake_queue(store).due == queue.due


def test_a_skipped_mistake_goes_to_the_back_of_the_queue(store, careless):
    store.start(careless, level="strong")
    list(catch_up(store))
    due, skipped = mistake_queue(store).due, []

    for _ in range(2 * due):
        skipped.append(mistake_queue(store, last=skipped).first.id)

    assert len(set(skipped)) == due >= 2 and skipped[:due] == skipped[due:]


def test_the_weakest_theme_is_the_one_that_cost_most_lately():
    old = MatchLosses(None, 50, {Theme.DRAW: 90})
    recent = MatchLosses(None, 50, {Theme.DRAW: 1, Theme.KNOCK: 3})

    assert Progress([], [old] + [recent] * 10).weakest == Theme.KNOCK
    assert Progress([], [replace(old, decisions=5)]).weakest is None


def test_three_wins_of_three_leave_a_wide_interval():
    assert LevelResults("novice", 3, 3).interval == pytest.approx((0.4385, 1), abs=1e-3)


def test_an_imported_record_exports_as_it_came_and_makes_no_drills(store, careless):
    text = format_record(careless, ("小王", "novice"))

    saved = store.load(import_record(store, text.encode("gb18030")).id)
    list(review_match(store, saved, [0]))

    assert (export_record(saved)[1], saved.level) == (text, "novice")
    assert store.current() is None and mistake_queue(store).due == 0


def test_a_record_damaged_in_its_last_deal_imports_nothing(store, careless):
    with pytest.raises(GinError, match="Line"):
        import_record(store, format_record(careless).replace("22-44", "22-45").encode())

    assert store.count() == 0


def test_results_with_help_are_counted_apart_and_imported_ones_not_at_all(store):
    match = played_match(1)
    saved = store.start(match, level="novice")
    store.start(match, level="expert", marks=["hint"], replacing=saved)
    store.add_imported(match, level="casual")
    won = int(match.winner == 0)

    progress = read_progress(store, "table")

    assert (progress.levels, progress.practice) == (
        [LevelResults("novice", 1, won)],
        [LevelResults("expert", 1, won)],
    )


def test_progress_opens_on_games_from_elsewhere_only_when_they_are_the_greater_part(store):
    assert first_kind(store) == "table"
    store.add_imported(played_match(1, deals=1), level="strong", own=True)
    assert first_kind(store) == "elsewhere"

    store.start(played_match(1, deals=1), level="novice")

    assert first_kind(store) == "table"
