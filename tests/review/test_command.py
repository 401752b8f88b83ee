import json
from dataclasses import replace

import pytest

from gin_core.app.cli import main
from gin_core.formats.record import format_record

pytestmark = pytest.mark.few_worlds


@pytest.fixture
def record(tmp_path, careless):
    path = tmp_path / "牌谱.txt"
    path.write_text(format_record(replace(careless, deals=careless.deals[:1])), encoding="utf-16")
    return path


def test_json_gives_each_seats_loss_per_decision(record, capsys):
    assert main(["review", str(record), "--json"]) == 0

    report = json.loads(capsys.readouterr().out)
    for seat in (0, 1):
        losses = [decision["loss"] for decision in report["decisions"][seat]]
        assert report["loss_per_decision"][seat] == pytest.approx(sum(losses) / len(losses))
    worst = max(report["decisions"][0], key=lambda decision: decision["loss"])
    assert (worst["turn"], worst["move"], worst["grade"] == "good") == (3, "discard 7s", False)


def test_the_report_names_the_mistake_and_the_better_move(record, capsys):
    assert main(["review", str(record), "--lang", "en"]) == 0

    report = capsys.readouterr().out
    assert "Deal 1 · turn 3" in report and "Better: discard" in report and "Luck" in report


def test_a_damaged_record_is_one_line_and_status_2(record, capsys):
    record.write_text(record.read_text(encoding="utf-16").replace("dealer: A", "dealer: C"), encoding="utf-8")

    assert main(["review", str(record), "--json", "--lang", "en"]) == 2

    out, error = capsys.readouterr()
    assert out == "" and error.count("\n") == 1 and "Line 7" in error
