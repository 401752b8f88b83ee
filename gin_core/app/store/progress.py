"""The figures behind the progress page. An imported match counts only if it is the person's own."""

import sqlite3
from datetime import UTC, datetime

from gin_core.analysis.opponents import NAMES
from gin_core.tutor.grading import Theme
from gin_core.tutor.progress import LevelResults, MatchLosses, Progress
from gin_core.tutor.version import grader_version
from gin_core.tutor.yardstick import MOST_COUNTED

from .profile import NEWEST_FIRST, Store

CHARTED_MATCHES = 20
KINDS = {"table": "imported = 0", "elsewhere": "own"}

_RESULTS = """
    SELECT level, count(*), sum(winner = 0) FROM matches
    WHERE profile = ? AND imported = 0 AND status = 'finished' AND (marks != '') = ? AND {kind}
    AND imitation IS NULL GROUP BY level"""
_REVIEWED = f"""
    SELECT id, started FROM matches INDEXED BY matches_by_profile
    WHERE profile = ? AND {{kind}} AND EXISTS (SELECT 1 FROM decisions WHERE match_id = id)
    {NEWEST_FIRST} LIMIT ?"""
_DEALS = "SELECT total(deals_finished) FROM matches WHERE profile = ? AND {kind}"
_LOSSES = """
    SELECT theme, count(*), sum(loss), sum(min(loss, ?)), count(json_extract(estimates, '$[0].beat'))
    FROM decisions JOIN reviews USING (match_id, deal)
    WHERE match_id = ? AND fingerprint LIKE ? AND NOT helped GROUP BY theme"""


def current_grades() -> str:
    """Return the pattern that the fingerprints of today's grader match."""
    return f"{grader_version()}:%"


def charted(db: sqlite3.Connection, profile: str, kind: str) -> list[sqlite3.Row]:
    """Return the id and the start of the latest matches that any grader has reviewed, newest first."""
    return _rows(db, _REVIEWED, kind, profile, CHARTED_MATCHES)


def read_progress(store: Store, kind: str) -> Progress:
    """Return the progress shown by one of the KINDS of match."""
    with store.transaction() as db:
        levels, practice = (_results(db, kind, store.profile, helped) for helped in (False, True))
        reviewed = (_losses(db, *row) for row in reversed(charted(db, store.profile, kind)))
        # An earlier grader's figures are not comparable, so they wait until they have been renewed.
        matches = [match for match in reviewed if match.decisions]
    return Progress(levels, matches, practice)


def first_kind(store: Store) -> str:
    """Return the one of KINDS in which the person has finished most deals, the first among equals."""
    with store.transaction() as db:
        return max(KINDS, key=lambda kind: _rows(db, _DEALS, kind, store.profile)[0][0])


def _results(db: sqlite3.Connection, kind: str, profile: str, helped: bool) -> list[LevelResults]:
    results = {row[0]: LevelResults(*row) for row in _rows(db, _RESULTS, kind, profile, helped)}
    return [results[level] for level in NAMES if level in results]


def _rows(db: sqlite3.Connection, query: str, kind: str, *values: object) -> list[sqlite3.Row]:
    return db.execute(query.format(kind=KINDS[kind]), values).fetchall()


def _losses(db: sqlite3.Connection, match_id: int, started: float) -> MatchLosses:
    rows = db.execute(_LOSSES, (MOST_COUNTED, match_id, current_grades())).fetchall()
    return MatchLosses(
        datetime.fromtimestamp(started, UTC).astimezone(),
        sum(row[1] for row in rows),
        {Theme(row[0]): row[2] for row in rows},
        {Theme(row[0]): row[3] for row in rows},
        sum(row[4] for row in rows),
    )
