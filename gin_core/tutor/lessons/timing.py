"""The judge of when to knock. It reads the shipped map, so its lesson cannot drift from the studies."""

from gin_core.lab.studies.design import LIMITS, MAIN_OPPONENT, TURNS, Band, band_of, row_of
from gin_core.lab.studies.results import shipped
from gin_core.lab.studies.tally import Measure
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View
from gin_core.tutor.findings import case_name, size

from .plays import breaks_meld, go_out, least_deadwood
from .steps import Feedback, right, wrong


def map_cell(view: View) -> tuple[Band, Band, Measure]:
    """Return the turns and the row in which a chance to knock falls, and knocking minus waiting there."""
    setting = band_of(view.knock_limit, LIMITS) if view.variant.upcard_rules else MAIN_OPPONENT
    by = shipped().rule().by
    spread = arrange(view.without(view.plain_discard))
    cell = band_of(view.turn, TURNS), row_of(spread, by)
    return *cell, shipped().cells(setting, by)[cell]


def knock_in_time(view: View, move: Move) -> Feedback:
    turns, row, gap = map_cell(view)
    facts = {"turns": case_name(turns), "row": case_name(row), "points": size(gap)}
    if move.action == Action.DISCARD and gap.mean > 0:
        return breaks_meld(view, move) or wrong("better_to_knock", **facts)
    if move.action == Action.KNOCK and gap.mean <= 0:
        near_gin = len(arrange(view.without(view.plain_discard)).loose) == 1
        return wrong("better_to_go_for_gin" if near_gin else "better_to_wait", **facts)
    if move.action == Action.KNOCK:
        feedback, praise = go_out(view, move), "knocked_in_time"
    else:
        feedback, praise = least_deadwood(view, move), "waited_well"
    return right(praise, **facts) if feedback.right else feedback
