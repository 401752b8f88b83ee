"""The positions of 练这个."""

import random

import pytest

from gin_core import grade
from gin_core.formats.position import read_position
from gin_core.rules.cards import SUIT_SIGNS
from gin_core.rules.moves import read_move
from gin_core.tutor.habits import practice
from gin_core.tutor.habits.spot import Spot
from gin_core.tutor.habits.temptations import HABITS_VERSION, TEMPTATIONS, tempts
from gin_core.tutor.version import made_by


def test_the_bank_was_made_by_todays_grader_and_habits():
    stored = practice.stored()

    assert stored["format"] == practice.FORMAT
    assert stored["made_by"] == made_by() | {"habits": HABITS_VERSION}, "Run benchmarks/remake.py"


@pytest.mark.parametrize("key", TEMPTATIONS)
def test_a_habits_drills_offer_its_temptation_and_giving_in_is_right_in_half(key):
    views = [practice.habit_drill(key, number, "me").view for number in range(practice.BATCH)]

    assert len(set(views)) == len(views) and all(tempts(key, view) for view in views)
    assert sum(practice.is_right(key, number, "me") for number in range(60)) == 30


def test_a_run_of_drills_neither_repeats_nor_alternates():
    views = [practice.habit_drill("idle_take", number).view for number in range(60)]
    rights = [practice.is_right("idle_take", number) for number in range(60)]

    assert len(set(views)) == 60 and rights[2:] != rights[:-2]


def test_each_answer_is_on_the_side_that_the_bank_claims():
    for drill in practice.stored()["drills"]:
        spot, answer = Spot(read_position(drill["position"])), read_move(drill["good"][0])
        others = [move for move in spot.view.legal_moves() if str(move) not in drill["good"]]
        for key in drill["right"]:
            assert any(TEMPTATIONS[key].gives_in(spot, answer, other) for other in others)
        for key in drill["wrong"]:
            assert any(TEMPTATIONS[key].gives_in(spot, other, answer) for other in others)


def test_in_other_suits_a_drill_has_just_the_answers_that_it_claims(size):
    signs, letters = "".join(SUIT_SIGNS.values()), "".join(SUIT_SIGNS)
    drills = practice.stored()["drills"]
    for drill in random.Random(1).sample(drills, size(1, full=40)):
        view = read_position(drill["position"].translate(str.maketrans(signs, signs[::-1])))
        turned = str.maketrans(letters, letters[::-1])
        claimed = {move[:-1] + move[-1].translate(turned) if " " in move else move for move in drill["good"]}

        assert {str(move) for move in Spot(view).options if grade(view, move).good} <= claimed
        assert all(grade(view, move).good for move in claimed)
