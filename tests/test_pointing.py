"""How advice is drawn: what comes first, what is folded, and which cards it points at."""

import re

from gin_core import parse_position
from gin_core.message import Message
from gin_core.reasons.pointing import WithOuts, point_at
from gin_core.rules.moves import as_move
from gin_core.rules.notation import as_cards
from gin_core.text import word
from gin_core.tutor.advice import Advice
from gin_widgets.kit.pen import Pen
from gin_widgets.panels.html.advice import advice_html

VIEW = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 6s 6h 5d Kc\npile: 6d Qh 3d\nopponent has: 4d")
BEST = as_move("discard Kc")


def said(words):
    return Message("table.name", name=words)


def drawn(**parts):
    return advice_html(Advice(BEST, said("LEAD"), **parts), Pen("en"))


def test_the_reason_and_its_outs_come_first_and_the_rest_is_folded():
    pointed = point_at(VIEW, as_cards("6s 6h 6d 4d"), as_cards("6c"), said("OUTS"))

    html = drawn(reasons=[said("WHY")], details=[said("MORE")], pointed=pointed, against=said("WHOM"))

    first, folded = html.split("<details>")
    assert re.findall("[A-Z]{3,}", first) == ["LEAD", "WHY", "OUTS", "WHOM"]
    assert re.findall('data-chip="(..)"', html) == ["6c"]
    assert set(re.search('data-cards="(.*?)"', first)[1].split()) == {"6s", "6h", "6d", "4d"}
    assert "<li>MORE</li>" in folded


def test_outs_under_the_fold_are_small_cards_too_and_a_list_in_plain_text():
    detail = WithOuts("why.with_outs", said=said("MORE"), label=said("OUTS"), outs=as_cards("6c 5c"))

    html = drawn(details=[detail])

    assert re.findall('data-chip="(..)"', html) == ["6c", "5c"] and "6♣" not in html
    assert word(detail, "en") == "MORE OUTS: 6♣ 5♣."


def test_a_bare_answer_has_nothing_to_unfold_and_points_at_nothing():
    html = drawn()

    assert "<details" not in html and 'data-cards=""' in html


def test_the_face_up_card_is_lit_only_if_it_is_to_be_taken():
    pointed = point_at(parse_position("hand: 7c 8c 9c  Js Jh Jd  As 6s 6h 5d\npile: Qh 3d"), as_cards("3d"))

    for move, lit in (("take", "3d"), ("draw", "")):
        html = advice_html(Advice(as_move(move), said("LEAD"), pointed=pointed), Pen("en"))
        assert f'data-cards="{lit}"' in html
