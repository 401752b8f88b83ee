"""The grader's number changes when a grade does, and only then are people's deals graded anew."""

import json
from pathlib import Path

import fixed_grades
import pytest
from fixed_grades import DECIDE, RECORDED

from gin_core.analysis import budget
from gin_core.tutor import version
from gin_core.tutor.grading import Grade, Theme
from gin_core.tutor.version import grader_version, made_by

STORED = json.loads(RECORDED.read_text("utf-8"))
GRADED_FILES = [
    Path(version.__file__).with_name("puzzles.json"),
    Path(version.__file__).with_name("yardstick.json"),
    RECORDED.with_name("other-play.json"),
]
RECORD = "run `uv run python tests/fixed_grades.py`"


def within_noise(recorded):
    """Another processor rounds otherwise, which turns a playout now and then. Another seed moves far more."""
    points = recorded.get("error", 0) / 5 + 0.01
    slack = {"gap": points, "loss": points, "error": points / 5, "beat_by": 0.25, "match_win": 0.003}
    return {name: pytest.approx(value, abs=slack.get(name, 1e-5)) for name, value in recorded.items()}


def test_the_recorded_grades_are_those_of_todays_number_and_weights():
    assert (STORED["made_by"], list(STORED["decided"])) == (made_by(), list(DECIDE)), RECORD


@pytest.mark.parametrize("path", GRADED_FILES, ids=lambda path: path.name)
def test_the_puzzles_and_the_levels_figures_were_made_by_todays_grader_and_weights(path):
    assert json.loads(path.read_text("utf-8"))["made_by"] == made_by(), "run benchmarks/remake.py"


@pytest.mark.parametrize("case", DECIDE)
def test_no_grade_changes_unless_the_number_does(case):
    assert DECIDE[case]() == within_noise(STORED["decided"][case]), (
        f"If this change is meant, raise GRADER in gin_core/tutor/version.py and {RECORD}"
    )


def test_the_cases_hold_every_grade_theme_and_margin():
    def kinds(name):
        return {each[name] for each in STORED["decided"].values() if name in each}

    assert (kinds("grade"), kinds("theme")) == (set(Grade), set(Theme))
    assert len(kinds("least_gap")) == 4 and len(kinds("beat")) > 1


def test_a_changed_grade_can_be_recorded_only_under_a_new_number(tmp_path, monkeypatch):
    path = tmp_path / "decided.json"
    path.write_bytes(RECORDED.read_bytes())
    monkeypatch.setattr(fixed_grades, "DECIDE", dict.fromkeys(DECIDE, lambda: {"gap": 99}))

    fixed_grades.record(path)
    assert json.loads(path.read_text("utf-8")) == STORED

    monkeypatch.setattr(version, "GRADER", version.GRADER + 1)
    fixed_grades.record(path)
    assert json.loads(path.read_text("utf-8"))["decided"] == {name: {"gap": 99} for name in DECIDE}


@pytest.mark.parametrize(
    ("name", "changed"), [("GRADER", version.GRADER + 1), ("weights_version", lambda: "0123456789ab")]
)
def test_a_new_number_or_other_weights_make_a_new_version(name, changed, monkeypatch):
    before = grader_version()

    monkeypatch.setattr(version, name, changed)

    assert grader_version() != before


def test_grades_from_a_smaller_search_never_pass_for_real_ones(monkeypatch):
    real = grader_version()

    monkeypatch.setenv(budget.VARIABLE, "96")

    assert grader_version() != real
