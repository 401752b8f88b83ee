"""What people stored with commit cad0460 opens whole. `cases/released/README.md` lists the samples."""

import json
import shutil
import time
from dataclasses import asdict
from pathlib import Path

import pytest
from stored_rows import contents

from gin_core import bot, format_position, parse_cards, parse_position
from gin_core.app.game import Game
from gin_core.app.store import Store
from gin_core.app.store.mistakes import mistake_queue, record_answer
from gin_core.app.store.progress import read_progress
from gin_core.app.store.records import import_record
from gin_core.app.store.reviews import catch_up, opponents_faced, review_match, stored_reviews
from gin_core.app.store.training import answer_puzzle, read_training, todays_puzzles
from gin_core.tutor import version
from gin_widgets.analyzer import AnalyzerScreen
from gin_widgets.kit.context import Context
from gin_widgets.learn import LearnScreen
from gin_widgets.review import ReviewScreen

RELEASED = Path(__file__).parent / "cases/released/cad0460"
SHOWN = json.loads((RELEASED / "shown.json").read_text("utf-8"))
OWNER, VISITOR = SHOWN
JUST_AFTER = 1798871135  # its last write
THAT_DAY = time.mktime((2027, 1, 2, 12, 0, 0, 0, 0, -1))


@pytest.fixture(autouse=True)
def released_folder(data_dir, monkeypatch):
    shutil.copytree(RELEASED / "data", data_dir, dirs_exist_ok=True)
    monkeypatch.setattr("gin_widgets.kit.chart._rendered", lambda *_: b"<svg/>")


@pytest.fixture
def same_grader(monkeypatch):
    """An upgrade that has changed neither the grader's number nor the weights."""
    monkeypatch.setattr(version, "GRADER", 1)
    monkeypatch.setattr(version, "weights_version", lambda: "8d92928b2d45")


def test_the_upgrade_keeps_every_value_of_every_row(store, data_dir):
    before = contents(data_dir)

    store.check()

    assert all(before.values()) and contents(data_dir, like=before) == before


@pytest.mark.parametrize("profile", SHOWN)
def test_every_match_opens_and_the_one_on_the_table_plays_on(data_dir, profile):
    store = Store(data_dir, profile)
    assert SHOWN[profile]["history"] == [
        f"{m.id} {m.status} {m.variant.name} {m.level} {m.scores} practice={m.practice} imported={m.imported}"
        for m in store.history()
    ]
    assert all(store.load(line.id).match.scores == line.scores for line in store.history())
    game = Game(store)
    assert format_position(game.view, "en") == SHOWN[profile]["table"]

    while not game.deal.result:
        game.play_opponent() if game.opponent_to_move else game.play(bot("novice", seed=1)(game.view))

    assert store.current().match.deal.result


def summary(decision):
    judged = decision.judgement
    return (
        f"{judged.move}: {judged.grade} {judged.loss:.2f}, best {judged.best}" + " (helped)" * decision.helped
    )


def graded(store):
    matches = [store.load(line.id) for line in store.history()]
    return {
        f"{saved.id}/{number}": list(map(summary, review.decisions))
        for saved in matches
        for number, review in stored_reviews(store, saved, opponents_faced(store, saved)).items()
    }


def test_grades_outlive_an_upgrade_that_does_not_change_them(store, same_grader):
    """Match 1 was graded against a level, and a deal of match 3 against the style read from those before."""
    showing = read_progress(store, "table").showing

    assert graded(store) == SHOWN[OWNER]["graded"]
    assert [showing.decisions, round(showing.rate(), 4)] == SHOWN[OWNER]["progress"]


@pytest.mark.parametrize(("name", "other"), [("GRADER", 2), ("weights_version", lambda: "0123456789ab")])
def test_grades_wait_to_be_renewed_under_another_grader_or_weights(
    store, same_grader, monkeypatch, name, other
):
    monkeypatch.setattr(version, name, other)

    assert not graded(store) and not read_progress(store, "table").matches
    assert next(catch_up(store)) == 3 + 1 + 7  # every finished deal of the three matches


@pytest.mark.few_worlds
def test_grading_again_keeps_every_drill_with_its_schedule(store, data_dir, monkeypatch):
    monkeypatch.setattr(version, "GRADER", version.GRADER + 1)
    before = contents(data_dir)

    *_, reviews = review_match(store, store.load(1), [2])

    after = contents(data_dir, like=before)["mistakes"]
    assert reviews[2].done and after[: len(before["mistakes"])] == before["mistakes"]
    assert all(format_position(row["position"]) == row["position"] for row in after)


def test_drills_come_due_when_they_would_have(store, monkeypatch):
    def due_after(seconds):
        monkeypatch.setattr(time, "time", lambda: JUST_AFTER + seconds)
        return mistake_queue(store).due

    assert [due_after(seconds) for seconds in (0, 600, 2 * 86400)] == SHOWN[OWNER]["due"]

    drills = []
    while mistake := mistake_queue(store).first:
        drills.append(mistake.drill)
        record_answer(store, mistake, passed=True)
    assert len(drills) == SHOWN[OWNER]["due"][-1] and "recall" in {each.theme for each in drills}


def test_the_days_puzzles_go_on_from_the_rating_reached(store, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: THAT_DAY)
    day, shown = todays_puzzles(store), SHOWN[OWNER]["training"]
    figures = "answered", "right", "streak", "learned", "rating", "puzzles", "puzzles_today"

    assert [[each.position, passed] for each, passed in zip(day.puzzles, day.passed, strict=True)] == SHOWN[
        OWNER
    ]["puzzles"]
    assert all(parse_position(each.position).legal_moves() for each in day.puzzles)
    assert [getattr(read_training(store), name) for name in figures] == [shown[name] for name in figures]
    before, after = answer_puzzle(store, day, day.next, True)
    assert shown["rating"] == before < after == read_training(store).rating


def test_the_deal_half_entered_is_finished_and_joins_its_match(context, store):
    screen, before = ReviewScreen(context), store.load(3).match
    screen.enter(page="enter")
    page, (ending, points) = screen.page, SHOWN[OWNER]["entered_result"]
    assert page.desk.can_undo

    for action, card in SHOWN[OWNER]["taps_left"]:
        page.table.press(action, *(parse_cards(card) if card else ()))
    page.result.more.click()

    saved = store.load(3)
    assert saved.players[1] == "老王" and saved.match.deals[:-1] == before.deals
    assert (saved.match.deal.result.ending, saved.match.deal.result.points_for(0)) == (ending, points)


@pytest.mark.few_worlds
@pytest.mark.parametrize("profile", SHOWN)
def test_preferences_lessons_and_the_analyzers_position_are_each_profiles_own(data_dir, profile):
    context, shown = Context(Store(data_dir, profile)), SHOWN[profile]
    learn, analyzer = LearnScreen(context), AnalyzerScreen(context)
    with context.lock:
        analyzer.enter()
    context.wait()

    assert context.lang == shown["language"] and not context.page.notice
    assert shown["preferences"].items() <= asdict(context.preferences).items()
    assert [learn.runner.lesson.id, learn.runner.step.id] == shown["lesson"]
    assert format_position(analyzer.editor.view, "en") == shown["analyzer"]


@pytest.mark.parametrize(("name", "match"), [("record.txt", 1), ("record-entered.txt", 3)])
def test_a_record_is_imported_as_the_match_that_it_was_exported_from(store, data_dir, name, match):
    imported = import_record(Store(data_dir, "other"), (RELEASED / name).read_bytes())

    assert imported.match.deals == store.load(match).match.deals
