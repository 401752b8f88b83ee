"""What people stored with commit 5f60358 opens whole. `cases/released/README.md` lists the samples."""

import json
import shutil
import time
from pathlib import Path
from unittest.mock import patch

import pytest
from faults import as_if_killed
from stored_rows import contents

from gin_core import bot, format_position, parse_position
from gin_core.app.game import Game
from gin_core.app.store import Store, StoreError, database
from gin_core.app.store.mistakes import mistake_queue, record_answer
from gin_core.app.store.records import AlreadyImported, import_record
from gin_core.app.store.reviews import review_match
from gin_core.tutor.drills import Schedule
from gin_widgets.kit.context import Context
from gin_widgets.learn import LearnScreen
from gin_widgets.play import PlayScreen
from gin_widgets.review import ReviewScreen
from gin_widgets.strategy import StrategyScreen

RELEASED = Path(__file__).parent / "cases/released"
SHOWN = json.loads((RELEASED / "shown.json").read_text("utf-8"))
POSITIONS = [json.loads(line) for line in (RELEASED / "positions.jsonl").read_text("utf-8").splitlines()]
OWNER, VISITOR = SHOWN
JUST_AFTER = 1798236300  # its last write


@pytest.fixture(autouse=True)
def released_folder(data_dir, monkeypatch):
    shutil.copytree(RELEASED / "data", data_dir, dirs_exist_ok=True)
    monkeypatch.setattr("gin_widgets.kit.chart._rendered", lambda *_: b"<svg/>")


def test_the_upgrade_keeps_every_value_of_every_row(store, data_dir):
    before = contents(data_dir)

    store.check()

    assert all(before.values()) and contents(data_dir, like=before) == before


def test_an_upgrade_killed_at_any_statement_is_done_at_the_next_start(store, data_dir, tmp_path):
    untouched = store.path.read_bytes()

    folders = as_if_killed(store, store.count, tmp_path)

    half_written = [each for each in folders if list(each.glob("*-journal"))]
    assert any(Store(each).path.read_bytes() != untouched for each in half_written)
    for folder in folders:
        Store(folder).check()
        assert contents(folder) == contents(data_dir)


def test_an_upgrade_that_fails_at_any_statement_leaves_the_file_as_it_was(store):
    untouched = store.path.read_bytes()
    steps = [each for version in range(2, database.VERSION + 1) for each in database._statements(version)]
    fill_the_disk = ["PRAGMA max_page_count = 1", "INSERT INTO settings VALUES ('', '', zeroblob(1000000))"]

    for done in range(len(steps) + 1):
        failing = patch.object(database, "_statements", return_value=steps[:done] + fill_the_disk)
        with failing, pytest.raises(StoreError, match="disk is full"):
            store.check()
        assert store.path.read_bytes() == untouched

    assert store.count() == 2


@pytest.mark.parametrize("profile", SHOWN)
def test_the_history_is_as_it_was_and_every_match_opens(data_dir, profile):
    store = Store(data_dir, profile)

    assert SHOWN[profile]["history"] == [
        f"{m.id} {m.status} {m.variant.name} {m.level} {m.scores} practice={m.practice} imported={m.imported}"
        for m in store.history()
    ]
    assert all(store.load(line.id).match.scores == line.scores for line in store.history())


@pytest.mark.parametrize(("profile", "deals"), [(OWNER, 3), (VISITOR, 2)], ids=["a deal", "a replay"])
def test_what_was_left_on_the_table_is_there_and_plays_on(data_dir, profile, deals):
    game = Game(Store(data_dir, profile))
    assert format_position(game.view, "en") == SHOWN[profile]["table"]

    while not game.deal.result:
        game.play_opponent() if game.opponent_to_move else game.play(bot("novice", seed=1)(game.view))
    game.next_deal()

    assert len(Store(data_dir, profile).current().match.deals) == deals


@pytest.mark.few_worlds
@pytest.mark.parametrize(
    ("profile", "lang", "coach", "topic", "lesson"),
    [(OWNER, "zh", True, "reading", "runs"), (VISITOR, "en", False, "outs", "cards")],
)
def test_settings_and_lessons_are_each_profiles_own(data_dir, profile, lang, coach, topic, lesson):
    context = Context(Store(data_dir, profile))
    play, learn = PlayScreen(context), LearnScreen(context)
    context.wait()

    assert (context.lang, play.coach.on, play.panels.topic.value) == (lang, coach, topic)
    assert not play.help.wanted.analysis and not context.page.notice
    assert learn.runner.lesson.id == lesson


def test_drills_come_due_when_they_would_have_and_keep_their_schedules(store, data_dir, monkeypatch):
    def due_after(seconds):
        monkeypatch.setattr(time, "time", lambda: JUST_AFTER + seconds)
        return mistake_queue(store).due, mistake_queue(Store(data_dir, VISITOR)).due

    assert [due_after(seconds) for seconds in (0, 600, 86400)] == [(7, 3), (8, 3), (9, 3)]

    schedules = []
    while mistake := mistake_queue(store).first:
        assert len(mistake.drill.view.legal_moves()) > 1
        schedules.append(mistake.schedule)
        record_answer(store, mistake, passed=True)
    assert schedules[0] == Schedule(streak=0, misses=1) and Schedule(streak=1, misses=0) in schedules


def test_grades_by_the_first_weights_are_not_kept(store, data_dir):
    saved = store.load(1)

    assert any(row["match_id"] == 1 for row in contents(data_dir)["reviews"])
    assert next(review_match(store, saved, [])) == {}


def test_a_review_opens_on_the_same_decisions_graded_by_todays_engine(context, data_dir):
    graded = [row for row in contents(data_dir)["decisions"] if (row["match_id"], row["deal"]) == (1, 3)]
    screen = ReviewScreen(context)

    with context.lock:
        screen.enter(match=1, deal=3)
    context.wait()

    assert screen.page.replay.reveal.value and "Luck" in screen.page.luck.words.value
    (review,) = next(review_match(context.store, screen.page.saved, [3])).values()
    assert [each.step for each in review.decisions] == [row["step"] for row in graded]


@pytest.mark.few_worlds
def test_grading_again_neither_drops_nor_doubles_a_drill(store, data_dir):
    before = contents(data_dir)

    list(review_match(store, store.load(1), [3]))

    after = contents(data_dir, like=before)["mistakes"]
    assert after[: len(before["mistakes"])] == before["mistakes"]
    # A drill is known by its text, so one written otherwise today would be queued a second time.
    assert all(format_position(row["position"]) == row["position"] for row in after)


def test_a_record_is_imported_as_the_match_that_it_was_exported_from(store, data_dir):
    record = (RELEASED / "record.txt").read_bytes()
    imported = import_record(Store(data_dir, "someone else"), record)

    assert imported.match.deals == store.load(1).match.deals and not imported.own
    with pytest.raises(AlreadyImported) as caught:
        import_record(store, record)
    assert (caught.value.saved.id, store.count()) == (1, 2)


def test_the_persons_own_study_is_offered_and_shown(context):
    screen = StrategyScreen(context)
    screen.enter()

    screen.source.choose("own")

    assert (screen.study.deals, screen.study.seed) == (2000, 1)


@pytest.mark.parametrize("sample", POSITIONS, ids=range(len(POSITIONS)))
def test_a_position_copied_as_text_reads_as_it_did(sample):
    view = parse_position(sample["text"])

    for name in sample.keys() - {"text"}:
        value = sorted(map(str, view.legal_moves())) if name == "legal" else getattr(view, name)
        assert (" ".join(map(str, value)) if isinstance(value, tuple | list) else str(value)) == sample[name]
