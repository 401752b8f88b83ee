"""A stored match, and its rows in the `matches` and `deals` tables."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from gin_core.analysis.opponents import Imitation, Opponent
from gin_core.formats.record_lines import PERSON
from gin_core.rules.cards import spelled
from gin_core.rules.variants import Variant, format_rules, read_rules

if TYPE_CHECKING:
    from gin_core.rules.deal import Deal
    from gin_core.rules.match import Match

# In the state of a match between two profiles: the seat that gave up, and in a copy the original's id.
RESIGNED, SHARED = "resigned", "table"


@dataclass(frozen=True)
class SavedMatch:
    """A match as last read or written. To change it, save a `dataclasses.replace` of it.

    `marks` names the help taken, such as "undo" or "hint"; `state` is any JSON that the table wants back.
    """

    id: int
    revision: int
    match: Match
    level: str
    marks: frozenset[str] = frozenset()
    state: Mapping[str, Any] = field(default_factory=dict)
    imported: bool = False
    own: bool = False  # imported, but played by the person
    helped: frozenset[tuple[int, int]] = frozenset()  # the deal and step of each decision made with help
    # The store fills these in: seconds since 1970, and the status that the history shows.
    started: float = field(default=0, compare=False)
    status: str = field(default="playing", compare=False)
    imitation: Imitation | None = None  # whose style 阿林 spars in; `level` is then only the nearest to it

    @property
    def opponent(self) -> Opponent:
        return self.imitation or self.level

    @property
    def practice(self) -> bool:
        return bool(self.marks)

    @property
    def with_friend(self) -> bool:
        """Whether this is the person's copy of a match against another profile."""
        return SHARED in self.state

    @property
    def winner(self) -> int | None:
        """The seat that reached the target, or whose opponent resigned."""
        return 1 - self.state[RESIGNED] if RESIGNED in self.state else self.match.winner

    @property
    def players(self) -> tuple[str, str]:
        return _players(self.state, self.level)

    @property
    def untouched(self) -> bool:
        """Whether the person has yet to make a move or take any help."""
        deal = self.match.deal
        first = len(self.match.deals) == 1 and deal.result is None
        return first and not self.marks and all(event.seat for event in deal.table.history)

    @property
    def under_way(self) -> bool:
        return self.match.winner is None and not self.untouched


@dataclass(frozen=True)
class MatchSummary:
    """A line of the history. The person is seat 0; `status` is "playing", "finished" or "abandoned"."""

    id: int
    status: str
    variant: Variant
    level: str
    marks: frozenset[str]
    imported: bool
    started: datetime
    scores: tuple[int, int]
    winner: int | None
    deals_finished: int
    players: tuple[str, str]
    totals: tuple[int, int] | None = None  # of the final tally
    place: int = 0  # higher for a later match
    with_friend: bool = False
    resigned: bool = False
    imitation: Imitation | None = None

    @property
    def practice(self) -> bool:
        return bool(self.marks)


def match_columns(saved: SavedMatch, unfinished: str) -> dict[str, Any]:
    """`unfinished` is its status if nobody has won."""
    match, tally = saved.match, saved.match.tally
    return {
        "revision": saved.revision,
        "status": unfinished if saved.winner is None else "finished",
        "imported": saved.imported,
        "own": saved.own,
        "variant": format_rules(match.variant),
        "level": saved.level,
        "imitation": saved.imitation and json.dumps(asdict(saved.imitation)),
        "seed": str(match.seed),
        "marks": " ".join(sorted(saved.marks)),
        "helped": " ".join(f"{deal}:{step}" for deal, step in sorted(saved.helped)),
        "state": json.dumps(dict(saved.state)),
        "my_score": match.scores[0],
        "their_score": match.scores[1],
        "my_total": tally[0].total if tally else None,
        "their_total": tally[1].total if tally else None,
        "winner": saved.winner,
        "deals_finished": sum(deal.result is not None for deal in match.deals),
    }


def deal_rows(match_id: int, match: Match) -> Iterable[tuple[Any, ...]]:
    for number, deal in enumerate(match.deals):
        yield match_id, number, deal.dealer, *deal.scores, *deal_columns(deal)


def deal_columns(deal: Deal) -> tuple[str, str, str | None]:
    """Return a deal's `deck`, `moves` and `record`."""
    # The rules bring Numba, which the launcher and the command line do without.
    from gin_core.formats.record_deal import deal_lines, is_whole

    if is_whole(deal):
        return spelled(deal.deck), ",".join(map(str, deal.moves)), None
    return "", "", "\n".join(deal_lines(deal))


def saved_match(row: sqlite3.Row, deals: list[sqlite3.Row]) -> SavedMatch:
    """Replay a match through the rules, so that rows which make no sense raise rather than load."""
    from gin_core.rules.match import Match

    variant = read_rules(row["variant"])
    match = Match(int(row["seed"]), tuple(_deal(each, variant) for each in deals))
    if match.scores != (row["my_score"], row["their_score"]):
        raise ValueError("the deals do not add up to the stored score")
    marks, state = frozenset(row["marks"].split()), dict(json.loads(row["state"]))
    origin = bool(row["imported"]), bool(row["own"])
    helped = frozenset(
        (int(deal), int(step)) for deal, step in (at.split(":") for at in row["helped"].split())
    )
    listed = {"started": row["started"], "status": row["status"], "imitation": _imitation(row)}
    return SavedMatch(
        row["id"], row["revision"], match, row["level"], marks, state, *origin, helped, **listed
    )


def _deal(row: sqlite3.Row, variant: Variant) -> Deal:
    from gin_core.formats.record_deal import parse_deal
    from gin_core.rules.deal import Deal, replayed

    scores = row["my_score"], row["their_score"]
    if row["record"]:
        return parse_deal(row["record"], variant, scores)
    start = Deal.from_deck(variant, row["deck"], row["dealer"], scores)
    return replayed(start, filter(None, row["moves"].split(",")))


def _imitation(row: sqlite3.Row) -> Imitation | None:
    return Imitation(**json.loads(row["imitation"])) if row["imitation"] else None


def _players(state: Mapping[str, Any], level: str) -> tuple[str, str]:
    first, second = state.get("players", (PERSON, level))
    return first, second


def summary(row: sqlite3.Row) -> MatchSummary:
    state = json.loads(row["state"]) if row["imported"] else {}
    return MatchSummary(
        id=row["id"],
        status=row["status"],
        variant=read_rules(row["variant"]),
        level=row["level"],
        marks=frozenset(row["marks"].split()),
        imported=bool(row["imported"]),
        started=datetime.fromtimestamp(row["started"], UTC).astimezone(),
        scores=(row["my_score"], row["their_score"]),
        winner=row["winner"],
        deals_finished=row["deals_finished"],
        players=_players(state, row["level"]),
        totals=None if row["my_total"] is None else (row["my_total"], row["their_total"]),
        place=row["place"],
        with_friend=SHARED in state,
        resigned=RESIGNED in state,
        imitation=_imitation(row),
    )
