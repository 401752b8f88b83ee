"""What the person has done in drills: each first answer, each day's five puzzles, and their rating."""

import sqlite3
import time
from dataclasses import dataclass
from datetime import date

from gin_core.formats.position import read_position
from gin_core.tutor.grading import Theme
from gin_core.tutor.habits.temptations import tempts
from gin_core.tutor.progress import Progress
from gin_core.tutor.puzzles import FIRST_RATING, RATINGS, Puzzle, days_puzzles, rating_after
from gin_core.tutor.streak import Sitting, days_running
from gin_core.tutor.yardstick import likeness

from .habits import read_casebook
from .mistakes import unlearned
from .profile import Store
from .progress import first_kind, read_progress

_RATINGS = "FROM puzzles WHERE profile = ? AND rating IS NOT NULL"
_SITTINGS = """
    SELECT day, min(at), max(at), utc_offset FROM answers WHERE profile = ?
    GROUP BY day, utc_offset ORDER BY max(rowid)"""


@dataclass(frozen=True)
class Day:
    """A day's puzzles, and for each whether it was solved; None if it is still to do."""

    day: str
    puzzles: list[Puzzle]
    passed: list[bool | None]

    @property
    def next(self) -> int | None:
        return self.passed.index(None) if None in self.passed else None


@dataclass(frozen=True)
class Training:
    """`streak` is the days running with a drill, up to today or yesterday."""

    answered: int
    right: int
    streak: int
    due: int
    learned: int
    rating: float | None  # None before the first puzzle
    puzzles: int
    puzzles_today: int


def today() -> date:
    return date.fromtimestamp(time.time())


def todays_puzzles(store: Store) -> Day:
    """Return today's five, which are chosen when they are first asked for."""
    day = today().isoformat()
    query = "SELECT * FROM puzzles WHERE profile = ? AND day = ? ORDER BY place"
    with store.transaction() as db:
        rows = db.execute(query, (store.profile, day)).fetchall()
    if not rows:
        _choose(store, day)
        with store.transaction() as db:
            rows = db.execute(query, (store.profile, day)).fetchall()
    puzzles = [Puzzle(row["position"], Theme(row["theme"]), row["difficulty"]) for row in rows]
    return Day(day, puzzles, [None if row["passed"] is None else bool(row["passed"]) for row in rows])


def answer_puzzle(store: Store, day: Day, place: int, passed: bool) -> tuple[float, float]:
    """Take the first answer to a puzzle, and return the person's rating before and after it."""
    with store.transaction(write=True) as db:
        solved, rating = _rating(db, store.profile)
        before = _first_rating(_progress(store)) if rating is None else rating
        after = rating_after(before, solved, day.puzzles[place], passed)
        changed = db.execute(
            """UPDATE puzzles SET passed = ?, rating = ?, number = ?
            WHERE profile = ? AND day = ? AND place = ? AND passed IS NULL""",
            (passed, after, solved + 1, store.profile, day.day, place),
        )
        return before, after if changed.rowcount else before


def note_answer(store: Store, kind: str, passed: bool) -> None:
    """`kind` is the drill's theme, or the key of the habit that it was for."""
    now = _now()
    row = store.profile, now.day.isoformat(), kind, passed, now.first, now.utc_offset
    with store.transaction(write=True) as db:
        db.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?)", row)


def count_answers(store: Store, kind: str, since: date = date.min) -> int:
    query = "SELECT count(*) FROM answers WHERE profile = ? AND day >= ? AND kind = ?"
    with store.transaction() as db:
        return int(db.execute(query, (store.profile, since.isoformat(), kind)).fetchone()[0])


def read_training(store: Store) -> Training:
    who = (store.profile,)
    with store.transaction() as db:
        answered, right = db.execute(
            "SELECT count(*), total(passed) FROM answers WHERE profile = ?", who
        ).fetchone()
        sittings = [Sitting(date.fromisoformat(day), *times) for day, *times in db.execute(_SITTINGS, who)]
        due = sum(not left for _, left in unlearned(store))
        (learned,) = db.execute(
            "SELECT count(*) FROM mistakes WHERE profile = ? AND due IS NULL", who
        ).fetchone()
        solved, rating = _rating(db, store.profile)
        query = f"SELECT count(*) {_RATINGS} AND day = ?"
        (done,) = db.execute(query, (*who, today().isoformat())).fetchone()
    return Training(answered, int(right), days_running(sittings, _now()), due, learned, rating, solved, done)


def _now() -> Sitting:
    now = time.time()
    return Sitting(date.fromtimestamp(now), now, now, time.localtime(now).tm_gmtoff)


def _rating(db: sqlite3.Connection, profile: str) -> tuple[int, float | None]:
    """Return how many puzzles have been answered, and the rating after the last."""
    rows = db.execute(f"SELECT rating {_RATINGS} ORDER BY number", (profile,)).fetchall()
    return len(rows), rows[-1][0] if rows else None


def _progress(store: Store) -> Progress:
    return read_progress(store, first_kind(store))


def _first_rating(progress: Progress) -> float:
    """Someone whose play has been measured starts at that level's rating."""
    like = likeness(progress.showing)
    return RATINGS[like.level] if like.enough else FIRST_RATING


def _choose(store: Store, day: str) -> None:
    """Lean to the costliest habit or, until one is known, to the theme that costs most."""
    progress, habit = _progress(store), next(iter(read_casebook(store).named), None)
    theme = habit.temptation.theme if habit else progress.weakest

    def tempting(puzzle: Puzzle) -> bool:
        return habit is not None and tempts(habit.key, read_position(puzzle.position))

    with store.transaction() as db:
        seen = [row[0] for row in db.execute(f"SELECT position {_RATINGS} ORDER BY number", (store.profile,))]
        rating = _rating(db, store.profile)[1] or _first_rating(progress)
    chosen = days_puzzles(rating, theme, seen, f"{store.profile}/{day}", tempting)
    with store.transaction(write=True) as db:
        db.executemany(
            "INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, ?, ?, ?, NULL, NULL, NULL)",
            [
                (store.profile, day, at, each.position, str(each.theme), each.difficulty)
                for at, each in enumerate(chosen)
            ],
        )
