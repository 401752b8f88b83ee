"""The opening offer can be typed, and a card that was face up is never in the stock."""

from dataclasses import replace

import numpy as np
import pytest

from gin_core import OKLAHOMA, STANDARD, Deal, assess, format_position, parse_cards, parse_position
from gin_core.analysis.outs import find_outs
from gin_core.analysis.worlds import sample_worlds
from gin_core.message import GinError
from gin_core.rules.cards import to_mask
from gin_core.rules.match import shuffled_deck

HAND = "hand: 4c 5c 6c 9d 9h 9s Jh Qh 2s 7d"
(KING,) = parse_cards("Kh")


@pytest.mark.parametrize("variant", [STANDARD, OKLAHOMA], ids=lambda variant: variant.name)
@pytest.mark.parametrize("pile", ["", "pile: none", "pile: {}", "stock: 31"])
def test_ten_cards_and_the_upcard_are_the_view_of_a_fresh_deal(variant, pile):
    deal = Deal.from_deck(variant, shuffled_deck(1), dealer=1)
    for view, dealer in ((deal.view(0), ""), (deal.play("pass").view(1), "dealer: me")):
        hand, upcard = " ".join(map(str, view.hand)), view.upcard
        text = f"hand: {hand}\nrules: {variant.name}\nupcard: {upcard}\n{pile.format(upcard)}\n{dealer}"

        assert parse_position(text) == view == parse_position(format_position(view))


@pytest.mark.parametrize(("upcard", "best"), [("Kh", "take"), ("Kc", "pass")])
def test_the_offer_gets_advice(upcard, best):
    found = assess(f"{HAND}\nupcard: {upcard}", worlds=256)

    assert str(found.best) == best and len(found.candidates) == 2


@pytest.mark.parametrize(
    "lines",
    [
        "\npile: Qs Jc 8c\noklahoma: Kh",
        "\nstock: 29\noklahoma: Kh",
        "\npile: Qs Jc\nstock: 12\nfirst upcard: Kh",
        " 3d\noklahoma: Kh",
        " 3d\njust took: 3d\nknock card: Kh",
    ],
)
def test_an_upcard_out_of_sight_is_in_no_stock(lines):
    view = parse_position(HAND + lines)
    hands, stocks = sample_worlds(view, 96)

    assert not (stocks & to_mask([KING, *view.hand, *view.pile]) | stocks & hands).any()
    assert set(np.bitwise_count(stocks)) == {view.stock}
    assert KING not in find_outs(view, opponent=None).to_meld.live
    assert [parse_position(format_position(view, lang)) for lang in ("zh", "en")] == [view, view]


def test_a_view_built_by_hand_keeps_to_the_same_rule():
    view = replace(parse_position(f"{HAND}\npile: Qs Jc 8c"), upcard=KING)

    assert (sample_worlds(view, 32)[0] & to_mask([KING])).all()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("upcard: Kh\nstock: 14", "which_upcard"),
        ("pile: Qs Jc\nupcard: Kh", "which_upcard"),
        ("pile: Qs Jc\noklahoma: Kh\nopponent has: ♦A~6 ♥A~4", "upcard_nowhere"),
    ],
)
def test_an_upcard_that_cannot_be_placed_is_refused(lines, cause):
    with pytest.raises(GinError) as refusal:
        parse_position(f"{HAND}\n{lines}")

    assert refusal.value.facts["cause"].key == f"position.{cause}"
