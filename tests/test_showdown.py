import json
import random
from pathlib import Path

import brute_force
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gin_core.rules.cards import DECK
from gin_core.rules.melds import arrange, arrangements, best_discards, deadwood
from gin_core.rules.showdown import settle

LINES = (Path(__file__).parent / "cases" / "settlements.jsonl").read_text(encoding="utf-8").splitlines()


def names(cards):
    return [str(card) for card in cards]


def crowded_cards(seed):
    """Six neighbouring ranks, shuffled: hands from these are full of rival melds and layoffs."""
    generator = random.Random(seed)
    low = generator.choice([0, 0, 0, 1, 2, 4, 7])
    return generator.sample(DECK[4 * low : 4 * low + 24], 24)


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda case: case["kind"])
def test_settlement_cases(case):
    if case["ending"] is None:
        with pytest.raises(ValueError, match="deadwood"):
            settle(case["knocker"], case["defender"], case["upcard"])
    else:
        showdown = settle(case["knocker"], case["defender"], case["upcard"])
        assert (showdown.ending, showdown.points) == (case["ending"], case["points"])


@given(st.integers(0, 10**9), st.integers(0, 10))
def test_deadwood_agrees_with_brute_force(seed, size):
    hand = crowded_cards(seed)[:size]

    assert deadwood(hand) == arrange(hand).deadwood == brute_force.least_deadwood(names(hand))
    assert arrangements(hand)[0].deadwood == deadwood(hand)


@given(st.integers(0, 10**9))
def test_best_discards_are_all_those_that_leave_least(seed):
    hand = crowded_cards(seed)[:11]
    left = {card: deadwood(set(hand) - {card}) for card in hand}

    assert deadwood(hand) == min(left.values())
    assert set(best_discards(hand)) == {card for card in hand if left[card] == deadwood(hand)}


@given(st.integers(0, 10**9))
def test_settlement_agrees_with_brute_force_and_adds_up(seed):
    while deadwood((cards := crowded_cards(seed))[:10]) > 10:
        seed += 10**9
    knocker, defender = cards[:10], cards[10:20]

    showdown = settle(knocker, defender)

    k, d = showdown.knocker.deadwood, showdown.defender.deadwood
    assert (showdown.points, k) == brute_force.score(names(knocker), names(defender))
    assert showdown.points == {"gin": 25 + d, "knock": d - k, "undercut": d - k - 25}[showdown.ending]
    melds = [names(meld) for meld in showdown.knocker.melds]
    for layoff in showdown.layoffs:
        melds[layoff.meld].append(str(layoff.card))
        assert brute_force.is_meld(melds[layoff.meld])
    assert all(brute_force.is_meld(names(meld)) for meld in showdown.defender.melds)
    kept = [card for meld in showdown.defender.melds for card in meld] + list(showdown.defender.loose)
    assert sorted(kept + [layoff.card for layoff in showdown.layoffs]) == sorted(defender)


def test_a_shared_seven_counts_fourteen_against_seventeen():
    assert [each.deadwood for each in arrangements("7c 8c 9c 7h 7d")] == [14, 17]


def test_eleven_cards_count_after_the_best_discard():
    assert deadwood("2s 4s 5s 6s 3d 5d 6d 3h 4h 5h 6h") == 10


def test_aces_are_low_and_runs_do_not_cross_suits():
    assert deadwood("Qh Kh Ah") == deadwood("Qc Kc Ad") == 21


def test_a_card_in_both_hands_is_refused():
    with pytest.raises(ValueError, match="6♥ appears twice"):
        settle("9s Ts Js 4c 4d 4h Ac 2c 3c 6h", "5d 6d 7d 8c 8d 8h Qs Ks 4s 6h")
