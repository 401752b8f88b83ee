"""House rules in the rules themselves: their values, settlement, the dealer and the final tally."""

import random
from dataclasses import asdict

import brute_force
import pytest
from any_rules import any_rules, plain_match
from sizes import quick_first

from gin_core import CLASSIC, OKLAHOMA, STANDARD, STRAIGHT, Deal, deadwood, house_rules, parse_cards, settle
from gin_core.message import GinError
from gin_core.rules.cards import DECK
from gin_core.rules.match import Match, Tally
from gin_core.rules.melds import arrange

SIX = "9s Ts Js 4c 4d 4h Ac 2c 3c 6h"
LAYS_OFF_TO_SIX = "5d 6d 7d 8c 8d 8h Qs Ks 4s 6c"
GIN = "9s Ts Js 4c 4d 4h Ac 2c 3c 4s"
NO_DEADWOOD = "5d 6d 7d 8c 8d 8h Kh Kd Kc 8s"
TWO_KINGS = "5d 6d 7d 8c 8d 8h Kh Kd 8s 5s"


def drawn(rules, first, second, upcard="Qd", draw="Qh", scores=(0, 0)):
    """Return a match in which seat 1 holds `first` and has just drawn `draw`."""
    top = parse_cards(f"{first} {second} {upcard} {draw}")
    deal = Deal.from_deck(rules, (*top, *(card for card in DECK if card not in top)), 0, scores)
    return Match(0, (deal.play("pass").play("pass").play("draw"),))


def test_equal_rules_are_equal_however_they_were_reached():
    reached = house_rules(STANDARD, target=150, upcard_rules=True, spades_double=True)

    assert (house_rules(STANDARD), reached, reached.name) == (STANDARD, OKLAHOMA, "oklahoma")
    assert house_rules(STANDARD, gin_bonus=20, undercut_bonus=10, box_bonus=20, game_bonus=100) == CLASSIC
    assert len({house_rules(STRAIGHT, gin_bonus=0), house_rules(STANDARD, gin_bonus=0, limit=0)}) == 1


@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("target", 501, "1 到 500.*from 1 to 500"),
        ("target", 0, "from 1 to 500"),
        ("gin_bonus", 51, "from 0 to 50,"),
        ("undercut_bonus", -1, "from 0 to 50,"),
        ("big_gin_bonus", 101, "from 0 to 100"),
        ("limit", 11, "from 0 to 10,"),
        ("limit", True, "from 0 to 10,"),
        ("box_bonus", 2.5, "from 0 to 100"),
        ("game_bonus", "100", "from 0 to 500"),
        ("gin_bonus", None, "from 0 to 50,"),
        ("spades_double", "no", "True or False"),
        ("next_dealer", "me", "winner, loser or alternate"),
        ("shutout", 100, "no rule “shutout”.*gin_bonus"),
        ("name", "standard", "no rule “name”"),
    ],
)
def test_a_bad_value_is_refused_with_its_range(field, value, said):
    with pytest.raises(GinError, match=said):
        house_rules(STANDARD, **{field: value})


def test_classic_scoring_pays_twenty_and_ten():
    gin, undercut = settle(GIN, TWO_KINGS, variant=CLASSIC), settle(SIX, LAYS_OFF_TO_SIX, variant=CLASSIC)

    assert (gin.points, gin.bonus) == (20 + deadwood(TWO_KINGS), 20)
    assert (undercut.points, undercut.bonus) == (-10, 10)


def test_an_upcard_means_oklahoma_only_when_no_rules_are_given():
    assert settle(SIX, LAYS_OFF_TO_SIX, "7s").points == -50
    assert settle(SIX, LAYS_OFF_TO_SIX, "2s", variant=STANDARD).points == -25
    assert settle(SIX, LAYS_OFF_TO_SIX, "2s", variant=house_rules(STANDARD, spades_double=True)).points == -50
    with pytest.raises(GinError, match="Gin only"):
        settle(SIX, LAYS_OFF_TO_SIX, variant=STRAIGHT)


def test_big_gin_needs_all_eleven_cards_to_meld():
    rules = house_rules(STANDARD, big_gin_bonus=31)
    big = drawn(rules, GIN, NO_DEADWOOD, draw="Qs").play("knock Qs").deal.result.showdown
    plain = drawn(rules, GIN, NO_DEADWOOD, draw="Qh").play("knock Qh").deal.result.showdown

    assert (big.ending, big.points, big.big_gin, plain.points, plain.big_gin) == ("gin", 31, True, 25, False)
    assert settle(f"{GIN} Qs", NO_DEADWOOD, variant=rules).points == 31
    assert settle(f"{GIN} Qs", NO_DEADWOOD).points == 25
    with pytest.raises(GinError, match="leave 10 deadwood"):
        settle(f"{GIN} Qh", NO_DEADWOOD, variant=rules)


@pytest.mark.parametrize(("first", "second", "winner"), [(GIN, NO_DEADWOOD, 1), (SIX, LAYS_OFF_TO_SIX, 0)])
def test_a_deal_won_by_no_points_still_has_a_winner(first, second, winner):
    rules = house_rules(STANDARD, gin_bonus=0, undercut_bonus=0, next_dealer="loser")

    match = drawn(rules, first, second).play("knock Qh")

    assert (match.scores, match.deal.result.winner) == ((0, 0), winner)
    assert match.next_deal().deal.dealer == 1 - winner


def test_boxes_and_the_game_bonus_come_last_and_are_never_doubled():
    rules = house_rules(CLASSIC, spades_double=True)

    assert drawn(rules, GIN, NO_DEADWOOD, "2s", scores=(90, 59)).play("knock Qh").tally is None
    ended = drawn(rules, GIN, NO_DEADWOOD, "2s", scores=(90, 60)).play("knock Qh")
    assert ended.tally == (Tally(90, 0, 0, 0), Tally(100, 1, 20, 100))
    assert ended.tally[1].total == 220


@pytest.mark.parametrize("seed", quick_first(60, range(200)))
def test_a_knock_under_any_rules_agrees_with_brute_force(seed):
    rules, generator = any_rules(seed), random.Random(seed)
    most = generator.choice([0, 0, 4, 10])
    while deadwood((cards := generator.sample(DECK[:24], 22))[:11]) > most or (
        seed % 5 == 0 and arrange(cards[:11]).loose
    ):
        pass
    names = [str(card) for card in cards]
    match = drawn(rules, " ".join(names[:10]), " ".join(names[11:21]), names[21], names[10])
    thrown = str(match.deal.view(1).plain_discard)

    expected = brute_force.outcome(names[:11], thrown, names[11:21], names[21], asdict(rules))

    if expected is None:
        with pytest.raises(GinError, match="deadwood"):
            match.play(f"knock {thrown}")
    else:
        result = match.play(f"knock {thrown}").deal.result
        assert (result.winner == 1, result.points_for(1)) == expected


@pytest.mark.parametrize("seed", range(12))
def test_dealers_and_the_tally_agree_with_brute_force(seed):
    match = plain_match(any_rules(seed), seed)

    results = [(deal.result.winner, abs(deal.result.points_for(0))) for deal in match.deals]
    dealers, totals = brute_force.account(results, asdict(match.variant))

    assert [deal.dealer for deal in match.deals] == dealers
    assert [tally.total for tally in match.tally] == totals
