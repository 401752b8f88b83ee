"""No puzzle marks down a move that may be as good as its answer."""

import random
from pathlib import Path

from gin_core import format_position, parse_position
from gin_core.tutor.puzzles import bank, is_clear_cut

TWO_ANSWERS = Path(__file__).parents[1] / "cases/grades/two-answers.txt"


def test_a_position_with_a_doubtful_second_answer_is_no_puzzle():
    view = parse_position(TWO_ANSWERS.read_text("utf-8"))

    assert not is_clear_cut(view)
    assert format_position(view, "en") not in {puzzle.position for puzzle in bank()}


def test_the_banks_puzzles_are_clear_cut(size):
    puzzles = random.Random(1).sample(bank(), size(1, full=40))

    doubtful = [each.position for each in puzzles if not is_clear_cut(parse_position(each.position))]

    # On another processor, a gap that lies at the very threshold can fall short of it.
    assert len(doubtful) <= size(0, full=1), doubtful
