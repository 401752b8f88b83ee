"""Which habit a decision is charged to, when it fits several."""

from collections.abc import Sequence

from .tally import Case


def charged(cases: Sequence[Case]) -> dict[str, list[Case]]:
    """Return the cases of each temptation. The one that explains most of the cost has first claim."""
    left, found = [case for case in cases if case.fits], {}
    while left:
        keys = dict.fromkeys(key for case in left for key in case.fits)
        key = max(keys, key=lambda key: sum(case.gap for case in left if key in case.fits))
        found[key] = [case for case in left if key in case.fits]
        left = [case for case in left if key not in case.fits]
    return found
