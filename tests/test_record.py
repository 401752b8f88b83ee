"""Records: what is written reads back, and what is damaged is refused at its line."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from played import played_match

from gin_core.formats.decoding import decode_text
from gin_core.formats.record import MOST_CHARACTERS, format_record, parse_record
from gin_core.message import GinError
from gin_core.rules import deal as deal_module
from gin_core.rules import moves as moves_module
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match, shuffled_deck
from gin_core.rules.variants import OKLAHOMA, STANDARD
from gin_core.text import LANGUAGES, word

SAMPLE = (Path(__file__).parent / "cases/records/version-1.txt").read_text(encoding="utf-8")
LINES = SAMPLE.splitlines()


def refusal(text):
    with pytest.raises(GinError) as caught:
        parse_record(text)
    return caught.value.facts["line"], caught.value.facts["cause"].key


def edited(start, new):
    """The sample with the first line that begins with `start` replaced, and that line's number."""
    index = next(index for index, line in enumerate(LINES) if line.startswith(start))
    return "\n".join([*LINES[:index], new, *LINES[index + 1 :]]), index + 1


def test_the_version_1_sample_still_reads_and_is_written_back_unchanged():
    record = parse_record(SAMPLE)

    assert record.players == ("you", "casual")
    assert record.match.variant == OKLAHOMA
    assert {deal.result.ending for deal in record.match.deals} == {"gin", "knock", "undercut", "void"}
    assert format_record(record.match, record.players) == SAMPLE


@pytest.mark.parametrize("variant", [STANDARD, OKLAHOMA])
@pytest.mark.parametrize("seed", range(3))
def test_a_match_reads_back_as_it_was_played(variant, seed):
    match = played_match(seed, variant)

    assert parse_record(format_record(match)).match.deals == match.deals


def test_a_match_taken_up_at_a_score_keeps_it():
    first = played_match(1, deals=1).deal
    deal = Deal.from_deck(STANDARD, first.deck, first.dealer, (40, 72))
    for move in first.moves:
        deal = deal.play(move)

    assert parse_record(format_record(Match(1, (deal,)))).match.deals == (deal,)


def test_a_match_in_progress_shows_nothing_of_the_deal_in_play_nor_its_seed():
    match = played_match(987654321, deals=2)
    dealt = match.next_deal().play("pass")
    dealt_otherwise = Match(5, match.deals).next_deal(shuffled_deck(6)).play("take")

    assert format_record(dealt) == format_record(dealt_otherwise) == format_record(match)
    assert "987654321" not in format_record(dealt)


def test_there_is_no_record_before_the_first_deal_ends():
    with pytest.raises(GinError, match="No deal is finished"):
        format_record(Match.start(STANDARD, seed=1))


def test_a_name_cannot_add_lines_to_a_record():
    text = format_record(played_match(1, deals=1), ("小明 #1\nend", "<b>" + "x" * 99))

    assert parse_record(text).players == ("小明 #1 end", "<b>" + "x" * 37)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(": ", "：").replace(", ", "，").encode("gb18030"),
        lambda text: text.upper().encode("utf-16"),
        lambda text: ("# 周五那场\n" + text.replace("\n", "  \n\n\t").replace(" ", "\u00a0")).encode(),
        lambda text: re.sub(r"(discard ..)", r"\1  # why?", text).encode(),
        lambda text: re.sub(r"\bT([cdhs])", r"10\1", text).replace("10s", "10♠").encode(),
    ],
)
def test_a_record_reads_alike_however_an_editor_saved_it(resave):
    assert parse_record(decode_text(resave(SAMPLE))).match == parse_record(SAMPLE).match


DAMAGE = [
    ("gin-tutor", "hand: As 2s", "record.not_a_record"),
    ("gin-tutor", "gin-tutor record 3", "record.unknown_version"),
    ("rules", "rules: hollywood", "record.unknown_rules"),
    ("player B", "seed: 7", "record.expected"),
    ("deal 2", "deal 3", "record.wrong_number"),
    ("dealer: A", "dealer: C", "record.bad_seat"),
    ("dealer: B", "dealer: A", "record.other_dealing_2"),
    ("hand A", "hand A: As 2s 3s", "record.card_count"),
    ("upcard", f"upcard: {LINES[7].split()[-1]}", "rules.card_twice"),
    ("B: draw", "B: fold", "record.bad_turn"),
    ("B: draw", "A: pass", "record.missing_turn"),
    ("B: draw", "B: draw {mine}, discard {mine}", "record.wrong_draw"),
    ("A: take", "A: take {mine}, discard {mine}", "record.wrong_take"),
    ("A: take", "A: take {got}, discard {got}", "rules.just_taken"),
    ("B: draw", "B: draw {got}, discard {mine}", "rules.not_in_hand"),
    ("result", "result: A wins", "record.bad_result"),
    ("result: A", "result: void", "record.not_void"),
    ("result: void", "result: A gin 30", "record.wrong_result"),
    ("score", "score: many", "record.bad_score"),
    ("score", "score: 99-99", "record.wrong_score"),
    ("end", "deal {next}", "rules.match_over"),
]


@pytest.mark.parametrize(("start", "new", "cause"), DAMAGE)
def test_damage_is_refused_at_its_line_without_running_a_kernel(start, new, cause, monkeypatch):
    monkeypatch.delattr(deal_module, "settle_knock")
    monkeypatch.delattr(moves_module, "deadwood")
    old = next(line for line in LINES if line.startswith(start))
    facts = {"mine": LINES[7].split()[-1], "got": old[8:10], "next": SAMPLE.count("dealer") + 1}
    text, line = edited(start, new.format(**facts))

    assert refusal(text) == (line, cause)


def test_a_result_that_the_cards_do_not_give_is_refused():
    old = next(line for line in LINES if re.match("result: . knock", line))
    text, line = edited(old, old.replace("knock", "gin"))

    assert refusal(text) == (line, "record.wrong_result")


def test_a_knock_over_the_limit_is_refused():
    lines = format_record(played_match(1, deals=1)).splitlines()
    first = next(index for index, line in enumerate(lines) if "discard" in line)
    knock = lines[first].replace("discard", "knock")
    text = "\n".join([*lines[:first], knock, "result: A knock 5", "score: 5-0", "end"])

    assert refusal(text) == (first + 1, "rules.over_limit")


def test_a_record_cut_between_deals_is_not_taken_for_a_shorter_match():
    assert refusal(SAMPLE[: SAMPLE.index("deal 2")])[1] == "record.cut_short"


def test_two_records_in_one_file_are_refused():
    assert refusal(SAMPLE + SAMPLE) == (len(LINES) + 1, "record.after_end")


def test_an_oversized_record_is_refused_unread():
    with pytest.raises(GinError, match="at most 200,000 characters"):
        parse_record(SAMPLE + "#" * MOST_CHARACTERS)


def reads_or_names_a_line(text):
    """Return the match, or None after checking that the refusal is one short line in each language."""
    try:
        return parse_record(text).match
    except GinError as error:
        assert error.facts["line"] >= 1
        assert all(len(word(error, lang).splitlines()) == 1 for lang in LANGUAGES)
        assert all(len(word(error, lang)) < 250 for lang in LANGUAGES)
        return None


SHORT = format_record(played_match(2, deals=2))


@settings(max_examples=300)
@given(st.integers(0, len(SHORT)), st.integers(0, 12), st.text(max_size=6) | st.sampled_from(SHORT.split()))
def test_an_edit_anywhere_is_refused_or_leaves_the_play_as_it_was(start, length, new):
    match = reads_or_names_a_line(SHORT[:start] + new + SHORT[start + length :])

    if match:
        played = [(deal.moves, deal.result) for deal in parse_record(SHORT).match.deals]
        assert [(deal.moves, deal.result) for deal in match.deals] == played


def test_a_record_with_any_one_line_lost_or_doubled_is_refused():
    lines = [line for line in SHORT.splitlines() if line]

    for index in range(len(lines)):
        assert reads_or_names_a_line("\n".join(lines[:index] + lines[index + 1 :])) is None
        assert reads_or_names_a_line("\n".join(lines[: index + 1] + lines[index:])) is None


@given(st.sampled_from(["utf-8", "utf-16", "gb18030"]), st.integers(0, len(SHORT)), st.binary(min_size=1))
def test_stray_bytes_in_a_file_end_in_a_refusal_or_the_same_play(encoding, place, stray):
    data = SHORT.encode(encoding)

    with suppress(GinError):
        match = parse_record(decode_text(data[:place] + stray + data[place:])).match
        assert match == parse_record(SHORT).match


@given(st.integers(0, 14), st.lists(st.sampled_from(LINES) | st.text(max_size=300), max_size=8))
def test_jumbled_lines_are_refused_with_a_line_number(kept, lines):
    assert reads_or_names_a_line("\n".join([*LINES[:kept], *lines])) is None
