"""每日五题: the bank of puzzles, how hard each is, a person's rating, and the choice of a day's five."""

import json
import random
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import islice
from math import log2

from .grading import Theme
from .grading import is_clear_cut as is_clear_cut
from .yardstick import RANKS

FILE_NAME, FORMAT = "puzzles.json", 1
A_DAY, ON_THEME = 5, 3
# A level's rating: it solves about half of the puzzles of that difficulty.
RATINGS = dict(zip(RANKS, range(800, 1700, 200), strict=True))
FIRST_RATING = RATINGS["novice"]
_NEAREST = 12  # A day's puzzle is drawn from so many of those nearest to the rating.


@dataclass(frozen=True)
class Puzzle:
    position: str
    theme: Theme
    difficulty: int


def difficulty(found: Mapping[str, float], gap: float) -> int:
    """Rate a puzzle by the share of each level's answers that are right, and by the gap to the next move.

    Each level that misses it puts it a level higher, and half the gap adds half a level.
    """
    missed = sum(1 - share for share in found.values())
    narrow = max(-1.0, min(1.0, log2(4 / gap)))
    return 10 * round((RATINGS["novice"] - 100 + 200 * missed + 100 * narrow) / 10)


def rating_after(rating: float, solved_before: int, puzzle: Puzzle, passed: bool) -> float:
    """Elo's rule, with long steps for the first few days."""
    expected = 1 / (1 + 10 ** ((puzzle.difficulty - rating) / 400))
    return rating + max(24, 80 - 3 * solved_before) * (passed - expected)


@cache
def bank() -> tuple[Puzzle, ...]:
    stored = json.loads((files(__package__) / FILE_NAME).read_text(encoding="utf-8"))
    return tuple(
        Puzzle(each["position"], Theme(each["theme"]), difficulty(each["found"], each["gap"]))
        for each in stored["puzzles"]
    )


def days_puzzles(
    rating: float,
    weakest: Theme | None,
    seen: Sequence[str],
    seed: str,
    wanted: Callable[[Puzzle], bool] = lambda _: False,
) -> list[Puzzle]:
    """Return five near the rating, easiest first, most on the weakest theme. `seen` is oldest first.

    On that theme, the `wanted` ones come first. A puzzle comes again only after half the bank has.
    """
    luck, used = random.Random(seed), set(seen[-len(bank()) // 2 :])
    others = luck.sample([theme for theme in Theme if theme != weakest], len(Theme) - bool(weakest))
    themes = ([weakest] * ON_THEME if weakest else []) + others + [luck.choice(others)]
    chosen: list[Puzzle] = []
    for theme in themes[:A_DAY]:
        near = _near(rating, theme, {*used, *(each.position for each in chosen)})
        apt = (each for each in near if each.theme == theme == weakest and wanted(each))
        chosen.append(luck.choice(list(islice(apt, _NEAREST // 2)) or near[:_NEAREST]))
    return sorted(chosen, key=lambda puzzle: puzzle.difficulty)


def _near(rating: float, theme: Theme, used: Collection[str]) -> list[Puzzle]:
    """Another theme counts as a level and a half away, so it comes only when this one has run out nearby."""

    def distance(puzzle: Puzzle) -> float:
        return abs(puzzle.difficulty - rating) + 300 * (puzzle.theme != theme)

    return sorted((puzzle for puzzle in bank() if puzzle.position not in used), key=distance)
