"""Who deals next. It imports no Numba, so that a record can be checked before anything is compiled."""

from typing import Any


def next_dealer(dealer: Any, points: Any) -> Any:
    """Return the winner of a deal in which seat 0 scored `points`, or after a void deal the same dealer.

    It is arithmetic, so as to serve numbers, arrays and kernels alike.
    """
    return dealer * (points == 0) + (points < 0)
