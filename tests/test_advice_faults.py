"""Positions in which the coach once misled. Each stands for a kind of fault."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from recount import recount

from gin_core import assess, explain, grade, parse_cards, parse_position
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.reasons import timing
from gin_core.reasons.discards import outs_given_up
from gin_core.reasons.facts import Kind
from gin_core.reasons.moves import row_reason
from gin_core.reasons.throws import Throw, why_safer
from gin_core.reasons.why import Stance, account
from gin_core.rules.moves import TAKE
from gin_core.rules.variants import OKLAHOMA
from gin_core.text import word
from gin_core.tutor import advice
from gin_core.tutor.reckoning import praise
from gin_core.tutor.review import Decision

FOLDER = Path(__file__).parent / "cases/reasons"


def found(name):
    return assess(parse_position((FOLDER / f"{name}.txt").read_text(encoding="utf-8")))


def first_depth(name, move=None):
    """Return the answer in English, once its facts have been recounted."""
    assessment = found(name)
    for fact in account(assessment, move and assessment.view.check(move)).first:
        recount(assessment, fact)
    return explain(assessment, move, "en")


def test_an_undercut_is_not_set_beside_a_usual_deadwood_that_cannot_cause_it():
    text = first_depth("21-points-yet-24-percent-undercut", "knock 4h")

    assert "may be far off, but may also be nearly out: a knock showing 1 is undercut" in text
    assert "21" not in explain(found("21-points-yet-24-percent-undercut"), "knock 4h", detail=True)


def test_of_two_like_cards_the_reason_is_for_the_one_recommended():
    text = first_depth("argues-for-the-other-card", "discard Kh")

    assert text.startswith("It is close") and "K♦ K♥ have only 1 live out, with K♠ gone" in text


def test_a_reason_points_at_the_cards_that_it_speaks_of():
    pointed = advice.advise(found("argues-for-the-other-card")).pointed

    assert set(pointed.hand) == set(parse_cards("Kd Kh 8h 8s"))
    assert (pointed.dead, pointed.outs) == (parse_cards("Ks"), parse_cards("8c 8d"))


def test_a_wait_that_shortens_a_run_says_what_for_and_at_what_price():
    text = first_depth("breaks-a-run-unremarked", "knock 4c")

    assert re.search("4♣ instead would leave 2 outs to Gin|4♣ is likelier to feed him", text)
    assert "The price is a card from 4♥ 5♥ 6♥ 7♥ 8♥, and 4 more deadwood" in text


def test_under_house_rules_the_cause_is_the_rule():
    text = first_depth("false-cause-under-house-rules")

    assert "a bonus of only 0, and a plain Gin has 50" in text and "high card" not in text


def test_the_discard_named_after_a_take_is_good_and_a_low_limit_is_named():
    text, view = (
        first_depth("follow-up-is-graded-a-mistake", "draw"),
        found("follow-up-is-graded-a-mistake").view,
    )

    assert "throw 10♦, and deadwood falls from 20 to 3" in text and "limit is 5" in text
    assert grade(view.after_take(), "discard Td").good


def test_the_view_after_a_take_is_the_one_that_the_deal_then_shows():
    deals = self_play_deals(("casual", "strong"), OKLAHOMA, 8, seed=1)
    takes = [before for deal in deals for before, move in decisions(deal) if move == TAKE]

    assert len(takes) > 10
    assert all(each.view(each.to_move).after_take() == each.play(TAKE).view(each.to_move) for each in takes)


def test_a_knock_is_not_argued_from_the_gin_cards_of_another_discard():
    text = first_depth("gin-cards-of-another-discard")

    assert text.startswith("Best move: throw 6♠ and knock") and not re.search("A♣|4♣|outs", text)


def test_a_gin_only_deal_is_called_so_and_is_not_argued_from_deadwood():
    text = first_depth("gin-only-ignored", "discard 2d")

    assert "Gin only" in text and re.search(r"feeds him about \d% of the time, against 5\d% for 2♦", text)
    assert not re.search("deadwood|3♦", explain(found("gin-only-ignored"), "discard 2d", "en", detail=True))


def test_each_row_of_the_list_is_about_its_own_card():
    assessment = found("one-reason-under-every-row")
    rows = {each.move.card: row_reason(assessment, each) for each in assessment.candidates[2:]}

    assert all(card.pretty in word(reason) and "敲" not in word(reason) for card, reason in rows.items())
    assert len({word(reason) for reason in rows.values()}) == len(rows) > 5


def test_the_highest_count_is_not_offered_as_a_merit():
    assert "26 of the 38 unseen cards take you below 10" in first_depth("only-ten-deadwood", "knock Kd")
    assert "只留" not in explain(found("only-ten-deadwood"), "knock Kd", detail=True)


def test_a_close_move_with_no_merit_of_its_own_is_not_called_equal():
    text = first_depth("pair-of-aces-called-equal", "discard Ac")

    assert text.startswith("It is close here, but the sounder habit is to discard 9♣")
    assert "8 less deadwood" in text


def test_why_not_knock_keeps_the_reason_for_a_surprising_discard():
    text = first_depth("why-keep-the-seven", "knock 7d")

    assert "7♦ is likelier to feed him than 2♣" in text and "5 more deadwood" in text


@pytest.mark.few_worlds
def test_a_useless_take_is_never_offered_as_an_alternative():
    assessment = assess(parse_position("hand: 2c 3s 4d 4s Th Ts Js Jc Qc Kc\npile: 7d"), worlds=2)
    said = account(assessment, TAKE, close=True)

    assert said.stance == Stance.PLAINER and said.reason.kind == Kind.LEAVE
    assert explain(assessment, lang="en").startswith("Best move: draw from the stock. 7♦ makes no meld")


def test_the_second_depth_begins_with_the_first_and_alone_names_the_opponent():
    assessment = found("why-keep-the-seven")
    first, whole = explain(assessment), explain(assessment, detail=True)

    assert whole.startswith(first) and "高手" in whole and "高手" not in first


@pytest.mark.parametrize(
    ("move", "plain", "said"),
    [
        ("discard Kd", "discard Qs", "留下 2 张能 Gin 的牌；顺手的“弃 Q♠”只有 0 张"),
        ("discard Kd", "discard Tc", "阿林拿过 9♣"),
    ],
)
def test_praise_names_what_sets_two_discards_of_equal_deadwood_apart(move, plain, said):
    view = parse_position("hand: As 2s 3s 4s 5s 6s 7s Qs Qh Tc Kd\nopponent has: 9c\npile: 8s 2d")
    judgement = advice.Judgement(
        move=view.check(move), best=view.check(move), theme="discard", gap=0, error=0
    )
    decision = Decision(0, 0, 1, judgement, 0.5, 0.01, (view.check(plain), 1.0))

    text = word(praise([], (decision, view)))

    assert said in text and "散牌" not in text


def test_a_wait_that_loses_more_often_than_the_knock_says_why_it_pays():
    text = first_depth("why-keep-the-seven", "knock 7d")

    waits, knocks = re.search(
        r"loses about 3\d% of the time, yet averages about (.+), against (\S+)", text
    ).groups()
    assert int(waits) > int(knocks)


def test_a_close_choice_between_knocking_and_waiting_gives_both_averages():
    assessment = found("why-keep-the-seven")
    knock = assessment.candidate(assessment.counterpart)

    (averages,) = (fact for fact in account(assessment, close=True).first if fact.kind == Kind.AVERAGES)

    assert (averages.facts["now"], averages.facts["later"]) == (knock.points, assessment.candidates[0].points)


def test_a_hand_is_not_called_far_from_gin_when_some_discard_leaves_it_one_card_off():
    assessment = assess(parse_position("hand: 6s 7s  Th Jh Qh  Ac  9d Td Jd Qd Kd\npile: Tc Kc"), worlds=96)
    knock, wait = (assessment.candidate(assessment.view.check(move)) for move in ("knock 7s", "discard 6s"))

    (fact,) = timing.for_knocking(assessment, knock, wait)

    assert Kind.GIN_DISTANCE not in {part.kind for part in fact.parts()}


def test_waiting_is_not_called_worse_than_a_poor_knock_that_averages_the_same():
    assessment = found("21-points-yet-24-percent-undercut")
    wait, knock = assessment.candidates[0], assessment.candidate(assessment.view.check("knock 4h"))
    poor = replace(
        knock, points=wait.points, outcomes={**knock.outcomes, "knock": 0.4, "lost_to_undercut": 0.6}
    )

    (fact,) = timing.for_knocking(assessment, poor, wait)

    assert word(fact, "en").startswith("Neither is good")


def test_a_lone_card_is_set_against_another_as_high():
    assessment = assess(parse_position("hand: 3s 6s  9s 9h 9c  4h 4d  8h 2c Jc Kd\npile: Td"), worlds=256)

    assert {assessment.best.card, account(assessment).rival.move.card} == set(parse_cards("Jc Kd"))


def throws(position, *cards):
    assessment = assess(parse_position(position), worlds=96)
    return [Throw(assessment, card) for card in parse_cards(" ".join(cards))]


def test_a_discard_that_splits_a_live_pair_says_so():
    pair, lone = throws("hand: As 2s 3s  5h 5d 5c  Qh Qc  9d 7c 2h", "Qc", "9d")

    (price,) = outs_given_up(pair, lone, besides_points=False)

    assert word(price, "en") == "The price is splitting Q♣ Q♥, for 2 outs fewer than after 9♦."
    assert not outs_given_up(lone, pair, besides_points=False)


def test_the_pair_blamed_for_a_risk_does_not_suit_the_safer_card_too():
    safer, riskier = throws("hand: 2c 4c Tc 3d 6d 4h 5h Th As 3s 5s", "Th", "Tc")

    assert {card.suit for card in why_safer(safer, riskier).facts["cards"]} == {riskier.card.suit}


def test_a_draw_is_not_sold_on_one_out_when_many_cards_allow_a_knock():
    assessment = assess(parse_position("hand: 5s 5h 5c  8s 8h 8c 8d  Ks 3h 2d\npile: Kc Kd Qh"), worlds=96)

    assert "of the 39 unseen cards would let you knock" in explain(assessment, "take", "en")
