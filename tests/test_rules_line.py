"""House rules as text: the rules line itself, and in positions and records."""

from pathlib import Path

import pytest
from any_rules import any_rules, plain_match

from gin_core import (
    CLASSIC,
    OKLAHOMA,
    STANDARD,
    STRAIGHT,
    format_position,
    house_rules,
    parse_position,
    parse_record,
)
from gin_core.formats.record import format_record
from gin_core.message import GinError
from gin_core.rules.variants import as_variant, format_rules
from gin_core.text import LANGUAGES

HAND = "hand: 5-6-7♥ K♣ K♦ K♠ 8♠ 8♦ 8♣ 3♦ Q♥\n"
TWENTY_TEN = house_rules(STANDARD, gin_bonus=20, undercut_bonus=10)
SAMPLE = Path(__file__).parent / "cases/records/version-2.txt"


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("standard, gin 20, undercut 10", TWENTY_TEN),
        ("标准，Ｇｉｎ　２０分、反敲１０分。", TWENTY_TEN),
        ("标准规则（Gin奖励20 反敲奖励10）", TWENTY_TEN),
        ("gin_bonus=20; undercut_bonus=10", TWENTY_TEN),
        ("Gin: 20 points and Undercut: +10", TWENTY_TEN),
        ("20 for gin, 10 for an undercut", TWENTY_TEN),
        ("classic, no boxes, no game bonus", TWENTY_TEN),
        ("gin 20, undercut 10, boxes of 20, game 100", CLASSIC),
        ("经典计分", CLASSIC),
        ("Straight Gin", STRAIGHT),
        ("只能gin", STRAIGHT),
        ("标准 100 分", STANDARD),
        ("Oklahoma Gin", OKLAHOMA),
        ("Oklahoma 150", OKLAHOMA),
        ("standard, to 150, upcard sets the limit, spades double", OKLAHOMA),
        ("oklahoma gin 20", house_rules(OKLAHOMA, gin_bonus=20)),
        ("big gin 31, game to 250", house_rules(STANDARD, big_gin_bonus=31, target=250)),
        ("俄州，不翻倍，输家坐庄", house_rules(OKLAHOMA, spades_double=False, next_dealer="loser")),
        ("classic, gin 25, straight", house_rules(CLASSIC, gin_bonus=25, limit=0)),
    ],
)
def test_rules_read_as_people_type_them(text, rules):
    assert as_variant(text) == rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no_rules"),
        ("standard, oklahoma", "two_modes"),
        ("gin 20, gin 25", "twice"),
        ("straight, limit 5", "twice"),
        ("oklahoma, limit 5", "limit_and_upcard"),
        ("oklahoma, straight", "limit_and_upcard"),
        ("classic 20 10", "bare_number"),
        ("20 gin 10 undercut", "bare_number"),
        ("gin 20/10", "bare_number"),
        ("standard, big gin", "no_number"),
        ("gin bonus", "no_number"),
        ("big gin +25", "whole_or_extra"),
        ("gin 20, big gin +25", "whole_or_extra"),
        ("gin 20, 整场100分", "target_or_bonus"),
        ("box 20, game is 200", "target_or_bonus"),
        ("gin 60", "out_of_range"),
        ("gin -5", "out_of_range"),
        ("gin 20.5", "out_of_range"),
        ("hollywood", "left_out"),
        ("spades double no", "not_understood"),
        ("not classic", "not_understood"),
    ],
)
def test_doubtful_rules_are_refused_with_the_cause(text, cause):
    with pytest.raises(GinError) as caught:
        as_variant(text)

    assert caught.value.key == f"house.{cause}"
    assert "{" not in str(caught.value)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_any_rules_read_back_as_they_were_written(lang):
    for rules in map(any_rules, range(300)):
        assert as_variant(format_rules(rules, lang)) == rules


@pytest.mark.parametrize(
    ("lines", "rules", "limit", "multiplier"),
    [
        ("rules: standard, gin 20, undercut 10", TWENTY_TEN, 10, 1),
        ("规则：标准，Gin：20，反敲：10", TWENTY_TEN, 10, 1),
        ("limit: 6", house_rules(STANDARD, limit=6), 6, 1),
        ("敲牌上限：≤ 6 点\n首张明牌：2♠", house_rules(STANDARD, limit=6), 6, 1),
        ("limit: 0", STRAIGHT, 0, 1),
        ("knock card: 5s", OKLAHOMA, 5, 2),
        ("knock card: 5d\nlimit: 5", OKLAHOMA, 5, 1),
        ("rules: standard\nknock card: 5s", house_rules(STANDARD, upcard_rules=True), 5, 1),
        ("rules: oklahoma\nupcard: 5s", OKLAHOMA, 5, 2),
        ("rules: oklahoma\nlimit: 6", house_rules(OKLAHOMA, limit=6), 6, 1),
        ("rules: gin 20\noklahoma: As", house_rules(OKLAHOMA, gin_bonus=20), 0, 2),
        ("rules: spades double\nupcard: 2s", house_rules(STANDARD, spades_double=True), 10, 2),
        ("rules: target 250\nscore: 240-0", house_rules(STANDARD, target=250), 10, 1),
    ],
)
def test_a_position_takes_its_rules_from_its_lines_and_writes_them_back(lines, rules, limit, multiplier):
    view = parse_position(HAND + lines)

    assert (view.variant, view.knock_limit, view.multiplier) == (rules, limit, multiplier)
    assert [parse_position(format_position(view, lang)) for lang in LANGUAGES] == [view, view]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("rules: gin 99", "Line 2: .*from 0 to 50"),
        ("limit: 11", "Line 2: .*from 0 to 10"),
        ("limit: 6h", "Line 2: The limit is a whole number"),
        ("rules: oklahoma", "Line 2: Oklahoma needs the first upcard"),
        ("rules: standard\noklahoma: 5d", "Line 3: .*rules on line 2"),
        ("rules: straight\nlimit: 5", "Line 3: .*rules on line 2"),
        ("rules: standard, limit 7\nknock card: 5d", "Line 3: .*rules on line 2"),
        ("knock card: 5d\nlimit: 6", "Line 3: .*makes the limit 5"),
        ("knock card: 5d\nupcard: 6d", "Line 3: There is one first upcard"),
        ("rules: target 50\nscore: 60-0", "Line 3: .*ends at 50"),
    ],
)
def test_a_position_whose_rules_are_in_doubt_is_refused_at_the_line(lines, said):
    with pytest.raises(GinError, match=said):
        parse_position(HAND + lines)


@pytest.mark.parametrize("seed", range(12))
def test_a_match_under_house_rules_and_its_views_read_back(seed):
    match = plain_match(any_rules(seed), seed)
    text, view = format_record(match), match.deal.rewound(5).view(0)

    assert text.startswith("gin-tutor record 2\nrules: ")
    assert parse_record(text).match.deals == match.deals
    assert [parse_position(format_position(view, lang)) for lang in LANGUAGES] == [view, view]


def test_the_version_2_sample_reads_and_is_written_back_unchanged():
    text = SAMPLE.read_text(encoding="utf-8")
    record = parse_record(text)

    assert record.match.variant == house_rules(CLASSIC, target=60, undercut_bonus=0, next_dealer="alternate")
    assert "undercut 0\nscore" in text
    assert format_record(record.match, record.players) == text


def test_a_record_is_held_to_its_own_rules():
    text = SAMPLE.read_text(encoding="utf-8")

    with pytest.raises(GinError, match=r"deals this one.*dealer alternates"):
        parse_record(text.replace("dealer alternates", "loser deals"))
    with pytest.raises(GinError, match="does not match the play"):
        parse_record(text.replace("undercut 0,", "undercut 5,"))
    with pytest.raises(GinError, match=r"Line 2 .*gin-tutor record 2"):
        parse_record(text.replace("record 2", "record 1"))


def test_the_guides_modes_are_written_as_version_1_and_read_in_either():
    match = plain_match(house_rules(STANDARD, gin_bonus=25), 1)
    text = format_record(match)

    assert text.startswith("gin-tutor record 1\nrules: standard\n")
    assert parse_record(text.replace("record 1", "record 2")).match.deals == match.deals
