"""`gin-tutor analyze`, from the file to what it prints and saves."""

import io
import json
from pathlib import Path

import pytest

from gin_core import knock_or_wait, parse_position
from gin_core.app.cli import main

pytestmark = pytest.mark.few_worlds

POSITIONS = Path(__file__).parent / "cases/positions"
LATE = POSITIONS / "late-high.txt"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(["analyze", "--worlds", "128", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def test_json_holds_the_engines_answer_and_nothing_else(run, tmp_path):
    status, out, _ = run(LATE, "--json", "--seed", 4, "--chart", tmp_path / "敲 或 等.png")

    found = json.loads(out)
    wanted = knock_or_wait(parse_position(LATE.read_text(encoding="utf-8")), worlds=128, seed=4)
    assert status == 0 and len(found["hand"]) == 11 and "Ts" in found["hand"]
    assert "knock Kd" in [candidate["move"] for candidate in found["candidates"]]
    assert found["knock_or_wait"]["verdict"] == wanted.verdict == "wait"
    assert found["knock_or_wait"]["plans"]["knock_now"]["points"] == wanted.plans["knock_now"].points
    assert (tmp_path / "敲 或 等.png").read_bytes().startswith(b"\x89PNG")


def test_with_no_legal_knock_the_verdict_is_null(run):
    found = json.loads(run(POSITIONS / "oklahoma-ace.txt", "--json")[1])

    assert found["knock_or_wait"] is None
    assert all(candidate["move"].startswith("discard") for candidate in found["candidates"])


def test_the_text_covers_every_topic_in_the_language_asked_for(run, monkeypatch):
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO(LATE.read_text("utf-8").encode("gbk", "ignore")))
    )
    assert run("-")[0] == 2, "GBK has no suit signs, and a hand without suits is refused"

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(LATE.read_text("utf-8").encode("utf-16"))))
    status, out, _ = run("-", "--lang", "en")

    topics = [line.strip("= ") for line in out.splitlines() if line.startswith("==")]
    assert status == 0 and topics == ["Knock or wait", "Moves", "Melds", "Outs", "Reading"]
    assert "Don't knock yet" in out and not any("一" <= char <= "鿿" for char in out)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--chart", "out.jpg"], ".png or .svg"),
        (["--chart", "nowhere/out.png"], "no folder nowhere"),
        (["--worlds", "0"], "--worlds must be"),
    ],
)
def test_a_bad_option_is_one_line_and_status_two(run, options, cause):
    status, out, err = run(LATE, "--lang", "en", *options)

    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_the_upcard_and_the_limit_that_were_read_are_echoed(run, tmp_path):
    path = tmp_path / "offer.txt"
    path.write_text("hand: 9s Ts Js 4c 4d 4h Ac 2c Kd 3h\noklahoma: 3c", encoding="utf-8")

    found, heading = json.loads(run(path, "--json")[1]), run(path, "--lang", "en")[1].split("==")[0]

    assert (found["upcard"], found["knock_limit"], found["pile"]) == ("3c", 3, ["3c"])
    assert {each["move"] for each in found["candidates"]} == {"take", "pass"}
    assert "First upcard: 3♣" in heading and "≤ 3" in heading
