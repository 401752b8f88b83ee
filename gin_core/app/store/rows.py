"""A stored match, and its rows in the `matches` and `deals` tables."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from gin_core.formats.rules_line import format_rules, parse_rules
from gin_core.rules.variants import Variant

if TYPE_CHECKING:
    from gin_core.rules.match import Match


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

    @property
    def practice(self) -> bool:
        return bool(self.marks)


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
    totals: tuple[int, int] | None = None  # of the final tally

    @property
    def practice(self) -> bool:
        return bool(self.marks)


def match_columns(saved: SavedMatch) -> dict[str, Any]:
    match, tally = saved.match, saved.match.tally
    unfinished = "abandoned" if saved.imported else "playing"
    return {
        "revision": saved.revision,
        "status": unfinished if match.winner is None else "finished",
        "imported": saved.imported,
        "variant": format_rules(match.variant),
        "level": saved.level,
        "seed": str(match.seed),
        "marks": " ".join(sorted(saved.marks)),
        "state": json.dumps(dict(saved.state)),
        "my_score": match.scores[0],
        "their_score": match.scores[1],
        "my_total": tally[0].total if tally else None,
        "their_total": tally[1].total if tally else None,
        "winner": match.winner,
        "deals_finished": sum(deal.result is not None for deal in match.deals),
    }


def deal_rows(match_id: int, match: Match) -> Iterable[tuple[Any, ...]]:
    for number, deal in enumerate(match.deals):
        deck, moves = " ".join(map(str, deal.deck)), ",".join(map(str, deal.moves))
        yield match_id, number, deal.dealer, *deal.scores, deck, moves


def saved_match(row: sqlite3.Row, deals: list[sqlite3.Row]) -> SavedMatch:
    """Replay a match through the rules, so that rows which make no sense raise rather than load."""
    # The rules bring Numba, which the launcher and the command line do without.
    from gin_core.rules.deal import Deal
    from gin_core.rules.match import Match

    variant, played = parse_rules(row["variant"]), []
    for each in deals:
        scores = each["my_score"], each["their_score"]
        deal = Deal.from_deck(variant, each["deck"], each["dealer"], scores)
        for move in filter(None, each["moves"].split(",")):
            deal = deal.play(move)
        played.append(deal)
    match = Match(int(row["seed"]), tuple(played))
    if match.scores != (row["my_score"], row["their_score"]):
        raise ValueError("the deals do not add up to the stored score")
    marks, state = frozenset(row["marks"].split()), dict(json.loads(row["state"]))
    return SavedMatch(row["id"], row["revision"], match, row["level"], marks, state, bool(row["imported"]))


def summary(row: sqlite3.Row) -> MatchSummary:
    return MatchSummary(
        id=row["id"],
        status=row["status"],
        variant=parse_rules(row["variant"]),
        level=row["level"],
        marks=frozenset(row["marks"].split()),
        imported=bool(row["imported"]),
        started=datetime.fromtimestamp(row["started"], UTC).astimezone(),
        scores=(row["my_score"], row["their_score"]),
        winner=row["winner"],
        deals_finished=row["deals_finished"],
        totals=None if row["my_total"] is None else (row["my_total"], row["their_total"]),
    )
