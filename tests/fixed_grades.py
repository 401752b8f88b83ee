"""What the grader decides in some fixed cases. To record them: uv run python tests/fixed_grades.py"""

import json
import tomllib
from functools import partial
from itertools import islice
from pathlib import Path

from gin_core import grade, parse_position, parse_record
from gin_core.analysis.opponents import Style
from gin_core.rules.moves import DRAW, TAKE
from gin_core.tutor.grading import Judgement, Theme
from gin_core.tutor.review import outplayed, review_deal
from gin_core.tutor.version import made_by
from gin_core.tutor.yardstick import Showing

CASES = Path(__file__).parent / "cases"
RECORDED = CASES / "grades/decided.json"
POSITIONS = tomllib.loads((CASES / "grades/positions.toml").read_text("utf-8"))


def figures(judged, beat):
    words = {name: str(getattr(judged, name)) for name in ("best", "grade", "theme")}
    numbers = {name: getattr(judged, name) for name in ("gap", "error", "least_gap", "loss")}
    return words | numbers | {"beat": beat and str(beat[0]), "beat_by": beat and beat[1]}


def graded(position, move, faced="strong"):
    view = parse_position(position)
    judged = grade(view, move, faced if isinstance(faced, str) else Style(**faced))
    return figures(judged, outplayed(view, judged.move))


def reviewed(seat, faced):
    """A review as far as its first decision."""
    match = parse_record((CASES / "released/record-of-one-deal.txt").read_text("utf-8")).match
    _, review = islice(review_deal(match, 0, seat, faced), 2)
    (first,) = review.decisions
    chances = {"before": review.before, "after": review.after, "match_win": first.match_win}
    return figures(first.judgement, first.beat) | chances | {"point": first.point_value, "of": review.total}


def thresholds():
    """The least gap that earns each grade, by its error; and how much of a loss counts towards a level."""
    least = {"counted": Showing.of_one(Theme.DRAW, 99, False).rate()}
    for error in (0, 4):
        for gap in (step / 100 for step in range(2000)):
            judged = Judgement(move=TAKE, best=DRAW, theme=Theme.DRAW, gap=gap, error=error)
            least.setdefault(f"{judged.grade} at error {error}", gap)
    return least


DECIDE = {
    **{name: partial(graded, **case) for name, case in POSITIONS.items()},
    "a review against sound play": partial(reviewed, 1, "strong"),
    "a review against a level": partial(reviewed, 0, "casual"),
    "the thresholds": thresholds,
}


def record(path=RECORDED):
    """Record the cases that today's grader has not. What it has recorded is never replaced."""
    stored = json.loads(path.read_text("utf-8"))
    kept = stored["decided"] if stored["made_by"] == made_by() else {}
    decided = {name: kept.get(name) or decide() for name, decide in DECIDE.items()}
    rounded = json.loads(json.dumps(decided), parse_float=lambda text: round(float(text), 6))
    path.write_text(json.dumps({"made_by": made_by(), "decided": rounded}, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    record()
