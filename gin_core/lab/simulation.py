"""Many deals between two players, as a table of their turns."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from gin_core.analysis.encoding import setup
from gin_core.analysis.opponents import YARDSTICK
from gin_core.analysis.race import require_count
from gin_core.kernels.experiments import COLUMNS, tabulate
from gin_core.kernels.matches import TRACE_LENGTH
from gin_core.kernels.table.bits import NO_CARD, points
from gin_core.kernels.table.melds import least_discards, loose_cards
from gin_core.kernels.table.outs import outs
from gin_core.rules.cards import to_mask
from gin_core.rules.moves import Action
from gin_core.rules.notation import CardsLike
from gin_core.rules.variants import Variant
from gin_core.rules.view import View

from .executors import Progress, in_batches
from .fixtures import Fixture
from .seats import Entrant, Seat
from .starts import Start, moves_in

if TYPE_CHECKING:
    from .turns import Turns


def simulate(
    a: Entrant = YARDSTICK,
    b: Entrant = YARDSTICK,
    *,
    deals: int = 2000,
    seed: int = 0,
    variant: Variant | str | None = None,
    scores: tuple[int, int] | None = None,
    hand: CardsLike = (),
    position: View | str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = True,
) -> "Turns":
    """Play `deals` deals with `a` in seat 0 and `b` in seat 1, and return a DataFrame with a row a turn.

    Each deal starts at `scores`, with the cards of `hand` dealt to seat 0, or else from seat 0's `position`.
    `turns.deals` has a row a deal, and `turns.position(row)` leads back from a row to its position.
    The other options are the arena's, and a seed gives the same table however the work is shared out.
    """
    from .turns import turns_of

    require_count("deals", deals)
    seats = Seat.of(a), Seat.of(b)
    start = Start.of(
        variant=variant, scores=scores, seed=seed, hand=hand, position=position, opponent=seats[1].likeness
    )
    fixture = Fixture(seats, start)
    work = partial(_tabulated, fixture)
    batches = in_batches(
        work, deals, fixture.batch, own=fixture.is_own, workers=workers, executor=executor, progress=progress
    )
    traces, rows = map(np.concatenate, zip(*batches, strict=True))
    return turns_of(fixture, traces, dict(zip(COLUMNS, rows.T, strict=True)))


def _tabulated(fixture: Fixture, numbers: range) -> tuple[np.ndarray, np.ndarray]:
    """Return the deals' traces, packed to be kept, and the rows of their turns."""
    traces = fixture.play(numbers)
    if fixture.start.position:
        noted = (_noted(fixture.start, *each) for each in zip(numbers, traces, strict=True))
        return traces.astype(np.int16), np.array([row for rows in noted for row in rows], np.int64)
    # A turn takes two moves.
    rows = np.empty(traces[:, TRACE_LENGTH].sum() // 2 * len(COLUMNS), np.int64)
    written = tabulate(setup(fixture.start.variant), traces, numbers.start, rows)
    return traces.astype(np.int16), rows[:written].reshape(-1, len(COLUMNS))


def _noted(start: Start, number: int, trace: np.ndarray) -> Iterator[tuple[int, ...]]:
    """Yield the COLUMNS of a deal played from a position; `tabulate` can begin only at a shuffle."""
    deal, before = start.opening(number, trace), 0
    for move in moves_in(trace):
        seat, table = deal.to_move, deal.table
        hand, took = to_mask(deal.hands[seat]), to_mask(filter(None, [table.just_took]))
        if move.card:
            # A position in mid-turn does not tell which card came from the stock.
            drew = hand ^ before if before else took
            kept, view = hand ^ 1 << move.card.bit, deal.view(seat)
            loose, seen = loose_cards(kept), hand | to_mask((*view.pile, *view.opponent_has))
            yield (
                *(number, seat, table.discards // 2 + 1, drew.bit_length() - 1 if drew else NO_CARD),
                *(bool(took), bool(drew and outs(hand ^ drew) & drew), table.stock),
                *(least_discards(hand, hand ^ took)[0] <= deal.knock_limit, move.card.bit),
                *(move.action == Action.KNOCK, kept, loose, points(loose), (outs(kept) & ~seen).bit_count()),
            )
        deal, before = deal.play(move), hand
