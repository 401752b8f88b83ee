"""Melds, outs and the reading of the opponent, against the guide's examples and plain counting."""

import random
from dataclasses import replace
from math import comb

import pytest

from gin_core import deadwood, knock_or_wait, parse_cards, parse_position
from gin_core.analysis.arrangements import compare_melds
from gin_core.analysis.outs import draws_left, find_outs
from gin_core.analysis.reading import invited_layoffs, read_opponent
from gin_core.reasons.melds import melds_headline
from gin_core.reasons.outs import outs_notes
from gin_core.reasons.reading import danger_reason, deadwood_bands
from gin_core.rules.cards import DECK
from gin_core.text import word
from gin_core.tutor.examples import EXAMPLES

MELDED = "Tc Jc Qc Kc"


def outs_of(text):
    return find_outs(parse_position(text), opponent=None)


def combination(outs, cards):
    return next(each for each in outs.combinations if set(each.cards) == set(parse_cards(cards)))


def places(chance):
    return {str(out.card): out.place for out in chance.outs}


def test_the_shared_seven_is_fourteen_against_seventeen():
    choice = compare_melds("7c 8c 9c 7h 7d")

    (rival,) = choice.rivals
    assert (choice.best.deadwood, rival.arrangement.deadwood, rival.contested) == (14, 17, parse_cards("7c"))
    assert word(melds_headline(choice)) == "7♣ 放进 7♣ 8♣ 9♣，散牌 14 点；放进 7♣ 7♦ 7♥ 就是 17 点。"


def test_melds_that_want_no_card_in_common_have_no_rival():
    assert not compare_melds("7c 8c 9c  Kh Kd Ks  2d 4h 5s Jd").rivals


def test_with_eleven_cards_a_contested_card_is_still_shown():
    view = parse_position("7c 8c 9c 7h 7d As 2s 3s 4h 4d 2d")

    choice = compare_melds(view, discard=parse_cards("7h")[0])

    (rival,) = choice.rivals
    assert (rival.contested, str(rival.discard)) == (parse_cards("7c"), "9c")
    assert (choice.best.deadwood, rival.arrangement.deadwood) == (17, 18)


def test_with_eleven_cards_outs_are_those_of_the_ten_kept():
    view, (six,) = parse_position(f"5d 6d 6s  {MELDED}  Ah 9s 3c Kh"), parse_cards("6s")

    outs = find_outs(view, opponent=None, discard=six)

    assert not any(six in each.cards for each in outs.combinations) and outs.deadwood == 34


def test_a_dead_pair_whose_cards_both_serve_live_combinations_is_not_flagged():
    outs = outs_of(f"hand: 5d 6d 6s 7s  {MELDED}  Ah 3c\npile: 6c 6h 2s")

    assert combination(outs, "6d 6s").chance.dead and not outs.dead and not outs_notes(outs)


def test_the_card_just_taken_is_never_the_assumed_discard():
    view = parse_position("hand: 7c 8c 9c  2h 2d 2s  As 3d 4h 5s Kd\njust took: Kd")

    assert str(compare_melds(view).discard) == str(find_outs(view, opponent=None).discard) == "5s"


@pytest.mark.parametrize(
    ("cards", "kind", "wanted"),
    [("6d 6s", "pair", "6c 6h"), ("5d 6d", "connector", "4d 7d"), ("5d 6d 6s", "three", "4d 6c 6h 7d")],
)
def test_the_guides_combinations_have_two_two_and_four_outs(cards, kind, wanted):
    found = combination(outs_of(f"5d 6d 6s  {MELDED}  Ah 9s 3c"), cards)

    assert (found.kind, found.chance.live) == (kind, parse_cards(wanted))


def test_an_out_that_two_combinations_share_counts_once():
    outs = outs_of("hand: 5d 7d  6s 6h  Jc Jd Jh Js  Ah 2c")

    assert combination(outs, "5d 7d").kind == "gap"
    assert outs.to_meld.live == parse_cards("6c 6d")


def test_each_out_is_live_buried_on_top_or_with_the_opponent():
    outs = outs_of(f"hand: 5d 6d 6s  {MELDED}  Ah 9s 3c\npile: 6c 2s 6h\nopponent has: 4d")

    wanted = {"4d": "opponent", "6c": "pile", "6h": "top", "7d": "live"}
    assert places(combination(outs, "5d 6d 6s").chance) == wanted
    assert not outs.dead, "a pair is not dead while its out can be taken"


def test_a_dead_pair_is_flagged_but_a_card_that_serves_another_combination_is_spared():
    outs = outs_of(f"hand: 5d 6d 6s  {MELDED}  Ah 9s 3c\npile: 6c 6h 2s")

    assert [each.cards for each in outs.dead] == [parse_cards("6d 6s")]
    assert [word(note, "en") for note in outs_notes(outs)] == [
        "6♦ 6♠ has no outs left: 6♠ is the one to let go."
    ]


def test_the_chances_are_those_of_drawing_without_replacement():
    chance = combination(outs_of(f"hand: 5d 6d 6s  {MELDED}  Ah 9s 3c\npile: 2s"), "5d 6d 6s").chance

    assert chance.next_turn == pytest.approx(4 / 41)
    assert chance.soon == pytest.approx(1 - comb(37, 3) / comb(41, 3))


def test_sampled_chances_agree_with_the_map_of_the_opponents_hand():
    view = EXAMPLES["late"].view
    outs, read = find_outs(view), read_opponent(view)

    in_stock = sum(1 - read.holds[card] for card in outs.to_meld.live)
    assert outs.to_meld.next_turn == pytest.approx(in_stock / view.stock)


@pytest.mark.parametrize(("stock", "to_discard", "to_draw"), [(3, 0, 1), (4, 1, 1), (5, 1, 2), (8, 3, 3)])
def test_draws_stop_when_the_stock_is_down_to_two(stock, to_discard, to_draw):
    ten = f"5d 6d 6s {MELDED} Ah 9s 3c"

    assert draws_left(parse_position(f"hand: {ten} 2h\nstock: {stock}")) == to_discard
    assert draws_left(parse_position(f"hand: {ten}\nstock: {stock}")) == to_draw


@pytest.mark.parametrize("seed", range(12))
def test_outs_to_a_knock_and_to_gin_are_exactly_the_draws_that_get_there(seed):
    # Half the deck, so that hands near a knock are common.
    hand = random.Random(seed).sample(DECK[:20], 10)
    outs = outs_of(" ".join(map(str, hand)))

    after = {card: deadwood([*hand, card]) for card in DECK if card not in hand}
    assert {out.card for out in outs.to_gin.outs} == {card for card, left in after.items() if left == 0}
    assert (outs.to_knock is None) == (deadwood(hand) <= 10)
    if outs.to_knock:
        saved = {card: deadwood(hand) - left for card, left in after.items() if left <= 10}
        assert {out.card: out.saves for out in outs.to_knock.outs} == saved


def test_the_opponent_holds_ten_cards_and_those_he_took_for_certain():
    view = EXAMPLES["late"].view
    read = read_opponent(view)

    assert sum(read.holds.values()) == pytest.approx(10)
    assert [read.holds[card] for card in view.opponent_has] == [1, 1]
    assert sum(share for _, share in deadwood_bands(read)) == pytest.approx(1)


def test_a_card_next_to_one_he_took_is_riskier_and_says_why():
    view = parse_position("hand: 9h Ks  2c 3c 4c  Ah 2h 3h  5s 6s Qd\npile: Kc Kd Qs Jh\nopponent has: 9d")
    nine, king = parse_cards("9h Ks")
    read = read_opponent(view)

    assert word(danger_reason(read.danger(nine))) == "他拿过 9♦"
    assert read.danger(nine).risk > read_opponent(replace(view, opponent_has=())).danger(nine).risk
    assert (read.danger(king).ways, read.danger(king).risk) == (0, 0)


def test_each_meld_lists_the_layoffs_that_are_still_possible():
    view = parse_position("hand: 9s Ts Js  4c 4d 4h  Ac 2c 3c  6h Kd\npile: Kc 8s\nopponent has: 4s")

    risks = {str(risk.meld[0]): risk for risk in invited_layoffs(knock_or_wait(view, worlds=64))}

    assert list(risks["9s"].cards) == list(parse_cards("Qs"))
    assert risks["4c"].cards == {parse_cards("4s")[0]: 1}
    assert (risks["Ac"].cards, risks["Ac"].chance) == ({}, 0)
