"""Grading that nobody waits for: what it covers, and that no deal is graded twice or lost."""

import subprocess
import sys
from contextlib import suppress
from dataclasses import replace

import pytest
from friends import meet, play_out
from played import one_seat, played_match

from gin_core.analysis.pacing import FLAT_OUT
from gin_core.app.store import MissingMatch, Store, backlog, reviews
from gin_core.app.store.backlog import ungraded
from gin_core.app.store.mistakes import mistake_queue
from gin_core.app.store.progress import read_progress
from gin_core.app.store.records import delete_match, import_record
from gin_core.app.store.reviews import catch_up, grade_backlog, opponents_faced, review_match, stored_reviews
from gin_core.rules.variants import read_rules
from gin_core.tutor import review
from gin_core.tutor.grading import grade, is_decision
from gin_widgets.panels import background
from gin_widgets.play import PlayScreen

pytestmark = pytest.mark.few_worlds

HOLD_CLAIM = """import sys, filelock
with filelock.FileLock(sys.argv[1]):
    print(flush=True)
    input()"""


@pytest.fixture
def short(careless):
    return replace(careless, deals=careless.deals[:1])


@pytest.fixture
def graded(monkeypatch):
    """The positions that have been graded for a review. As in the background, none is graded ahead."""
    monkeypatch.setattr(FLAT_OUT, "workers", 1)
    views = []
    monkeypatch.setattr(review, "grade", lambda view, *rest: views.append(view) or grade(view, *rest))
    return views


def against(store, match, name="老王"):
    return store.add_imported(match, level="strong", state={"players": ("you", name)}, own=True)


def kept(store, saved, seat=0):
    return stored_reviews(store, saved, opponents_faced(store, saved, seat), seat)


def arrive(context):
    context.page.receive({"type": "shown", "phone": True})
    context.wait()


def test_a_phone_grades_what_was_played_and_what_was_entered_with_no_review_open(context, store, short):
    played = store.start(short, level="strong")
    PlayScreen(context)
    context.wait()
    assert not kept(store, played)

    arrive(context)
    assert kept(store, played)[0].done
    entered = import_record(store, one_seat(played_match(3, deals=1)).encode())
    context.page.receive({"type": "ping"})
    context.wait()

    assert kept(store, entered)[0].done and not list(catch_up(store))


def test_the_deal_in_play_is_searched_from_the_persons_view_and_nothing_is_stored(
    context, store, short, monkeypatch
):
    searched, positions = [], short.deal.positions()
    stop = max(step for step, each in enumerate(positions[:9]) if each.to_move == 0)
    saved = store.start(short.with_deal(positions[stop]), level="strong")
    monkeypatch.setattr(background, "grade", lambda view, *_: searched.append(view))

    screen = PlayScreen(context)
    arrive(context)
    context.guard(screen.enter)()
    context.wait()

    assert searched == [view for each in positions[:stop] if is_decision(view := each.view(0))] != []
    assert not kept(store, saved) and not store.current().practice


def test_a_rivals_seat_is_kept_apart_where_his_cards_are_known(store, short):
    known, unknown = against(store, short), import_record(store, one_seat(short, ("you", "小李")).encode())
    with store.transaction(write=True) as db:
        db.execute("UPDATE matches SET own = 1")
    list(catch_up(store))
    before, hopeless = (read_progress(store, "elsewhere"), mistake_queue(store)), set()

    list(grade_backlog(store, hopeless))
    list(grade_backlog(store, hopeless))

    *_, his = review.review_deal(short, 0, 1, "strong")
    assert kept(store, known, 1) == {0: his} and not kept(store, unknown, 1)
    assert (read_progress(store, "elsewhere"), mistake_queue(store)) == before
    assert set(ungraded(store, rivals=True)) == hopeless and len(hopeless) == 1


def test_a_corrected_deal_is_graded_again_for_both_seats(store, short):
    saved = against(store, short)
    list(grade_backlog(store, set()))

    store.amend(replace(saved, match=played_match(short.seed, deals=1)))

    assert [each.seat for each in ungraded(store, rivals=True)] == [0, 1]


def test_a_friends_copy_takes_the_grades_of_the_other_unless_its_rules_differ(store, short, graded):
    friend = Store(store.path.parent, "friend")
    mine, his = against(store, short), against(friend, short.from_seat(1), "小李")
    list(grade_backlog(store, set()))
    graded.clear()

    list(grade_backlog(friend, set()))

    assert not graded and mistake_queue(store).due
    assert (kept(friend, his), kept(friend, his, 1)) == (kept(store, mine, 1), kept(store, mine))
    other = replace(short, deals=(replace(short.deal, variant=read_rules("standard, gin 20")),))
    assert next(filter(None, review_match(store, against(store, other, "小张"), [0])))[0].decisions == ()


@pytest.mark.full_only
def test_two_friends_grade_each_decision_of_their_match_once_between_them(store, graded):
    guest, match = Store(store.path.parent, "guest"), played_match(1)
    play_out(meet(store, guest, replace(match, deals=(match.deals[0].rewound(),))), match)

    for each in (store, guest):
        list(grade_backlog(each, set()))

    assert len(graded) == len(set(graded)) > 0
    assert not ungraded(store, rivals=True) and not ungraded(guest, rivals=True)


def test_a_deal_is_left_to_the_tab_that_has_it_and_taken_up_when_that_is_killed(
    store, short, graded, monkeypatch
):
    saved, work = store.start(short, level="strong"), grade_backlog(store, set())
    while not graded:
        next(work)
    (path,) = store.path.parent.glob("*.grading-*")
    work.close()
    graded.clear()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD_CLAIM, path], **pipes) as other:
        other.stdout.readline()
        monkeypatch.setattr(reviews, "LOOK_SECONDS", 0)
        list(grade_backlog(store, set()))
        waiting = review_match(store, saved, [0])
        assert [next(waiting) for _ in range(3)] == [{}] * 3 and not graded
        *_, insisted = waiting
        assert insisted[0].done
        with store.transaction(write=True) as db:
            db.execute("DELETE FROM reviews")
        other.kill()

    list(grade_backlog(store, set()))

    assert kept(store, saved) == insisted and not list(store.path.parent.glob("*.grading-*"))


def test_grading_stops_when_another_tab_stores_the_deal_first(store, short, graded):
    saved, work = store.start(short, level="strong"), grade_backlog(store, set())
    while not graded:
        next(work)
    *_, done = review_match(store, saved, [0])
    graded.clear()

    list(work)

    assert len(graded) == 1 < done[0].total


def test_the_other_deals_of_a_deleted_match_are_left_ungraded(store, careless, graded):
    saved, work = against(store, careless), grade_backlog(store, set())
    while not graded:
        next(work)

    delete_match(store, saved.id)
    with suppress(MissingMatch):  # The rival's seat was next.
        list(work)

    assert {view.scores for view in graded} == {careless.deal.scores}


def test_enough_short_matches_are_graded_to_read_habits_from(store, short, monkeypatch):
    monkeypatch.setattr(backlog, "RECENT_DEALS", 12)
    ids = [against(store, short).id for _ in range(14)]

    assert [each.match_id for each in ungraded(store)] == ids[:1:-1]
