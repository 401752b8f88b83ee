"""Each way the file can fail gives an error that names it, and loses nothing."""

import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from gin_core.app.store import StaleMatch, Store, StoreError, database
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


def execute(store, statement):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as db:
        db.execute(statement)


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def test_a_full_disk_keeps_the_last_move_and_saving_resumes_once_there_is_room(store, saved, monkeypatch):
    connect = sqlite3.connect

    def connect_without_room(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA max_page_count = 1")  # The file may not grow: SQLite's own "disk is full".
        return db

    larger = replace(saved, match=saved.match.play("pass"), state={"note": "x" * 100_000})
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect_without_room)
        assert refusal(lambda: store.save(larger)).key == "store.full"
        assert store.current() == saved
    assert store.save(larger).match == store.current().match


def test_a_read_only_store_can_still_be_read(store, saved):
    # Permissions do not bind root, but SQLite writes no file whose header has an unknown write version.
    overwrite(store.path, 18, b"\x03")

    assert refusal(lambda: store.save(saved)).key == "store.read_only"
    assert refusal(store.check).key == "store.read_only"
    assert store.current() == saved


def test_a_locked_store_works_again_once_released(store, saved, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert refusal(lambda: store.save(saved)).key == "store.locked"
        assert refusal(store.current).key == "store.locked"

    assert store.save(saved).match == saved.match


def test_a_data_folder_that_is_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()

    assert str(tmp_path / "file") in str(refusal(Store(tmp_path / "file").current))


def test_a_store_from_a_newer_version_is_left_untouched(store, saved):
    execute(store, f"PRAGMA user_version = {database.VERSION + 1}")
    before = store.path.read_bytes()

    for action in (store.current, store.check, lambda: store.set_setting("language", "en")):
        assert refusal(action).key == "store.newer"
    assert store.path.read_bytes() == before


DAMAGE = {
    "not a database": lambda store: store.path.write_bytes(b"Dear diary, " * 500),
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
