import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from gin_core import STANDARD, arena, assess, bot, parse_position, play_match, read_style
from gin_core.analysis.opponents import MODELS, STYLES, Style, is_sound, nearest
from gin_core.analysis.worlds import sample_hands
from gin_core.kernels.table.melds import deadwood
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Action

LATE = parse_position((Path(__file__).parent / "cases/positions/late-high.txt").read_text("utf-8"))


def deals_of(opponent, count=20, seed=1):
    return list(self_play_deals(("strong", opponent), STANDARD, count, seed=seed))


def chances(deals):
    """Yield seat 1's turn, least deadwood and whether he knocked, at each chance to."""
    for deal in deals:
        for before, move in decisions(deal):
            if before.to_move == 1 and (view := before.view(1)).can_knock:
                yield view.turn, view.least_deadwood, move.action == Action.KNOCK


@pytest.mark.parametrize(("style", "early", "late"), [("quick", 10, 10), ("guide", 10, 3), ("patient", 0, 0)])
def test_a_named_style_knocks_as_its_name_says(style, early, late):
    found = list(chances(deals_of(style, 150)))

    for turns, limit in ((range(1, 5), early), (range(9, 99), late)):
        assert {knocked == (left <= limit) for turn, left, knocked in found if turn in turns} == {True}


@pytest.mark.parametrize(
    "call", [bot, lambda name: assess(LATE, opponent=name), lambda name: arena(name, "quick")]
)
def test_an_unknown_name_is_refused_with_the_names_there_are(call):
    with pytest.raises(ValueError, match=r"agressive.*patient"):
        call("agressive")


def test_a_style_can_hold_back_near_gin_or_on_a_whim():
    eager = MODELS["quick"]
    near = [
        (len(arrange(view.without(view.plain_discard)).loose) != 1, move.action == Action.KNOCK)
        for deal in deals_of(replace(eager, holds=0.5), 150)
        for before, move in decisions(deal)
        if (view := before.view(1)).can_knock and view.stock > 5
    ]
    whims = [knocked for _, left, knocked in chances(deals_of(replace(eager, whim=0.6), 150)) if left]

    assert sum(expected == knocked for expected, knocked in near) > 0.97 * len(near) > 50
    assert 0.3 < np.mean(whims) < 0.5


def test_a_share_out_of_range_is_refused():
    with pytest.raises(ValueError, match="late must be from 0 to 1"):
        Style(late=3)


def test_the_sampler_and_the_rollouts_respect_the_style():
    least = [min(map(deadwood, sample_hands(LATE, 320, opponent=style))) for style in STYLES]
    waits = {
        style: assess(LATE, worlds=256, opponent=style).knock_or_wait.plans["wait_for_gin"]
        for style in STYLES
    }

    assert least[0] > 10 >= least[1] > 3 >= least[2]
    assert waits["patient"].share(("lost_to_knock", "undercut")) == 0
    assert waits["quick"].share(("lost_to_knock", "undercut")) > 0.2


def test_the_policy_plays_differently_once_it_knows_the_style():
    views = [
        before.view(0)
        for deal in deals_of("quick", 40)
        for before, _ in decisions(deal)
        if not before.to_move
    ]

    knocks = {
        style: sum(bot("strong", facing=style)(view).action == Action.KNOCK for view in views)
        for style in ("quick", "patient")
    }

    assert knocks["quick"] != knocks["patient"]


# Casual differs from quick only by his slips, which twenty deals hardly show.
@pytest.mark.parametrize("alike", [("novice",), ("quick", "casual"), ("patient",)])
def test_a_style_is_read_from_twenty_deals(alike):
    assert sum(nearest(read_style(deals_of(alike[0], seed=seed))) in alike for seed in range(5)) >= 4


def test_what_was_seen_is_true_of_the_deals():
    for name in MODELS:
        deals = deals_of(name, 30)
        read = read_style(deals, seat=1)
        his = [deal.result.ending for deal in deals if deal.result.knocker == 1]

        assert (read.deals, read.gins, read.knocks) == (30, his.count("gin"), len(his) - his.count("gin"))
        for deal in deals:
            assert read_style([deal]).passed <= any(not knocked for *_, knocked in chances([deal]))
    assert read_style(deals_of("patient")).passed >= 3


def test_few_deals_stay_near_the_yardstick():
    deals = deals_of("novice")

    assert is_sound(read_style([]))
    assert read_style(deals[:2]).tentative and nearest(read_style(deals[:2])) == "strong"
    assert not read_style(deals).tentative


def test_either_seat_can_be_read_and_an_unfinished_deal_cannot():
    deals = list(self_play_deals(("patient", "novice"), STANDARD, 30, seed=1))

    assert [nearest(read_style(deals, seat)) for seat in (0, 1)] == ["patient", "novice"]
    with pytest.raises(ValueError, match="finished"):
        read_style([deals[0].rewound(3)])


def test_reading_uses_nothing_that_stayed_hidden():
    """His draws are swapped with cards dealt to him, wherever the same moves are then still legal."""
    luck, deals, swapped = random.Random(1), deals_of("guide"), []
    for deal in deals:
        dealt = range(10) if deal.dealer == 0 else range(10, 20)
        kept = [
            at for at, card in enumerate(deal.deck) if card in deal.hands[1] and card != deal.table.upcard
        ]
        kept = [at for at in kept if all(event.card != deal.deck[at] for event in deal.table.history)]
        deck = list(deal.deck[: -len(deal.stock)]) + luck.sample(deal.stock, len(deal.stock))
        for at, other in zip(kept, luck.sample(kept, len(kept)), strict=True):
            deck[at] = deal.deck[other]
        assert set(dealt) & set(kept)
        swapped.append(replace(deal, deck=tuple(deck)).rewound(len(deal.moves)))

    assert [deal.deck for deal in swapped] != [deal.deck for deal in deals]
    assert read_style(swapped) == read_style(deals)


def test_only_the_expert_sizes_up_his_opponent_and_then_follows_the_advice_against_him():
    deals, expert, strong = deals_of("quick"), bot("expert"), bot("strong")

    for player in (expert, strong):
        player.size_up(deals, seat=1)

    assert strong.facing == "strong" and expert.facing == read_style(deals)
    assert expert(LATE) == assess(LATE, opponent=read_style(deals)).best


def test_in_a_match_a_bot_is_shown_the_finished_deals(monkeypatch):
    seen, player = [], bot("novice", seed=1)
    monkeypatch.setattr(player, "size_up", lambda deals, seat: seen.append((deals, seat)))

    match = play_match((player, bot("quick")), STANDARD, seed=1)

    assert seen == [(match.deals[:count], 1) for count in range(1, len(match.deals))]
