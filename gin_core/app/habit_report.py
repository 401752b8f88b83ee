"""The habits across several records, as the command line prints them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gin_core.formats.record import Record
from gin_core.formats.record_lines import SEATS
from gin_core.message import Message
from gin_core.rules.deal import Deal
from gin_core.text import word
from gin_core.tutor.habits import words
from gin_core.tutor.habits.summary import Habit, Habits, summarise
from gin_core.tutor.habits.tally import DealTally, tally_deal
from gin_core.tutor.version import grader_version

from .review_report import BySeat, as_json

CASES_SHOWN = 2

# By the name of its file: a record, and its seats' reviews.
Reviewed = Mapping[str, tuple[Record, BySeat]]


@dataclass
class Player:
    """Someone's deals across the records: each as seen from seat 0, with its file and its number there."""

    places: dict[Deal, tuple[str, int]] = field(default_factory=dict)
    tallies: list[DealTally] = field(default_factory=list)

    def place(self, deal: int) -> tuple[str, int]:
        return list(self.places.values())[deal]


def players_in(reviewed: Reviewed) -> dict[str, Player]:
    """Return the players by name, in whichever seat they sat. A deal that is given twice counts once."""
    players: dict[str, Player] = {}
    for path, (record, seats) in reviewed.items():
        for seat, name in enumerate(record.players):
            name = f"{name} ({SEATS[seat]})" if record.players[1 - seat] == name else name
            for review in seats[seat].reviews:
                player, deal = players.setdefault(name, Player()), record.match.deals[review.deal]
                if (own := deal.mirrored() if seat else deal) not in player.places:
                    player.places[own] = path, review.deal + 1
                    player.tallies.append(tally_deal(deal, review, seat))
    return players


def habits_text(reviewed: Reviewed, lang: str) -> str:
    blocks = ("\n".join(_lines(name, player, lang)) for name, player in players_in(reviewed).items())
    return "\n\n".join(blocks)


def habits_json(reviewed: Reviewed) -> str:
    records = [{"file": path, **json.loads(as_json(*each))} for path, each in reviewed.items()]
    players = [_player_json(name, player) for name, player in players_in(reviewed).items()]
    return json.dumps({"engine": grader_version(), "records": records, "players": players})


def _lines(name: str, player: Player, lang: str) -> Iterator[str]:
    habits = summarise(player.tallies)
    yield word(Message("habits.report_heading", name=name, deals=habits.deals), lang)
    for rank, habit in enumerate(habits, 1):
        yield f"  {rank}. {word(words.headline(habit), lang)}"
        said = [words.cure(habit.key), words.progress(habit), *_cases(habit, player)]
        yield from (f"     {word(message, lang)}" for message in said)
    for habit in habits.gone:
        yield f"  {word(words.title(habit.key), lang)} · {word(words.progress(habit), lang)}"
    yield f"  {word(words.remainder(habits), lang)}"


def _cases(habit: Habit, player: Player) -> Iterator[Message]:
    for case in habit.mistakes[:CASES_SHOWN]:
        path, number = player.place(case.deal)
        yield Message("habits.report_case", file=path, case=words.case(case, number))


def _player_json(name: str, player: Player) -> dict[str, Any]:
    habits: Habits = summarise(player.tallies)
    figures = {"name": name, "deals": habits.deals, "total": habits.total, "left_over": habits.left_over}
    return figures | {"habits": _habits_json(habits, player), "gone": _habits_json(habits.gone, player)}


def _habits_json(habits: Sequence[Habit], player: Player) -> list[dict[str, Any]]:
    return [
        habit.row()
        | {
            "cases": [
                case.row() | dict(zip(("file", "deal"), player.place(case.deal), strict=True))
                for case in habit.cases
            ]
        }
        for habit in habits
    ]
