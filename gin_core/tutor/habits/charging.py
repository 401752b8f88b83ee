"""Which habit a decision is charged to, when it fits several.

A 3 thrown beside the opponent's 4, with a king kept, is both feeding and keeping a high card. The move cannot
say which, but the player's other moves can. So the temptation that explains most of them takes all that it
fits, and the others share what is left in the same way.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log

from .tally import Case
from .temptations import TEMPTATIONS

# A temptation to which only one move gives in explains that move better than one to which many do.
VAGUENESS = 0.2


def charged(cases: Sequence[Case], resisted: Mapping[str, int]) -> dict[str, list[Case]]:
    """Share the cases out among the temptations that lie within no other."""
    chances = Counter(key for case in cases for key in case.fits) + Counter(resisted)
    wide = [key for key, each in TEMPTATIONS.items() if not each.within]
    left, found = list(cases), {}
    while keys := [key for key in wide if any(key in case.fits for case in left)]:
        best = max(keys, key=lambda key: _explained(key, left, chances[key]))
        found[best] = [case for case in left if best in case.fits]
        left = [case for case in left if best not in case.fits]
    return found


def _explained(key: str, cases: Sequence[Case], chances: int) -> float:
    """Count the plain mistakes that fit a temptation, beyond those that sound play would make."""
    own = (case for case in cases if key in case.fits)
    seen = sum(max(0.0, case.weight) * (1 - VAGUENESS * log(case.fits[key])) for case in own)
    return seen - TEMPTATIONS[key].usual * chances
