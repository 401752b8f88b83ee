"""What makes an export a backup: how its match stood in the history, as comments that any reader skips."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from gin_core.message import GinError

VERSION = 1
_HEADING = "gin-tutor backup"
_COMMENT = re.compile(r"^[> \t]*#[ \t]*([a-z][a-z -]*):(.*)$", re.MULTILINE)
_PLAYED = {"here": (True, False), "here, in play": (True, True), "elsewhere": (False, False)}
_YEARS = range(1969, 3000)  # A clock that has lost its battery says 1970.


@dataclass(frozen=True)
class SavedDrill:
    """A mistake at a `step` of a `deal`, both from 0, and its schedule. `due` is None once it is learned."""

    deal: int
    step: int
    theme: str
    loss: float
    streak: int
    misses: int
    due: float | None


@dataclass(frozen=True)
class Backup:
    """Times are seconds since 1970. `marks` and `helped` are those of a `SavedMatch`."""

    started: float
    here: bool
    in_play: bool = False
    marks: frozenset[str] = frozenset()
    helped: frozenset[tuple[int, int]] = frozenset()
    drills: tuple[SavedDrill, ...] = ()
    imitation: tuple[float, ...] = ()  # if 阿林 sparred: the deals read for the style, then its shares


def with_backup(record: str, backup: Backup) -> str:
    """Put the comments above the record's last line, so that a file cut short within them is refused."""
    body, end, _ = record.rpartition("end\n")
    return body + "".join(f"# {label}: {value}\n" for label, value in _lines(backup)) + end


def read_backup(record: str) -> Backup | None:
    """Return what the comments of a record say, or None if it was not exported as a backup."""
    values = defaultdict(list)
    for label, value in _COMMENT.findall(record.lower().replace("\r", "\n")):
        if label == _HEADING or _HEADING in values:
            values[label].append(value.strip())
    if not values:
        return None
    if values[_HEADING] != [str(VERSION)]:
        raise GinError("store.newer_backup")
    try:
        (started,), (played,) = values["started"], values["played"]
        return Backup(
            _seconds(started),
            *_PLAYED[played],
            marks=frozenset(re.findall(r"[a-z_]+", " ".join(values["help"]))),
            helped=frozenset(map(_decision, values["helped"])),
            drills=tuple(map(_drill, values["drill"])),
            imitation=tuple(map(float, " ".join(values["imitation"]).split())),
        )
    except (ValueError, KeyError):
        raise GinError("store.bad_backup") from None


def _lines(backup: Backup) -> Iterator[tuple[str, object]]:
    yield _HEADING, VERSION
    yield "played", next(words for words, how in _PLAYED.items() if how == (backup.here, backup.in_play))
    yield "started", _date(backup.started)
    if backup.imitation:
        yield "imitation", " ".join(f"{number:g}" for number in backup.imitation)
    if backup.marks:
        yield "help", " ".join(sorted(backup.marks))
    for deal, step in sorted(backup.helped):
        yield "helped", f"{deal + 1}/{step + 1}"
    for each in backup.drills:
        schedule = f"{each.streak} {each.misses} {'learned' if each.due is None else _date(int(each.due))}"
        yield "drill", f"{each.deal + 1}/{each.step + 1} {each.theme} {each.loss:.3f} {schedule}"


def _drill(text: str) -> SavedDrill:
    decision, theme, loss, streak, misses, due = text.split()
    if not 0 < float(loss) < math.inf:
        raise ValueError(loss)
    when = None if due == "learned" else _seconds(due)
    return SavedDrill(*_decision(decision), theme, float(loss), _count(streak), _count(misses), when)


def _decision(text: str) -> tuple[int, int]:
    deal, step = (_count(number, least=1) - 1 for number in text.split("/"))
    return deal, step


def _count(text: str, least: int = 0) -> int:
    if not least <= int(text) < 10**6:
        raise ValueError(text)
    return int(text)


def _date(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).astimezone().isoformat()


def _seconds(text: str) -> float:
    moment = datetime.fromisoformat(text.upper())
    if moment.year not in _YEARS or moment.tzinfo is None or moment.timestamp() < 0:
        raise ValueError(text)
    return moment.timestamp()
