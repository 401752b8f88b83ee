"""Many deals between two players, as a table of their turns."""

from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from gin_core.analysis.encoding import setup
from gin_core.analysis.opponents import YARDSTICK
from gin_core.analysis.race import require_count
from gin_core.kernels.experiments import COLUMNS, tabulate
from gin_core.kernels.matches import TRACE_LENGTH
from gin_core.rules.notation import CardsLike
from gin_core.rules.variants import STANDARD, Variant

from .executors import Progress, in_batches
from .fixtures import Fixture
from .seats import Entrant

if TYPE_CHECKING:
    from .turns import Turns


def simulate(
    a: Entrant = YARDSTICK,
    b: Entrant = YARDSTICK,
    *,
    deals: int = 2000,
    seed: int = 0,
    variant: Variant | str = STANDARD,
    hand: CardsLike = (),
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = True,
) -> "Turns":
    """Play `deals` deals with `a` in seat 0 and `b` in seat 1, and return a DataFrame with a row a turn.

    Seat 0 is always dealt the cards of `hand`. `turns.position(row)` leads back from a row to its position.
    The other options are the arena's, and a seed gives the same table however the work is shared out.
    """
    from .turns import turns_of

    require_count("deals", deals)
    fixture = Fixture.of(a, b, variant, seed, hand)
    work = partial(_tabulated, fixture)
    batches = in_batches(
        work, deals, fixture.batch, own=fixture.is_own, workers=workers, executor=executor, progress=progress
    )
    traces, rows = map(np.concatenate, zip(*batches, strict=True))
    return turns_of(fixture, traces, dict(zip(COLUMNS, rows.T, strict=True)))


def _tabulated(fixture: Fixture, numbers: range) -> tuple[np.ndarray, np.ndarray]:
    """Return the deals' traces, packed to be kept, and the rows of their turns."""
    traces = fixture.play(numbers)
    # A turn takes two moves.
    rows = np.empty(traces[:, TRACE_LENGTH].sum() // 2 * len(COLUMNS), np.int64)
    written = tabulate(setup(fixture.variant), traces, numbers.start, rows)
    return traces.astype(np.int16), rows[:written].reshape(-1, len(COLUMNS))
