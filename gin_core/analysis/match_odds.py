"""What a deal is worth in the match, from any score, worked out from how single deals end."""

from functools import lru_cache

import numpy as np

from gin_core.kernels import matches, stakes
from gin_core.kernels.policy.style import AWARE
from gin_core.kernels.table.turn import DEALER, MULTIPLIER
from gin_core.rules.variants import OKLAHOMA, STANDARD, Variant
from gin_core.rules.view import ME, View

from . import weights
from .encoding import setup, styles_in
from .opponents import MODELS, YARDSTICK, Opponent, is_sound, nearest

_MODES = (STANDARD, OKLAHOMA)
_FRESH_DEALS = 3000  # played on first use, under rules for which the weights hold no results


def count_results(
    variant: Variant, opponent: str, deals: int, seed: int, policy: matches.Policy
) -> np.ndarray:
    """Play the policy, in seat 0, against `opponent`, and count the results by dealer."""
    state, traces = setup(variant, (YARDSTICK, opponent)), np.zeros((deals, matches.TRACE_SIZE), np.int64)
    styles_in(state)[ME, AWARE] = True
    matches.play_deals(state, seed, 0, policy, traces)
    counts = np.zeros((2, 2 * stakes.MOST_RESULT + 1))
    np.add.at(
        counts, (traces[:, matches.TRACE_DEALER], stakes.MOST_RESULT + traces[:, matches.TRACE_RESULT]), 1
    )
    # In self-play each deal counts for both seats.
    return counts + counts[::-1, ::-1] if is_sound(opponent) else counts


@lru_cache(maxsize=64)
def _results(variant: Variant, opponent: str) -> np.ndarray:
    if variant in _MODES:
        counts = weights.load("results")["counts"][_MODES.index(variant), list(MODELS).index(opponent)]
        if counts.any():
            return counts.astype(float)
    return count_results(variant, opponent, _FRESH_DEALS, 0, weights.policy())


@lru_cache(maxsize=32)
def _table(variant: Variant, opponent: str, by_margin: bool) -> np.ndarray:
    table = np.zeros((2, variant.target + 1, variant.target + 1))
    stakes.fill_table(_results(variant, opponent), setup(variant), by_margin, table)
    return table


def _stakes(view: View, opponent: Opponent, by_margin: bool) -> tuple[np.ndarray, np.ndarray, bool]:
    state = setup(view.variant, scores=view.scores)
    state[DEALER], state[MULTIPLIER] = view.dealer, view.multiplier
    return _table(view.variant, nearest(opponent), by_margin), state, by_margin


def worths(view: View, opponent: Opponent, *, by_margin: bool = False) -> np.ndarray:
    """Return, for each result of this deal from the worst, the chance of the match or the margin to come."""
    found = np.zeros(2 * stakes.MOST_RESULT + 1)
    stakes.fill_worths(*_stakes(view, opponent, by_margin), found)
    return found


def point_value(view: View, opponent: Opponent = YARDSTICK, *, by_margin: bool = False) -> float:
    """Return the match-winning chance, or the final margin, that one point is worth in this deal."""
    # Far enough behind in a long match, the chance is too small for a float to tell from 0 or 1.
    return max(1e-12, stakes.point_worth(*_stakes(view, opponent, by_margin)))


def match_win(
    variant: Variant, scores: tuple[int, int], dealer: int, opponent: Opponent = YARDSTICK
) -> float:
    """Return seat 0's chance before a deal, if it plays as well as `strong`."""
    mine, theirs = (max(0, variant.target - score) for score in scores)
    return float(_table(variant, nearest(opponent), False)[dealer, mine, theirs])
