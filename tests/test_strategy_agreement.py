"""The rule of thumb, its map and the verdicts say one thing."""

from dataclasses import replace
from itertools import product

import pytest

from gin_core.lab.studies.design import ADVICE, EARLY, LATE, LIMITS, OPPONENTS, ROWS, TURNS
from gin_core.lab.studies.results import shipped
from gin_core.lab.studies.tally import Measure
from gin_core.lab.studies.verdicts import RuleOfThumb, side
from gin_core.text import LANGUAGES, word
from gin_core.tutor import findings

LOOSE = ROWS["loose"]


def gap(mean):
    return Measure(mean, 0.5, 100, 100)


def told(finding):
    return word(findings.instruction(finding), "en")


@pytest.mark.parametrize("level", OPPONENTS)
def test_the_shipped_rule_knocks_in_just_the_turns_in_which_its_map_does(level):
    rule = shipped().upheld_rule(level)
    cells = shipped().cells(level, rule.by)

    by_rule = {(turns, row) for turns, row in cells if rule.knocks(turns.first, row.first)}
    knock, wait = ({cell for cell, found in cells.items() if side(found) == sign} for sign in (1, -1))

    assert {turns for turns, _ in by_rule} == {turns for turns, _ in knock}
    assert knock <= by_rule and not wait & by_rule


@pytest.mark.parametrize(
    ("turns", "row", "mean", "agrees"),
    [(0, 0, 0, True), (1, 3, 0, False), (0, 0, 4, False), (4, 3, 4, False), (0, 3, -4, False)],
)
def test_a_rule_needs_a_knock_cell_where_it_knocks_and_no_cell_against_it(turns, row, mean, agrees):
    rule = RuleOfThumb("loose", split=3, low_until=0, high_until=4)
    cells = {(t, r): gap(4 if rule.knocks(t.first, r.first) else -4) for t, r in product(TURNS, LOOSE)}

    assert rule.agrees_with(cells | {(TURNS[turns], LOOSE[row]): gap(mean)}) == agrees


def test_the_instructions_on_knocking_agree_with_the_rule_and_the_maps():
    study, rule = shipped(), shipped().rule()

    assert told(study.finding("early_knock")).endswith("unless only one card is loose.")
    assert [rule.knocks(EARLY.last, row.first) for row in LOOSE] == [False, True, True, True]
    assert told(study.finding("late_wait")) == "From turn 7, hold out for Gin; don't knock even at 2 or 3."
    assert not any(rule.knocks(LATE.first, row.first) for row in LOOSE)
    assert "hold out for Gin" in told(study.finding("oklahoma"))
    assert all(side(found) <= 0 for by in ROWS for found in study.cells(LIMITS[0], by).values())


def test_waiting_for_three_is_shown_only_while_knocking_at_three_does_not_lose():
    losing = shipped().finding("late_wait")
    close = replace(losing, cases=losing.cases | {"knock_low": gap(0)})

    assert "wait_low" not in losing.shown and "wait_low" in close.shown
    assert [message.key for message in findings.conclusion(losing)] == ["strategy.late_wait_halves"]
    assert told(close) == "From turn 7, don't knock with 4 or more."


@pytest.mark.parametrize(
    ("overall", "case", "instruction"),
    [
        (3, 3, "Of two cards close in points, keep the one with more outs."),
        (3, -3, "Follow it, except in these cases: turns 1–4."),
        (0, 3, "Follow it only in these cases: turns 1–4."),
        (-3, -3, "You need not follow this."),
    ],
)
def test_an_instruction_follows_the_measurements(overall, case, instruction):
    finding = replace(shipped().finding("outs"), overall=gap(overall), cases={EARLY: gap(case)})

    assert told(finding) == instruction


@pytest.mark.parametrize("advice", ADVICE)
def test_any_advice_that_simply_holds_has_an_instruction(advice):
    finding = replace(shipped().finding(advice), cases={})

    assert all(word(findings.instruction(finding), lang)[-1] in ".。" for lang in LANGUAGES)
