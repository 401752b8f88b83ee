import random
from dataclasses import replace

import numpy as np
import pytest

from gin_core import OKLAHOMA, STANDARD, Deal, arena, bot, deadwood, house_rules, parse_cards, parse_position
from gin_core.analysis import weights
from gin_core.analysis.assess import forget
from gin_core.analysis.encoding import CODE_BY_MOVE, encode, setup
from gin_core.analysis.opponents import MODELS, Style
from gin_core.app.session import Session
from gin_core.app.store import Store
from gin_core.bots import LEVELS
from gin_core.kernels import matches
from gin_core.kernels.policy import players
from gin_core.kernels.policy.players import pick
from gin_core.kernels.table import melds, turn
from gin_core.kernels.table.turn import STATE_SIZE
from gin_core.lab.positions import decisions, finish, self_play_deals, traced_deal
from gin_core.rules.cards import to_mask
from gin_core.rules.match import Match, shuffled_deck
from gin_core.rules.moves import Action, Phase
from gin_core.rules.table import Event
from gin_widgets.kit.context import Context
from gin_widgets.play import PlayScreen


def random_move(deal, rng):
    """Knocks are listed last and picked seldom, so that some deals run to the end of the stock."""
    moves = deal.legal_moves()
    if deal.table.phase == Phase.DISCARD and rng.random() < 0.8:
        hand = deal.hands[deal.to_move]
        least = min(moves, key=lambda move: deadwood([card for card in hand if card != move.card]))
        return rng.choice([move for move in moves if move.card == least.card])
    return rng.choice(moves)


HOUSES = [
    house_rules(STANDARD, gin_bonus=0, undercut_bonus=0, spades_double=True, next_dealer="loser"),
    house_rules(OKLAHOMA, spades_double=False, big_gin_bonus=100, box_bonus=20, next_dealer="alternate"),
    house_rules(STANDARD, limit=6, gin_bonus=50, undercut_bonus=10, target=500),
]


@pytest.mark.parametrize("variant", [STANDARD, OKLAHOMA, *HOUSES])
def test_the_rollout_step_follows_deal_play(variant, size):
    rng, endings = random.Random(1), set()
    for number in range(40):
        if number >= size(10, full=40) and {"knock", "void"} <= endings:
            break
        deal = Deal.from_deck(variant, shuffled_deck(number), number % 2, (12, 30))
        deck, state = np.array([card.bit for card in deal.deck]), encode(deal.view(0))
        turn.start(state, deck)
        while not deal.result:
            expected = encode(deal.view(0))
            expected[turn.HAND + 1] = to_mask(deal.hands[1])
            expected[turn.JUST_TOOK] = deal.table.just_took.bit if deal.table.just_took else 63
            state[turn.PILE_ORDER + state[turn.PILE_SIZE] : turn.LOG] = 0
            assert state.tolist() == expected.tolist()
            move = random_move(deal, rng)
            turn.step(state, CODE_BY_MOVE[move], deal.stock[0].bit)
            deal = deal.play(move)
        assert state[turn.PHASE] == turn.OVER
        assert ("gin", "knock", "undercut", "void")[state[turn.ENDING]] == deal.result.ending
        assert turn.points_for(state, 0) == deal.result.points_for(0)
        endings.add(deal.result.ending)
    assert {"knock", "void"} <= endings


@pytest.mark.parametrize("variant", HOUSES)
def test_compiled_matches_score_and_deal_as_the_rules_do(variant):
    traces, policies = np.zeros((200, matches.TRACE_SIZE), np.int64), (weights.policy(),) * 2
    endings = set()
    for seed in range(12):
        winner, count, _ = matches.play_match(setup(variant, ("patient", "guide")), seed, 0, policies, traces)
        scores, dealer = (0, 0), 0
        for trace in traces[:count]:
            deal = traced_deal(trace, variant, scores)
            sign = {None: 0, 0: 1, 1: -1}[deal.result.winner]
            assert (deal.dealer, deal.result.points_for(0) + sign) == (dealer, trace[matches.TRACE_RESULT])
            scores, dealer = Match(0, (deal,)).scores, variant.dealer_after(dealer, deal.result.winner)
            endings.add(deal.result.ending)
        assert scores[winner] >= variant.target
    assert {"gin", "knock", "undercut"} <= endings


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("variant", [STANDARD, OKLAHOMA])
@pytest.mark.few_worlds
def test_one_bot_plays_both_seats_to_the_end_and_a_seed_fixes_its_moves(level, variant, size):
    deal = Deal.from_deck(variant, shuffled_deck(5))
    if level == "expert":  # It searches at every move, so the quick run leaves it only the last turns.
        deal = finish(deal, (bot("strong"),) * 2).rewound(size(-7, full=0))
    first, second = (finish(deal, (each, each)) for each in (bot(level, seed=3), bot(level, seed=3)))

    assert first.result and first.moves == second.moves


def test_novice_follows_the_baseline_exactly():
    knocks = takes = 0
    for deal in self_play_deals(("novice", "novice"), STANDARD, 60, seed=2):
        for before, move in decisions(deal):
            view = before.view(before.to_move)
            if view.phase in (Phase.OFFER, Phase.DRAW):
                assert (move.action == Action.TAKE) == lies_in_a_meld(view.pile[-1], view.hand)
                takes += move.action == Action.TAKE
            elif view.phase == Phase.DISCARD:
                left = {card: deadwood(tuple(set(view.hand) - {card})) for card in view.hand}
                assert left[move.card] == min(left[card] for card in left if card != view.just_took)
                assert (move.action == Action.KNOCK) == (left[move.card] <= 10)
                knocks += move.action == Action.KNOCK
    assert knocks > 50 and takes > 50


def lies_in_a_meld(card, hand):
    ranks = {other.rank for other in hand if other.suit == card.suit} | {card.rank}
    in_run = any(set(range(low, low + 3)) <= ranks for low in range(card.rank - 2, card.rank + 1))
    return in_run or sum(other.rank == card.rank for other in hand) >= 2


def test_novice_picks_at_random_among_equal_discards():
    view = parse_position("hand: As 2s 3s 4d 5d 6d 9c 8h Kh Qd Jc")

    chosen = {str(bot("novice", seed=seed).choose(view)) for seed in range(40)}

    assert chosen == {"discard Kh", "discard Qd", "discard Jc"}


def test_novice_never_repeats_a_take_and_discard_pair():
    view = parse_position("hand: As 2s 3s 4d 5d 6d 9c 8h 7s 2c Kh\njust took: 3s")
    three, king = parse_cards("3s Kh")
    history = Event(0, Action.TAKE, three), Event(0, Action.DISCARD, king), Event(0, Action.TAKE, three)

    assert str(bot("novice").choose(view)) == "discard Kh"
    assert str(bot("novice").choose(replace(view, history=history))) == "discard 9c"


@pytest.mark.few_worlds
def test_bots_and_hints_ignore_the_hidden_cards():
    deck = shuffled_deck(8)
    reshuffled = (*deck[22:32], *deck[10:22], *deck[:10], *deck[32:])
    deals = [Deal.from_deck(STANDARD, cards).play("pass").play("take") for cards in (deck, reshuffled)]
    answers = []
    for seed, deal in enumerate(deals):
        forget()  # or the second would only be told what the first had found
        store = Store(Session.current().data_dir, f"profile {seed}")
        store.start(Match(seed, (deal,)), level="casual")
        screen = PlayScreen(Context(store))
        screen.table.press("hint")
        screen.context.wait()
        moves = [bot(level, seed=1).choose(deal.view(0)) for level in LEVELS]
        answers.append((screen.coach.state["html"], screen.table.selected, moves))

    assert not set(deals[0].hands[1]) & set(deals[1].hands[1])
    assert answers[0] == answers[1] and answers[0][1] == (answers[0][2][-1].card,)


@pytest.mark.parametrize("variant", [STANDARD, OKLAHOMA])
def test_strong_beats_novice(variant):
    assert arena("strong", "novice", matches=200, variant=variant, seed=1).interval[0] > 0.7


def test_a_compiled_player_ignores_the_other_hand_in_its_state():
    for deal in self_play_deals(("strong", "strong"), STANDARD, 5):
        for before, _ in decisions(deal):
            for player in (
                *MODELS,
                Style(habit=0.7, early=0.6, skill=0.3, hope=0.5, greed=0.5, slips=0.5, holds=0.4, whim=0.2),
            ):
                blind, sighted = (encode(before.view(before.to_move), "quick", player) for _ in range(2))
                sighted[turn.HAND + 1] = to_mask(before.hands[1 - before.to_move])
                moves = [players.choose(state, *weights.policy()) for state in (blind, sighted)]
                assert moves[0] == moves[1]


def test_strong_plays_the_same_from_a_view_as_in_compiled_deals():
    for deal in self_play_deals(("strong", "strong"), OKLAHOMA, 10, scores=(100, 20)):
        for before, move in decisions(deal):
            assert bot("strong").choose(before.view(before.to_move)) == move


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_gin(level):
    view = parse_position("hand: As 2s 3s 4d 5d 6d 7d 9c 9h 9s Kh")

    assert str(bot(level).choose(view)) == "knock Kh"


def test_a_bot_refuses_what_it_cannot_play():
    deal = Deal.from_deck(STANDARD, shuffled_deck(1))

    with pytest.raises(ValueError, match="no opponent “master”"):
        bot("master")
    with pytest.raises(ValueError, match="turn"):
        bot("strong").choose(deal.view(0))
    with pytest.raises(ValueError, match="do not add up"):
        bot("strong").choose(replace(deal.view(1), stock=40))


def test_a_batch_of_deadwoods_equals_one_at_a_time():
    generator = np.random.default_rng(0)
    low_cards = np.array([1 << suit * 16 + rank for suit in range(4) for rank in range(7)])
    hands = np.array([generator.choice(low_cards, 10, replace=False).sum() for _ in range(500)])
    out = np.zeros_like(hands)

    melds.deadwood_batch(hands, out)

    assert out.tolist() == [melds.deadwood(hand) for hand in hands]


def test_a_lead_that_is_only_rounding_does_not_break_a_tie():
    state = np.zeros(STATE_SIZE, np.int64)

    assert [pick(state, np.array([2, 2 + lead], np.float32), 2, 0.0) for lead in (1e-5, 1e-2)] == [0, 1]
