"""The workbook that the computer's owner has set for every visitor, and their first answers to it.

Each function checks whose store it is given. No profile's key leaves this module: it is that person's cookie.
"""

import hashlib
import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from gin_core.formats.position import format_position
from gin_core.message import GinError
from gin_core.rules.moves import Move, read_move
from gin_core.rules.workbook import Item
from gin_core.text import DEFAULT_LANGUAGE
from gin_core.tutor.drills import Drill
from gin_core.tutor.grading import Judgement

from .mistakes import add_missed
from .profile import LOCAL_PROFILE, Store
from .rivals import name_key, profile_name
from .workbooks import EXAMPLES_ID, MissingWorkbook, SavedWorkbook, load_any


@dataclass(frozen=True)
class Answer:
    move: Move
    passed: bool

    @classmethod
    def to(cls, item: Item, judgement: Judgement) -> "Answer":
        """Every move that the judge finds good passes, and so does the one that the author has named."""
        return cls(judgement.move, judgement.good or judgement.move == item.answer)


@dataclass(frozen=True)
class Paper:
    """A workbook, and one person's first answers by item id."""

    saved: SavedWorkbook
    answers: Mapping[int, Answer] = field(default_factory=dict)
    begun: bool = True

    @property
    def items(self) -> dict[int, Item]:
        return dict(zip(self.saved.item_ids, self.saved.workbook.items, strict=True))

    @property
    def left(self) -> list[int]:
        return [item for item in self.saved.item_ids if item not in self.answers]

    @property
    def right(self) -> int:
        return sum(answer.passed for answer in self.answers.values())


@dataclass(frozen=True)
class Results:
    """Each pupil's name and paper, in the order of beginning. Namesakes are numbered."""

    saved: SavedWorkbook
    is_open: bool
    pupils: Mapping[str, Paper]


def is_owner(store: Store) -> bool:
    """The server gives this profile only to a browser with the host's key, or with the profile's code."""
    return store.profile == LOCAL_PROFILE


def set_homework(store: Store, workbook: int) -> None:
    """Set a workbook for everyone, in place of any other, whose results are kept."""
    _check_owner(store)
    with store.transaction(write=True) as db:
        if not load_any(store, workbook).item_ids:
            raise GinError("ask.empty")
        db.execute("UPDATE homework SET is_open = 0")
        query = "DELETE FROM homework WHERE workbook != ? AND workbook NOT IN (SELECT id FROM workbooks)"
        db.execute(query, (EXAMPLES_ID,))
        db.execute(
            "INSERT INTO homework VALUES (?, 1) ON CONFLICT (workbook) DO UPDATE SET is_open = 1", (workbook,)
        )


def end_homework(store: Store, workbook: int) -> None:
    _check_owner(store)
    with store.transaction(write=True) as db:
        db.execute("UPDATE homework SET is_open = 0 WHERE workbook = ?", (workbook,))


def was_set(store: Store, workbook: int) -> bool:
    """Return whether this profile has ever set the workbook."""
    with store.transaction() as db:
        row = db.execute("SELECT 1 FROM homework WHERE workbook = ?", (workbook,)).fetchone()
    return is_owner(store) and row is not None


def current_homework(store: Store, lang: str = DEFAULT_LANGUAGE) -> SavedWorkbook | None:
    """Return the one workbook of the owner's that anybody may read."""
    with store.transaction() as db:
        row = db.execute("SELECT workbook FROM homework WHERE is_open").fetchone()
        try:
            saved = row and load_any(Store(store.path.parent), row["workbook"], lang)
        except MissingWorkbook:
            return None
    return saved if saved and saved.item_ids else None


def read_results(store: Store, workbook: int, lang: str = DEFAULT_LANGUAGE) -> Results:
    _check_owner(store)
    pupils: dict[str, Paper] = {}
    with store.transaction() as db:
        saved = load_any(store, workbook, lang)
        is_open = db.execute("SELECT 1 FROM homework WHERE workbook = ? AND is_open", (workbook,)).fetchone()
        for row in db.execute("SELECT * FROM pupils WHERE workbook = ? ORDER BY id", (workbook,)).fetchall():
            name = profile_name(Store(store.path.parent, row["profile"])) or row["name"]
            pupils[_unused(name, pupils)] = _paper(db, saved, row["id"])
    return Results(saved, bool(is_open), pupils)


def own_paper(store: Store, lang: str = DEFAULT_LANGUAGE) -> Paper | None:
    """Return the homework with this visitor's answers, if any is set."""
    if is_owner(store):
        return None
    with store.transaction() as db:
        if (saved := current_homework(store, lang)) is None:
            return None
        pupil = _pupil(db, store, saved.id)
        return Paper(saved, begun=False) if pupil is None else _paper(db, saved, pupil)


def begin(store: Store, workbook: int) -> None:
    """Join the owner's list under the profile's name."""
    with store.transaction(write=True) as db:
        _open_paper(store, workbook)
        if not (name := profile_name(store)):
            raise GinError("homework.name_first")
        db.execute("INSERT OR IGNORE INTO pupils VALUES (NULL, ?, ?, ?)", (workbook, store.profile, name))


def hand_in(store: Store, workbook: int, number: int, item: Item, judgement: Judgement) -> None:
    """Keep the first answer to `item`, whose id is `number`. A miss joins the pupil's mistakes."""
    with store.transaction(write=True) as db:
        paper = _open_paper(store, workbook)
        fingerprint, now = _fingerprint(workbook, item), paper.items.get(number)
        if not paper.begun:
            raise GinError("homework.name_first")
        if now is None or _fingerprint(workbook, now) != fingerprint:
            raise GinError("homework.changed")
        if number in paper.answers:
            raise GinError("homework.answered")
        answer = note_miss(store, item, judgement)
        row = _pupil(db, store, workbook), number, fingerprint, str(answer.move), answer.passed
        db.execute("INSERT INTO first_answers VALUES (?, ?, ?, ?, ?)", row)


def note_miss(store: Store, item: Item, judgement: Judgement) -> Answer:
    """Return what an answer counts as, having queued the item as a drill if it is a miss."""
    answer = Answer.to(item, judgement)
    if not answer.passed:
        add_missed(store, Drill(judgement.theme, item.view))
    return answer


def _check_owner(store: Store) -> None:
    if not is_owner(store):
        raise GinError("homework.owner_only")


def _open_paper(store: Store, workbook: int) -> Paper:
    paper = own_paper(store)
    if paper is None or paper.saved.id != workbook:
        raise GinError("homework.ended")
    return paper


def _pupil(db: sqlite3.Connection, store: Store, workbook: int) -> int | None:
    query = "SELECT id FROM pupils WHERE workbook = ? AND profile = ?"
    row = db.execute(query, (workbook, store.profile)).fetchone()
    return row["id"] if row else None


def _paper(db: sqlite3.Connection, saved: SavedWorkbook, pupil: int) -> Paper:
    """An answer to an item as it used to be is left out. It returns if the change is undone."""
    asked = {number: _fingerprint(saved.id, item) for number, item in Paper(saved).items.items()}
    answers = {
        row["item"]: Answer(read_move(row["move"]), bool(row["passed"]))
        for row in db.execute("SELECT * FROM first_answers WHERE pupil = ?", (pupil,))
        if asked.get(row["item"]) == row["fingerprint"]
    }
    return Paper(saved, answers)


@lru_cache(maxsize=512)
def _fingerprint(workbook: int, item: Item) -> str:
    """The note is left out, being read only after the answer; so is a built-in title, which is translated."""
    title = "" if workbook == EXAMPLES_ID else item.title
    asked = format_position(item.view, "en"), title, item.question, str(item.answer or "")
    return hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:16]


def _unused(name: str, taken: Mapping[str, Paper]) -> str:
    keys = set(map(name_key, taken))
    names = (name, *(f"{name} ({number})" for number in range(2, len(keys) + 2)))
    return next(each for each in names if name_key(each) not in keys)
