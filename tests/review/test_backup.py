"""An export is a backup: importing it doubles nothing, and brings back a lost match as it was."""

import time
from base64 import b64encode
from dataclasses import replace
from pathlib import Path

import pytest
from played import one_seat, played_match

from gin_core import STANDARD, house_rules, parse_record
from gin_core.app.entry.desk import Desk
from gin_core.app.entry.notes import Notes
from gin_core.app.game import Game
from gin_core.app.next_step import LESSONS_DECLINED, next_step, note_reviewed
from gin_core.app.store import Store
from gin_core.app.store.mistakes import mistake_queue, record_answer
from gin_core.app.store.progress import read_progress
from gin_core.app.store.records import AlreadyImported, delete_match, export_record, import_record
from gin_core.app.store.reviews import catch_up
from gin_core.formats.record import format_record, read_record
from gin_core.message import GinError
from gin_core.rules.match import Match
from gin_core.tutor.drills import DAY
from gin_widgets.review_tabs import ReviewScreen

pytestmark = pytest.mark.few_worlds

CASES = Path(__file__).parents[1] / "cases"
WHOLE = played_match(138)
ONE, TWO, THREE = (replace(WHOLE, deals=WHOLE.deals[:count]) for count in (1, 2, 3))


@pytest.fixture
def elsewhere(tmp_path):
    return Store(tmp_path / "another machine")


@pytest.fixture
def daily(monkeypatch):
    """`daily()` moves the clock on by a day."""
    now = [1_790_000_000.25]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda: now.__setitem__(0, now[0] + DAY)


def play(store, match, **how):
    return store.start(match, level="casual", replacing=store.current(), **how)


def exported(store, saved):
    return export_record(store.load(saved.id), store)[1].encode()


def known(store, data):
    count = store.count()
    with pytest.raises(AlreadyImported) as caught:
        import_record(store, data)
    assert store.count() == count and store.load(caught.value.saved.id).match == caught.value.saved.match
    return caught.value


def listed(store):
    return [replace(line, id=0, place=0) for line in store.history()]


def drills(store):
    query = "SELECT position, opponent, theme, round(loss, 3), streak, misses, CAST(due AS INT) FROM mistakes"
    with store.transaction() as db:
        return sorted(map(tuple, db.execute(query)))


def entered(store, match):
    return import_record(store, one_seat(match).encode())


@pytest.mark.parametrize("released", [False, True], ids=["a backup", "a bare record"])
@pytest.mark.parametrize("now", [TWO, TWO.next_deal(), THREE, WHOLE], ids=["same", "dealt", "longer", "over"])
def test_an_export_of_a_match_in_the_list_opens_it_and_changes_nothing(store, now, released):
    saved = play(store, TWO)
    data = format_record(TWO, saved.players).encode() if released else exported(store, saved)
    saved = store.save(replace(saved, match=now))

    assert known(store, data).key == "store.import_known" and store.current() == saved


@pytest.mark.parametrize("longer", [THREE, WHOLE])
@pytest.mark.parametrize("abandoned", [False, True])
def test_an_export_with_more_deals_gives_them_to_the_match_in_the_list(store, elsewhere, longer, abandoned):
    saved = play(store, ONE.next_deal())
    current = play(store, Match.start(STANDARD, seed=1)) if abandoned else saved
    there = elsewhere.save(replace(play(elsewhere, longer), marks={"hint"}, helped={(2, 3)}))

    outcome = known(store, exported(elsewhere, there))

    now = store.load(saved.id)
    assert (outcome.facts["count"], now.match) == (len(longer.deals) - 1, longer)
    assert (now.marks, now.helped, now.started) == ({"hint"}, {(2, 3)}, saved.started)
    assert store.current().id == current.id
    assert now.status == ("finished" if longer is WHOLE else "abandoned" if abandoned else "playing")


def test_a_match_that_went_on_differently_on_two_machines_is_left_as_the_list_has_it(store):
    saved = play(store, TWO)
    other = replace(played_match(5, deals=1).deal, scores=ONE.scores)
    other = other if other.dealer == TWO.deal.dealer else other.mirrored()
    other = Match(0, (*ONE.deals, replace(other, scores=ONE.scores)))

    assert known(store, format_record(other, saved.players).encode()).key == "store.import_differs"
    assert store.current() == saved


def test_a_deleted_match_comes_back_with_its_date_its_help_its_drills_and_its_progress(
    store, careless, daily
):
    play(store, played_match(2, house_rules(STANDARD, target=1)))
    daily()
    saved = play(store, careless, marks={"hint"})
    store.save(replace(saved, helped={(0, 1), (1, 2)}))
    daily()
    current = play(store, Match.start(STANDARD, seed=1))
    list(catch_up(store))
    record_answer(store, mistake_queue(store).first, True)
    data, before = exported(store, saved), (listed(store), drills(store), read_progress(store, "table"))
    delete_match(store, saved.id)
    daily()

    back = import_record(store, data)
    assert (listed(store), drills(store)) == before[:2]
    list(catch_up(store))

    assert (listed(store), drills(store), read_progress(store, "table")) == before
    assert store.current() == current and exported(store, back) == data


def test_the_latest_match_comes_back_above_the_finished_one_before_it(store, daily):
    play(store, played_match(1))
    daily()
    saved = play(store, WHOLE)
    data, before = exported(store, saved), listed(store)
    delete_match(store, saved.id)

    back = import_record(store, data)

    assert listed(store) == before and store.current().id == back.id


def test_matches_restored_in_any_order_stand_by_their_dates_and_leave_the_table_alone(
    store, elsewhere, daily
):
    files = []
    for seed in range(4):
        files.append(exported(store, play(store, played_match(seed, house_rules(STANDARD, target=1)))))
        daily()
    game = Game(elsewhere)

    for at in (2, 0, 3, 1):
        import_record(elsewhere, files[at])

    assert listed(elsewhere)[1:] == listed(store) and not game.refresh()
    assert read_progress(elsewhere, "table").levels == read_progress(store, "table").levels


def test_a_match_in_play_goes_on_elsewhere_though_its_export_tells_nothing_of_the_cards_to_come(
    store, elsewhere, daily
):
    saved = play(store, TWO.next_deal().play("pass"))
    data = exported(store, store.save(replace(saved, helped={(2, 0)})))
    assert data == exported(
        store, store.save(replace(store.current(), match=replace(TWO, seed=7), helped=()))
    )
    game = Game(elsewhere)

    back = import_record(elsewhere, data)

    assert game.refresh() and (game.saved.id, game.level, elsewhere.count()) == (back.id, "casual", 1)
    game.next_deal()
    assert game.match.deals[:2] == TWO.deals and game.match.seed not in (0, WHOLE.seed)


def upload(screen, data):
    screen.enter(page="")
    screen.page.upload.receive({"base64": b64encode(data).decode()})
    screen.context.wait()


def test_a_match_under_way_keeps_the_table_until_the_person_plays_on_with_the_other(
    context, store, elsewhere
):
    busy, screen, went = play(store, played_match(1, deals=1)), ReviewScreen(context), []
    context.navigate = lambda name, **payload: went.append(name)
    upload(screen, exported(elsewhere, play(elsewhere, ONE)))
    back = screen.page.saved
    assert store.current() == busy and "restored" in context.page.notice["html"]

    screen.page.heading.back.click()
    screen.page.listing.receive({"key": f"resume-{back.id}"})

    assert went == ["play"] and Game(store).match.deals == ONE.deals
    assert [(line.id, line.status) for line in store.history()] == [
        (back.id, "playing"),
        (busy.id, "abandoned"),
    ]


def test_someone_elses_backup_can_be_kept_without_counting(context, store, elsewhere, careless):
    screen = ReviewScreen(context)
    upload(screen, exported(elsewhere, play(elsewhere, replace(careless, deals=careless.deals[:1]))))
    assert drills(store)

    screen.page.heading.back.click()
    screen.page.problem.children[1].children[0].click()

    assert [(line.imported, line.deals_finished) for line in store.history()] == [(True, 1)]
    assert not drills(store) and not store.load(store.history()[0].id).own


def test_reviewing_a_restored_match_does_not_stand_for_reviewing_the_next(store, elsewhere):
    store.set_setting(LESSONS_DECLINED, True)
    saved = play(store, Match.start(STANDARD, seed=1))
    note_reviewed(store, import_record(store, exported(elsewhere, play(elsewhere, WHOLE))))
    assert next_step(store).text.key == "next.puzzles"

    store.save(replace(saved, match=played_match(1)))

    assert next_step(store).payload == {"match": saved.id}


def test_a_released_export_comes_back_as_played_here(store):
    saved = import_record(store, (CASES / "released/record.txt").read_bytes())

    assert (saved.imported, saved.level) == (False, "strong")
    assert read_progress(store, "table").levels[0].played == 1


def test_an_entered_match_comes_back_as_the_persons_own_with_its_date(store, elsewhere, daily):
    saved = entered(store, TWO)
    daily()

    back = import_record(elsewhere, exported(store, saved))

    assert listed(elsewhere) == listed(store) and back.own and back.match == saved.match


def test_an_entered_match_is_known_after_a_correction_and_a_change_of_name(store):
    saved = entered(store, ONE)
    data, desk = exported(store, saved), Desk(store)
    desk.begin(saved, 0)
    desk.change(opponent="小王")
    desk.save()
    assert known(store, data).key == "store.import_known"

    desk.begin(store.load(saved.id), 0)
    desk.change(scores=(5, 0))
    desk.save()
    assert known(store, data).key == "store.import_differs"


def test_a_deal_half_entered_follows_the_deals_that_an_import_adds(store):
    desk = Desk(store)
    desk.begin(entered(store, ONE))
    desk.note(Notes.of(parse_record(one_seat(THREE)).match.deal))

    known(store, one_seat(TWO).encode())

    assert desk.save()[0].match == parse_record(one_seat(THREE)).match


def test_a_stored_deal_that_would_be_refused_today_still_opens_and_can_be_backed_up(store, elsewhere):
    record = read_record((CASES / "records/impossible-gin.txt").read_text(encoding="utf-8"), was_stored=True)
    saved = store.add_imported(record.match, level="strong", state={"players": record.players}, own=True)

    assert import_record(elsewhere, exported(store, saved)).match.scores == (0, 84)


SAMPLE = (CASES / "records/backup-1.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("text", [SAMPLE, "".join(f"> {line}\r\n" for line in SAMPLE.splitlines())])
def test_a_backup_of_version_1_opens(store, text):
    saved = import_record(store, text.encode())

    assert (saved.started, saved.status, saved.level) == (1_790_000_000, "playing", "casual")
    assert (saved.marks, saved.helped) == ({"hint"}, {(0, 1)})
    assert [row[4:] for row in drills(store)].count((1, 0, 1_790_000_000 + DAY)) == 1


def test_a_backup_is_a_record_with_comments_and_nothing_else():
    bare = "".join(line for line in SAMPLE.splitlines(keepends=True) if not line.startswith("# "))
    record = parse_record(SAMPLE)

    assert bare == format_record(record.match, record.players) != SAMPLE


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("backup: 1", "backup: 2", "newer"),
        ("started: 2026", "started: 0001", "bad"),
        ("started:", "begun:", "bad"),
        ("played: here", "played: there", "bad"),
        ("helped: 1/2", "helped: 0/x", "bad"),
        ("drill: 1/", "drill: 9/", "bad"),
        ("drill: 1/", "drill: 1/99", "bad"),
        (" 1 0 2026", f" {10**30} 0 2026", "bad"),
    ],
)
def test_damaged_backup_lines_are_named_and_nothing_is_imported(store, old, new, key):
    with pytest.raises(GinError) as caught:
        import_record(store, SAMPLE.replace(old, new).encode())

    assert caught.value.key == f"store.{key}_backup" and not store.count()
