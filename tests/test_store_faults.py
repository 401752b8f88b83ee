"""Each way the file can fail gives an error that names it, and loses nothing."""

import random
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from faults import FAULTS, as_if_killed, execute, overwrite

from gin_core.app.store import (
    DamagedMatch,
    DamagedStore,
    MissingMatch,
    StaleMatch,
    Store,
    StoreError,
    UnusableStore,
)
from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD
from gin_core.text import LANGUAGES, word


@pytest.fixture
def saved(store):
    return store.start(Match.start(STANDARD, seed=1), level="novice")


def refusal(action):
    with pytest.raises(StoreError) as caught:
        action()
    assert all(word(caught.value, lang) for lang in LANGUAGES)
    return caught.value


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_and_leaves_the_file_untouched_until_it_is_cured(store, saved, fault):
    moved = replace(saved, match=saved.match.play("pass"))
    with FAULTS[fault](store):
        before = store.path.read_bytes()
        assert refusal(lambda: store.save(moved)).key == f"store.{fault}"
        assert store.path.read_bytes() == before

    assert store.current() == saved
    assert store.save(moved).match == store.current().match == moved.match


@pytest.mark.parametrize("fault", ["full", "read_only"])
def test_a_store_that_cannot_be_written_can_still_be_read(store, saved, fault):
    with FAULTS[fault](store):
        assert store.current() == saved


@pytest.mark.parametrize("fault", ["read_only", "locked", "newer"])
def test_the_check_at_start_up_finds_a_fault(store, saved, fault):
    with FAULTS[fault](store):
        assert refusal(store.check).key == f"store.{fault}"


@pytest.mark.parametrize(
    ("fault", "kind"),
    [("full", StoreError), ("locked", StoreError), ("read_only", UnusableStore), ("newer", UnusableStore)],
)
def test_the_type_of_a_fault_says_whether_trying_again_can_help(store, saved, fault, kind):
    with FAULTS[fault](store):
        assert type(refusal(lambda: store.save(saved))) is kind


def test_a_lost_match_and_a_lost_store_have_types_of_their_own(store, saved):
    assert type(refusal(lambda: store.load(saved.id + 1))) is MissingMatch
    execute(store, "DELETE FROM deals")
    assert type(refusal(store.current)) is DamagedMatch
    DAMAGE["emptied"](store)
    assert type(refusal(store.current)) is DamagedStore


def test_a_data_folder_that_is_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()

    assert str(tmp_path / "file") in str(refusal(Store(tmp_path / "file").current))


DAMAGE = {
    "not a database": lambda store: store.path.write_bytes(b"Dear diary, " * 500),
    "emptied": lambda store: store.path.write_bytes(b""),
    "cut short": lambda store: store.path.write_bytes(store.path.read_bytes()[:6000]),
    "pages overwritten": lambda store: overwrite(store.path, 4096, random.Random(1).randbytes(30_000)),
    "a table missing": lambda store: execute(store, "DROP TABLE deals"),
    "no version": lambda store: execute(store, "PRAGMA user_version = 0"),
}


@pytest.mark.parametrize("action", [Store.current, Store.check])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_set_aside_whole_and_a_new_one_begins(store, saved, damage, action):
    DAMAGE[damage](store)
    damaged = store.path.read_bytes()

    error = refusal(lambda: action(store))

    [aside] = store.path.parent.glob("*.damaged-*")
    assert (error.key, error.facts["path"], aside.read_bytes()) == ("store.damaged", str(aside), damaged)
    assert store.current() is None


def test_an_empty_file_is_damage_even_in_a_folder_that_holds_nothing_else(store):
    store.path.touch()

    assert refusal(store.check).key == "store.damaged"
    store.check()


@pytest.mark.parametrize("name", ["new", "100% 金拉米 #1 & co"])
def test_a_new_folder_is_no_damage_to_any_who_open_it_together(tmp_path, monkeypatch, name):
    monkeypatch.setattr("gin_core.app.store.database.LOCK_SECONDS", 60)
    together = threading.Barrier(6)

    def arrive(number):
        together.wait()
        Store(tmp_path / name).set_setting(str(number), number)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(arrive, range(6)))

    assert [Store(tmp_path / name).setting(str(number)) for number in range(6)] == list(range(6))


def test_a_first_start_killed_at_any_statement_leaves_no_damage(store, tmp_path):
    folders = as_if_killed(store, store.check, tmp_path)

    assert {(folder / store.path.name).exists() for folder in folders} == {False, True}
    for folder in folders:
        assert Store(folder).count() == 0


def test_the_journal_of_a_deleted_store_does_not_damage_the_next(store, saved, tmp_path):
    killed = Store(as_if_killed(store, lambda: store.set_setting("long", "x" * 200_000), tmp_path)[-1])
    assert killed.path.with_suffix(".sqlite3-journal").stat().st_size
    killed.path.unlink()

    killed.check()
    assert killed.count() == 0


def test_a_second_damaged_store_does_not_replace_the_first(store):
    for content in (b"first" * 100, b"second" * 100):
        store.path.write_bytes(content)
        refusal(store.current)

    assert len(list(store.path.parent.glob("*.damaged-*"))) == 2


def test_a_tab_from_before_the_damage_cannot_overwrite_the_new_store(store, saved):
    DAMAGE["not a database"](store)
    refusal(store.current)
    new = store.start(Match.start(STANDARD, seed=2), level="novice")

    with pytest.raises(StaleMatch):
        store.save(saved)
    assert (new.id, store.current()) == (saved.id, new)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE deals SET moves = 'knock As'",
        "UPDATE deals SET deck = 'As'",
        "UPDATE matches SET my_score = 7",
        "DELETE FROM deals",
    ],
)
def test_a_match_that_no_longer_replays_is_reported_once_and_kept(store, saved, change):
    execute(store, change)

    assert refusal(store.current).key == "store.damaged_match"
    assert store.current() is None
    assert store.start(Match.start(STANDARD), level="novice").id == saved.id + 1


def test_a_mistake_in_a_query_is_not_taken_for_damage(store, saved):
    with pytest.raises(sqlite3.OperationalError), store.transaction() as db:
        db.execute("SELECT nonsense FROM matches")

    assert store.current() == saved


SAVE_UNTIL_KILLED = """
import dataclasses, itertools, sys
from gin_core.app.store import Store

store = Store(sys.argv[1])
saved = store.current()
for count in itertools.count(1):
    saved = store.save(dataclasses.replace(saved, state={"count": count, "pages": "x" * (count % 7 * 4096)}))
    print(count, flush=True)
"""


def test_a_process_killed_while_it_saves_leaves_every_finished_save(store, saved, size, record_property):
    """A page is mostly idle when it is killed. This process does nothing but write."""
    rng, runs, interrupted = random.Random(1), size(1, full=50), 0
    command = [sys.executable, "-c", SAVE_UNTIL_KILLED, store.path.parent]
    for _ in range(runs):
        with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.2))
            writer.kill()
            finished = int((first + writer.stdout.read()).split()[-1])
        interrupted += store.path.with_suffix(".sqlite3-journal").exists()

        store.check()
        assert store.current().match == saved.match
        assert store.current().state["count"] in (finished, finished + 1)
    assert interrupted >= size(0, full=1), "no kill fell inside a write"
    record_property("Kills of a process that only saves", f"{runs}, {interrupted} inside a write; none lost")
