"""Playing on from a position, and the person's results beside what the engine expects."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, hypot, sqrt

from gin_core.analysis.assess import assess
from gin_core.analysis.dealing import deal_from
from gin_core.analysis.opponents import YARDSTICK, Opponent, is_sound
from gin_core.analysis.results import Estimate
from gin_core.analysis.worlds import play_out, sample_worlds
from gin_core.bots import Bot, bot
from gin_core.message import Message
from gin_core.reasons.names import level_name, move_name
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Action, Move
from gin_core.rules.showdown import Ending
from gin_core.rules.view import ME, OPPONENT, View

_SPREAD_WORLDS = 256
_MOST_TRIES_TOLD = 1000
_SURE = 3.24  # standard errors: a gap so large shows beyond a 95% interval nine times in ten


@dataclass(frozen=True)
class Try:
    """A deal played out: the person's first move, their points, and whether they went Gin."""

    move: Move
    points: int
    gin: bool

    @classmethod
    def of(cls, start: Deal, done: Deal) -> "Try":
        assert done.result
        gin = done.result.ending == Ending.GIN and done.result.winner == ME
        return cls(done.moves[len(start.moves)], done.result.points_for(ME), gin)


@dataclass(frozen=True)
class Row:
    """One choice. `spread` is the standard deviation of a single deal's points after it."""

    name: Message
    expected: Estimate
    spread: float
    tries: list[Try]

    @property
    def mean(self) -> float:
        return sum(each.points for each in self.tries) / len(self.tries)

    @property
    def margin(self) -> float:
        """How far luck alone may put that mean from the true one, 19 times in 20."""
        return 2 * self.spread / sqrt(len(self.tries))


def sparring_partner(opponent: Opponent, seed: int) -> Bot:
    """Return the player that the engine's figures assume, so that the two can be compared."""
    return bot(YARDSTICK if is_sound(opponent) else opponent, seed)


def step_forward(view: View, move: Move, opponent: Opponent, seed: int) -> tuple[Deal, Deal]:
    """Return a deal that fits the view, and the same deal at the person's next choice after `move`."""
    start = deal_from(view, seed, opponent=opponent)
    deal, partner = start.play(move), sparring_partner(opponent, seed)
    while deal.result is None and deal.to_move == OPPONENT:
        deal = deal.play(partner(deal.view(OPPONENT)))
    return start, deal


def tally(view: View, opponent: Opponent, tries: Sequence[Try]) -> list[Row]:
    """Return knocking and waiting where a knock is legal; otherwise the best move, and each one tried."""
    assessment = assess(view, opponent=opponent)

    def row(name: Message, expected: Estimate, own: list[Try]) -> Row:
        return Row(name, expected, _spread(view, expected.move, opponent), own)

    if verdict := assessment.knock_or_wait:
        knocked = [each for each in tries if each.move.action == Action.KNOCK]
        waited = [each for each in tries if each.move.action != Action.KNOCK]
        return [
            row(
                Message("onward.knock" if view.least_deadwood else "table.gin"),
                verdict.plans["knock_now"],
                knocked,
            ),
            row(Message("onward.wait"), verdict.plans["best_wait"], waited),
        ]
    moves = dict.fromkeys([assessment.best, *(each.move for each in tries)])
    return [
        row(move_name(view, move), assessment.candidate(move), [each for each in tries if each.move == move])
        for move in moves
    ]


@lru_cache(maxsize=32)  # The table is drawn again after every try.
def _spread(view: View, move: Move, opponent: Opponent) -> float:
    worlds = sample_worlds(view, _SPREAD_WORLDS, opponent=opponent)
    return float(play_out(view, move, *worlds, opponent=opponent)[0].std())


def caution(rows: Sequence[Row], opponent: Opponent) -> list[Message]:
    """Say how little a few tries prove, and what the engine's figures assume."""
    said = [Message("onward.luck", spread=max(row.spread for row in rows))]
    if len(rows) > 1:
        first, second, *_ = rows
        gap = abs(first.expected.points - second.expected.points)
        needed = ceil((_SURE * hypot(first.spread, second.spread) / max(gap, 1e-9)) ** 2)
        key = "onward.needs_many" if needed > _MOST_TRIES_TOLD else "onward.needs"
        said.append(
            Message(key, first=first.name, second=second.name, gap=gap, tries=min(needed, _MOST_TRIES_TOLD))
        )
    return [*said, Message("onward.basis", level=level_name(opponent))]
