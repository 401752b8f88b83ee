import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_core import parse_cards
from gin_core.message import GinError
from gin_core.rules.cards import DECK, SUIT_SIGNS

LINES = (Path(__file__).parent / "cases" / "notation.jsonl").read_text(encoding="utf-8").split("\n")
CASES = [json.loads(line) for line in LINES if line]
CAUSES = {
    "7c 8c 7♣": "rules.card_twice",
    "7 8 9": "notation.no_suit",
    "大王 3h": "notation.joker",
    "11s": "notation.no_rank",
    "桃7": "notation.peach",
    "A23.456.789.T": "notation.dotted",
    "S:A23.456.789.T": "notation.dotted",
    "12s": "notation.no_rank",
    "0h": "notation.no_rank",
    "黑桃十二": "notation.no_rank",
    "Joker": "notation.joker",
    "🃏": "notation.joker",
    "红7": "notation.colour",
    "5-8♥": "notation.range_or_list",
    "5h-8h": "notation.range_or_list",
    "♠A 2 3♦": "notation.whose_suit",
    "7♣ 8 9": "notation.no_suit",
    "As Kh 7 Qd": "notation.no_suit",
    "7 8 9\nK♠": "notation.no_suit",
    "黑桃": "notation.no_rank_given",
    "7x": "notation.unknown",
    "sevens": "notation.no_suits",
    "As " * 2000: "notation.too_long",
}
READINGS = {
    "Ace of Spades, ten of diamonds and the 2 of clubs": "As Td 2c",
    "7 8 9 of clubs": "7c 8c 9c",
    "spades: A 2 3; hearts: K": "As 2s 3s Kh",
    "A ♠ 2 ♠ 10 ♦": "As 2s Td",
    "♠ A ♠ 2 ♦ 10": "As 2s Td",
    "黑桃A 2s ♦10 K♥": "As 2s Td Kh",
    "黑桃8、9、10方块K": "8s 9s Ts Kd",
    "黑A 红K 梅3 方5": "As Kh 3c 5d",
    "梅花八九十 红桃老K": "8c 9c Tc Kh",
    "7♣♦♥ ♠♥K": "7c 7d 7h Ks Kh",
    "5~8♥ 黑桃9到J": "5h 6h 7h 8h 9s Ts Js",
    "As-2s-3s-Td": "As 2s 3s Td",
    "9–10–J♠ 2-5-9♥": "9s Ts Js 2h 5h 9h",
    "♠123": "As 2s 3s",
    "🂡🃊🂽": "As Td Qh",
    "7️⃣♣️ 🔟♦️": "7c Td",
    "SA23.H45.D6.CT": "As 2s 3s 4h 5h 6d Tc",
    "(7c 8c 9c) | A\u200b♠\u00a02♠": "7c 8c 9c As 2s",
    "": "",
}
READINGS |= {case["text"]: case["cards"] for case in CASES if "cards" in case}


@pytest.mark.parametrize("text", READINGS)
def test_cards_are_read_as_people_type_them(text):
    assert " ".join(map(str, parse_cards(text))) == READINGS[text]


@pytest.mark.parametrize("text", CAUSES, ids=lambda text: text[:20])
def test_a_refusal_names_its_cause(text):
    with pytest.raises(GinError) as refusal:
        parse_cards(text)

    assert refusal.value.key == CAUSES[text]
    assert "{" not in str(refusal.value)


def test_every_refused_case_has_its_cause_checked():
    assert {case["text"] for case in CASES if "error" in case} <= set(CAUSES)


CHINESE = {"s": "黑桃", "h": "红心", "d": "方片", "c": "梅花"}
STYLES = [
    str,
    lambda card: card.pretty,
    lambda card: card.suit.upper() + card.rank_label,
    lambda card: SUIT_SIGNS[card.suit] + "\ufe0f" + card.rank_label.lower(),
    lambda card: CHINESE[card.suit] + card.rank_label,
]
HANDS = st.lists(st.sampled_from(DECK), unique=True, max_size=11)


@settings(derandomize=True, deadline=None)
@given(HANDS, st.sampled_from(STYLES), st.sampled_from(["", " ", "，", "、", "\r\n", " / "]))
def test_any_hand_reads_back_in_any_one_style(cards, style, separator):
    assert list(parse_cards(separator.join(map(style, cards)))) == cards


@settings(derandomize=True, deadline=None)
@given(HANDS, st.lists(st.sampled_from(STYLES), min_size=11, max_size=11))
def test_styles_may_be_mixed(cards, styles):
    assert (
        list(parse_cards(" ".join(style(card) for card, style in zip(cards, styles, strict=False)))) == cards
    )


@given(st.text() | st.text("A1029TJqkshdc♠♥黑红桃方块十一 -~.,;\nſK"))
def test_any_text_gives_distinct_cards_or_a_worded_refusal(text):
    try:
        cards = parse_cards(text)
    except GinError as refusal:
        assert "\n" not in str(refusal)
    else:
        assert len(set(cards)) == len(cards)
