"""Layoffs and scoring."""

from gin_core.kernels.jit import kernel

from .bits import RANK, points
from .melds import best_sets, cards_in_runs, chosen_sets, deadwood, placed, set_choices, set_ranks


@kernel
def fourths(sets: int) -> int:
    """Return the cards that could be laid off on these sets."""
    return (set_ranks(sets) * RANK) & ~sets


@kernel
def defence(defender: int, sets: int, runs: int) -> int:
    """Return the defender's least deadwood after laying off on the knocker's sets and runs."""
    slots = fourths(sets)
    rest = defender ^ best_sets(defender, runs, slots)
    return points(rest ^ placed(rest, runs, slots))


@kernel
def knock_score(lead: int, gin: bool, gin_bonus: int, undercut_bonus: int) -> int:
    """Return the knocker's points before doubling. Short of Gin, a `lead` of 0 or less is an undercut."""
    return lead + gin_bonus if gin else lead if lead > 0 else lead - undercut_bonus


@kernel
def best_spread(knocker: int, defender: int, limit: int) -> tuple[int, int, int]:
    """Return the knocker's lead (the defender's deadwood less his own), and the sets and runs shown.

    Of all spreads within `limit` this is the one that settles best, with least deadwood among equals.
    """
    best_sets_shown = best_sets(knocker, 0, 0)
    best_runs = cards_in_runs(knocker ^ best_sets_shown)
    least = points(knocker ^ best_sets_shown ^ best_runs)
    unaided = deadwood(defender)
    if least == 0:
        return unaided, best_sets_shown, best_runs
    defended = defence(defender, best_sets_shown, best_runs)
    best = defended - least
    if defended == unaided:  # no layoff to block
        return best, best_sets_shown, best_runs
    ranks = set_ranks(knocker)
    for choice in range(set_choices(knocker, ranks)):
        sets = chosen_sets(knocker, ranks, choice)
        possible = cards_in_runs(knocker ^ sets)
        if points(knocker ^ sets ^ possible) > limit:
            continue
        runs = possible
        while True:
            shown = points(knocker ^ sets ^ runs)
            if shown <= limit and cards_in_runs(runs) == runs:
                lead = defence(defender, sets, runs) - shown
                if lead > best or (lead == best and shown < least):
                    best, least, best_sets_shown, best_runs = lead, shown, sets, runs
            if runs == 0:
                break
            runs = (runs - 1) & possible
    return best, best_sets_shown, best_runs
