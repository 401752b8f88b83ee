"""The number of worlds can be lowered for tests, and a rough answer never passes for a full one."""

import pytest

from gin_core import GinError, assess, compare_plans, grade, knock_or_wait, parse_position, read_opponent
from gin_core.analysis.budget import VARIABLE, usual_worlds
from gin_core.tutor.lessons.guide import advised

VIEW = parse_position("hand: Js Qs Ks 8c 8d 8h Ac 2s 3h 4d 9s\npile: Kd Qc 8s")
# Kd and Qc are close, so their grade is read off the search itself.
CLOSE = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 2s 5h Qc Kd\npile: Qh 3d")


def test_a_test_has_all_the_worlds_unless_it_says_otherwise():
    assert usual_worlds() == assess(VIEW).worlds == read_opponent(VIEW).hands == 2000


def test_a_test_with_a_page_has_few_worlds_in_the_quick_run(context, size):
    assert usual_worlds() == size(96, full=2000)


@pytest.mark.all_worlds
def test_a_test_with_a_page_can_ask_for_all_the_worlds(context):
    assert usual_worlds() == 2000


def test_the_variable_replaces_the_usual_number_but_not_one_that_is_asked_for(monkeypatch):
    monkeypatch.setenv(VARIABLE, "70")

    assert knock_or_wait(VIEW).worlds == list(compare_plans(VIEW))[-1].worlds == 70
    assert read_opponent(VIEW).hands == 70
    assert assess(VIEW, worlds=40).worlds == 40


@pytest.mark.parametrize(
    "ask",
    [assess, read_opponent, advised, lambda view: [grade(view, f"discard {card}") for card in ("Kd", "Qc")]],
)
def test_an_answer_is_remembered_for_its_own_budget_only(ask, monkeypatch):
    monkeypatch.setenv(VARIABLE, "4")
    rough = ask(CLOSE)
    monkeypatch.setenv(VARIABLE, "200")
    finer = ask(CLOSE)
    monkeypatch.setenv(VARIABLE, "4")

    assert ask(CLOSE) == rough != finer


@pytest.mark.parametrize("text", ["1", "-5", "many", "2.5"])
def test_a_budget_that_is_no_count_is_refused_by_name(text, monkeypatch):
    monkeypatch.setenv(VARIABLE, text)

    with pytest.raises(GinError, match=VARIABLE):
        assess(VIEW)
