"""A workbook's text: what we write comes back exactly, and what people write is read or refused whole."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from played import played_match

from gin_core import CLASSIC, OKLAHOMA, GinError, Workbook, format_workbook, house_rules, parse_workbook
from gin_core.app.made_workbooks import example_workbook
from gin_core.formats.workbook import MOST_CHARACTERS, MOST_ITEMS, Item, format_item
from gin_core.rules.moves import TAKE
from gin_core.tutor.examples import EXAMPLES

SAMPLE = (Path(__file__).parent / "cases/workbook-1.txt").read_text(encoding="utf-8")
LATE = EXAMPLES["late"].view
CHINESE = {
    "title:": "標題：",
    "position:": "局面：",
    "question:": "问题：",
    "note:": "讲解：",
    "hand:": "手牌：",
}
CHINESE |= {"answer: take": "答案：拿 6♣", "\n  ": "\n\u3000\u3000", "\nend": "\n结束"}
TRAPS = [
    "end",
    "position: x",
    "hand: As",
    "# no",
    "\n",
    "\n\n",
    "  ",
    "\t",
    "\u3000",
    "\r",
    "> ",
    "```",
    "：",
]
texts = st.lists(st.sampled_from(TRAPS) | st.text(max_size=6), max_size=8).map("".join)


def in_chinese(text):
    for english, chinese in CHINESE.items():
        text = text.replace(english, chinese)
    return text


def test_the_sample_of_version_1_is_read():
    workbook = parse_workbook(SAMPLE)
    first, second, third = workbook.items

    assert workbook.title == "第三周：早敲还是等 Gin"
    assert (first.title, first.question, first.answer) == ("开局 9 点", "才刚开局，敲不敲？", None)
    assert first.note == "他手里多半还压着大牌。\n先数一数自己有几张散牌。"
    assert (second.view.stock, second.view.scores, second.note) == (16, (40, 72), "")
    assert third.note == "<b>Count the outs first</b> & then the deadwood."
    assert (third.answer, third.view.variant) == (TAKE, CLASSIC)


@given(texts, texts, texts)
def test_whatever_is_written_comes_back_exactly(title, question, note):
    workbook = Workbook(title, (Item(LATE, title, question, note),))
    text = format_workbook(workbook)

    assert parse_workbook(text) == workbook
    assert format_workbook(parse_workbook(text)) == text


def test_a_note_keeps_its_paragraphs_and_its_indented_list():
    note = "要点：\n  1. 先数散牌\n  2. end\n\n  hand: As"

    assert parse_workbook(format_workbook(Workbook("", [Item(LATE, note=note)]))).items[0].note == note


@pytest.mark.parametrize("rules", [OKLAHOMA, house_rules(CLASSIC, gin_bonus=30, limit=7)])
def test_every_turn_of_a_deal_keeps_its_history_rules_and_answer(rules):
    deal = played_match(3, rules, deals=2).deals[-1]
    turns = ((deal.rewound(step), move) for step, move in enumerate(deal.moves[:8]))
    workbook = Workbook("", [Item(then.view(then.to_move), answer=move) for then, move in turns])

    assert parse_workbook(format_workbook(workbook)) == workbook


def test_the_examples_are_a_workbook():
    workbook = example_workbook("en")

    assert [item.view for item in workbook.items] == [example.view for example in EXAMPLES.values()]
    assert parse_workbook(format_workbook(workbook)) == workbook


@pytest.mark.parametrize(
    "retyped",
    [
        in_chinese,
        lambda text: text.replace("position:", "3. **position:**").replace("note:", "- note:"),
        lambda text: "\ufeff" + text.replace("\n", " \r\n"),
        lambda text: f"老王 10:32\n这周的题：\n```\n{text}```\n",
        lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
        lambda text: "".join(f"    {line}\n" for line in text.splitlines()),
        lambda text: text.replace("\n", "\n  ").replace("  position", "position").replace("  end", "end"),
        lambda text: text.replace("position:", "# next\n-----\nPosition 2 :").replace("\n  ", "\n\t"),
        lambda text: text.replace("position:", "第一题：").replace("end", "END"),
    ],
)
def test_it_is_read_however_it_was_typed(retyped):
    assert parse_workbook(retyped(SAMPLE)) == parse_workbook(SAMPLE)


@pytest.mark.parametrize(
    ("typed", "move"), [("敲", "knock Qd"), ("弃方块Q。", "discard Qd"), ("J♣", "discard Jc"), ("", None)]
)
def test_an_answer_is_read_as_a_teacher_writes_it(typed, move):
    assert parse_workbook(SAMPLE.replace("stock: 16", f"答案：{typed}")).items[1].answer == move


def test_not_taking_the_card_is_drawing_once_the_first_offer_is_over():
    assert parse_workbook(SAMPLE.replace("answer: take", "答案：不拿")).items[2].answer == "draw"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("gin-tutor workbook 1\n", "", 1, "workbook.no_heading"),
        ("workbook 1", "workbook 2", 1, "workbook.unknown_version"),
        ("position: 开局 9 点\n", "", 4, "workbook.before_the_first"),
        ("position: Take the six?\n", "", 19, "position.label_twice"),
        ("  先数一数", "先数一数", 7, "workbook.loose_line"),
        ("hand: 5-6-7♥", " hand: 5-6-7♥", 8, "workbook.stray_space"),
        ("question:", "note:", 6, "workbook.twice"),
        ("stock: 16", "title: 16", 14, "workbook.title_in_an_item"),
        ("4♣ 7♦", "4♣ 8♣", 13, "position.two_places"),
        ("stock: 16", "answer: Q♦", 14, "workbook.knock_or_discard"),
        ("answer: take", "answer: discard K♦", 19, "rules.wrong_in_draw"),
        ("hand: 2-3-4♠ 5-6-7♥ J♣ J♦ J♠ 8♣ Q♦\n", "", 11, "position.no_hand"),
        ("才刚开局", "长" * 500, 5, "workbook.field_too_long"),
        ("\nend\n", "\nend\nposition: more\n", 25, "workbook.after_end"),
    ],
)
def test_a_damaged_workbook_is_refused_with_its_line(old, new, line, cause):
    with pytest.raises(GinError) as refusal:
        parse_workbook(SAMPLE.replace(old, new))

    assert (refusal.value.facts["line"], refusal.value.facts["cause"].key) == (line, cause)
    assert f"Line {line}: " in str(refusal.value)


def test_a_workbook_cut_off_anywhere_is_refused():
    text = format_workbook(Workbook("end", [Item(LATE, "end", "end\nend", "ending\nend")])).rstrip()
    for length in range(len("gin-tutor workbook 1"), len(text)):
        with pytest.raises(GinError) as refusal:
            parse_workbook(text[:length])
        assert refusal.value.facts["cause"].key == "workbook.cut_short"


def test_the_limits_on_size_are_stated():
    with pytest.raises(GinError, match=f"at most {MOST_ITEMS} positions"):
        parse_workbook(f"gin-tutor workbook 1\n{format_item(Item(LATE)) * (MOST_ITEMS + 1)}end")
    with pytest.raises(GinError, match="at most 240,000 characters"):
        parse_workbook(SAMPLE + "\n" * MOST_CHARACTERS)
