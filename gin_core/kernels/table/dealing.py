"""Who deals next. It imports no Numba, so that a record can be checked before anything is compiled."""

NEXT_DEALERS = ("winner", "loser", "alternate")


def next_dealer(dealer: int, sign: int, rule: int) -> int:
    """Return who deals after seat 0 has won (`sign` 1) or lost (-1), or after a void deal (0).

    `rule` is a place in NEXT_DEALERS.
    """
    if sign == 0:
        return dealer
    return 1 - dealer if rule == 2 else int(sign < 0) ^ rule
