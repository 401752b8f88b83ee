"""Lessons teach what the shipped experiments found, and the engine agrees on each position."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from gin_core.analysis.assess import assess
from gin_core.analysis.outs import find_outs
from gin_core.app.cli import main
from gin_core.lab.studies.design import ADVICE, DEALS, ROWS
from gin_core.lab.studies.results import shipped
from gin_core.lab.tactics import results as tactics
from gin_core.lab.tactics.run import run_tactics
from gin_core.rules.view import ME
from gin_core.text import LANGUAGES, word
from gin_core.tutor.grading import shortfall
from gin_core.tutor.lessons.advanced_course import findings
from gin_core.tutor.lessons.course import ADVANCED, LESSONS, STRATEGY
from gin_core.tutor.lessons.steps import Play
from gin_core.tutor.lessons.strategy_course import TIMING
from gin_core.tutor.lessons.timing import map_cell

PLAYS = {
    lesson.name_of(step): step for lesson in LESSONS for step in lesson.steps if isinstance(step.goal, Play)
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
def test_no_lesson_passes_a_move_that_the_engine_marks_down(name):
    step = PLAYS[name]
    view = step.board.deal.view(ME)

    passed = [move for move in view.legal_moves() if step.goal.judge(view, move).right]

    assert not [move for move in passed if not shortfall(view, move, step.goal.against).close]


@pytest.mark.parametrize("name", [step.id for lesson in ADVANCED for step in lesson.steps])
def test_an_advanced_answer_is_the_engines_advice_and_all_else_is_clearly_worse(name):
    step = PLAYS[name]
    view = step.board.deal.view(ME)

    found = assess(view, opponent=step.goal.against)

    assert str(found.best) == step.solution
    assert all(each.close == step.goal.judge(view, each.move).right for each in found.candidates)


@pytest.mark.parametrize("lesson", ADVANCED, ids=lambda lesson: lesson.id)
def test_an_advanced_lesson_says_what_its_experiment_found(lesson):
    measures = {name: tactics.gain(name) for name in lesson.rests_on}

    assert measures and {name: measure.sign for name, measure in measures.items()} == lesson.rests_on
    for measure, sentence in zip(measures.values(), findings(lesson), strict=False):
        assert not measure.thin
        assert all(
            f"{abs(measure.mean):.1f} ± {measure.margin:.1f}" in word(sentence, lang) for lang in LANGUAGES
        )


def test_the_shipped_tactics_are_the_default_run_for_the_shipped_weights():
    study = tactics.shipped()

    assert (study.seed, study.deals, study.weights) == (0, DEALS, tactics.playing_weights()), (
        "run benchmarks/remake.py"
    )


def test_the_command_saves_the_same_tactics_as_any_number_of_workers(tmp_path):
    assert main(["study", "--tactics", "--deals", "60", "--workers", "1", "--data-dir", str(tmp_path)]) == 0
    with ThreadPoolExecutor(2) as executor:
        again = run_tactics(deals=60, seed=0, executor=executor)

    saved = (tmp_path / "tactics.json").read_text(encoding="utf-8")
    assert saved == again.to_json() and "take/combination" in json.loads(saved)["measures"]
    assert not (tmp_path / "study.json").exists()


def test_a_lesson_counts_the_outs_that_the_panel_counts():
    step = PLAYS["outs/keep"]
    view = step.board.deal.view(ME)
    move = view.check(step.solution)

    praised = step.goal.judge(view, move).message.facts["outs"]

    assert praised == find_outs(replace(view, hand=view.without(move.card)), opponent=None).to_meld.live
