"""The person's own mistakes, in play or in a drill, queued to come back as drills."""

import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass

from gin_core.analysis.opponents import YARDSTICK
from gin_core.formats.position import format_position, read_position
from gin_core.tutor.drills import Drill, Schedule, Skill
from gin_core.tutor.grading import Theme
from gin_core.tutor.review import DealReview, costliest

from .profile import Store
from .rows import SavedMatch

_THEMES: dict[str, Theme | Skill] = {str(each): each for each in (*Theme, *Skill)}


@dataclass(frozen=True)
class Mistake:
    id: int
    drill: Drill
    schedule: Schedule
    match_id: int | None = None  # where it was made, if in play
    deal: int | None = None


@dataclass(frozen=True)
class Queue:
    """How many mistakes are due and the first of them; with none due, the seconds until one is."""

    due: int
    first: Mistake | None
    wait: float | None


def add_mistakes(db: sqlite3.Connection, profile: str, saved: SavedMatch, review: DealReview) -> None:
    """Queue a deal's costliest decisions, due at once. One already queued keeps its schedule."""
    for decision in costliest([review]):
        view, judged = saved.match.deals[review.deal].rewound(decision.step).view(0), decision.judgement
        drill = format_position(view), saved.level, str(judged.theme), judged.loss
        db.execute(
            "INSERT OR IGNORE INTO mistakes VALUES (NULL, ?, ?, ?, ?, ?, 0, 0, ?, ?, ?)",
            (profile, *drill, time.time(), saved.id, review.deal),
        )


def add_missed(store: Store, drill: Drill) -> Schedule:
    """Queue a fresh drill that was missed, and return its schedule."""
    schedule = Schedule().after(passed=False)
    row = store.profile, format_position(drill.view), YARDSTICK, str(drill.theme), schedule.misses
    with store.transaction(write=True) as db:
        db.execute(
            """INSERT INTO mistakes VALUES (NULL, ?, ?, ?, ?, 0, 0, ?, ?, NULL, NULL)
            ON CONFLICT (profile, position) DO UPDATE
            SET streak = 0, misses = misses + 1, due = excluded.due""",
            (*row, time.time() + (schedule.wait or 0)),
        )
    return schedule


def unlearned(store: Store) -> list[tuple[sqlite3.Row, float]]:
    """Return the mistakes still to be learned in their order of asking, each with its seconds to go."""
    query = "SELECT * FROM mistakes WHERE profile = ? AND due IS NOT NULL ORDER BY misses DESC, loss DESC"
    with store.transaction() as db:
        rows, now = db.execute(query, (store.profile,)).fetchall(), time.time()
    return [(row, Schedule(row["streak"], row["misses"]).left(row["due"], now)) for row in rows]


def mistake_queue(store: Store, *, last: Sequence[int] = ()) -> Queue:
    """Return what is due: first the most missed, then the costliest, then the ids in `last` in turn."""
    waiting = unlearned(store)
    rows = [row for row, left in waiting if not left]
    if not rows:
        return Queue(0, None, min((left for _, left in waiting), default=None))
    places = {mistake: place for place, mistake in enumerate(last)}
    row = min(rows, key=lambda row: places.get(row["id"], -1))
    drill = Drill(_THEMES[row["theme"]], read_position(row["position"]), row["opponent"])
    schedule = Schedule(row["streak"], row["misses"])
    return Queue(len(rows), Mistake(row["id"], drill, schedule, row["match_id"], row["deal"]), None)


def record_answer(store: Store, mistake: Mistake, passed: bool) -> Schedule:
    """Reschedule a mistake after an answer, and return its new schedule."""
    schedule = mistake.schedule.after(passed)
    due = None if schedule.wait is None else time.time() + schedule.wait
    with store.transaction(write=True) as db:
        db.execute(
            "UPDATE mistakes SET streak = ?, misses = ?, due = ? WHERE id = ? AND profile = ?",
            (schedule.streak, schedule.misses, due, mistake.id, store.profile),
        )
    return schedule
