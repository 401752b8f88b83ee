import random
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from advice_cases import case
from sizes import quick_first

from gin_core import Deal, assess, knock_or_wait, parse_position
from gin_core.analysis.assess import _shared, forget
from gin_core.analysis.queries import compare_moves
from gin_core.rules.match import Match
from gin_core.rules.moves import DRAW, TAKE, Action
from gin_core.text import word
from gin_core.tutor import advice
from gin_core.tutor.grading import Grade, Judgement, Theme, cleared, grade, shortfall
from gin_core.tutor.reckoning import whole_percents
from gin_core.tutor.review import (
    Reckoning,
    assumed_opponent,
    costliest,
    loss_per_decision,
    reckon,
    review_deal,
)

HAND = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 2s 5h 6d Kc\npile: Qh 3d")
TWO_ANSWERS = parse_position((Path(__file__).parents[1] / "cases/grades/two-answers.txt").read_text("utf-8"))


def reviewed(match, number):
    *_, review = review_deal(match, number, 0, "strong")
    return review


def test_breaking_a_meld_is_costly_and_the_reason_names_it():
    judgement = grade(HAND, "discard Jh", "strong")

    assert judgement.costly and judgement.theme == Theme.DISCARD
    assert "J♦ J♥ J♠" in word(advice.on_grade(HAND, judgement, "strong").reasons[1], "en")


def test_throwing_gin_away_is_a_blunder_about_knocking():
    view = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 2s 3s 4s Kc\npile: Qh 3d")

    judgement = grade(view, "discard Jh", "strong")

    assert (judgement.grade, judgement.theme, str(judgement.best)) == (Grade.BLUNDER, Theme.KNOCK, "knock Kc")


@pytest.mark.parametrize("faced", ["novice", "strong"])
def test_grades_agree_with_a_plain_verdict_on_knocking(faced):
    view = parse_position("hand: 7c 8c 9c  3d 4d 5d  9h Th Jh  9s Kc\nstock: 16")
    found = knock_or_wait(view)

    knock, wait = (grade(view, found.plans[plan].move, faced) for plan in ("knock_now", "best_wait"))

    assert (found.verdict, wait.good, knock.costly) == ("wait", True, True)
    assert "without knocking" in word(advice.better(view, knock), "en")


def test_the_move_hinted_holds_up_against_every_other_on_fresh_worlds():
    hinted = advice.hint(HAND, "strong").best

    fresh = compare_moves(HAND, HAND.legal_moves(), seed=9)

    assert [each.close for each in fresh if each.move == hinted] == [True]
    assert sum(each.close for each in fresh) <= 3


@pytest.mark.parametrize("seed", quick_first(1, [0, 5]))
def test_a_move_as_good_as_the_best_is_not_dropped_for_an_unlucky_start(seed):
    assessment = assess(TWO_ANSWERS, seed=seed)

    assert assessment.candidate("discard 7c").worlds == assessment.worlds


def test_a_doubtful_slip_is_measured_further_and_both_good_answers_pass():
    second = grade(TWO_ANSWERS, "discard 7c")

    assert second.good and grade(TWO_ANSWERS, "discard 2d").good
    assert second.error < assess(TWO_ANSWERS).candidate("discard 7c").loss_error


def test_a_sound_move_is_good_against_a_novice_and_so_is_one_that_exploits_him():
    view = case("three-different-answers")
    sound, milking = assess(view).best, assess(view, opponent="novice").best

    assert (sound.action, milking.action) == ("knock", "discard")
    assert not assess(view, opponent="novice").candidate(sound).close
    assert grade(view, sound, "novice").good and grade(view, milking, "novice").good
    assert grade(view, milking, "strong").costly
    assert grade(view, milking, "novice").best == sound


def test_a_move_that_loses_against_both_is_marked_down_by_the_smaller_loss():
    losses = [shortfall(HAND, HAND.check("discard 2s"), level).points for level in ("strong", "novice")]

    assert 1 < grade(HAND, "discard 2s", "novice").loss == min(losses) < max(losses)


@pytest.mark.parametrize("faced", ["novice", "casual", "expert"])
@pytest.mark.parametrize("scores", quick_first(1, [(95, 0), (75, 0), (99, 99)]))
def test_passing_up_a_certain_match_win_is_never_good(faced, scores):
    view = replace(case("match-winning-gin"), scores=scores)

    assert [str(move) for move in view.legal_moves() if grade(view, move, faced).good] == ["knock 7c"]


@pytest.mark.parametrize("faced", ["novice", "strong"])
@pytest.mark.parametrize("scores", [(99, 0), (0, 99)])
def test_grades_tell_good_play_from_bad_when_the_match_is_all_but_decided(faced, scores):
    view = parse_position("hand: 2h 3h 4h 5h  9c 9d 9s  Jd Qd  Ac Ks\npile: Kc Qs")
    view = replace(view, scores=scores)

    assert grade(view, "discard Ks", faced).good and grade(view, "discard 9c", faced).costly


@pytest.mark.parametrize(
    ("gap", "error", "earned"),
    [
        (0.9, 0.01, Grade.GOOD),
        (8.0, 4.1, Grade.GOOD),
        (1.5, 0.5, Grade.SLIP),
        (8.0, 3.0, Grade.SLIP),
        (3.0, 0.5, Grade.MISTAKE),
        (8.0, 0.5, Grade.BLUNDER),
    ],
)
def test_a_grade_needs_a_gap_that_is_both_large_and_beyond_noise(gap, error, earned):
    judgement = Judgement(theme=Theme.DISCARD, gap=gap, error=error, move=DRAW, best=TAKE)

    assert judgement.grade == earned
    assert judgement.loss == (0 if earned == Grade.GOOD else gap)


@pytest.mark.few_worlds
def test_a_review_grows_one_decision_at_a_time_and_skips_forced_moves(careless):
    deal = Deal.from_deck(careless.variant, careless.deal.deck, dealer=1).play("pass").play("pass")
    while not deal.result:
        moves = deal.legal_moves()
        deal = deal.play(moves[-1] if deal.table.stock < 28 or len(moves) < 3 else moves[0])
    mine = [step for step, before in enumerate(deal.positions()[:-1]) if before.to_move == 0]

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


def test_grades_do_not_depend_on_cards_that_the_player_never_saw(careless, monkeypatch):
    deal = careless.deals[0]
    step = next(step for step, move in enumerate(deal.moves) if step > 6 and move.action == Action.DISCARD)
    before = deal.rewound(step + 2 * (deal.rewound(step).to_move != 0))
    hidden = list(before.view(0).unseen)
    swap = dict(zip(hidden, random.Random(1).sample(hidden, len(hidden)), strict=True))
    other = Deal.from_deck(deal.variant, [swap.get(card, card) for card in deal.deck], deal.dealer)
    for move in before.moves:
        other = other.play(move)
    graded = next(each for each in reviewed(careless, 0).decisions if each.step == len(before.moves))

    monkeypatch.setattr("gin_core.analysis.assess._shared", _shared.__wrapped__)
    shortfall.cache_clear()
    assert set(other.hands[1]) != set(before.hands[1])
    assert grade(other.view(0), graded.judgement.move, "strong") == graded.judgement


def test_rounded_luck_and_decisions_still_add_up():
    parts = whole_percents(Reckoning(before=0.504, after=0.386, lost=0.044, lost_error=0.01))

    assert parts == {"before": 50, "lost": 4, "luck": -7, "after": 39}


def test_a_person_is_graded_against_the_level_faced_and_a_bot_against_strong():
    assert assumed_opponent(("you", "novice"), 0) == "novice"
    assert assumed_opponent(("you", "novice"), 1) == "strong"
    assert assumed_opponent(("expert", "novice"), 0) == "strong"


@pytest.mark.parametrize("faced", ["novice", "strong"])
def test_the_coach_clears_every_close_move_as_soon_as_the_assessment_is_done_and_never_a_costly_one(faced):
    view = case("panel-knocks-hint-waits")
    close = {each.move for each in assess(view).candidates if each.close}

    first, *_, last = cleared(view, faced)

    assert first == close <= last < set(view.legal_moves())
    assert not [move for move in last if grade(view, move, faced).costly]


@pytest.mark.few_worlds
def test_a_review_is_the_same_on_one_core_as_with_its_decisions_overlapped(careless, monkeypatch):
    def review_on(cores):
        monkeypatch.setattr("gin_core.analysis.pacing.cores", lambda: cores)
        forget()
        shortfall.cache_clear()
        return list(islice(review_deal(careless, 0, 0, "strong"), 4))

    assert review_on(1) == review_on(2)
