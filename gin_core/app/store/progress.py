"""The figures behind the progress page. Imported matches never count."""

import sqlite3
from datetime import UTC, datetime

from gin_core.analysis.opponents import NAMES
from gin_core.tutor.grading import Theme
from gin_core.tutor.progress import LevelResults, MatchLosses, Progress
from gin_core.tutor.version import grader_version

from .profile import Store

CHARTED_MATCHES = 20

_RESULTS = """
    SELECT level, count(*), sum(winner = 0) FROM matches
    WHERE profile = ? AND imported = 0 AND status = 'finished' AND (marks != '') = ? GROUP BY level"""
_REVIEWED = """
    SELECT id, started FROM matches INDEXED BY matches_by_profile
    WHERE profile = ? AND NOT imported AND (marks != '') = ?
    AND EXISTS (SELECT 1 FROM decisions WHERE match_id = id) ORDER BY id DESC LIMIT ?"""
_ANY = """
    SELECT 1 FROM matches
    WHERE profile = ? AND NOT imported AND deals_finished AND (marks != '') = ? LIMIT 1"""
_LOSSES = """
    SELECT theme, count(*), sum(loss) FROM decisions JOIN reviews USING (match_id, deal)
    WHERE match_id = ? AND fingerprint LIKE ? GROUP BY theme"""


def current_grades() -> str:
    """Return the pattern that the fingerprints of today's grader match."""
    return f"{grader_version()}:%"


def charted(db: sqlite3.Connection, profile: str, practice: bool) -> list[sqlite3.Row]:
    """Return the id and the start of the latest matches that any grader has reviewed, newest first."""
    return db.execute(_REVIEWED, (profile, practice, CHARTED_MATCHES)).fetchall()


def read_progress(store: Store, *, practice: bool) -> Progress:
    """Return the progress shown by matches played with undo or hints, or by those played without."""
    with store.transaction() as db:
        results = {row[0]: LevelResults(*row) for row in db.execute(_RESULTS, (store.profile, practice))}
        reviewed = (_losses(db, *row) for row in reversed(charted(db, store.profile, practice)))
        # An earlier grader's figures are not comparable, so they wait until they have been renewed.
        matches = [match for match in reviewed if match.decisions]
    return Progress([results[level] for level in NAMES if level in results], matches)


def only_practice(store: Store) -> bool:
    """Return whether the person has finished deals, and all of them in matches with undo or hints."""
    with store.transaction() as db:
        unaided = db.execute(_ANY, (store.profile, False)).fetchone()
        return not unaided and bool(db.execute(_ANY, (store.profile, True)).fetchone())


def _losses(db: sqlite3.Connection, match_id: int, started: float) -> MatchLosses:
    rows = db.execute(_LOSSES, (match_id, current_grades())).fetchall()
    return MatchLosses(
        datetime.fromtimestamp(started, UTC).astimezone(),
        sum(count for _, count, _ in rows),
        {Theme(theme): loss for theme, _, loss in rows},
    )
