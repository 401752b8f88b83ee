import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gin_core import OKLAHOMA, STANDARD, Deal, parse_cards, parse_position
from gin_core.formats.position import format_position
from gin_core.message import GinError
from gin_core.rules.match import shuffled_deck

CASES = {
    path.stem: path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("cases/positions/*")
}
TEN = "hand: 5h 6h 7h Kc Kd Ks 8s 8d 8c 3d"
ELEVEN = TEN + " Qh"
OPENING = "upcard: 2c\nmoves: opponent pass, me pass, opponent draw discard 9c"
# The syntax that "copy as text" writes. People keep such files, so it must go on being read.
COPIED = """手牌：8♠ K♠ 5♥ 6♥ 7♥ Q♥ 8♣ K♣ 3♦ 8♦ K♦
弃牌堆：9♣ 4♠
对手确定有：2♣
刚拿：Q♥
牌库：29
俄州：2♣
比分：40-120
庄家：我
经过：对手 拿 2♣ 弃 9♣，我 摸 弃 4♠，对手 摸 弃 Q♥，我 拿 Q♥
"""


def test_the_stock_defaults_to_what_is_left_and_the_players_alternated():
    view = parse_position(CASES["early-high"])

    assert (view.stock, view.turn, view.forgotten) == (28, 2, 0)
    assert view.opponent_threw == parse_cards("8s")


def test_after_a_take_the_top_of_the_pile_is_the_viewers_own():
    view = parse_position(f"{ELEVEN}\npile: 2c 3c 4c 9s\njust took: Qh")

    assert view.opponent_threw == parse_cards("4c")
    assert "discard Qh" not in map(str, view.legal_moves())


def test_chinese_labels():
    view = parse_position(CASES["late-high"])

    assert (view.stock, view.scores, view.opponent_has) == (14, (40, 52), parse_cards("6d 8d"))


def test_an_oklahoma_ace_allows_no_knock():
    view = parse_position(CASES["oklahoma-ace"])

    assert (view.knock_limit, view.multiplier) == (0, 2)
    assert {move.action for move in view.legal_moves()} == {"discard"}


def test_discards_left_out_are_unknown():
    assert parse_position(CASES["pile-forgotten"]).forgotten == 17


def test_a_lone_hand_needs_no_label_and_offers_no_card_to_take():
    view = parse_position(TEN.removeprefix("hand: "))

    assert (view.stock, [str(move) for move in view.legal_moves()]) == (31, ["draw"])
    assert parse_position(ELEVEN).stock == 31


@pytest.mark.parametrize(
    "text",
    [
        "SCORE : 40 : 72\n\n  Opponent_Has=2c  # seen\n"
        "Hand:\n ♥ 5 6 7\n 黑桃：K 8\n Kc Kd 8d 8c 3d\nstock: 14 cards",
        f"{TEN}; 阿林手里确定有：梅花２；牌 库：１４张；比分：40比72",
        f"\ufeff{TEN}\rpile:\r对手确定有 2♣\r牌库 14\rscore\t40–72",
        f"```text\n> **hand (10):** {TEN[6:]}\n2. opponent has: 2c"
        "\n- stock: 14\n- score: you 40 : 72 Alin\n```",
        f"【手牌】{TEN[6:]}\n【对手确定有】2♣\n【牌库】14\n【比分】我40 阿林72\n【俄州】否",
        f'"hand","{TEN[6:]}"\n"opponent has","2c"\n"stock","14"\n"score","40-72"',
        f'{{"hand": "{TEN[6:]}", "opponent_has": ["2c"], "stock": 14, "score": "40-72"}}',
    ],
)
def test_order_case_spacing_and_language_do_not_matter(text):
    assert parse_position(text) == parse_position(f"{TEN}\nopponent has: 2c\nstock: 14\nscore: 40-72")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("hand: As 2s", 1, "hand_size"),
        (f"# note\n{TEN} 11s", 2, "no_rank"),
        (f"{TEN}\n5h", 2, "card_twice"),
        (f"{TEN}\npile: 2c Kd", 2, "two_places"),
        (f"{TEN}\npile: 2c\nopponent has: 2c", 3, "two_places"),
        (f"{TEN}\nstok: 12", 2, "misspelt_label"),
        (f"{TEN}\n天气: 晴", 2, "unknown_label"),
        (f"{TEN}\n{TEN}", 2, "label_twice"),
        (f"{TEN}\nstock: 9\n2c", 3, "no_label"),
        (f"{TEN}\nstock: 2", 2, "stock_too_small"),
        (f"{ELEVEN}\nstock: 1", 2, "stock_too_small"),
        (f"{ELEVEN}\npile: 2c 3c\nstock: 30", 3, "stock_too_big"),
        (f"{TEN}\nstock: -4", 2, "bad_stock"),
        (f"{TEN}\npile: ♠A~7 9~Q ♥A~4 8~K ♣A~7 9 10", 2, "pile_too_long"),
        (f"{TEN}\nopponent has: ♠A~7 9~Q", 2, "opponent_has_too_many"),
        (f"{TEN}\npile: 2c\nopponent threw: 3c", 3, "threw_not_in_pile"),
        (f"{ELEVEN}\njust took: 2c", 2, "took_not_in_hand"),
        (f"{TEN}\njust took: 3d", 2, "took_needs_eleven"),
        (f"{TEN}\nscore: 100-3", 2, "match_over"),
        (f"{TEN}\nscore: 40", 2, "bad_score"),
        (f"{TEN}\nscore: Alin 72 : 40 me", 2, "bad_score"),
        (f"{TEN}\npile: 2c … 4c", 2, "ellipsis"),
        (f"{TEN}\noklahoma: yes", 2, "oklahoma_needs_upcard"),
        (f"{TEN}\nupcard: 6", 2, "no_suit"),
        (f"{TEN}\nmoves: me pass", 2, "moves_need_upcard"),
        (f"{TEN}\n{OPENING}\n  me discard 4c", 4, "at_move"),
        (f"{TEN}\n{OPENING}, me draw discard 9c", 3, "at_move"),
        (f"{TEN}\n{OPENING}, me take discard 4c", 1, "moves_kept"),
        (f"{TEN}\n{OPENING}, me draw discard 3d", 1, "moves_gone"),
        (f"{ELEVEN}\n{OPENING}", 1, "moves_hand_size"),
        (f"{TEN}\n{OPENING}\nstock: 20", 4, "moves_disagree"),
    ],
)
def test_an_impossible_position_is_refused_with_its_line_and_cause(text, line, cause):
    with pytest.raises(GinError) as refusal:
        parse_position(text)

    assert (refusal.value.facts["line"], refusal.value.facts["cause"].key.split(".")[1]) == (line, cause)
    assert f"Line {line}" in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("# only a note", "position.no_hand"), ("#" * 10**6, "notation.too_long")],
    ids=["empty", "huge"],
)
def test_text_without_a_position_is_refused(text, cause):
    with pytest.raises(GinError) as refusal:
        parse_position(text)

    assert refusal.value.key == cause


def test_copied_text_keeps_its_syntax():
    assert format_position(parse_position(COPIED), "zh") == COPIED


@pytest.mark.parametrize("seed", range(6))
def test_every_view_of_a_deal_round_trips(seed, size):
    chooser = random.Random(seed)
    deal = Deal.from_deck((STANDARD, OKLAHOMA)[seed % 2], shuffled_deck(seed), seed // 3, (seed, 70))
    while not deal.result:
        deal = deal.play(chooser.choice(deal.legal_moves()))
    every = deal.positions()

    for at in size([*every[:8], *every[8 + seed :: 15], *every[-2:]], full=every):
        for seat, lang in enumerate(("zh", "en")):
            assert parse_position(format_position(at.view(seat), lang)) == at.view(seat)


@given(st.sampled_from([*sorted(CASES.values()), COPIED, TEN]), st.data())
def test_damaged_text_is_refused_in_one_line_or_round_trips(text, data):
    pieces = [
        "\n",
        "\npile: 2c",
        "\n对手弃过：无",
        "\nstock: 3",
        "\n经过：",
        " 我 摸",
        "\n庄家：我",
        "\n刚拿：K♦",
        "",
    ]
    for _ in range(data.draw(st.integers(0, 3))):
        start = data.draw(st.integers(0, len(text)) | st.just(len(text)))
        end = start + data.draw(st.integers(0, 4))
        text = text[:start] + data.draw(st.sampled_from(pieces) | st.text(max_size=3)) + text[end:]
    try:
        view = parse_position(text)
    except GinError as refusal:
        assert "\n" not in str(refusal)
    else:
        assert view.forgotten >= 0
        assert parse_position(format_position(view, "en")) == view
