"""What moves are ranked by: the chance of winning the match or, with bonuses at its end, the final margin."""

from gin_core.analysis.results import Estimate
from gin_core.rules.view import View


def by_goal(view: View, key: str) -> str:
    """Return the key of a message about winning the match, or that of its twin about the final margin."""
    return f"{key}_margin" if view.variant.plays_for_margin else key


def worth(view: View, estimate: Estimate) -> float:
    """Return the figure that the estimate is ranked by."""
    if not view.variant.plays_for_margin:
        return estimate.match_win
    assert estimate.margin_to_come is not None
    return estimate.margin_to_come


def may_overrule_points(view: View) -> bool:
    """Whether a score or a bonus can make the move with most points in this deal the wrong one."""
    return any(view.scores) or view.variant.plays_for_margin
