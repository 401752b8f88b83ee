"""Numbered deals between two seats. A seed gives the same cards and luck to whoever sits there."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np

from gin_core.analysis import weights
from gin_core.analysis.encoding import CODE_BY_MOVE, setup
from gin_core.analysis.opponents import YARDSTICK
from gin_core.analysis.worlds import kernel_seed
from gin_core.bots import lending
from gin_core.kernels import experiments
from gin_core.kernels.matches import TRACE_SIZE, play_move
from gin_core.kernels.table.turn import RANDOM
from gin_core.message import GinError, excerpt
from gin_core.rules.cards import HAND_SIZE, to_mask
from gin_core.rules.notation import CardsLike, as_cards
from gin_core.rules.variants import Variant, as_variant

from .positions import caught_up, traced_deal
from .seats import Entrant, Seat

ENDINGS = ("gin", "knock", "undercut", "void")  # by the kernels' numbers
_COMPILED_BATCH, _ASKED_BATCH = 1000, 20


def points_of(results: np.ndarray) -> np.ndarray:
    """Return the points in traces' results, which lie one further from 0 so as to show who won."""
    return results - np.sign(results)


@dataclass(frozen=True)
class Fixture:
    """Every deal starts from 0–0, with `held` in seat 0's hand. Seat 0 deals the even ones."""

    seats: tuple[Seat, Seat]
    variant: Variant
    seed: int
    held: int

    @classmethod
    def of(cls, a: Entrant, b: Entrant, variant: Variant | str, seed: int, hand: CardsLike) -> "Fixture":
        """Check what a user asked for."""
        if not isinstance(seed, Integral):
            raise GinError("lab.bad_seed", text=excerpt(repr(seed)))
        cards = as_cards(hand)
        if len(cards) > HAND_SIZE:
            raise GinError("lab.hand_too_big", count=len(cards), most=HAND_SIZE)
        return cls((Seat.of(a), Seat.of(b)), as_variant(variant), kernel_seed(int(seed)), to_mask(cards))

    @property
    def is_own(self) -> bool:
        return any(seat.is_own for seat in self.seats)

    @property
    def batch(self) -> int:
        """How many deals are worth handing to a worker at once."""
        if any(getattr(seat.player, "level", None) == "expert" for seat in self.seats):
            return 1
        return _ASKED_BATCH if any(seat.asked for seat in self.seats) else _COMPILED_BATCH

    def play(self, numbers: range) -> np.ndarray:
        """Return the trace of each of these deals."""
        first, second = (
            YARDSTICK if seat.asked == experiments.ALWAYS else seat.player.level for seat in self.seats
        )
        state, traces = setup(self.variant, (first, second)), np.zeros((len(numbers), TRACE_SIZE), np.int64)
        if any(seat.asked for seat in self.seats):
            for number, trace in zip(numbers, traces, strict=True):
                self._play_asking(state, number, trace)
        else:
            experiments.play_unasked(state, self.seed, numbers.start, self.held, weights.policy(), traces)
        return traces

    def _play_asking(self, state: np.ndarray, number: int, trace: np.ndarray) -> None:
        asked, policy = (self.seats[0].asked, self.seats[1].asked), weights.policy()
        experiments.deal_out(state, self.seed, number, self.held, trace)
        deal = traced_deal(trace, self.variant, (0, 0))
        while experiments.play_on(state, self.seed, number, asked, policy, trace):
            deal = caught_up(deal, trace)
            with lending(int(state[RANDOM]), to_seeded=True):
                move = self.seats[deal.to_move](deal.view(deal.to_move))
            play_move(state, CODE_BY_MOVE[move], trace)
