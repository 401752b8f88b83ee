"""Days running with a drill. A journey or a corrected clock moves the date, but misses no day."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from .drills import DAY


@dataclass(frozen=True)
class Sitting:
    """The answers of one local day: the times of the first and the last, and local time's lead on UTC.

    Only the day is known of those that an earlier version noted.
    """

    day: date
    first: float | None = None
    last: float | None = None
    utc_offset: int | None = None


def days_running(sittings: Sequence[Sitting], now: Sitting) -> int:
    """Count the days with a drill that lead to `now` with none missed. Sittings are in the order sat."""
    worked = {sitting.day.toordinal() for sitting in sittings}
    links = defaultdict(set)
    for before, after in pairwise([*sittings, now]):
        if _follows(before, after):
            links[before.day.toordinal()].add(after.day.toordinal())
            links[after.day.toordinal()].add(before.day.toordinal())
    reached, edge = set(), {now.day.toordinal()}
    while edge:
        reached |= edge
        edge = {near for day in edge for near in (day - 1, day + 1, *links[day])} & (worked - reached)
    return len(reached & worked)


def _follows(before: Sitting, after: Sitting) -> bool:
    """Return whether no whole day lies between the two, by the calendar of either place."""
    if before.last is not None and after.first is not None:
        for offset in (before.utc_offset or 0, after.utc_offset or 0):
            if (after.first + offset) // DAY - (before.last + offset) // DAY <= 1:
                return True
    return (after.day - before.day).days <= 1
