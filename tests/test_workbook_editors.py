"""A workbook as Notepad, Word, WPS, TextEdit and WeChat hand it back: read as it was meant, or refused."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from test_workbook_text import SAMPLE, in_chinese

from gin_core import GinError, parse_workbook
from gin_core.formats.decoding import decode_text

MEANT = parse_workbook(SAMPLE)
SECOND_LINE = "  先数一数自己有几张散牌。"
IN_LETTERS = in_chinese(SAMPLE).translate(str.maketrans("♠♥♦♣", "shdc"))


def each_line(change):
    return "\n".join(map(change, SAMPLE.split("\n")))


def refusal(text):
    with pytest.raises(GinError) as refused:
        parse_workbook(decode_text(text) if isinstance(text, bytes) else text)
    return refused.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_notepads_encodings_are_read(encoding):
    assert parse_workbook(decode_text(IN_LETTERS.replace("\n", "\r\n").encode(encoding))) == MEANT


def test_suits_that_notepads_ansi_has_lost_are_refused_with_the_cure():
    refused = refusal(SAMPLE.encode("gbk", "replace"))

    assert refused.facts["line"] == 8 and "UTF-8" in str(refused)


@pytest.mark.parametrize("end", ["\x0b", "\x0c", "\n\x0c", "\x85", "\u2028", "\u2029"])
@pytest.mark.parametrize("before", ["", "question", "answer", "stock", "position", SECOND_LINE])
def test_a_soft_line_break_or_a_page_break_ends_a_line(before, end):
    read = parse_workbook(SAMPLE.replace(f"\n{before}", end + before))

    assert [
        (item.title, item.question, item.note.split(), item.answer, item.view) for item in read.items
    ] == [(item.title, item.question, item.note.split(), item.answer, item.view) for item in MEANT.items]


@pytest.mark.parametrize(
    "bullet", ["•\t", "\uf0b7\t", "\uf06c ", "1.\t", "１．", "（1）", "一、", "①", "a)\t"]
)
def test_the_numbers_and_bullets_of_an_automatic_list_are_passed_over(bullet):
    assert parse_workbook(re.sub("(?m)^(?=position|answer|note)", bullet, SAMPLE)) == MEANT


TREATED = {
    "capitals": each_line(lambda line: line[:1].upper() + line[1:]),
    "dashes": SAMPLE.replace("40-72", "40 – 72").replace("5-6-7", "5–6–7"),
    "no-break spaces": SAMPLE.replace(" ", "\xa0"),
    "first-line indents": each_line(lambda line: "\u3000\u3000" + line),
    "a table": SAMPLE.replace(": ", ":\t"),
    "full width": SAMPLE.replace(": ", "：").replace("workbook 1", "workbook １"),
    "emoji suits": re.sub("([♠♦♣])", "\\1\ufe0f", SAMPLE).replace("♥", "❤️"),
    "no blank lines": re.sub("\n+", "\n", SAMPLE),
    "a sender": f"老王：{SAMPLE}",
    "a mention": f"@所有人\u2005{SAMPLE}",
}


@pytest.mark.parametrize("treatment", TREATED)
def test_autocorrection_and_a_chats_habits_change_nothing(treatment):
    assert parse_workbook(TREATED[treatment]) == MEANT


@pytest.mark.parametrize("line", ["他拿过 9♣。", "He took 9♣.", "如果比分是 90:40 呢？", "老王 10:32"])
def test_a_notes_line_that_has_lost_its_indent_does_not_join_the_position(line):
    refused = refusal(SAMPLE.replace(SECOND_LINE, line))

    assert (refused.facts["line"], refused.facts["cause"].key) == (7, "workbook.loose_line")


def test_a_position_told_in_sentences_may_follow_its_question():
    told = "question: 敲不敲？\n他拿过 9♣。\n我的手牌是 5-6-7♥ K♣ K♦ K♠ A♠ 2♦ 2♣ 4♠ Q♥。"
    [item] = parse_workbook(f"gin-tutor workbook 1\nposition:\n{told}\nend").items

    assert item.view.hand == MEANT.items[0].view.hand and item.question == "敲不敲？"


def test_in_an_item_indented_under_its_title_a_fact_is_not_taken_for_more_title():
    hand = "hand: 5-6-7♥ K♣ K♦ K♠ A♠ 2♦ 2♣ 4♠ Q♥"
    items = f"position: 早敲\n\t第 6 回合\n\t{hand}\nposition: 早敲\n\t还是等\n{hand}"
    indented, carried_on = parse_workbook(f"gin-tutor workbook 1\n{items}\nend").items

    assert (indented.title, indented.view.stock, carried_on.title) == ("早敲", 20, "早敲 还是等")


def test_a_word_processors_own_file_is_refused_with_the_cure():
    with ZipFile(docx := BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", SAMPLE)
    rtf = "{\\rtf1\\ansi\\ansicpg936\\cocoartf2761\n\\f0\\fs24 \\cf0 " + SAMPLE.replace("\n", "\\\n") + "}"

    for data in (docx.getvalue(), rtf.encode("ascii", "replace")):
        assert refusal(data).key == "notation.not_a_text_file"
