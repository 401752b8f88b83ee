"""Cards and positions as people write them: each is read rightly, or refused with its cause."""

import json
from pathlib import Path

import pytest

from gin_core import parse_cards, parse_position
from gin_core.message import GinError
from gin_core.rules.variants import format_rules
from gin_core.text import word

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "cases/typed.jsonl").read_text(encoding="utf-8").splitlines()
]
TEN = "9s Ts Js 4c 4d 4h Ac 2c 3c 9h"
HAND = f"hand: {TEN}"
PLAIN = f"{HAND}\npile: Kh Qh\nopponent has: 7d\nstock: 20"


def spaced(cards):
    return " ".join(map(str, cards))


def refusal(read, text):
    """The innermost cause."""
    with pytest.raises(GinError) as caught:
        read(text)
    error = caught.value
    while "cause" in error.facts:
        error = error.facts["cause"]
    return error


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_text_that_was_once_misread_or_refused(case):
    if "refuse" in case:
        read = parse_position if "\n" in case["text"] else parse_cards
        assert case.get("says", "suits") in word(refusal(read, case["text"]), "en")
    elif "cards" in case:
        assert spaced(parse_cards(case["text"])) == case["cards"]
    else:
        view = parse_position(case["text"])
        for field, wanted in case["view"].items():
            if field == "rules":
                assert format_rules(view.variant) == wanted
                continue
            found = view.legal_moves() if field == "legal" else getattr(view, field)
            if field == "hand":
                wanted = spaced(sorted(parse_cards(wanted)))
            assert (found if isinstance(found, int) else spaced(found)) == wanted


CARDS = {
    "four Jacks (Jc Jd Jh Js)": "Jc Jd Jh Js",
    "四张J 黑桃5": "Jc Jd Jh Js 5s",
    "a pair of 9s (9h 9d)": "9h 9d",
    "pair 9s 9h": "9s 9h",
    "9s: 9h 9d 9c": "9h 9d 9c",
    "three nines (hearts, diamonds and spades)": "9h 9d 9s",
    "兩張K（黑桃、紅心）": "Ks Kh",
    "一对K♠K♥": "Ks Kh",
    "3张：5♥ 6♥ 7♥": "5h 6h 7h",
    "2 (7d 8d)": "7d 8d",
    "一张红桃K，一张方块7": "Kh 7d",
    "♠(3): 4 5 6\n♥(2): 7 8": "4s 5s 6s 7h 8h",
    "3 spades: 4 5 6, 2 hearts: 7 8": "4s 5s 6s 7h 8h",
    "hearts: 3 spades: 4": "3h 4s",
    "king hearts, two clubs": "Kh 2c",
    "A king of hearts and a 7 of clubs": "Kh 7c",
    "an ace of spades, an 8 of clubs": "As 8c",
    "a 2 3 of spades": "As 2s 3s",
    "A 7♥": "Ah 7h",
    "six seven eight of clubs": "6c 7c 8c",
    "Run 1: 4 5 6♥\nDeadwood: K♦ 2♠ (12 points)": "4h 5h 6h Kd 2s",
    "方块K(10) 红桃5(5)": "Kd 5h",
    "顺子：黑桃345 散牌：方块K（刚摸）": "3s 4s 5s Kd",
    "Clubs: 2c, 9c\nSpades: none\nHearts\n4 5": "2c 9c 4h 5h",
    "黑桃：黑桃A 黑桃2 红桃：红桃3": "As 2s 3h",
    "| ♠ | A 2 3 |\n| ♥ | K |": "As 2s 3s Kh",
    "1、K♥": "Kh",
    "1.5♥ 2.9♥ 3.10♦": "5h 9h Td",
    "①K♥ ②3♥": "Kh 3h",
    "1\tK♥\n2\tQ♥": "Kh Qh",
    "3、K♥\n2、Q♥\n1、5♦": "Kh Qh 5d",
    "1st K♥, 2nd Q♥, 3rd 5♦, 4th 6♦": "Kh Qh 5d 6d",
    "1、2、3♥": "Ah 2h 3h",
    "2 9♣\n3 7♥\n4 8♦": "2c 9c 3h 7h 4d 8d",
    "a 9, 10 and jack of clubs": "9c Tc Jc",
    "a king and queen of hearts": "Kh Qh",
    "【1】梅花K 【2】红桃9": "Kc 9h",
    "No.1 Kc, No.2 9h": "Kc 9h",
    "2 Qs: Qh Qd": "Qh Qd",
    "Ac ♣2 As": "Ac 2c As",
    "2 3 4s": "2s 3s 4s",
    "2 9s 3 7h": "2s 9s 3h 7h",
    "SAT HKQ2": "As Ts Kh Qh 2h",
}
NO_CARDS = {
    "no_suits": [
        "two kings",
        "a pair of 9s",
        "three 9s",
        "Jacks",
        "3张K",
        "一对K",
        "two kings, K♠",
        "2 Qs",
        "4 9s",
    ],
    "wrong_count": ["3张", "3张：5♥ 6♥", "5♥ 6♥ 还有2张"],
    "count_or_rank": ["two hearts", "three 4 5♣"],
    "number_or_rank": ["1 K♥", "3.Q♥", "4、K♥\n5、Q♥"],
    "article_or_ace": [
        "A 7 of hearts",
        "5s, a 8h",
        "a 7 8 9 of clubs",
        "A 9 and 10 of clubs",
        "a 2 and 3 of spades",
    ],
    "no_rank_given": ["a spade", "两张红桃"],
    "unknown": ["stack", "hat", "at 5h", "方块K 10:32", "~~红桃K~~ Q♥"],
    "doubt": ["K♥ or Q♥", "好像是红桃K"],
    "vague": ["some low cards", "a red queen", "几张小牌"],
}


@pytest.mark.parametrize("text", CARDS)
def test_counts_numbers_and_notes_are_not_cards(text):
    assert spaced(parse_cards(text)) == CARDS[text]


@pytest.mark.parametrize(("cause", "text"), [(cause, text) for cause in NO_CARDS for text in NO_CARDS[cause]])
def test_cards_in_doubt_are_refused_with_the_cause(cause, text):
    assert refusal(parse_cards, text).key == f"notation.{cause}"


@pytest.mark.parametrize(
    "text",
    [
        f"Hand of the week\n=====\n{PLAIN}\nShould I take the Q♥?\nThanks!",
        f"周二牌局：第3局\n{PLAIN}",
        f"老王\n2025年12月25日 10:32\n手牌：{TEN}\n\n老王\n2025年12月25日 10:33\n弃牌堆：红桃K 红桃Q\n"
        "老王 10:34\n他捡了方块7\n[图片]\n老王：牌库还剩二十张左右，该不该拿？",
        f"[10:32] Bob: {HAND}\n[10:33] Bob: pile: Kh\n[10:33] Bob: Qh\n"
        "[10:34] Bob: he picked up the 7d\n20 cards left",
        f"## My hand\n{TEN}\n## Discard pile\n1. Kh\n2. Qh\n## Opponent took\n7d\n## Deck\n~20",
        f"| Item | Value |\n|---|---|\n| Hand | {TEN} |\n| Pile | Kh Qh |\n| Known | 7d |\n| Stock | 20 |",
        f"~~~\nMy hand is {TEN}. The pile is Kh Qh, opponent has 7d, stock 20. What now?\n~~~",
        f"手裡的牌：{TEN}\n棄牌區（從上到下）：紅心Q 紅心K，其餘不記得了\n"
        "對手撿過：方塊7\n剩餘牌數：大概20張",
        f"{HAND}\npile: Kh and 10 more\ntop card: Qh\nopp holds: a seven of diamonds",
        "Melds: 9s Ts Js, 4c 4d 4h, Ac 2c 3c\npile: Qh (top), Kh\nDeadwood: 9h\nhe has: 7d\ndeck: twenty",
        f"手牌 {TEN.replace(' ', '')}\n# pile\n弃牌 K h\nQ h; opponent has:\n7 d; stock: 20",
    ],
    ids=range(11),
)
def test_a_position_reads_alike_however_it_is_told(text):
    assert parse_position(text) == parse_position(PLAIN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Oklahoma hand from Tuesday\n{HAND}", "needs_label"),
        (f"We're at 40:72\n{HAND}", "unknown_label"),
        (f"Earlier he grabbed the 7♦\n{HAND}", "no_label"),
        (f"{HAND}\nShould I take the Q♥?", "no_label"),
        (f"对手：手牌：{TEN}", "no_label"),
        (f"stok: 12\n{HAND}", "misspelt_label"),
        (f"## Hand\n{TEN}\n## What came up\nKh", "unknown_label"),
        (f"{HAND}\npile: Kh, rest forgotten", "forgotten_needs_stock"),
        (f"{HAND}\npile: Kh Qh (top) 5d", "top_in_the_middle"),
        (f"{HAND}\npile: Kh Qh\ntop card: Kh", "top_not_last"),
        (f"{HAND}\npile (2): Kh Qh 5d", "pile_count"),
        (f"{HAND}\npile: Kh\nmy discards: Qh", "mine_not_in_pile"),
        (f"{HAND}\nturn: 7d", "bad_turn"),
        (f"{HAND}\nturn: 30", "impossible_turn"),
        (f"{HAND}\nturn 2\npile: Kc Qc Tc 9c 8c 7c", "impossible_turn"),
        (f"On turn 6 I held this\n{HAND}", "needs_label"),
        (f"{HAND}\nmy discards: Kc Qh", "top_unknown"),
        (f"{HAND}\nHe threw the Js", "last_discard_held"),
        (f"{HAND}\n他敲牌了", "not_understood"),
        (f"{HAND}\npile: Kc\nit was late in the game", "not_understood"),
        (f"{HAND}\npile: Kc\nI think he is collecting hearts", "not_understood"),
        (f"{HAND}\n牌库20\n他好像在等红桃", "not_understood"),
        (f"{HAND}\nupcard: Kc\nmoves: both pass, I draw discard Qh, he draws and goes gin", "moves_end"),
        (f"{HAND}\n牌库：20多张", "bad_stock"),
        (f"{HAND}\nscore: 72-40 opponent", "bad_score"),
        (f"{HAND}\nknock card: 7\nlimit: 6", "rules_disagree"),
        (f"{HAND}\nupcard: Kh\nmoves: both pass, I draw Kh discard Qd", "not_in_stock"),
        (f"{HAND}\nupcard: Kh\nmoves: both pass, I draw 5d discard Qd", "moves_kept"),
        (f"{HAND}\nupcard: Kh\nmoves: both pass, he draws 5d discards Qd", "draw_is_hidden"),
    ],
)
def test_nothing_that_bears_on_the_position_is_passed_over(text, cause):
    assert refusal(parse_position, text).key == f"position.{cause}"


@pytest.mark.parametrize(
    ("typed", "meant"), [("hnad", "hand"), ("oponent has", "opponent has"), ("牌裤", "牌库")]
)
def test_a_slip_of_the_fingers_gets_a_suggestion(typed, meant):
    assert refusal(parse_position, f"{HAND}\n{typed}: 7d").facts["label"] == meant


@pytest.mark.parametrize(
    "label",
    ["deal", "file", "store", "round", "opponent drew", "opponent hand", "对手手牌", "对手不要", "暗牌"],
)
def test_a_word_of_another_meaning_gets_none(label):
    assert refusal(parse_position, f"{HAND}\n{label}: 7d").key == "position.unknown_label"


@pytest.mark.parametrize(
    ("line", "limit", "oklahoma"),
    [
        ("oklahoma: 6", 6, True),
        ("俄州：A", 0, True),
        ("oklahoma A", 0, True),
        ("knock card: K", 10, True),
        ("rules: oklahoma, limit 6", 6, True),
        ("knock at 7 or less", 7, False),
        ("敲牌上限：七點", 7, False),
    ],
)
def test_a_bare_knock_limit(line, limit, oklahoma):
    view = parse_position(f"{HAND} Kd\n{line}")

    assert (view.knock_limit, view.multiplier, view.upcard) == (limit, 1, None)
    assert view.variant.upcard_rules == oklahoma


def test_the_card_just_drawn_and_my_own_discards_may_have_lines_of_their_own():
    view = parse_position(f"{HAND}\n刚摸：Kd\npile: Kh Qh 5d 6d\nmy discards: 5d 6d\n比分：对手72 我40")

    assert (len(view.hand), spaced(view.opponent_threw), view.scores) == (11, "Qh", (40, 72))


@pytest.mark.parametrize(
    "moves",
    [
        "both pass, I drew the 9♥ from the deck and threw a queen of diamonds. She takes Qd, throws 5d.",
        "\n1. Me: pass\n2. Opp: pass\n3. Me: draw a card, discard Qd\n4. He draws from the pile, discards 5d",
        "我不要，他也不要，我摸到紅心9，打出方塊Q；他從棄牌堆拿了方塊Q，棄掉方塊5",
    ],
    ids=range(3),
)
def test_a_history_in_a_players_words(moves):
    opening = f"{HAND}\nupcard: Kh\nmoves: "
    plain = "me pass, opponent pass, me draw discard Qd, opponent take discard 5d"

    assert parse_position(opening + moves) == parse_position(opening + plain)
