"""Which habits are named: those clear of noise, in their narrowest true form, and never two opposites."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt

from .charging import charged
from .habit import Habit, Played, measured
from .tally import Case
from .temptations import HASTY_PARTS, TEMPTATIONS, opposites_of
from .trend import Verdict

LEAST_COST = 0.3  # points a deal
SURE = 1.3  # standard errors above sound play
# In plain mistakes. One card can tempt on turn after turn, and no one deal makes a habit.
MOST_A_DEAL, LEAST_SEEN = 1.5, 1.6
# A narrower form must hold this share of the cost, and be given in to more, by so many standard errors.
MOST, CONTRAST = 0.75, 2.5


def clear_habits(played: Played, cases: Sequence[Case]) -> list[Habit]:
    """Return the habits that these cases show, costliest first, with those that have gone."""
    resisted = Counter[str]()
    for tally in played.values():
        resisted.update(tally.resisted)
    wide = {key: measured(key, own, played) for key, own in charged(cases, resisted).items()}
    present = {key: habit for key, habit in wide.items() if habit.trend.verdict != Verdict.GONE}
    found: list[Habit] = []
    if (hasty := present.get("hasty_knock")) and (waits := present.get("missed_knock")):
        dear = waits.cost >= hasty.cost / 3
        if _is_frequent(waits) or (dear and _is_clear(waits)):
            found += _parts(wide.pop("hasty_knock"), played)
            if dear:
                del present["hasty_knock"]  # which then no longer hides its opposite
    for key, habit in wide.items():
        opposites = [present[other] for other in opposites_of(key) if {key, other} <= present.keys()]
        if all(other.cost < habit.cost for other in opposites):
            found.append(_narrowed(habit, played))
    return sorted(filter(_is_clear, found), key=lambda habit: -habit.cost)


def _is_clear(habit: Habit) -> bool:
    """Whether it costs something, in more than one deal, and beyond the slips that sound play makes too."""
    by_deal = defaultdict[int, float](float)
    for case in habit.cases:
        by_deal[case.deal] += case.weight
    seen = sum(min(MOST_A_DEAL, weight) for weight in by_deal.values())
    usual = habit.temptation.usual * habit.chances
    # The root of a count has a standard error of one half, whatever its mean.
    return habit.cost >= LEAST_COST and seen >= LEAST_SEEN and sqrt(seen) - sqrt(usual) > SURE / 2


def _is_frequent(habit: Habit) -> bool:
    return habit.times > habit.chances / 3 and len({case.deal for case in habit.cases}) >= 3


def _forms(keys: Iterable[str], cases: Sequence[Case], played: Played) -> Iterator[Habit]:
    return (
        measured(key, own, played) for key in keys if (own := [case for case in cases if key in case.fits])
    )


def _narrowed(habit: Habit, played: Played) -> Habit:
    """Return a narrower habit instead, if that holds most of the cost and play is sounder outside it."""

    def contrast(form: Habit) -> float:
        outside, share = habit.chances - form.chances, habit.times / habit.chances
        if outside <= 0 or share == 1 or form.cost < MOST * habit.cost:
            return 0.0
        error = sqrt(share * (1 - share) * (1 / form.chances + 1 / outside))
        return (form.times / form.chances - (habit.times - form.times) / outside) / error

    keys = (key for key, each in TEMPTATIONS.items() if each.within == habit.key and key not in HASTY_PARTS)
    best = max(_forms(keys, habit.cases, played), key=contrast, default=None)
    return best if best and contrast(best) > CONTRAST else habit


def _parts(hasty: Habit, played: Played) -> Iterator[Habit]:
    """Someone who also waits too long is not hasty in general, so say where his knocks go wrong."""
    left = hasty.cases
    while part := max(_forms(HASTY_PARTS, left, played), key=lambda each: each.cost, default=None):
        yield part
        left = tuple(case for case in left if part.key not in case.fits)
