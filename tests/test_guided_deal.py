"""The guided deal has the table's judge and the table's reasons."""

import re

import pytest

from gin_core.rules.view import ME
from gin_core.text import paragraph, word
from gin_core.tutor import advice
from gin_core.tutor.grading import grade
from gin_core.tutor.lessons.boards import Dealt
from gin_core.tutor.lessons.first_course import FIRST_DEAL
from gin_core.tutor.lessons.guide import advised, sound_move
from gin_core.tutor.lessons.plays import meld_from_pile
from gin_core.tutor.lessons.runner import Runner
from gin_core.tutor.lessons.steps import Help

ASTRAY = "pass, draw, discard 3c, take, discard Kc, take, discard Qh, take, discard Ts, draw, discard Kh"


def after(moves):
    """Return the guided deal after these moves, each insisted on if need be."""
    runner = Runner(FIRST_DEAL)
    for move in moves:
        assert runner.answer(move).right or runner.answer(move).right
    return runner


def test_it_is_won_by_following_the_tables_hints_and_lets_go_after_two_turns():
    runner, helped = Runner(FIRST_DEAL), set()
    while not runner.solved:
        view = runner.deal.view(ME)
        if runner.help == Help.ANSWER:
            helped.add(view.turn)
        runner.ask_for_help()
        hint = advice.hint(view, "strong")
        assert word(runner.hint) == paragraph([hint.lead, *hint.reasons]) and runner.advice == hint
        assert runner.answer(str(hint.best)).right

    assert helped == {1, 2}
    assert runner.deal.result.points_for(ME) > 0 and view.turn <= 6


def test_its_first_words_never_call_the_useless_upcard_as_good_a_choice():
    runner = Runner(FIRST_DEAL)

    assert runner.solution == "pass" and meld_from_pile(runner.deal.view(ME)) is None
    assert not re.search("差不多|都行|也行|也可以|一样", word(runner.hint))
    assert not re.search("as good|either|as well|close", word(runner.hint, "en"), re.IGNORECASE)


def test_a_take_that_allows_a_winning_knock_is_not_questioned():
    runner = after(ASTRAY.split(", "))
    assert str(runner.deal.table.pile[-1]) == "7h"

    assert runner.answer("take").right
    assert runner.deal.view(ME).can_knock


@pytest.mark.parametrize("move", ["discard Kc", "discard 3c", "discard 5s"])
def test_it_stops_the_moves_that_the_coach_stops_for_the_same_reason(move):
    runner = after(["pass", "draw"])
    view = runner.deal.view(ME)
    judgement = grade(view, move)

    feedback = runner.answer(move)

    assert feedback.right != judgement.costly
    said = advice.on_grade(view, judgement, "strong")
    assert feedback.right or (paragraph(said.reasons) in word(feedback.message) and runner.advice == said)


@pytest.mark.parametrize("rest", ["8c 2c 3c", "8c 2c Ts", "2c Qh Kc"])
def test_a_card_that_melds_by_breaking_a_run_is_never_said_to_make_no_meld(rest):
    board = Dealt(f"4s 5s 6s  5d 8d 8h Ad  {rest}", "Js", "pass pass Kd Qd 5c")
    view = board.deal.view(ME)

    said = [
        *advised(view).in_words(detail=True),
        *(sound_move(view, move).message for move in view.legal_moves()),
    ]

    assert not [sentence for sentence in map(word, said) if "凑不成" in sentence]


def test_a_move_that_was_stopped_goes_through_when_repeated():
    runner = after(["pass", "draw"])
    before = runner.deal

    assert not runner.answer("discard 5s").right and runner.deal == before
    assert runner.answer("discard 5s").right and runner.deal != before
