"""A deal as people remember it, rules in ordinary words, and Gin as a move."""

from pathlib import Path

import pytest
from test_typed import HAND, refusal

from gin_core import Deal, GinError, deal_from, format_position, parse_position, parse_record
from gin_core.rules.variants import as_variant, format_rules
from gin_core.text import LANGUAGES, word
from gin_core.typed.vocabulary import WORDS

RECORDS = Path(__file__).parent / "cases/records"
TOLD = {
    "stock: 21": ["turn: 6", "it's my 6th turn", "现在是第六回合", "turn 2, 21 cards left"],
    "stock: 20\ndealer: me": ["第6回合，我坐庄", "Turn 6 and I dealt"],
    "pile: Kc\nstock: 21": ["pile: Kc, rest forgotten\nturn 6"],
    "score: 30-45": ["我30分他45分", "他45分\n我30分", "I have 30, the computer has 45", "he leads 45-30"],
    "pile: Kc Qc\nopponent threw: Kc Qc\nopponent has: 8h\nstock: 29": [
        "he took the 8h and discarded the Kc and Qc",
        "电脑拿了红桃8，又打了梅花K、Q",
        "opponent threw Kc but took 8h\ntop card: Qc",
    ],
    "pile: Td 9c Qh 5h\nopponent threw: Td 9c 5h\nopponent has: Kc\nstock: 27": [
        "my discards: Kc Qh\nhis discards: Td 9c 5h\nhe took Kc"
    ],
    "pile: Td Kc Qh 5h\nopponent threw: Td 5h\nstock: 27": ["他打过 Td 9h 5h\n我打过 Kc Qh"],
    "pile: 9c\nopponent threw: 9c\nopponent has: Kh\nstock: 30": [
        "I discarded Kh, he picked it up and threw 9c",
        "我打的红桃K被他拿了，他把梅花9打出来了",
    ],
    "pile: Kh 9c\nopponent threw: Kh 9c\nstock: 28": [
        "his discards (latest first): 9c Kh",
        "他刚打梅花9，之前打过红桃K",
        "So far he has dumped Kh. He threw 9c.",
    ],
    "pile: Kc\nstock: 12\nscore: 40-72": [
        "12 cards left in the deck and the Kc is face up\nscore: 72-40 to him",
        "明牌梅花K，还剩12张\n对方得分：72\n我方得分：40",
    ],
    "pile: Kc\nrules: target 150, gin 20": ["pile: Kc, my turn\n打到150分，金20"],
    "upcard: Kc\nmoves: me pass, opponent take discard 5h": [
        "upcard: Kc\nYou passed.\nThe computer took the upcard.\nThe computer discarded the 5 of hearts.",
        "首张明牌：梅花K\n经过：第1回合：您放弃了明牌，电脑从弃牌堆拿走梅花K，打出红桃5。轮到您了。",
    ],
}


@pytest.mark.parametrize(("plain", "told"), [(plain, told) for plain in TOLD for told in TOLD[plain]])
def test_a_remembered_position_reads_as_the_plain_one(plain, told):
    view = parse_position(f"{HAND}\n{told}")

    assert view == parse_position(f"{HAND}\n{plain}")
    assert view == parse_position(format_position(view))


@pytest.mark.parametrize("more", ["", " Kd", " Kd\njust took: Kd", "\nhe took: 7d 8d", "\ndealer: me"])
def test_the_turn_given_is_the_turn_read(more):
    assert [parse_position(f"{HAND}{more}\nturn: {turn}").turn for turn in range(2, 15)] == [*range(2, 15)]


def test_a_count_of_a_suit_is_no_card_unless_the_hand_is_written_so():
    spelled_out = "hand: 9 10 J spades, 4c 4d 4h Ac 2c 3c, 9 hearts"

    assert refusal(parse_position, f"{HAND}\nhe took 2 hearts").key == "notation.count_or_rank"
    assert parse_position(f"{spelled_out}\nhe took 2 hearts").opponent_has == ("2h",)


RULES = {
    "target 200": [
        "match is 200 points",
        "先到两百分的人赢",
        "play until someone has two hundred",
        "200分制",
    ],
    "game bonus 100": ["game 100", "100 for the game", "target 100, 整场100分"],
    "box 20, game bonus 100": ["每副20分，整场100分"],
    "gin 20": ["gin twenty", "gin is worth 20", "20 points for going gin", "gin 20, no hollywood"],
    "big gin 31": ["big gin 6 extra", "大金再加6分", "big gin +31"],
    "big gin 50": ["gin +25, big gin +50"],
    "gin 20, big gin 31": ["big gin +11, gin 20"],
    "gin 20, undercut 20": ["gin and undercut are both 20", "Gin和反敲都是20分"],
    "limit 5": ["must have 5 or less to knock", "散牌不超过五点才能敲牌"],
    "loser deals": ["loser of each hand deals", "谁输谁发牌"],
}


@pytest.mark.parametrize(("exact", "said"), [(exact, said) for exact in RULES for said in RULES[exact]])
def test_rules_in_ordinary_words(exact, said):
    assert format_rules(as_variant(said)) == f"standard, {exact}"


def test_big_gins_extra_is_added_to_the_bonus_that_the_rules_really_have():
    assert all(as_variant(name).gin_bonus == bonus for name, bonus in WORDS["usual_gin_bonus"].items())


LEFT_OUT = {
    "hollywood": "Hollywood scoring",
    "shutout": "double for a shutout",
    "extra_boxes": "2 extra boxes for gin",
    "eleven_cards": "发11张",
    "no_offer": "no upcard offer",
    "passed_upcard": "if both pass the upcard can still be taken",
    "tie": "a tie goes to the knocker",
    "ace_as_one": "俄州，A算1点",
    "fiftieth_card": "you can take the 50th card",
    "empty_stock": "牌摸完为止",
    "layoffs_on_gin": "you can lay off on gin",
    "hand_size": "we deal 7 cards each",
    "wild_cards": "jokers wild",
    "high_ace": "aces high",
    "more_players": "three players",
}


@pytest.mark.parametrize("way", WORDS["left_out"])
def test_a_way_of_playing_that_is_left_out_is_named(way):
    error = refusal(as_variant, f"gin 20, {LEFT_OUT[way]}")

    assert error.facts["way"].key == f"left_out.{way}"
    assert all(word(error.facts["way"], lang) in word(error, lang) for lang in LANGUAGES)


@pytest.mark.parametrize(
    ("lines", "way"),
    [
        ("upcard: Kc\nmoves: I drew and threw Qh", "no_offer"),
        ("upcard: Kc\nmoves: I discard Qh", "eleven_cards"),
        ("upcard: Kc\nmoves: both pass, I take Kc", "passed_upcard"),
        ("oklahoma: As\nlimit: 1", "ace_as_one"),
        ("pile: Kc\nWe play Hollywood", "hollywood"),
    ],
)
def test_a_position_played_in_such_a_way_names_it(lines, way):
    assert refusal(parse_position, f"{HAND}\n{lines}").facts["way"].key == f"left_out.{way}"


def record(name):
    return (RECORDS / f"{name}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "scores"), [("big-gin", (47, 0)), ("gin-word", (41, 0))])
def test_a_record_takes_gin_as_a_move(name, scores):
    assert parse_record(record(name)).match.scores == scores


def test_a_record_refuses_a_gin_that_is_none_and_names_an_eleven_card_deal():
    assert refusal(parse_record, record("gin-word").replace("gin Kc", "gin 5d")).key == "rules.not_gin"
    assert refusal(parse_record, record("gin-word").replace("gin Kc", "big gin")).key == "rules.not_big_gin"
    assert refusal(parse_record, record("eleven-card-deal")).facts["way"].key == "left_out.eleven_cards"


def test_gin_is_played_by_name_and_only_when_it_is_gin():
    gin, knock = (deal_from(f"hand: 9s Ts Js Qs 4c 4d 4h Ac 2c {card} Kd") for card in ("3c", "2d"))

    assert isinstance(gin, Deal) and gin.play("gin") == gin.play("go gin with K♦") == gin.play("knock Kd")
    assert "gin" in gin.legal_moves() and "big gin" not in gin.legal_moves()
    assert "knock" in knock.legal_moves() and "gin" not in knock.legal_moves()
    with pytest.raises(GinError, match="not Gin"):
        knock.play("gin")
