"""The advice on knocking, and the map: what each chance to knock says about them."""

from collections.abc import Iterator
from itertools import product

from gin_core.rules.melds import deadwood
from gin_core.rules.showdown import Ending

from .design import EARLY, HIGH, LATE, LIMITS, LOW, POOLED, ROWS, STAGES, TURNS, Case, band_of, row_of
from .results import name_of
from .tally import Reading
from .trial import ORDERS, RARE_ORDERS, Trial


def knock_readings(trial: Trial) -> Iterator[Reading]:
    """Yield everything measured at a chance to knock short of Gin."""
    view, shown = trial.view, trial.least_deadwood
    gaps = trial.knock_minus_wait(RARE_ORDERS if view.turn in EARLY else ORDERS)
    oklahoma = view.variant.upcard_rules
    setting = band_of(view.knock_limit, LIMITS) if oklahoma else trial.opponent
    for by, (wait, gap) in product(ROWS, gaps.items()):
        yield name_of("map", setting, band_of(view.turn, TURNS), row_of(trial.spread, by), wait), gap
    if oklahoma:
        if setting == LIMITS[0]:
            yield from trial.readings("oklahoma", -gaps["gin"], band_of(view.turn, STAGES))
        return
    if view.turn in EARLY and shown in HIGH:
        yield from _early_high(trial, gaps["free"])
    if view.turn in LATE and shown in HIGH and view.opponent_has:
        yield from _late_high(trial, gaps["free"])
    if view.turn in LATE and shown in LOW:
        yield from trial.asides("late_wait", knock_low=gaps["gin"])
    elif view.turn in LATE:
        yield from trial.readings("late_wait", -(gaps["gin"] + gaps["low"]) / 2)
        yield from trial.asides("late_wait", wait_gin=-gaps["gin"], wait_low=-gaps["low"])


def _early_high(trial: Trial, gap: float) -> Iterator[Reading]:
    row = row_of(trial.spread, "loose")
    distance: tuple[Case, ...] = (row, "near_gin") if row in POOLED["near_gin"] else ("far_from_gin",)
    yield from trial.readings("early_knock", gap, band_of(trial.view.turn, TURNS), *distance)
    yield from trial.asides("early_knock", scores=trial.showdown.points > 0)


def _late_high(trial: Trial, gap: float) -> Iterator[Reading]:
    taken = "took_one" if len(trial.view.opponent_has) == 1 else "took_more"
    yield from trial.readings("late_knock", -gap, band_of(trial.view.turn, TURNS), taken)
    yield from trial.asides(
        "late_knock",
        undercut=trial.showdown.ending == Ending.UNDERCUT,
        layoffs=bool(trial.showdown.layoffs),
        undercut_without_layoffs=deadwood(trial.hidden_hand) <= trial.least_deadwood,
    )
