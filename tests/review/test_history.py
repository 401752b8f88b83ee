"""The history: names, deleting, repeated imports, either seat, and records of one seat."""

import json
import re
import sqlite3
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import pytest
from played import one_seat

from gin_core import STANDARD, read_style
from gin_core.analysis.opponents import nearest
from gin_core.app.cli import main
from gin_core.app.game import Game
from gin_core.app.store import Store
from gin_core.app.store.mistakes import mistake_queue
from gin_core.app.store.records import AlreadyImported, delete_match, import_record
from gin_core.app.store.reviews import catch_up, review_match
from gin_core.formats.record import format_record, parse_record
from gin_core.lab.positions import self_play_deals
from gin_core.rules.match import Match
from gin_widgets.review import ReviewScreen

CASES = Path(__file__).parents[1] / "cases"
SAMPLE = (CASES / "records/one-seat.txt").read_text(encoding="utf-8")
MISSED = SAMPLE.replace("B undercut 17", "B undercut 13")


@pytest.fixture
def screen(context):
    screen = ReviewScreen(context)
    screen.enter()
    return screen


def upload(screen, text):
    screen.page.upload.receive({"base64": b64encode(text.encode()).decode()})
    screen.context.wait()


def rows(store):
    with store.transaction() as db:
        tables = ("matches", "deals", "reviews", "decisions", "mistakes")
        return [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]


def test_the_history_shows_names_as_text(screen, store, careless):
    store.start(careless, level="casual")
    for players in (("you", "<b>老王"), ("小李", "小张")):
        import_record(store, format_record(careless, players).encode())

    screen.page.enter()

    html = screen.page.listing.html
    assert all(part in html for part in ("against Casual", "against &lt;b&gt;老王", "小李 against 小张"))


def test_finished_deals_on_a_later_page_are_still_listed(screen, store, careless):
    saved = store.start(careless, level="strong")
    for seed in range(10):
        saved = store.start(Match.start(STANDARD, seed=seed), level="strong", replacing=saved)

    screen.page.enter()

    assert "No deal is finished" not in screen.page.listing.html and not screen.page.older.disabled


def test_deleting_asks_first_and_takes_the_reviews_and_drills_too(screen, context, store, careless):
    saved = import_record(store, one_seat(Match(0, careless.deals[:1])).encode())
    list(catch_up(store))
    delete_match(Store(store.path.parent, "someone else"), saved.id)
    screen.page.enter()

    screen.page.listing.receive({"key": f"delete-{saved.id}"})
    assert all(rows(store)) and "老王" in context.page.question["html"]
    context.page.receive({"type": "answer", "id": context.page.question["id"], "index": 0})

    assert not any(rows(store)) and "No deal is finished" in screen.page.listing.html
    list(review_match(store, saved, [0]))
    assert not any(rows(store)), "a review still under way writes nothing"


def test_deleting_a_match_of_version_1_takes_its_drills(store):
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript((CASES / "store-1.sql").read_text(encoding="utf-8"))
    assert mistake_queue(store).first

    delete_match(store, store.current().id)

    assert not mistake_queue(store).first


def test_deleting_the_match_in_play_deals_a_new_one_and_revives_no_other(store, careless):
    abandoned = store.start(careless, level="strong")
    current = store.start(Match.start(STANDARD, seed=1), level="strong", replacing=abandoned)
    game = Game(store)

    delete_match(store, current.id)

    assert game.refresh() and game.saved.id > current.id


def test_a_second_import_of_a_record_opens_the_first(screen, context, store):
    upload(screen, SAMPLE)
    first = screen.page.saved.id
    screen.page.heading.back.click()

    upload(screen, f"周五那场\r\n{SAMPLE.upper().replace('YOU', 'you').replace('OPPONENT', 'opponent')}")

    assert (store.count(), screen.page.saved.id) == (1, first)
    assert "imported before" in context.page.notice["html"]
    import_record(store, MISSED.encode())
    with pytest.raises(AlreadyImported):
        import_record(store, MISSED.encode())


def test_the_other_seat_is_reviewed_on_its_own_cards_and_adds_no_drills(screen, context, store, careless):
    match = Match(0, careless.deals[:1])
    upload(screen, format_record(match.from_seat(1), ("小李", "小张")))
    review = screen.page
    assert "Blunder</span> 0" in review.costliest.listing.html

    with context.lock:
        review.heading.seat.choose(1)
    context.wait()

    assert "Blunder</span> 1" in review.costliest.listing.html and "小张" in review.heading.note.value
    assert set(review.replay.table.scene.hand.cards) == set(match.deal.rewound().hands[0])
    assert not mistake_queue(store).due


def test_the_review_says_when_a_better_layoff_was_there(screen, context):
    upload(screen, MISSED)

    said = re.sub("<[^>]*>", "", screen.page.heading.missed.value)
    assert "Deal 1: A better layoff was there" in said and "4♥" in said and "undercut for 17" in said
    with context.lock:
        screen.page.replay.table.press("last")
    assert context.word(screen.page.replay.table.scene.sheet.title) == "Undercut! Opponent scored 13"


@pytest.mark.few_worlds
def test_the_command_grades_only_the_seat_whose_cards_are_known(tmp_path, capsys):
    (path := tmp_path / "record.txt").write_text(MISSED, encoding="utf-8")

    assert main(["review", str(path), "--json"]) == 0

    report = json.loads(capsys.readouterr().out)
    assert report["scores"] == [0, 33] and report["better_spreads"] == [
        {"deal": 1, "scored": -13, "best": -17}
    ]
    for key in ("loss_per_decision", "grades", "match_win", "decisions"):
        assert report[key][0] is not None and report[key][1] is None


@pytest.mark.parametrize("style", ["novice", "patient"])
def test_deals_whose_hands_nobody_noted_still_show_a_style(style):
    deals = self_play_deals(("strong", style), STANDARD, 16, seed=2)
    seen = [parse_record(one_seat(Match(0, (deal,)), shown=False)).match.deal for deal in deals]

    read = read_style(seen)

    assert nearest(read) == style and read.passed == 0, "only a hand that was shown proves a knock passed up"


def test_each_page_has_an_address_that_leads_back_to_it(screen, context, store):
    saved, located = import_record(store, SAMPLE.encode()), []
    context.on_locate = located.append

    with context.lock:
        for address in ("enter", str(saved.id), "progress", "", "999", "9" * 30, "nonsense"):
            screen.enter(page=address)
        screen.leave()

    assert located == ["enter", str(saved.id), "progress", "", "", "", ""]
