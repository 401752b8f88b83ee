import json
import math
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from gin_core import STANDARD, parse_position
from gin_core.analysis.weights import weights_version
from gin_core.app.cli import main
from gin_core.lab.studies import discards
from gin_core.lab.studies.batches import Batch, Chance, experiments
from gin_core.lab.studies.design import ADVICE, DEALS, OPPONENTS, ROWS, SETTINGS, TURNS
from gin_core.lab.studies.results import Study, shipped
from gin_core.lab.studies.run import costs, run_study
from gin_core.lab.studies.tally import Measure, tally
from gin_core.lab.studies.trial import Trial
from gin_core.lab.studies.verdicts import Finding, RuleOfThumb
from gin_core.message import GinError
from gin_core.rules.melds import arrange
from gin_core.rules.notation import as_card
from gin_core.text import LANGUAGES, word
from gin_core.tutor import findings
from gin_core.tutor.lessons.course import lesson_named

CASES = Path(__file__).with_name("cases")


def measure(mean, error=0.5, deals=100):
    return Measure(mean, error, deals, deals)


def test_with_one_position_a_deal_the_error_is_the_usual_one():
    values = [3.0, -1.0, 4.0, 10.0, 0.5]

    found = tally([("gain", value)] for value in values)["gain"].measure()

    assert found.mean == pytest.approx(statistics.mean(values))
    assert found.error == pytest.approx(statistics.stdev(values) / math.sqrt(5), abs=1e-4)


def test_repeating_a_deals_position_does_not_narrow_the_interval():
    once, thrice = (tally([("gain", value)] * n for value in (3, -1, 4, 10))["gain"] for n in (1, 3))

    assert thrice.measure() == replace(once.measure(), positions=12)


@pytest.mark.parametrize(
    ("overall", "case", "verdict"),
    [
        (measure(3), measure(-0.5), "holds"),
        (measure(3), measure(-9, deals=5), "holds"),
        (measure(3), measure(-2), "holds_when"),
        (measure(0), measure(2), "holds_when"),
        (measure(-3), measure(0), "fails"),
        (measure(0, error=0.2), measure(0), "fails"),
        (measure(0, error=2), measure(0), "unproven"),
        (measure(9, deals=5), measure(0), "unproven"),
    ],
)
def test_a_verdict_follows_the_intervals(overall, case, verdict):
    finding = Finding("outs", overall, {"novice": case}, {})

    assert finding.verdict == verdict
    assert all(word(line, lang) for line in findings.conclusion(finding) for lang in LANGUAGES)


def test_the_rule_of_thumb_is_read_off_the_map():
    planted = RuleOfThumb("loose", split=2, low_until=2, high_until=6)
    gaps = {
        (turns, row): measure(4 if planted.knocks(turns.first, row.first) else -4)
        for turns, row in product(TURNS, ROWS["loose"])
    }

    assert RuleOfThumb.fit({"deadwood": {}, "loose": gaps}) == planted
    assert word(findings.rule_of_thumb(planted), "en").startswith(
        "With at most 2 loose cards: knock in your first 2 turns"
    )


def test_a_habit_is_charged_what_it_brings_less_than_the_engine():
    chance = Chance(turn=9, spread=arrange("As 2s 3s 5h"), engine=6.0, waiting_for_gin=4.5)

    assert dict(costs([chance], "strong", RuleOfThumb("loose", 1, 4, 4))) == {
        "cost/strong/rule": 1.5,
        "cost/strong/always_knock": 6.0,
        "cost/strong/never_knock": 1.5,
    }


@pytest.mark.parametrize(
    ("experiment", "position", "advised", "instead_of"),
    [
        (discards.more_outs, "hand: As 2s 3s 4h 5h 6h Jd Qd 9c 2c 4d", "9c", "Qd"),
        (discards.faces_first, "hand: As 2s 3s 4h 4d 4c 7h 8h Kd Ac 2d", "Kd", "8h"),
        (discards.no_feeding, "hand: As 2s 3s 4h 4d 4c 9s Jc Ah 2d 6c\nopponent has: 9d", "Jc", "9s"),
        (discards.dead_pair_first, "hand: As 2s 3s Jh Qh Kh 6d 6s 8c 8h 2c\npile: 6h 6c Kd", "6s", "8h"),
    ],
)
def test_an_experiment_pits_the_advised_discard_against_its_rival(experiment, position, advised, instead_of):
    (rivals,) = experiment(discards.Deadwood(parse_position(position)))

    assert (str(rivals.advised), str(rivals.instead_of)) == (advised, instead_of)


def test_a_trial_is_paired_and_knocks_against_the_real_hand():
    trial = Trial(lesson_named("undercut").steps[0].board.deal.positions()[-2], "strong", seed=1)
    king, four = as_card("Kd"), as_card("4c")

    assert trial.showdown.points == -29
    assert trial.discard_gain(king, king, orders=8) == 0
    assert trial.discard_gain(king, four, orders=8) == -trial.discard_gain(four, king, orders=8)


def test_a_worker_with_other_weights_refuses_its_batch():
    with pytest.raises(GinError, match="other weights"):
        experiments(Batch("strong", STANDARD, deals=1, seed=0, weights="0"))


def test_the_seed_decides_a_study_and_the_workers_do_not():
    done = []
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(3) as three:
        study = run_study(deals=30, seed=1, executor=one, progress=done.append)

        assert run_study(deals=30, seed=1, executor=three) == study
        assert run_study(deals=30, seed=2, executor=one).measures != study.measures
    assert sum(done) == 30


def test_one_loose_card_is_told_from_two_unless_an_older_study_pooled_them():
    today, older = (study.finding("early_knock") for study in (shipped(), Study.read(CASES / "study-1.json")))
    one, two = ROWS["loose"][:2]

    assert {one, two} <= set(today.shown) and "near_gin" not in today.shown
    assert today.cases[one].positions + today.cases[two].positions == today.cases["near_gin"].positions
    assert "near_gin" in older.shown and one not in older.shown


def test_a_file_of_format_1_is_read_and_written_back():
    path = CASES / "study-1.json"
    study = Study.read(path)

    assert (study.seed, study.deals, study.finding("outs").overall) == (
        7,
        8000,
        Measure(3.8, 0.46, 2161, 1400),
    )
    assert study.to_json() == path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a whole"),
        ("[]", "not a whole"),
        ('{"format": 2}', "another format"),
        (
            '{"format": 1, "seed": 0, "deals": 1, "weights": "", "measures": {"a": [NaN, 0, 1, 1]}}',
            "not a whole",
        ),
    ],
)
def test_a_bad_results_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "study.json").write_text(text, encoding="utf-8")

    with pytest.raises(GinError, match=cause):
        Study.read(tmp_path / "study.json")


def test_the_command_prints_and_saves_a_study_with_its_origin(data_dir, capsys):
    assert main(["study", "--deals", "20", "--seed", "3", "--workers", "1", "--json"]) == 0

    printed = json.loads(capsys.readouterr().out)
    assert (printed["seed"], printed["deals"], printed["weights"]) == (3, 20, weights_version())
    assert printed == json.loads((data_dir / "study.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("mistake", [["--deals", "0"], ["--workers", "0"], ["--out", "."]])
def test_a_mistaken_command_is_refused_in_a_line_and_keeps_earlier_results(data_dir, capsys, mistake):
    (data_dir / "study.json").write_text("earlier", encoding="utf-8")

    assert main(["study", *mistake]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert [path.read_text(encoding="utf-8") for path in data_dir.glob("*study*")] == ["earlier"]


def test_the_shipped_study_settles_every_question():
    study = shipped()

    assert "unproven" not in {study.finding(advice).verdict for advice in ADVICE}
    assert not any(study.cost("rule", opponent).thin for opponent in OPPONENTS)
    assert all(study.cells(setting) for setting in SETTINGS)
    assert all(word(line, lang) for line in findings.report(study) for lang in LANGUAGES)


def test_the_shipped_study_is_the_default_one_for_the_shipped_weights():
    study = shipped()

    assert (study.seed, study.deals, study.weights) == (0, DEALS, weights_version()), "run remake.py"
