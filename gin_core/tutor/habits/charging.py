"""Which habit a decision is charged to, when it fits several.

A 3 thrown beside the opponent's 4, with a king kept, is both feeding and keeping a high card. The move cannot
say which, but the player's other moves can. So each temptation is given the rate of giving in that best
explains them all (by expectation-maximisation), and a move goes to the one under which it is likeliest.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from .tally import Case
from .temptations import TEMPTATIONS

ROUNDS = 12
# Each rate starts from so many chances resisted, so that two of two proves little.
BENEFIT_OF_DOUBT = 10
# So many cases are written off for each temptation, so that one cause is preferred to several.
THRIFT = 1.0
_TRACE = 0.02


def charged(cases: Sequence[Case], resisted: Mapping[str, int]) -> dict[str, list[Case]]:
    """Share the cases out among the temptations that lie within no other."""
    # A temptation that only one move gives in to explains that move better than one which many do.
    fits = [
        {key: 1 / moves for key, moves in case.fits.items() if not TEMPTATIONS[key].within} for case in cases
    ]
    chances = Counter(key for fit in fits for key in fit) + Counter(resisted)
    rates = dict.fromkeys(chances, 1.0)
    for _ in range(ROUNDS):
        times = dict.fromkeys(chances, 0.0)
        for case, fit in zip(cases, fits, strict=True):
            weight, whole = max(0.0, case.weight), sum(rates[key] * fit[key] for key in fit)
            for key in fit:
                times[key] += weight * rates[key] * fit[key] / whole
        rates = {
            key: max(times[key] - THRIFT, _TRACE * (1 + times[key])) / (chances[key] + BENEFIT_OF_DOUBT)
            for key in chances
        }
    found = defaultdict(list)
    for case, fit in zip(cases, fits, strict=True):
        if fit:
            found[max(fit, key=lambda key: rates[key] * fit[key])].append(case)
    return found
