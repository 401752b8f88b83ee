import random
import re
from dataclasses import replace

import pytest

from gin_core.rules.cards import DECK
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match, shuffled_deck
from gin_core.rules.notation import parse_cards
from gin_core.rules.variants import OKLAHOMA, STANDARD

SIX_DEADWOOD = "9s Ts Js 4c 4d 4h Ac 2c 3c 6h"
UNDERCUTTER = "5d 6d 7d 8c 8d 8h Qs Ks 4s 2h"


def stacked(upcard="Kd", stock="Kc"):
    top = parse_cards(f"{SIX_DEADWOOD} {UNDERCUTTER} {upcard} {stock}")
    return (*top, *(card for card in DECK if card not in top))


def played(game, *moves):
    for move in moves:
        game = game.play(move)
    return game


def drawn_out(deal):
    """Throw every card drawn, and stop after the draw that leaves two in the stock."""
    deal = played(deal, "pass", "pass", "draw")
    while deal.table.stock > 2:
        deal = played(deal, f"discard {deal.hands[deal.to_move][-1]}", "draw")
    return deal


def test_after_two_passes_the_upcard_is_no_longer_on_offer():
    deal = played(Deal.from_deck(STANDARD, stacked()), "pass", "pass")

    assert (deal.to_move, [str(move) for move in deal.legal_moves()]) == (1, ["draw"])
    with pytest.raises(ValueError, match="from the stock"):
        deal.play("take")


@pytest.mark.parametrize("move", ["discard Kd", "knock Kd"])
def test_a_card_just_taken_cannot_go_back(move):
    with pytest.raises(ValueError, match="just taken"):
        played(Deal.from_deck(STANDARD, stacked()), "take", move)


@pytest.mark.parametrize(("upcard", "points"), [("6c", -29), ("6s", -58), ("5c", None), ("Ad", None)])
def test_the_oklahoma_upcard_sets_the_limit_and_the_doubling(upcard, points):
    deal = played(Deal.from_deck(OKLAHOMA, stacked(upcard)), "pass", "pass", "draw")

    assert ("knock Kc" in map(str, deal.legal_moves())) == (points is not None)
    if points:
        assert deal.play("knock Kc").result.points_for(1) == points


def test_the_undercutter_deals_next():
    match = played(Match.start(STANDARD, dealer=1, deck=stacked()), "pass", "pass", "draw", "knock Kc")

    assert (match.scores, match.winner, match.next_deal().deal.dealer) == ((0, 29), None, 1)


def test_the_match_goes_to_the_undercutter_not_the_player_on_turn():
    match = Match(0, (Deal.from_deck(STANDARD, stacked(), dealer=0, scores=(71, 99)),))

    match = played(match, "pass", "pass", "draw", "knock Kc")

    assert (match.scores, match.winner) == ((100, 99), 0)
    with pytest.raises(ValueError, match="match is over"):
        match.next_deal()


@pytest.mark.parametrize("dealer", [0, 1])
def test_the_last_draw_may_knock_and_a_plain_discard_voids_with_the_same_dealer(dealer):
    deal = drawn_out(Deal.from_deck(STANDARD, stacked(), dealer=dealer))
    last = deal.hands[deal.to_move][-1]

    assert deal.play(f"knock {last}").result.ending == "undercut"
    void = deal.play(f"discard {last}")
    assert (void.result.ending, void.result.points_for(0), void.legal_moves()) == ("void", 0, ())
    assert Match(0, (void,)).next_deal().deal.dealer == dealer


def test_endless_upcard_swapping_is_void_after_a_hundred_discards():
    deal = Deal.from_deck(STANDARD, stacked())
    while deal.result is None:
        deal = deal.play(deal.legal_moves()[0])

    assert (deal.result.ending, len(deal.moves), deal.table.stock) == ("void", 200, 31)


def test_the_seed_decides_every_deck():
    assert Match.start(STANDARD, seed=0) == Match.start(STANDARD, seed=0)
    assert len({shuffled_deck(seed, number) for seed in (0, 1, -1) for number in (0, 1)}) == 6


@pytest.mark.parametrize("seed", range(10))
def test_every_move_leaves_52_distinct_cards_and_views_free_of_hidden_ones(seed):
    generator = random.Random(seed)
    deal = Deal.from_deck((STANDARD, OKLAHOMA)[seed % 2], shuffled_deck(seed))
    while deal.result is None:
        view = deal.view(0)
        assert deal.view(deal.to_move).legal_moves() == deal.legal_moves()
        assert set(view.opponent_has) <= set(deal.hands[1]) and view.forgotten == 0
        hidden = generator.sample(view.unseen, len(view.unseen))
        theirs = (*view.opponent_has, *hidden[view.stock :])
        reshuffled = replace(deal, hands=(deal.hands[0], theirs), deck=tuple(hidden[: view.stock]))
        assert reshuffled.view(0) == view
        assert set(re.findall(r"\w+", repr(view))).isdisjoint(map(str, hidden))

        deal = deal.play(generator.choice(deal.legal_moves()))

        assert sorted(deal.hands[0] + deal.hands[1] + deal.table.pile + deal.stock) == list(DECK)
    assert deal.rewound(len(deal.moves)) == deal


@pytest.mark.parametrize("move", ["", "fold", "discard", "take Kd", "discard Kd Kc", None])
def test_text_that_is_no_move_is_refused(move):
    with pytest.raises(ValueError, match=r"not a move|Exactly one card"):
        Deal.from_deck(STANDARD, stacked()).play(move)
