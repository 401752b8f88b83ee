"""The grader's version, by which stored grades and shipped figures are known to be out of date."""

from gin_core.analysis.budget import WORLDS, usual_worlds
from gin_core.analysis.weights import weights_version

# Raise this with any change that alters a grade; tests/review/test_grader_version.py tells you when one has.
GRADER = 2

# Grades that people have stored under these names are this grader's, so the names stay.
_RELEASED_AS = {(1, "8d92928b2d45"): "735b6cc87d02"}


def grader_version() -> str:
    """Return the name under which today's grader, with the weights in use, stores its grades."""
    weights, worlds = weights_version(), usual_worlds()
    name = _RELEASED_AS.get((GRADER, weights), f"{GRADER}-{weights}")
    return name if worlds == WORLDS else f"{name}-{worlds}"


def made_by() -> dict[str, int | str]:
    """Return what a file of graded figures records of their source."""
    return {"grader": GRADER, "weights": weights_version()}
