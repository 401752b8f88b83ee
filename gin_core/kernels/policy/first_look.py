"""A linear first look at each discard, imitating the network, which then judges only the likely ones."""

import numpy as np

from gin_core.kernels.jit import inlined, kernel
from gin_core.kernels.scratch import flag, floats, put, total
from gin_core.kernels.table.bits import beside, card_points, count, points, top_points
from gin_core.kernels.table.melds import completing
from gin_core.kernels.table.turn import STOCK

from .card_odds import HEADS, HELD, IN_STOCK, TABLE_ROWS, WANTED
from .features import ALONE, either_side, in_rank

GLANCE_SIZE = 16
_REGIMES = 4 * 3 * 2
# These weights follow those of `card_odds` in the one array of tables.
# After them comes a flag, unset in version 1, for the later way of telling which takes need thought.
SECOND_FORM = HEADS * TABLE_ROWS + _REGIMES * GLANCE_SIZE
TABLES_SIZE = SECOND_FORM + 1


@kernel
def regime(state: np.ndarray, loose: int, limit: int) -> int:
    """Return where the weights start for this stage of the deal, state of the hand and aim."""
    stage = int(state[STOCK] < 26) + int(state[STOCK] < 18) + int(state[STOCK] < 8)
    shape = int(count(loose) > 2) + int(count(loose) > 5)
    return HEADS * TABLE_ROWS + GLANCE_SIZE * ((stage * 3 + shape) * 2 + int(limit <= 3))


@inlined
def glance(
    hand: int,
    card: int,
    left: int,
    extra: int,
    limit: int,
    belief: np.ndarray,
    outlook: np.ndarray,
    out: np.ndarray,
) -> None:
    """Describe throwing `card`, which leaves `left` loose and `extra` more deadwood than the least."""
    bit, worth, wanted, stock = 1 << card, card_points(card) / 10, belief[WANTED, card], belief[IN_STOCK]
    melded, outs, size = hand ^ bit ^ left, completing(left), count(left)
    lost = total(stock, completing(left | bit) & ~outs)
    kept, extensions = total(stock, outs), total(stock, completing(melded)) if size <= 2 else 0.0
    at = put(
        out, 0, (extra / 5, worth, 4 * wanted, outlook[ALONE + card] / 2, lost, lost * worth, min(lost, 1.0))
    )
    at = put(out, at, (min(kept, 2.0), kept * flag(size <= 3), extensions, size / 2, flag(size <= 1)))
    at = put(out, at, (flag(points(left) <= limit), flag(points(left) - top_points(left) < limit)))
    put(
        out,
        at,
        (flag(left & beside(bit) != 0), in_rank(belief[HELD], card) + either_side(belief[HELD], card)),
    )


@kernel
def impression(tables: np.ndarray, start: int, seen: np.ndarray) -> float:
    weights, result = tables[start:], np.float32(0)
    for i in range(GLANCE_SIZE):
        result += weights[i] * seen[i]
    return float(result)


@kernel
def imitate(tables: np.ndarray, start: int, glances: np.ndarray, chances: np.ndarray, rate: float) -> None:
    """Take one gradient step towards the network's `chances` of the discards in `glances`."""
    odds, best, whole = floats(16), -1e9, 0.0
    for i in range(len(chances)):
        odds[i] = impression(tables, start, glances[i])
        best = max(best, odds[i])
    for i in range(len(chances)):
        odds[i] = np.exp(max(-40.0, odds[i] - best))
        whole += odds[i]
    for i in range(len(chances)):
        for j in range(GLANCE_SIZE):
            tables[start + j] += rate * (chances[i] - odds[i] / whole) * glances[i, j]
