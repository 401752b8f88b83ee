import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from any_rules import any_rules, plain_match

from gin_core.app.friend_game import FriendGame, Request
from gin_core.app.store import StaleMatch, Store, StoreError, tables
from gin_core.app.store.habits import read_casebook
from gin_core.app.store.homework import read_results
from gin_core.app.store.mistakes import mistake_queue
from gin_core.app.store.progress import read_progress
from gin_core.app.store.reviews import catch_up, finished_deals, review_match
from gin_core.app.store.training import read_training
from gin_core.rules.match import Match
from gin_core.rules.variants import CLASSIC, OKLAHOMA, STANDARD, house_rules


def moved(saved):
    return replace(saved, match=saved.match.play(saved.match.deal.legal_moves()[0]))


def played(match, moves):
    choose = random.Random(1).choice
    for _ in range(moves):
        match = match.next_deal() if match.deal.result else match.play(choose(match.deal.legal_moves()))
    return match


def test_a_match_comes_back_as_it_was_saved(store):
    saved = store.start(Match.start(OKLAHOMA, seed=2**80), level="casual")
    match = played(saved.match, 300)
    saved = store.save(replace(saved, match=match, marks=frozenset({"undo"}), state={"order": ["As"]}))

    assert len(match.deals) > 1
    assert Store(store.path.parent).current() == saved
    assert saved.practice


def test_a_new_store_has_no_match(store):
    assert (store.current(), store.history(), store.count()) == (None, [], 0)


def test_an_undo_takes_saved_moves_back(store):
    first = store.start(Match.start(STANDARD, seed=1), level="novice")
    later = store.save(replace(first, match=played(first.match, 300)))
    store.save(replace(later, match=first.match))

    assert store.current().match == first.match


def test_a_stale_tab_can_neither_overwrite_nor_abandon_the_match(store):
    stale = store.start(Match.start(STANDARD, seed=1), level="novice")
    fresh = store.save(moved(stale))

    with pytest.raises(StaleMatch):
        store.save(stale)
    for replacing in (stale, None):
        with pytest.raises(StaleMatch):
            store.start(Match.start(STANDARD), level="novice", replacing=replacing)
    assert store.current() == fresh
    assert (store.is_current(fresh), store.is_current(stale)) == (True, False)


def test_an_abandoned_match_stays_in_the_history_and_takes_no_more_moves(store):
    old = store.start(Match.start(STANDARD), level="novice")
    store.start(Match.start(OKLAHOMA), level="strong", replacing=old)

    with pytest.raises(StaleMatch):
        store.save(moved(old))
    assert [(x.status, x.variant) for x in store.history()] == [
        ("playing", OKLAHOMA),
        ("abandoned", STANDARD),
    ]


def test_of_tabs_opening_together_on_a_new_store_exactly_one_starts_the_match(store, monkeypatch):
    monkeypatch.setattr("gin_core.app.store.database.LOCK_SECONDS", 60)
    with ThreadPoolExecutor(8) as pool:
        tries = [pool.submit(store.start, Match.start(STANDARD), level="novice") for _ in range(8)]

    assert sorted(type(each.exception()).__name__ for each in tries) == ["NoneType"] + ["StaleMatch"] * 7
    assert store.count() == 1


def test_an_import_leaves_the_current_match_alone(store):
    mine = store.start(Match.start(STANDARD), level="novice")
    imported = store.add_imported(Match.start(OKLAHOMA), level="expert")

    assert store.current() == mine
    assert store.load(imported.id) == imported
    assert [line.imported for line in store.history()] == [True, False]


def test_the_history_comes_in_pages_newest_first(store):
    ids = [store.add_imported(Match.start(STANDARD), level="novice").id for _ in range(5)]

    assert [line.id for line in store.history(limit=2, offset=1)] == [ids[3], ids[2]]
    assert store.count() == 5


def test_profiles_cannot_see_or_change_each_other(data_dir):
    mine, theirs = Store(data_dir, "mine"), Store(data_dir, "'; DROP TABLE matches; --")
    saved = mine.start(Match.start(STANDARD), level="novice")
    mine.set_setting("lessons", {"done": ["点数"]})

    assert (theirs.current(), theirs.history(), theirs.setting("lessons", 0)) == (None, [], 0)
    with pytest.raises(StoreError, match="not in the store"):
        theirs.load(saved.id)
    with pytest.raises(StaleMatch):
        theirs.save(saved)
    assert mine.setting("lessons") == {"done": ["点数"]}


def test_a_failed_transaction_changes_nothing(store):
    store.set_setting("language", "en")
    with pytest.raises(ZeroDivisionError), store.transaction(write=True) as db:
        db.execute("DELETE FROM settings")
        raise ZeroDivisionError

    assert store.setting("language") == "en"


@pytest.mark.few_worlds
def test_a_store_of_version_1_opens_with_all_it_held_and_todays_columns(store, tmp_path):
    restore(store, 1)

    store.check()

    saved = store.current()
    assert (saved.match.scores, saved.level, saved.marks) == ((0, 29), "casual", {"hint"})
    assert store.setting("language") == "en"
    assert mistake_queue(store).first
    assert list(catch_up(store))[-1] == 0 and read_progress(store, "table").matches
    assert columns(store) == columns(Store(tmp_path)), "a change of schema needs a new version"


def test_the_upgrade_from_version_1_gives_a_finished_match_its_totals(store):
    restore(store, 1, "UPDATE matches SET status = 'finished', winner = 1, my_score = 40, their_score = 104")

    assert [(line.variant, line.totals) for line in store.history()] == [(STANDARD, (40, 104))]


def test_a_store_of_version_2_opens_with_its_house_rules(store, tmp_path):
    restore(store, 2)

    store.check()

    rules = house_rules(CLASSIC, target=10, big_gin_bonus=31, next_dealer="alternate")
    assert store.current().match.variant == mistake_queue(store).first.drill.view.variant == rules
    assert [(line.variant, line.scores, line.totals) for line in store.history()] == [
        (rules, (10, 0), (170, 0))
    ]
    assert columns(store) == columns(Store(tmp_path))


def test_a_store_of_version_3_opens_with_a_match_played_elsewhere(store, tmp_path):
    restore(store, 3)

    store.check()

    saved = store.load(store.history()[0].id)
    assert (saved.players, saved.own, saved.match.scores) == (("you", "老王"), True, (0, 33))
    assert saved.match.deals[0].result.showdown.points == -17 and mistake_queue(store).first
    assert (read_training(store).right, read_training(store).rating > 1000) == (1, True)
    assert columns(store) == columns(Store(tmp_path))


def test_the_upgrade_from_version_3_keeps_the_order_of_matches_and_the_rating(store):
    answered = (
        "INSERT INTO puzzles SELECT profile, '2020-01-01', 0, position, theme, 900, 0, 5 FROM puzzles LIMIT 1"
    )
    restore(store, 3, answered)

    assert [line.place for line in store.history()] == [line.id for line in store.history()]
    assert (read_training(store).puzzles, read_training(store).rating > 1000) == (2, True)


def test_a_store_of_version_4_opens_with_a_restored_match_beneath_the_one_in_play(store, tmp_path):
    restore(store, 4)

    store.check()

    assert [(line.id, line.status) for line in store.history()] == [(1, "playing"), (2, "abandoned")]
    assert store.current().id == 1 and mistake_queue(store).first
    assert (read_training(store).right, read_training(store).rating > 1000) == (1, True)
    assert columns(store) == columns(Store(tmp_path))


@pytest.mark.few_worlds
def test_a_store_of_version_5_opens_with_two_friends_in_mid_match(store, tmp_path):
    restore(store, 5)

    store.check()

    table = tables.seated(store)
    guest = Store(store.path.parent, table.profiles[1])
    mine, theirs = FriendGame(store, table), FriendGame(guest, table)
    assert (mine.match.scores, mine.request, theirs.behind) == ((0, 44), Request(1, OKLAHOMA), True)
    assert [each.seat.friend().name for each in (mine, theirs)] == ["老王", "小李"]
    assert store.current().imitation.name == "老王" and mistake_queue(store).first
    assert tables.invite(store, STANDARD).code == "752c461452a2"
    for own, game in ((store, mine), (guest, theirs)):
        list(catch_up(own))
        copy = game.own_match()
        saved = own.load(copy)
        list(review_match(own, saved, finished_deals(saved, 1), seat=1))
        assert [read_casebook(own, [copy], seat).sources[0].match for seat in (0, 1)] == [copy, copy]
    assert read_training(store).right == 1
    assert [(name, paper.right) for name, paper in read_results(store, 1).pupils.items()] == [("老王", 1)]
    assert columns(store) == columns(Store(tmp_path))


def test_operations_inside_a_transaction_stand_or_fall_with_it(store):
    with pytest.raises(ZeroDivisionError), store.transaction(write=True):
        store.start(Match.start(STANDARD), level="novice")
        store.set_setting("language", "en")
        raise ZeroDivisionError

    assert (store.count(), store.setting("language")) == (0, None)


@pytest.mark.parametrize("seed", range(4))
def test_a_match_keeps_its_house_rules_and_its_tally(store, seed):
    match = plain_match(any_rules(seed), seed)
    store.start(match, level="novice")

    (line,) = store.history()
    assert store.current().match == match
    assert (line.variant, line.totals) == (match.variant, tuple(each.total for each in match.tally))


def restore(store, version, then=""):
    sample = Path(__file__).parent / f"cases/store-{version}.sql"
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript(sample.read_text(encoding="utf-8") + then)


def columns(store):
    query = "SELECT t.name, c.name, c.type FROM sqlite_master t LEFT JOIN pragma_table_info(t.name) c"
    with store.transaction() as db:
        return {tuple(row) for row in db.execute(query)}
