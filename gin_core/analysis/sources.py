"""Where a gap between two moves comes from: the worlds in which something happens, against the rest."""

from collections.abc import Iterable

import numpy as np

from gin_core.rules.cards import Card, to_mask
from gin_core.rules.moves import Move

from .results import Evidence
from .terms import feeds

# In points: how far what a fact is worth in one position strays from what it is worth as a rule.
_SPREAD = 1.5


def gain_from_outs(evidence: Evidence, move: Move, other: Move, outs: Iterable[Card], usual: float) -> float:
    """Return what `move` gains on `other` by the worlds in which the viewer soon draws one of `outs`."""
    return _gain(evidence, move, other, evidence.coming & to_mask(outs) != 0, usual)


def gain_from_safety(evidence: Evidence, move: Move, other: Move, usual: float) -> float:
    """Return what one discard gains on another by the worlds in which just one of them feeds the opponent."""
    assert move.card and other.card
    safer = feeds(other.card, evidence.hands).astype(int) - feeds(move.card, evidence.hands)
    return _gain(evidence, move, other, safer, usual)


def _gain(evidence: Evidence, move: Move, other: Move, happens: np.ndarray, usual: float) -> float:
    """Regress the gap on `happens`, and draw the result towards `usual` as far as it is noisy.

    Outs and safety are never worth nothing, whatever else happens in the same worlds.
    """
    count = min(len(evidence.worth[move]), len(evidence.worth[other]))
    gaps, happens = evidence.worth[move][:count] - evidence.worth[other][:count], happens[:count]
    if not happens.var():
        return usual
    slope = np.mean((happens - happens.mean()) * gaps) / happens.var()
    noise = happens.mean() ** 2 * gaps.var() / (count * happens.var())
    trust = _SPREAD**2 / (_SPREAD**2 + noise)
    return max(usual / 4, float(trust * slope * happens.mean() + (1 - trust) * usual))
