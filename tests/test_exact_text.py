"""Values equal their text, and what the program wrote is read back without the reader of typed text."""

import pickle

import pytest
from any_rules import any_rules, plain_match

from gin_core import Card, GinError, format_position, parse_position
from gin_core.formats.position import read_position
from gin_core.formats.record_deal import deal_lines, parse_deal
from gin_core.rules.moves import read_move
from gin_core.rules.variants import format_rules, read_rules
from gin_core.text import LANGUAGES
from gin_core.tutor.examples import EXAMPLES
from gin_core.typed.vocabulary import WORDS, regex

TEN = "hand: 9s Ts Js 4c 4d 4h Ac 2c 3c Kd\npile: 5h"


@pytest.mark.parametrize("text", ["Kd", "K♦", "kd", "方块K", "king of diamonds"])
def test_a_card_equals_its_text(text):
    hand = parse_position(TEN).hand

    assert text in hand and Card(13, "d") == text and Card(13, "h") != text


@pytest.mark.parametrize("other", ["", "K", "Kd Kh", "banana", 13, None])
def test_a_card_equals_nothing_else(other):
    assert Card(13, "d") != other


def test_a_move_equals_its_text():
    drawing, throwing = parse_position(TEN).legal_moves(), parse_position(f"6h {TEN[6:]}").legal_moves()

    assert "take" in drawing and "摸" in drawing and "pass" not in drawing and "knock" not in drawing
    assert "discard K♦" in throwing and "discard Kh" not in throwing and "fold" not in throwing
    assert [move for move in throwing if move == "discard Kd"] == [read_move("discard Kd")]
    assert read_move("discard Kd") not in ("knock Kd", "discard", "discard Kh")
    assert "knock" in pickle.loads(pickle.dumps(throwing))


def test_the_exact_spelling_finds_a_value_in_a_set():
    view = parse_position(TEN)

    assert "Kd" in set(view.hand) and "take" in set(view.legal_moves())


@pytest.mark.parametrize("seed", range(6))
def test_what_is_stored_reads_back_exactly(seed, monkeypatch):
    deal = plain_match(any_rules(seed), seed).deals[0]
    views = [each.view(at % 2) for at, each in enumerate(deal.positions())]
    texts = [[format_position(view, lang) for view in views] for lang in LANGUAGES]
    for door in ("cards.checked", "moves.checked", "rules.checked", "position.checked"):
        monkeypatch.setattr(f"gin_core.typed.{door}", None)

    assert all(list(map(read_position, written)) == views for written in texts)
    assert all(read_rules(format_rules(deal.variant, lang)) == deal.variant for lang in LANGUAGES)
    assert parse_deal("\n".join(deal_lines(deal)), deal.variant, deal.scores) == deal


@pytest.mark.parametrize("text", ["9s Ts Js 4c 4d 4h Ac 2c 3c Kd", f"Tuesday\n{TEN}", f"{TEN} 黑桃5"])
def test_the_exact_reader_makes_no_guesses(text):
    with pytest.raises(GinError):
        read_position(text)


def test_the_analyzers_examples_are_exact():
    assert all(example.view == parse_position(example.text) for example in EXAMPLES.values())


def test_every_row_of_the_vocabulary_is_well_formed():
    for name in WORDS.keys() - {"usual_gin_bonus"}:
        assert regex(f"<{name}>").fullmatch("\0") is None
