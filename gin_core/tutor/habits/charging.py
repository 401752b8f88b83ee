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
TELLING, GLARING = 3.0, 15.0  # points
# Each rate starts from so many chances resisted, so that two of two proves little.
BENEFIT_OF_DOUBT = 40
# So many cases are written off for each temptation, so that one cause is preferred to several.
THRIFT = 1.5
# How well a fit explains a move, where that is less than 1. Nearly any wrong discard happens to keep a higher
# card, or to throw a livelier one, whatever its cause.
INCIDENTAL = {"high_cards": 0.5} | dict.fromkeys(
    ("middle_cards", "live_card", "dead_combination", "over_caution"), 0.15
)
_TRACE = 0.02  # of a case, which keeps every rate above 0


def charged(cases: Sequence[Case], resisted: Mapping[str, int]) -> dict[str, list[Case]]:
    """Share the cases out among the temptations that lie within no other."""
    fits = [(case, _likelihoods(case)) for case in cases if case.fits]
    chances = Counter(key for _, fit in fits for key in fit) + Counter(resisted)
    rates = dict.fromkeys(chances, 1.0)
    for _ in range(ROUNDS):
        times = dict.fromkeys(chances, 0.0)
        for case, fit in fits:
            weight, whole = _telling(case), sum(rates[key] * fit[key] for key in fit)
            for key in fit:
                times[key] += weight * rates[key] * fit[key] / whole
        for key, count in times.items():
            rates[key] = max(count - THRIFT, _TRACE * (1 + count)) / (chances[key] + BENEFIT_OF_DOUBT)
    found = defaultdict(list)
    for case, fit in fits:
        found[max(fit, key=lambda key: rates[key] * fit[key])].append(case)
    return found


def _telling(case: Case) -> float:
    """A tiny gap shows only how the advice broke a tie, and a glaring one is seldom an accident."""
    return sum(min(1.0, max(0.0, case.gap) / points) for points in (TELLING, GLARING))


def _likelihoods(case: Case) -> dict[str, float]:
    """A temptation to which only one move gives in explains that move better than one to which many do."""
    wide = (key for key in case.fits if not TEMPTATIONS[key].within)
    return {key: INCIDENTAL.get(key, 1) / case.fits[key] for key in wide}
