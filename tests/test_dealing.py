"""`deal_from`: a playable deal that fits a position."""

import pytest
from played import played_match

from gin_core import OKLAHOMA, STANDARD, bot, parse_position
from gin_core.analysis.dealing import deal_from
from gin_core.formats.record import format_record, parse_record
from gin_core.lab.positions import finish
from gin_core.message import GinError
from gin_core.rules.cards import DECK
from gin_core.rules.match import Match
from gin_core.rules.melds import deadwood
from gin_core.tutor.examples import EXAMPLES

PLAYERS = bot("strong", 0), bot("strong", 1)
LATE = EXAMPLES["late"].view


@pytest.mark.parametrize(("seed", "variant"), [(1, STANDARD), (2, OKLAHOMA)])
def test_every_position_of_a_deal_is_dealt_again_from_either_seat(seed, variant):
    for step, before in enumerate(played_match(seed, variant, deals=2).deal.positions()[:-1]):
        view = before.view(step % 2)

        deal = deal_from(view, seed=step)

        assert deal.view(0) == view
        done = finish(deal, PLAYERS)
        assert parse_record(format_record(Match(0, (done,)))).match.deal == done


@pytest.mark.parametrize("view", [each.view for each in EXAMPLES.values()], ids=list(EXAMPLES))
def test_a_typed_position_is_dealt_as_it_stands_and_plays_to_an_end(view):
    deal = deal_from(view, seed=3)

    assert deal.view(0) == view and sorted(deal.deck) == list(DECK)
    assert set(view.opponent_has) <= set(deal.hands[1]) and len(deal.hands[1]) == 10
    assert len(deal.stock) == view.stock and not set(deal.stock) & {*view.hand, *view.pile, *deal.hands[1]}
    done = finish(deal, PLAYERS)
    assert done.result and done.rewound() == deal == done.positions()[0]


def test_a_forgotten_pile_stays_forgotten():
    view = parse_position("hand: 5h 6h 7h Jc Jd Js 2s 3s 4s 8c Qd\npile: Kh\nstock: 12")

    after = deal_from(view).play("discard Qd")

    assert after.view(0).forgotten == after.view(1).forgotten == view.forgotten > 0
    with pytest.raises(GinError, match="no beginning"):
        format_record(Match(0, (finish(after, PLAYERS),)))


def test_a_seed_fixes_the_deal_and_the_hands_are_those_of_a_late_position():
    deals = [deal_from(LATE, seed=seed) for seed in range(40)]

    assert deal_from(LATE, seed=7) == deals[7] and len({deal.hands[1] for deal in deals}) > 35
    assert sum(deadwood(deal.hands[1]) for deal in deals) / len(deals) < 25, (
        "random cards would have about 50"
    )


def test_a_finished_deal_cannot_be_played_on():
    with pytest.raises(GinError, match="over"):
        deal_from(played_match(1, deals=1).deal.view(0))
