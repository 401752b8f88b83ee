import random

import pytest

from gin_core import Deal, knock_or_wait, parse_position
from gin_core.rules.match import Match
from gin_core.rules.moves import Action
from gin_core.text import word
from gin_core.tutor import advice
from gin_core.tutor.grading import Grade, Judgement, Theme, judge
from gin_core.tutor.review import (
    Reckoning,
    assumed_opponent,
    costliest,
    loss_per_decision,
    positions,
    reckon,
    review_deal,
)

HAND = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 2s 5h 6d Kc\npile: Qh 3d")


def reviewed(match, number):
    *_, review = review_deal(match, number, 0, "strong")
    return review


def test_breaking_a_meld_is_costly_and_the_reason_names_it():
    judgement = judge(HAND, "discard Jh", "strong")

    assert judgement.costly and judgement.theme == Theme.DISCARD
    assert "J♦ J♥ J♠" in word(advice.reasons(HAND, judgement, "strong")[0], "en")


def test_throwing_gin_away_is_a_blunder_about_knocking():
    view = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 2s 3s 4s Kc\npile: Qh 3d")

    judgement = judge(view, "discard Jh", "strong")

    assert (judgement.grade, judgement.theme, str(judgement.best)) == (Grade.BLUNDER, Theme.KNOCK, "knock Kc")


@pytest.mark.parametrize("opponent", ["novice", "strong"])
def test_grades_agree_with_a_plain_verdict_on_knocking(opponent):
    view = parse_position("hand: 7c 8c 9c  3d 4d 5d  9h Th Jh  9s Kc\nstock: 16")
    found = knock_or_wait(view, worlds=512, opponent=opponent)

    knock, wait = (judge(view, found.plans[plan].move, opponent) for plan in ("knock_now", "best_wait"))

    assert (found.verdict, wait.good, knock.costly) == ("wait", True, True)
    assert "without knocking" in word(advice.better(view, knock), "en")


def test_the_move_hinted_is_never_marked_down():
    move, sentences = advice.hint(HAND, "strong")

    assert judge(HAND, move, "strong").loss == 0
    assert move.card.pretty in word(sentences[0]) and len(sentences) > 1


@pytest.mark.parametrize(
    ("gap", "error", "grade"),
    [
        (0.9, 0.01, Grade.GOOD),
        (8.0, 4.1, Grade.GOOD),
        (1.5, 0.5, Grade.SLIP),
        (8.0, 3.0, Grade.SLIP),
        (3.0, 0.5, Grade.MISTAKE),
        (8.0, 0.5, Grade.BLUNDER),
    ],
)
def test_a_grade_needs_a_gap_that_is_both_large_and_beyond_noise(gap, error, grade):
    judgement = Judgement(theme=Theme.DISCARD, gap=gap, error=error, point_value=0.005, estimates=())

    assert judgement.grade == grade
    assert judgement.loss == (0 if grade == Grade.GOOD else gap)


def test_a_review_grows_one_decision_at_a_time_and_skips_forced_moves(careless):
    deal = Deal.from_deck(careless.variant, careless.deal.deck, dealer=1).play("pass").play("pass")
    while not deal.result:
        moves = deal.legal_moves()
        deal = deal.play(moves[-1] if deal.table.stock < 28 or len(moves) < 3 else moves[0])
    mine = [step for step, before in enumerate(positions(deal)[:-1]) if before.to_move == 0]

    steps = review_deal(Match(0, (deal,)), 0, 0, "strong")
    first, _, second = next(steps), next(steps), next(steps)

    assert (first.decisions, first.total, second.done) == ((), len(mine) - 1, False)
    assert [decision.step for decision in second.decisions] == [0, 3]  # step 2 is the forced draw


def test_the_costliest_decisions_are_the_broken_melds(careless):
    reviews = [reviewed(careless, number) for number in (0, 1)]

    worst = costliest(reviews)

    assert {(decision.deal, decision.turn) for decision in worst} >= {(0, 3), (1, 3)}
    assert len(worst) <= 3 and worst[0].judgement.loss >= worst[-1].judgement.loss
    assert loss_per_decision(reviews) > 0
    assert reviews[0].after == reviews[1].before
    assert reckon(reviews).lost > 0


def test_grades_do_not_depend_on_cards_that_the_player_never_saw(careless):
    deal = careless.deals[0]
    step = next(step for step, move in enumerate(deal.moves) if step > 6 and move.action == Action.DISCARD)
    before = deal.rewound(step + 2 * (deal.rewound(step).to_move != 0))
    hidden = list(before.view(0).unseen)
    swap = dict(zip(hidden, random.Random(1).sample(hidden, len(hidden)), strict=True))
    other = Deal.from_deck(deal.variant, [swap.get(card, card) for card in deal.deck], deal.dealer)
    for move in before.moves:
        other = other.play(move)
    graded = next(each for each in reviewed(careless, 0).decisions if each.step == len(before.moves))

    assert set(other.hands[1]) != set(before.hands[1])
    assert judge(other.view(0), graded.judgement.move, "strong") == graded.judgement


def test_rounded_luck_and_decisions_still_add_up():
    parts = advice.whole_percents(Reckoning(before=0.504, after=0.386, lost=0.044, lost_error=0.01))

    assert parts == {"before": 50, "lost": 4, "luck": -7, "after": 39}


def test_a_person_is_graded_against_the_level_faced_and_a_bot_against_strong():
    assert assumed_opponent(("you", "novice"), 0) == "novice"
    assert assumed_opponent(("you", "novice"), 1) == "strong"
    assert assumed_opponent(("expert", "novice"), 0) == "strong"
