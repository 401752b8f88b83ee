"""People with names: the profile's own, and each person whom it has played here or entered by name."""

import sqlite3
import unicodedata
from dataclasses import dataclass, replace
from itertools import count

from gin_core.analysis.opponents import NAMES
from gin_core.app.entry import draft
from gin_core.formats.record import LONGEST_NAME, player_name
from gin_core.formats.record_lines import NAMELESS, PERSON
from gin_core.message import GinError, Message

from .profile import Store

NAME = "name"  # a setting
_NOT_PEOPLE = (*NAMES, PERSON, NAMELESS, "")  # as a record's players

_RIVALS = """
    SELECT id, name FROM rivals WHERE profile = :profile
    ORDER BY (SELECT max(place) FROM matches WHERE profile = :profile AND own = 1 AND rival = rivals.id)
    DESC NULLS FIRST, id DESC"""
_LOOSE = """
    SELECT id, json_extract(state, '$.players[1]') FROM matches
    WHERE profile = ? AND own = 1 AND rival IS NULL AND status != 'damaged' AND json_valid(state)
    ORDER BY place"""
_RENAME_IN_MATCHES = """
    UPDATE matches SET state = json_set(state, '$.players[1]', :name), revision = abs(random() / 2)
    WHERE profile = :profile AND own = 1 AND rival = :id AND json_valid(state)"""
_RENAME_IMITATIONS = """
    UPDATE matches SET imitation = json_set(imitation, '$.rival', :id, '$.name', :name),
        revision = abs(random() / 2)
    WHERE profile = :profile AND json_extract(imitation, '$.rival') = :was"""
_FORGET = """
    DELETE FROM rivals WHERE profile = :profile AND id NOT IN (SELECT rival FROM rival_profiles)
    AND NOT EXISTS (SELECT 1 FROM matches WHERE profile = :profile AND own = 1 AND rival = rivals.id)"""


@dataclass(frozen=True)
class Rival:
    """`profiles` are his own in this store, the latest first. Only one who has some can lack a `name`."""

    id: int
    name: str
    profiles: tuple[str, ...] = ()
    number: int = 1  # among those with no name

    @property
    def player(self) -> str:
        """What a record calls him."""
        return self.name or NAMELESS

    @property
    def label(self) -> Message | str:
        key = "rival.unnamed" if self.number == 1 else "rival.unnamed_later"
        return self.name or Message(key, number=self.number)


class NameTaken(GinError):
    """Another rival, `holder`, has the name."""

    def __init__(self, holder: Rival) -> None:
        super().__init__("rival.name_taken", name=holder.name)
        self.holder = holder


def name_key(name: str) -> str:
    """Return what is the same in every way of typing a name: no width, case, spacing or unseen marks."""
    plain = unicodedata.normalize("NFKC", player_name(name)).casefold()
    return "".join(each for each in plain if not (each.isspace() or "\ufe00" <= each <= "\ufe0f"))


def person_name(typed: str) -> str:
    """Return a name as it is kept. Someone typed as "patient" is Patient, since the other is 阿林's style."""
    name = player_name(typed) if name_key(typed) else ""
    return name.capitalize() if name in _NOT_PEOPLE else name


def is_person(player: object) -> bool:
    """Return whether a record's player is someone with a name."""
    return isinstance(player, str) and player not in _NOT_PEOPLE and bool(name_key(player))


def profile_name(store: Store) -> str:
    name = store.setting(NAME)
    return name if isinstance(name, str) else ""


def set_profile_name(store: Store, typed: str) -> str:
    """Name the profile, for those who have played it too, but for any who have given it another name."""
    name = person_name(typed)
    query = (
        "SELECT rivals.profile, id FROM rival_profiles JOIN rivals ON id = rival WHERE other = ? AND follows"
    )
    with store.transaction(write=True) as db:
        store.set_setting(NAME, name)
        for profile, rival_id in db.execute(query, (store.profile,)).fetchall():
            theirs = Store(store.path.parent, profile)
            _write_name(db, theirs, rival_id, _unused(theirs, name, rival_id))
    return name


def rivals(store: Store) -> list[Rival]:
    """Return the profile's rivals, the one played last first."""
    _gather(store)
    return _read(store)


def rival_with_id(store: Store, rival_id: int | None) -> Rival | None:
    return next((each for each in rivals(store) if each.id == rival_id), None)


def rival_named(store: Store, typed: str) -> Rival | None:
    return _named(rivals(store), typed)


def rival_of(store: Store, match_id: int) -> Rival | None:
    """Return whom a match was against, if it is the person's own and he is known."""
    known = rivals(store)
    with store.transaction() as db:
        row = db.execute("SELECT rival FROM matches WHERE id = ?", (match_id,)).fetchone()
    return next((each for each in known if row and each.id == row["rival"]), None)


def rival_for_profile(store: Store, other: str) -> Rival:
    """Return the rival who is the profile `other`, adding him if they have not met."""
    with store.transaction(write=True) as db:
        if not any(other in each.profiles for each in rivals(store)):
            name = _unused(store, profile_name(Store(store.path.parent, other)))
            row = store.profile, other, _add(db, store, name, follows=True)
            db.execute("INSERT INTO rival_profiles VALUES (?, ?, ?)", row)
        return next(each for each in _read(store) if other in each.profiles)


def link(store: Store, match_id: int, rival: Rival | None) -> None:
    """Say whom a match was against. With None, it goes by the name that the match gives."""
    with store.transaction(write=True) as db:
        values = rival and rival.id, match_id, store.profile
        db.execute("UPDATE matches SET rival = ? WHERE id = ? AND profile = ?", values)
        forget_strangers(store)


def forget_strangers(store: Store) -> None:
    """Drop each rival who was only a name on matches that have gone."""
    with store.transaction(write=True) as db:
        _gather(store)
        db.execute(_FORGET, {"profile": store.profile})


def rename(store: Store, rival: Rival, typed: str) -> Rival:
    """Correct his name, in his matches too. Raise `NameTaken` if that would make two people one."""
    if not (name := person_name(typed)):
        raise GinError("rival.no_name")
    with store.transaction(write=True) as db:
        _require(store, rival)
        if (holder := rival_named(store, name)) and holder.id != rival.id:
            raise NameTaken(holder)
        db.execute("UPDATE rivals SET follows = 0 WHERE id = ?", (rival.id,))
        _write_name(db, store, rival.id, name)
        return _require(store, rival)


def merge(store: Store, rival: Rival, into: Rival) -> Rival:
    """Make two rivals one, under the name of `into` unless he has none."""
    with store.transaction(write=True) as db:
        rival, into = _require(store, rival), _require(store, into)
        if rival != into:
            for table in ("matches", "rival_profiles"):
                db.execute(f"UPDATE {table} SET rival = ? WHERE rival = ?", (into.id, rival.id))
            db.execute("DELETE FROM rivals WHERE id = ?", (rival.id,))
            if rival.name and not into.name:
                db.execute("UPDATE rivals SET follows = 0 WHERE id = ?", (into.id,))
            _write_name(db, store, into.id, into.name or rival.name)
            _rename_elsewhere(db, store, rival, Rival(into.id, into.name or rival.name))
        return _require(store, into)


def namesake(store: Store, rival: Rival) -> Rival | None:
    """Return a rival who may be the same person: one of the two got a number for having the other's name."""
    known = rivals(store)
    query = (
        "SELECT id, other FROM rivals JOIN rival_profiles ON rival = id WHERE rivals.profile = ? AND follows"
    )
    with store.transaction() as db:
        for rival_id, other in db.execute(query, (store.profile,)).fetchall():
            holder = _named(known, profile_name(Store(store.path.parent, other)))
            if holder and holder.id != rival_id and rival.id in (holder.id, rival_id):
                return next(each for each in known if each.id in {holder.id, rival_id} - {rival.id})
    return None


def _read(store: Store) -> list[Rival]:
    with store.transaction() as db:
        rows = db.execute(_RIVALS, {"profile": store.profile}).fetchall()
        query = "SELECT rival, other FROM rival_profiles WHERE profile = ? ORDER BY rowid DESC"
        profiles = db.execute(query, (store.profile,)).fetchall()
    unnamed = sorted(row["id"] for row in rows if not row["name"])
    return [
        Rival(
            rival_id,
            name,
            tuple(other for whose, other in profiles if whose == rival_id),
            1 if name else unnamed.index(rival_id) + 1,
        )
        for rival_id, name in rows
    ]


def _gather(store: Store) -> None:
    """Give each match that only names its opponent to the rival of that name, who may be new."""
    if not _loose(store):
        return
    with store.transaction(write=True) as db:
        ids = {name_key(each.name): each.id for each in _read(store)}
        for match_id, name in _loose(store):
            if (key := name_key(name)) not in ids:
                ids[key] = _add(db, store, name, follows=False)
            db.execute("UPDATE matches SET rival = ? WHERE id = ?", (ids[key], match_id))


def _loose(store: Store) -> list[sqlite3.Row]:
    with store.transaction() as db:
        return [row for row in db.execute(_LOOSE, (store.profile,)) if is_person(row[1])]


def _named(known: list[Rival], typed: str) -> Rival | None:
    key = name_key(typed)
    return next((each for each in known if key and name_key(each.name) == key), None)


def _unused(store: Store, name: str, rival_id: int | None = None) -> str:
    """Return `name`, numbered if another rival has it. Only the person can tell that the two are one."""
    others = [each for each in rivals(store) if each.id != rival_id]
    numbered = (f"{name[: LONGEST_NAME - 6].rstrip()} ({number})" for number in count(2))
    return next(each for each in numbered if not _named(others, each)) if _named(others, name) else name


def _require(store: Store, rival: Rival) -> Rival:
    if not (found := rival_with_id(store, rival.id)):
        raise GinError("rival.gone")
    return found


def _add(db: sqlite3.Connection, store: Store, name: str, *, follows: bool) -> int:
    return (
        db.execute("INSERT INTO rivals VALUES (NULL, ?, ?, ?)", (store.profile, name, follows)).lastrowid or 0
    )


def _write_name(db: sqlite3.Connection, store: Store, rival_id: int, name: str) -> None:
    (old,) = db.execute("SELECT name FROM rivals WHERE id = ?", (rival_id,)).fetchone()
    db.execute("UPDATE rivals SET name = ? WHERE id = ?", (name, rival_id))
    db.execute(_RENAME_IN_MATCHES, {"name": name or NAMELESS, "profile": store.profile, "id": rival_id})
    _rename_elsewhere(db, store, Rival(rival_id, old), Rival(rival_id, name))


def _rename_elsewhere(db: sqlite3.Connection, store: Store, was: Rival, now: Rival) -> None:
    """Rename him in 阿林's imitations, and in a deal half entered, which would bring the old name back."""
    db.execute(_RENAME_IMITATIONS, {"name": now.name, "id": now.id, "profile": store.profile, "was": was.id})
    drafts = draft.from_json(store.setting(draft.SETTING))
    if was.name and name_key(drafts[-1].opponent) == name_key(was.name):
        store.set_setting(draft.SETTING, draft.to_json([replace(each, opponent=now.name) for each in drafts]))
