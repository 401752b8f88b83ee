"""Advice under house rules gives their numbers, and says truly what it ranks by."""

import json
import re

import pytest
from any_rules import plain_match

from gin_core import STRAIGHT, assess, explain, parse_position
from gin_core.app.cli import main
from gin_core.reasons import knock
from gin_core.text import paragraph
from gin_core.tutor.advice import on_moves

GIN = "hand: 9s Ts Js 4c 4d 4h Ac 2c 3c 8s Kd\nstock: 20\n"
NEARLY = "hand: 2s 3s 4s 5h 6h 7h Jc Jh Js 8c Qd\nstock: 16\n"


def why_not(position, move):
    return explain(assess(parse_position(position), worlds=256), move, lang="en")


@pytest.mark.parametrize(
    ("position", "said"),
    [
        (GIN + "rules: gin 20", "gives up the bonus of 20"),
        (GIN + "rules: gin 20\noklahoma: Qs", "gives up the bonus of 40"),
        (GIN + "rules: gin 0", "shows 10, allows layoffs"),
    ],
)
def test_a_missed_gin_costs_the_bonus_in_force(position, said):
    assert said in why_not(position, "knock 8s")


def test_big_gin_in_hand_is_worth_its_own_bonus():
    assert "bonus of 60" in why_not(GIN.replace("Kd", "7s") + "rules: big gin 60", "knock Ac")


def test_straight_gin_is_explained_without_a_word_on_knocking(size):
    views = [
        deal.rewound(step)
        for deal in plain_match(STRAIGHT, 1).deals[:2]
        for step in range(0, len(deal.moves), size(15, full=5))
    ]
    for view in (deal.view(deal.to_move) for deal in views):
        found = assess(view, worlds=256)
        said = explain(found) + paragraph(
            [*on_moves(found).in_words(detail=True), knock.why_no_knock(view)][
                : -1 if view.can_knock else None
            ]
        )
        assert "敲" not in said


@pytest.mark.parametrize(("rules", "by_margin"), [("classic", True), ("gin 20, undercut 10", False)])
def test_the_command_says_what_it_ranks_by(rules, by_margin, tmp_path, capsys, size):
    path = tmp_path / "position.txt"
    path.write_text(f"{NEARLY}rules: {rules}", encoding="utf-8")
    options = ["analyze", str(path), "--worlds", size("100", full="256"), "--lang", "en"]

    assert main([*options, "--chart", str(tmp_path / "chart.svg")]) == 0
    text = capsys.readouterr().out
    assert main([*options, "--json"]) == 0
    data = json.loads(capsys.readouterr().out)

    assert "Gin 20 · undercut 10" in text and not re.search("bonus of 25", text)
    assert ("rank by the expected final margin" in text, "Net to end" in text) == (by_margin, by_margin)
    assert ("rank by the chance of winning" in text) != by_margin
    assert data["ranked_by"] == ("margin_to_come" if by_margin else "match_win")
    assert data["rules"].startswith("standard, gin 20, undercut 10")
    assert (data["candidates"][0]["margin_to_come"] is not None) == by_margin


@pytest.mark.few_worlds
def test_the_arena_plays_a_rules_line_and_its_records_can_be_reviewed(tmp_path, capsys):
    arena = ["arena", "novice", "casual", "--matches", "2", "--seed", "35", "--workers", "1", "--json"]

    assert main([*arena, "--rules", "经典，打到 10 分", "--record", str(tmp_path / "kept")]) == 0
    assert json.loads(capsys.readouterr().out)["rules"].startswith("standard, target 10, gin 20")
    shortest = min((tmp_path / "kept").iterdir(), key=lambda path: path.stat().st_size)
    assert main(["review", str(shortest), "--lang", "en"]) == 0
    assert re.search(r"× 20 \+ game bonus 100 = \d+", capsys.readouterr().out)
    assert main([*arena, "--rules", "gin 99", "--lang", "en"]) == 2
    assert "from 0 to 50" in capsys.readouterr().err
