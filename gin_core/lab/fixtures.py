"""Numbered deals between two seats. A seed gives the same cards and luck to whoever sits there."""

from dataclasses import dataclass

import numpy as np

from gin_core.analysis import weights
from gin_core.analysis.encoding import CODE_BY_MOVE, setup
from gin_core.analysis.opponents import YARDSTICK
from gin_core.analysis.worlds import kernel_seed
from gin_core.bots import lending
from gin_core.kernels import experiments
from gin_core.kernels.matches import (
    TRACE_ENDING,
    TRACE_LENGTH,
    TRACE_MOVES,
    TRACE_RESULT,
    TRACE_SIZE,
    play_move,
)
from gin_core.kernels.table.turn import RANDOM

from .positions import caught_up
from .seats import Seat
from .starts import Start

ENDINGS = ("gin", "knock", "undercut", "void")  # by the kernels' numbers
_COMPILED_BATCH, _ASKED_BATCH = 1000, 20


def points_of(results: np.ndarray) -> np.ndarray:
    """Return the points in traces' results, which lie one further from 0 so as to show who won."""
    return results - np.sign(results)


@dataclass(frozen=True)
class Fixture:
    seats: tuple[Seat, Seat]
    start: Start

    @property
    def is_own(self) -> bool:
        return any(seat.is_own for seat in self.seats)

    @property
    def batch(self) -> int:
        """How many deals are worth handing to a worker at once."""
        if any(getattr(seat.player, "level", None) == "expert" for seat in self.seats):
            return 1
        by_views = self.start.position or any(seat.asked for seat in self.seats)
        return _ASKED_BATCH if by_views else _COMPILED_BATCH

    def play(self, numbers: range) -> np.ndarray:
        """Return the trace of each of these deals."""
        first, second = (
            YARDSTICK if seat.asked == experiments.ALWAYS else seat.player.level for seat in self.seats
        )
        start, traces = self.start, np.zeros((len(numbers), TRACE_SIZE), np.int64)
        state = setup(start.variant, (first, second), start.scores)
        if start.position:
            for number, trace in zip(numbers, traces, strict=True):
                self._play_by_views(number, trace)
        elif any(seat.asked for seat in self.seats):
            for number, trace in zip(numbers, traces, strict=True):
                self._play_asking(state, number, trace)
        else:
            experiments.play_unasked(state, start.seed, numbers.start, start.held, weights.policy(), traces)
        return traces

    def _play_asking(self, state: np.ndarray, number: int, trace: np.ndarray) -> None:
        asked, policy, seed = (self.seats[0].asked, self.seats[1].asked), weights.policy(), self.start.seed
        experiments.deal_out(state, seed, number, self.start.held, trace)
        deal = self.start.opening(number, trace)
        while experiments.play_on(state, seed, number, asked, policy, trace):
            deal = caught_up(deal, trace)
            with lending(int(state[RANDOM]), to_seeded=True):
                move = self.seats[deal.to_move](deal.view(deal.to_move))
            play_move(state, CODE_BY_MOVE[move], trace)

    def _play_by_views(self, number: int, trace: np.ndarray) -> None:
        """Ask for every move, or a compiled player would remember more than a typed position tells."""
        deal = self.start.opening(number, trace)
        while not (result := deal.result):
            step = int(trace[TRACE_LENGTH])
            with lending(kernel_seed(self.start.seed, number, step), to_seeded=True):
                move = self.seats[deal.to_move](deal.view(deal.to_move))
            deal, trace[TRACE_MOVES + step], trace[TRACE_LENGTH] = (
                deal.play(move),
                CODE_BY_MOVE[move],
                step + 1,
            )
        sign = 0 if result.winner is None else 1 - 2 * result.winner
        trace[TRACE_RESULT], trace[TRACE_ENDING] = result.points_for(0) + sign, ENDINGS.index(result.ending)
