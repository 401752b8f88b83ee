"""The habits in stored matches. Each graded deal keeps a tally, so that finding them replays nothing."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache

from gin_core.rules.match import Match
from gin_core.rules.view import ME, View
from gin_core.tutor.habits.summary import Habit, Habits, summarise
from gin_core.tutor.habits.tally import Case, DealTally
from gin_core.tutor.habits.temptations import HABITS_VERSION

from .backlog import RECENT_DEALS, TABLES
from .faults import MissingMatch
from .profile import NEWEST_FIRST, Store
from .progress import current_grades

MOST_NAMED = 3

_GRADED = f"""
    SELECT id, started, graded.deal, tally FROM (
        SELECT id, place, started, deals_finished FROM matches INDEXED BY matches_by_profile
        WHERE profile = :profile AND deals_finished AND status != 'damaged'
        AND (:among IS NULL AND (own OR NOT imported) OR id IN (SELECT value FROM json_each(:among)))
        {NEWEST_FIRST} LIMIT :most
    )
    JOIN {{table}}reviews AS graded ON graded.match_id = id AND graded.deal < deals_finished
    LEFT JOIN tallies ON (tallies.match_id, tallies.deal, seat, version) = (id, graded.deal, :seat, :version)
    WHERE fingerprint LIKE :grades {NEWEST_FIRST}, graded.deal DESC LIMIT :most"""


@dataclass(frozen=True)
class Source:
    """Where a tally came from: a stored match, when that began, and the deal's number in it, from 0."""

    match: int
    started: datetime
    deal: int


@dataclass(frozen=True)
class Casebook:
    """One seat's latest graded deals, oldest first, and their habits. A case's `deal` counts among them."""

    store: Store = field(compare=False)
    seat: int
    sources: tuple[Source, ...]
    tallies: tuple[DealTally, ...]
    habits: Habits = field(compare=False)
    _matches: dict[int, Match] = field(default_factory=dict, compare=False)

    @property
    def named(self) -> tuple[Habit, ...]:
        """The few that the person is told of."""
        return self.habits[:MOST_NAMED]

    @property
    def mistakes(self) -> list[Case]:
        """Every decision that a review marks down, the costliest first."""
        cases = (replace(case, deal=at) for at, tally in enumerate(self.tallies) for case in tally.cases)
        return sorted((case for case in cases if not case.judgement.good), key=lambda case: -case.gap)

    def habit_at(self, match: int, deal: int, step: int) -> Habit | None:
        """Return the named habit that a decision of a stored match is charged to."""
        places = (at for at, each in enumerate(self.sources) if (each.match, each.deal) == (match, deal))
        habit = next((self.habits.of(at, step) for at in places), None)
        return habit if any(habit is each for each in self.named) else None

    def view(self, case: Case) -> View | None:
        """Return what the player saw, unless the deal has since been deleted, corrected or undone."""
        source = self.sources[case.deal]
        if source.match not in self._matches:
            try:
                self._matches[source.match] = self.store.load(source.match).match.from_seat(self.seat)
            except MissingMatch:
                return None
        for deal in self._matches[source.match].deals[source.deal :][:1]:
            if deal.result and case.move in deal.moves[case.step :][:1]:
                return deal.rewound(case.step).view(ME)
        return None


def read_casebook(store: Store, matches: Sequence[int] | None = None, seat: int = ME) -> Casebook:
    """Return the habits of one seat in these matches. Those of the person's own play are the default."""
    rows = [row for row in reversed(_graded(store, matches, seat)) if row[-1]]
    sources = (
        Source(match, datetime.fromtimestamp(at, UTC).astimezone(), deal) for match, at, deal, _ in rows
    )
    tallies = tuple(_read(row[-1]) for row in rows)
    return Casebook(store, seat, tuple(sources), tallies, summarise(tallies))


def untallied(store: Store, seat: int, matches: Sequence[int] | None = None) -> set[int]:
    """Return the matches whose grades hold, but were stored before today's habits were known."""
    return {match for match, *_, tally in _graded(store, matches, seat) if not tally}


def note_tally(store: Store, match: int, deal: int, seat: int, tally: DealTally) -> None:
    with store.transaction(write=True) as db:
        # The match may have been deleted meanwhile.
        row = deal, seat, HABITS_VERSION, tally.to_json(), match
        db.execute("REPLACE INTO tallies SELECT id, ?, ?, ?, ? FROM matches WHERE id = ?", row)


def _graded(store: Store, matches: Sequence[int] | None, seat: int) -> list[tuple[int, float, int, str]]:
    """Return the match, its start, the deal and any tally of the latest graded deals, newest first."""
    among = None if matches is None else json.dumps(list(matches))
    wanted = {"among": among, "seat": seat, "version": HABITS_VERSION, "grades": current_grades()}
    with store.transaction() as db:
        query = _GRADED.format(table=TABLES[seat])
        return db.execute(query, {"profile": store.profile, "most": RECENT_DEALS, **wanted}).fetchall()


# The table asks for the next step after every deal, and all but one of the tallies are as they were.
_read = lru_cache(maxsize=2 * RECENT_DEALS)(DealTally.from_json)
