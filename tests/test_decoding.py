"""Positions and records read alike in each encoding."""

import re
from pathlib import Path
from random import Random

import pytest

from gin_core.formats.decoding import MOST_BYTES, decode_text
from gin_core.message import GinError

CASES = Path(__file__).parent / "cases"
SAMPLES = {
    path.stem: path.read_text(encoding="utf-8")
    for folder in ("positions", "advice", "records")
    for path in sorted((CASES / folder).glob("*.txt"))
}
SHORT = ["hand: As\npile: Kd\n", "# 后半副\n手牌：9♠ 10♠\n", "手牌：黑桃一　方块二"]
UNMARKED = ["utf-8", "gb18030", "utf-16-le", "utf-16-be"]
TRADITIONAL = "手牌：黑桃9 10 J 梅花A 2 3 4 方塊4 K 紅心4 9\n棄牌堆：紅心K 紅心Q\n牌庫：還剩14張\n"


def named(first, second):
    text = re.sub("(?m)^player A:.*$", f"player A: {first}", SAMPLES["version-1"])
    return re.sub("(?m)^player B:.*$", f"player B: {second}", text)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", UNMARKED)
@pytest.mark.parametrize("text", SHORT)
def test_short_files_read_alike_in_every_encoding(text, encoding, mark, ending):
    assert decode_text((mark + text.replace("\n", ending)).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16", "utf-32"])
def test_every_sample_reads_alike(encoding):
    misread = [name for name, text in SAMPLES.items() if decode_text(text.encode(encoding)) != text]

    assert not misread


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gb18030"),
        (named("陳阿姨", "老王"), "big5"),
        (named("陈阿姨", "老王"), "gb18030"),
        (named("José", "Zoë"), "cp1252"),
        ("# Tuesday’s game – José\nhand: 9s Ts Js 4c 4d 4h Ac 2c 3c 9h\n", "cp1252"),
        ("# José’s hand\nhand: 9s Ts Js 4c 4d 4h Ac 2c 3c 9h\n", "utf-8"),
        ("🃏 手牌：9♠\ufe0f 10♠\ufe0f J♥\ufe0f\n", "utf-8"),
        ("手牌：2s、7s、Js、3h、Jh、Qh、2c、6c、7c、Qc\n", "gb18030"),
    ],
    ids=range(9),
)
def test_names_and_labels_survive_the_older_encodings(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["big5", "gbk", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("separator", "、，；。／｜－．＋\u3000")
def test_ascii_cards_between_chinese_punctuation_read_alike(separator, encoding):
    deck = [rank + suit for rank in [*"A23456789TJQK", "10"] for suit in "cdhs"]
    hands = [separator.join(Random(seed).sample(deck, 10)) for seed in range(3)]
    texts = [label + hand + end for hand in hands for label in ("", "hand:", "手牌：") for end in ("", "\n")]

    assert [decode_text(text.encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize("padding", [b"", b"\x1a", b"\x00" * 4])
def test_padding_at_the_end_is_no_part_of_the_text(padding):
    assert decode_text(SAMPLES["late-high"].encode() + padding) == SAMPLES["late-high"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "notation.not_a_text_file"),
        ("hand: As".encode("utf-16")[:-1], "notation.not_a_text_file"),
        (b" " * (MOST_BYTES + 1), "notation.file_too_big"),
    ],
    ids=["picture", "cut short", "huge"],
)
def test_other_files_are_refused(data, cause):
    with pytest.raises(GinError) as refusal:
        decode_text(data)

    assert refusal.value.key == cause
