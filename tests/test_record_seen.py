"""Records of version 2: deals as one player saw them, scored as they were at the table."""

import random
import re
from itertools import combinations
from pathlib import Path

import pytest
from any_rules import any_rules
from hypothesis import given, settings
from hypothesis import strategies as st
from played import as_seen, one_seat, played_match
from test_record import SAMPLE as WHOLE
from test_record import reads_or_names_a_line, refusal

from gin_core import STANDARD, house_rules, parse_cards, parse_record
from gin_core.formats.record import format_record
from gin_core.message import GinError
from gin_core.reasons.settlement import missed_in
from gin_core.rules.cards import DECK
from gin_core.rules.showdown import Scored
from gin_core.rules.spreads import possible_scores

SAMPLE = (Path(__file__).parent / "cases/records/one-seat.txt").read_text(encoding="utf-8")
FIRST = SAMPLE[: SAMPLE.index("# Here")] + "end"
PARTS = ("hand B", "stock", "score", "draws", "knock", "shown")


def views(deal, seat=0):
    return [before.view(seat) for before in deal.positions()[:-1]]


def line_of(text, part):
    return next(number for number, line in enumerate(text.splitlines(), 1) if part in line)


def test_the_sample_reads_with_one_seat_known_and_is_written_back():
    record = parse_record(SAMPLE)

    assert record.match.scores == (0, 37)
    assert [(deal.knows(0), deal.knows(1)) for deal in record.match.deals] == [(True, False)] * 2
    assert [(deal.result.ending, deal.result.winner) for deal in record.match.deals] == [
        ("undercut", 1),
        ("knock", 1),
    ]
    assert parse_record(format_record(record.match, record.players)) == record
    with pytest.raises(GinError, match="not recorded"):
        record.match.deal.view(1)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_left_out_the_first_seat_sees_the_same_match(seed):
    match = played_match(seed, any_rules(seed), deals=1)
    for left_out in (parts for size in range(len(PARTS) + 1) for parts in combinations(PARTS, size)):
        read = parse_record(as_seen(format_record(match), *left_out)).match

        assert read.scores == match.scores, left_out
        for deal, real in zip(read.deals, match.deals, strict=True):
            assert views(deal) == views(real)
            assert not deal.knows(1) or views(deal, 1) == views(real, 1)
        assert parse_record(format_record(read)).match == read, left_out


@pytest.mark.parametrize(
    ("left_out", "known", "version"),
    [
        (["hand B", "draws", "shown"], True, 1),
        (["stock", "shown"], True, 2),
        (["hand B", "stock"], True, 2),
        (["stock", "draws"], False, 2),
    ],
)
def test_the_second_seat_is_known_when_the_rest_implies_it(left_out, known, version):
    read = parse_record(as_seen(WHOLE, *left_out)).match

    assert all(deal.knows(1) == known for deal in read.deals)
    assert format_record(read).startswith(f"gin-tutor record {version}")


@pytest.mark.parametrize(("result", "points"), [("B undercut 13", -13), ("A knock 3", 3)])
def test_a_missed_layoff_counts_as_it_was_scored(result, points):
    record = parse_record(FIRST.replace("B undercut 17", result))

    assert record.match.deal.result.points_for(0) == points
    assert record.match.deal.result.showdown.points == -17
    assert f"result: {result}" in format_record(record.match)


def test_version_1_still_takes_only_the_best_result_and_points_to_version_2():
    text = format_record(played_match(1, deals=1))
    old = re.search(r"result: (.) knock (\d+)\nscore: .*", text)
    more = int(old[2]) + 10
    slipped = text.replace(old[0], f"result: {old[1]} knock {more}\nscore: {more}-0")

    with pytest.raises(GinError, match="gin-tutor record 2"):
        parse_record(slipped if old[1] == "A" else slipped.replace(f"{more}-0", f"0-{more}"))


def test_the_possible_scores_are_those_of_some_spread_against_some_defence():
    knocker, defender = (
        parse_cards(cards) for cards in ("9s Ts Js 4c 4d 4h Ac 2c 3c 6h", "5d 6d 7d 8c 8d 8h Qs Ks 4s 2h")
    )

    found = possible_scores(knocker, defender, None, STANDARD, may_be_big=False)

    assert {
        Scored("undercut", -29),
        Scored("undercut", -25),
        Scored("knock", 6),
        Scored("knock", 20),
    } <= found
    assert min(each.points for each in found) == -29 and max(each.points for each in found) == 68 - 6
    assert not any(each.ending == "gin" for each in found) and Scored("undercut", -28) not in found


IMPOSSIBLE = [
    ("A: draw 4s, discard Qh", "A: draw Kd, discard Qh", "record.not_in_stock"),
    ("A: draw 4s, discard Qh", "A: draw, discard Qh", "record.which_draw"),
    ("A: draw 4s, discard Qh", "A: draw 4s, discard 8c", "rules.not_in_hand"),
    ("A: take Js, discard Kc", "A: take Js, knock Kc\nresult: A knock 1\nend\n```", "rules.over_limit"),
    ("A: draw Td, knock Td", "A: draw Td, knock", "record.which_discard"),
    ("B: draw, discard Qd", "B: draw, discard", "record.which_discard"),
    ("B: draw, discard Qd", "B: draw, discard 9d", "record.not_his"),
    ("B: draw, discard Qd", "B: draw, discard Kc", "record.not_his"),
    ("B: draw, discard Qd", "B: take Kd, discard Qd", "record.wrong_take"),
    ("B: take 6s, discard Kd", "B: take 6s, discard 6s", "rules.just_taken"),
    ("shown B: 8c", "shown B: 5h", "record.not_his"),
    ("shown B: 8c", "shown B:", "record.card_count"),
    ("result: B undercut 17", "result: B undercut 18", "record.wrong_result"),
    ("result: B knock 20", "result: B knock 60", "record.impossible_score"),
    ("result: B knock 20", "result: B gin 21", "record.impossible_score"),
    ("result: B knock 20", "result: A undercut 30", "record.impossible_score"),
    ("result: B knock 20", "result: A knock 20", "record.wrong_winner"),
    ("result: B knock 20", "shown B: 6s 6c 6d 8c 8d 8h 3c 3d Kc Ks\nresult: B knock 2", "rules.over_limit"),
    (
        "result: B knock 20",
        "shown B: 6h 6c 6d 8c 8d 8h 3c 3d 3s Ks #\nresult: B gin 2",
        "record.wrong_result",
    ),
]


@pytest.mark.parametrize(("old", "new", "cause"), IMPOSSIBLE)
def test_an_impossible_deal_is_refused_at_its_line(old, new, cause):
    assert refusal(SAMPLE.replace(old, new)) == (line_of(SAMPLE, old) + ("#" in new), cause)


def test_a_card_that_he_took_and_never_threw_must_be_shown():
    text = SAMPLE.replace("B: draw, knock", "B: draw, knock Jc\nshown B: 6h 6c 6d 8c 8d 8h 3c 3d 3s 2s")

    assert refusal(text) == (line_of(text, "shown B: 6h"), "record.not_shown")


@pytest.mark.parametrize("rule", ["loser", "alternate"])
def test_a_dealer_out_of_order_is_refused_with_the_rules_line_that_fits(rule):
    match = played_match(3, house_rules(STANDARD, gin_bonus=20, next_dealer=rule))
    text = re.sub("rules: .*", "rules: standard, gin 20", one_seat(match))

    with pytest.raises(GinError) as caught:
        parse_record(text)

    named = re.search("“(rules: .*?)”", str(caught.value))[1]
    assert text.splitlines()[caught.value.facts["line"] - 1].startswith("dealer")
    assert parse_record(re.sub("rules: .*", named, text)).match.variant == match.variant


WRAPPINGS = [
    "周五和老王的那场\n=====\n{}",
    "老王 2026/12/25 20:31\n{}",
    "[20:31] Sam: {}",
    "Here is my gin-tutor record from Tuesday:\n```text\n{}```\nWhat did I do wrong?",
    "**Match 3**\n\n~~~\n{}~~~",
]


@pytest.mark.parametrize("text", [SAMPLE, WHOLE], ids=["version 2", "version 1"])
def test_a_title_a_sender_a_fence_or_quoting_changes_nothing(text):
    quoted = "".join(f"> {line}\n" for line in text.splitlines())

    for wrapped in (*(wrapping.format(text) for wrapping in WRAPPINGS), quoted):
        assert parse_record(wrapped) == parse_record(text)
    assert refusal(f"```\n{text}```\n```\n{text}```")[1] == "record.after_end"


WORDS = [*SAMPLE.split(), *map(str, DECK), "\n", "```", "hand B:", "stock:", "score: 0-17"]


@settings(max_examples=400)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 12), st.text(max_size=4) | st.sampled_from(WORDS))
def test_an_edit_anywhere_is_refused_or_gives_a_match_that_reads_back(start, length, new):
    if match := reads_or_names_a_line(SAMPLE[:start] + new + SAMPLE[start + length :]):
        assert parse_record(format_record(match)).match == match
        assert all(view.forgotten == 0 for deal in match.deals for view in views(deal))


def test_swapping_any_card_for_another_never_puts_a_card_in_two_places():
    text, luck, read = one_seat(played_match(5, deals=1)), random.Random(0), 0
    for found in luck.choices(list(re.finditer(r"\b[2-9TJQKA][cdhs]\b", text)), k=300):
        if match := reads_or_names_a_line(
            text[: found.start()] + str(luck.choice(DECK)) + text[found.end() :]
        ):
            read += 1
            for deal in match.deal.positions():
                cards = (*deal.hands[0], *deal.hands[1], *deal.table.pile)
                assert len(set(cards)) == len(cards)
    assert 10 < read < 200


def test_a_score_too_high_for_the_defenders_cards_is_remarked_on_from_that_seat_only():
    match = parse_record(SAMPLE.replace("B knock 20", "B knock 35")).match
    mine = parse_record(FIRST.replace("shown B", "# shown B").replace("B undercut 17", "A knock 40")).match

    assert [line.facts["what"].key for line in missed_in(match, ("A", "B"))] == ["table.missed_unseen"]
    assert not missed_in(mine, ("A", "B")) and not missed_in(mine.from_seat(1), ("B", "A"))
    assert "35" in match.deal._repr_html_().partition("</style>")[2]
