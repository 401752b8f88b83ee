"""Ratings, streaks and drills when the date moves: a flight either way, or a corrected clock."""

import time
from datetime import datetime

import pytest

from gin_core.app.store.mistakes import add_missed, mistake_queue, record_answer
from gin_core.app.store.training import answer_puzzle, note_answer, read_training, todays_puzzles
from gin_core.tutor.drills import Drill
from gin_core.tutor.examples import EXAMPLES
from gin_core.tutor.grading import Theme

pytestmark = pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")

LOS_ANGELES, BEIJING, SYDNEY = "PST8PDT,M3.2.0,M11.1.0", "CST-8", "AEST-10"


@pytest.fixture
def at():
    """`at("06-01 21:15", zone)` stops the clock at that local time in 2026."""
    with pytest.MonkeyPatch.context() as patch:

        def move(when, zone=BEIJING):
            patch.setenv("TZ", zone)
            time.tzset()
            patch.setattr(time, "time", datetime.fromisoformat(f"2026-{when}").timestamp)

        yield move
    time.tzset()


@pytest.mark.parametrize("back", [("06-01 20:00", LOS_ANGELES), ("01-05 12:00", BEIJING)])
def test_the_rating_moves_with_each_answer_after_the_date_has_gone_back(store, at, back):
    at("06-02 01:00")
    _, rating = answer_puzzle(store, todays_puzzles(store), 0, True)

    at(*back)
    for place in range(3):
        before, after = answer_puzzle(store, todays_puzzles(store), place, True)
        assert before == rating < after == read_training(store).rating
        rating = after


def streaks(store, at, *sittings):
    """Return the streak before and after an answer at each time."""
    found = []
    for sitting in sittings:
        at(*sitting)
        before = read_training(store).streak
        note_answer(store, "discard", True)
        found.append((before, read_training(store).streak))
    return found


HOME = ("05-31 20:00", LOS_ANGELES), ("06-01 20:00", LOS_ANGELES)


@pytest.mark.parametrize(
    ("then", "expected"),
    [
        ([("06-03 07:00", SYDNEY), ("06-04 07:00", SYDNEY)], [(2, 3), (3, 4)]),
        ([("06-03 16:00", SYDNEY)], [(2, 3)]),  # 23:00 on the next day at home
        ([("06-04 07:00", SYDNEY)], [(0, 1)]),
        ([("06-03 00:10", LOS_ANGELES)], [(0, 1)]),
        ([("12-25 12:00", LOS_ANGELES), ("06-02 12:00", LOS_ANGELES)], [(0, 1), (3, 4)]),
        ([("02-01 12:00", LOS_ANGELES), ("02-02 12:00", LOS_ANGELES)], [(2, 3), (3, 4)]),
    ],
    ids=["east", "east, later", "east, and a day off", "a day off", "a wrong clock", "a clock put back"],
)
def test_only_a_day_missed_ends_a_streak(store, at, then, expected):
    assert streaks(store, at, *HOME, *then)[2:] == expected


def test_a_flight_west_takes_no_day_off_the_streak(store, at):
    sittings = ("06-01 08:00", SYDNEY), ("06-02 01:00", SYDNEY), ("06-01 22:00", LOS_ANGELES)

    assert streaks(store, at, *sittings)[-1] == (2, 2)


def queued(store, misses):
    add_missed(store, Drill(Theme.DISCARD, EXAMPLES["late"].view))
    with store.transaction(write=True) as db:
        db.execute("UPDATE mistakes SET misses = ?, due = ?", (misses, time.time()))


def due(store):
    assert mistake_queue(store).due == read_training(store).due
    return mistake_queue(store).due


@pytest.mark.parametrize(
    ("answered", "not_yet", "back"),
    [
        ("06-01 21:15", "06-01 23:59", "06-02 20:00"),
        ("06-01 21:15", "06-02 00:30", "06-02 06:00"),
        ("06-01 09:00", "06-01 23:59", "06-02 00:00"),
        ("03-07 23:30", "03-08 00:30", "03-08 08:00"),  # The clocks go forward that night.
    ],
)
def test_a_mistake_that_returns_in_a_day_is_due_all_the_next_day(store, at, answered, not_yet, back):
    at(answered, LOS_ANGELES)
    queued(store, misses=0)
    record_answer(store, mistake_queue(store).first, True)

    at(not_yet, LOS_ANGELES)
    assert not due(store) and mistake_queue(store).wait > 0
    at(back, LOS_ANGELES)
    assert due(store)


def test_longer_waits_go_by_the_calendar_too(store, at):
    at("06-01 21:15")
    queued(store, misses=0)
    for eve, day in (("06-01", "06-01"), ("06-01", "06-02"), ("06-04", "06-05"), ("06-11", "06-12")):
        if eve != day:
            at(f"{eve} 23:59")
            assert not due(store)
            at(f"{day} 08:00")
        record_answer(store, mistake_queue(store).first, True)


@pytest.mark.parametrize("misses", [0, 1], ids=["new", "missed"])
def test_a_clock_that_was_months_ahead_holds_no_mistake_back(store, at, misses):
    at("12-25 12:00")
    queued(store, misses)

    at("06-01 12:00")

    assert due(store)


def test_a_clock_put_back_by_an_hour_brings_no_mistake_forward(store, at):
    at("06-01 12:00")
    queued(store, misses=0)
    record_answer(store, mistake_queue(store).first, True)

    at("06-01 11:00")

    assert not due(store)
