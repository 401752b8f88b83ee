"""The strategy lessons teach what the shipped studies found, and the engine agrees on each position."""

from dataclasses import replace

import pytest

from gin_core.analysis.outs import find_outs
from gin_core.analysis.queries import compare_moves
from gin_core.lab.studies.design import ADVICE, ROWS
from gin_core.lab.studies.results import shipped
from gin_core.rules.view import ME
from gin_core.tutor.lessons.course import STRATEGY
from gin_core.tutor.lessons.steps import Play
from gin_core.tutor.lessons.strategy_course import TIMING
from gin_core.tutor.lessons.timing import map_cell

PLAYS = {
    f"{lesson.id}-{step.id}": step
    for lesson in STRATEGY
    for step in lesson.steps
    if isinstance(step.goal, Play)
}


def test_the_lessons_assume_the_verdicts_that_the_studies_reached():
    assumed = {advice: verdict for lesson in STRATEGY for advice, verdict in lesson.relies_on.items()}

    assert assumed == {advice: shipped().finding(advice).verdict for advice in ADVICE}


def test_the_timing_lesson_departs_from_the_guide_only_where_the_study_does():
    assert shipped().finding("early_knock").cases["far_from_gin"].sign == 1
    assert shipped().finding("early_knock").cases[ROWS["loose"][0]].sign == -1
    assert shipped().finding("late_wait").cases["knock_low"].sign == -1


@pytest.mark.parametrize("step", TIMING.steps, ids=lambda step: step.id)
def test_a_timing_step_lies_in_a_clear_cell_of_the_map(step):
    *_, gap = map_cell(step.board.deal.view(ME))

    assert gap.sign == (1 if step.solution.startswith("knock") else -1)


@pytest.mark.parametrize("name", PLAYS)
def test_the_engine_prefers_a_steps_solution_to_each_trap(name):
    step = PLAYS[name]
    view = step.board.deal.view(ME)

    best, *_ = compare_moves(view, [step.solution, *step.traps], worlds=1500, seed=1)

    assert str(best.move) == step.solution


def test_a_lesson_counts_the_outs_that_the_panel_counts():
    step = PLAYS["outs-keep"]
    view = step.board.deal.view(ME)
    move = view.check(step.solution)

    praised = step.goal.judge(view, move).message.facts["outs"]

    assert praised == find_outs(replace(view, hand=view.without(move.card)), opponent=None).to_meld.live
