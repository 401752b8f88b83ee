"""Reasons are true of the cards, and answer the question that a player has."""

import re
from dataclasses import replace

import pytest
from advice_cases import case, met_in_play
from recount import recount

from gin_core import OKLAHOMA, STANDARD, assess, explain, parse_cards, parse_position
from gin_core.analysis.prospects import breaks_meld, prospect
from gin_core.reasons import timing, why
from gin_core.reasons.comparison import side_by_side
from gin_core.reasons.facts import Kind
from gin_core.reasons.rivals import worth_weighing
from gin_core.text import LANGUAGES, paragraph, word
from gin_core.tutor import advice
from gin_core.tutor.grading import grade


def said(view, move=None, detail=False):
    return explain(assess(view), move, "en", detail)


def recommending(view, move):
    """Return the position's assessment as it would be if `move` were three points better than any other."""
    found = assess(view)
    first = replace(found.candidate(move), loss=0.0)
    rest = (replace(each, loss=each.loss + 3) for each in found.candidates if each.move != first.move)
    return replace(found, candidates=(first, *rest))


@pytest.mark.few_worlds
@pytest.mark.parametrize("variant", [STANDARD, OKLAHOMA], ids=lambda variant: variant.name)
def test_every_move_has_a_true_reason_in_both_languages(variant, size):
    keys = set()
    for view in met_in_play(variant, 60, 7)[:: size(3, full=1)]:
        assessment = assess(view, worlds=256)
        for candidate in assessment.candidates:
            answer = advice.advise(assessment, candidate.move)
            cells = [cell for row in answer.comparison.rows for cell in row]
            for reason in answer.reasons:
                if reason.kind != Kind.RISK and candidate in assessment.candidates[: size(2, full=None)]:
                    recount(assessment, reason)
                keys |= {part.key for part in reason.parts()}
            assert answer.reasons and all(
                paragraph([*answer.in_words(detail=True), *cells], lang) for lang in LANGUAGES
            )
            if candidate.move != assessment.best:
                assert word(answer.lead, "en").startswith("It is close") == candidate.close
    assert len(keys) > 25


def test_a_card_that_melds_only_by_breaking_melds_is_not_said_to_make_none():
    text = said(case("false-reason"))

    assert "K♣ does make J♣ Q♣ K♣, but only by breaking into J♣ J♦ J♥ Q♣ Q♥ Q♠" in text


def test_a_hint_is_set_against_the_least_deadwood_and_concedes_its_price():
    text = explain(recommending(case("why-not-the-ten"), "discard Ac"), None, "en")

    assert text.startswith("Best move: discard A♣.") and "10♣" in text and "9 more deadwood" in text


def test_a_large_risk_is_named_with_its_clue_and_its_rule_even_when_the_best_move_runs_it():
    text = said(case("risk-unsaid"))

    assert text.startswith("Best move: discard Q♥.")
    assert re.search(r"Alin took 10♥ J♥, and Q♥ feeds him about [7-9]\d%", text)
    assert "don't throw a card near one that he took; this is an exception" in said(
        case("risk-unsaid"), detail=True
    )


def test_a_hint_with_a_card_selected_is_about_that_card():
    view = case("risk-unsaid")

    hint = advice.hint(view, "strong", parse_cards("2h")[0])

    assert "2♥" in paragraph(hint.reasons) and "2♥" not in paragraph(advice.hint(view, "strong").reasons)


def test_the_plain_error_comes_first():
    view = parse_position("hand: 7c 8c 9c  Js Jh Jd  3d 4d 5d  Ah 9s\nstock: 16")
    assessment = assess(view)

    high, broken = (
        word(why.account(assessment, view.check(move)).first[0], "en") for move in ("knock Ah", "discard Jh")
    )

    assert "shows 9 deadwood when 9♠ shows only 1" in high
    assert "breaks up J♦ J♥ J♠" in broken


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        ("panel-feeds-him", "holding out for Gin"),
        ("panel-knocks-hint-waits", "with 3 deadwood or less"),
    ],
)
def test_advice_to_wait_says_what_waiting_means(name, meaning):
    assert meaning in said(case(name), detail=True)


def test_a_level_that_can_be_exploited_gets_a_note_with_its_reason():
    view = case("panel-knocks-hint-waits")

    notes = paragraph(advice.hint(view, "novice").details, "en")

    assert "Against Novice in particular" in notes and "knocks as soon as he may" in notes
    assert advice.hint(view, "expert") == advice.hint(view, "strong")
    assert word(advice.hint(view, "expert").against, "en") == "Estimated against Strong"
    assert "Novice" not in paragraph(advice.hint(view, "novice").in_words(), "en")


def test_a_move_graded_good_is_not_argued_against():
    view = case("panel-knocks-hint-waits")
    exploit = assess(view, opponent="novice").best

    excuse, habit = advice.on_grade(view, grade(view, exploit, "novice"), "novice").reasons

    assert excuse.key == "why.excused" and habit.key.startswith("why.habit")


def test_a_take_is_not_credited_with_outs_that_only_breaking_a_meld_would_bring():
    view = parse_position("hand: 2♠ 8♠ 9♠ 2♥ 3♥ 8♥ 9♥ Q♥ Q♣ 8♦\npile: 5♦ 6♣ 4♠ 5♥\noklahoma: 2♥")

    assert prospect(view, view.check("take")).thrown not in parse_cards("8♠ 8♥ 8♦")


def test_waiting_with_gin_in_hand_is_not_said_to_be_for_the_bonus():
    view = parse_position("hand: 2♠ 2♥ 4♣ 5♣ 6♣ 7♣ A♦ 2♦ 6♦ 7♦ 8♦\npile: K♦ 9♠ J♠")
    assessment = assess(view, worlds=256)
    wait, gin = (assessment.candidate(view.check(move)) for move in ("discard Ad", "knock Ad"))

    (fact,) = timing.for_waiting(assessment, wait, gin)

    assert "stay Gin whatever you draw" in word(fact, "en")


def test_two_moves_stand_side_by_side():
    view = case("panel-move-stopped-by-coach")

    table = side_by_side(recommending(view, "discard Ac"), view.check("discard 9d"))

    rows = {word(name, "en"): [word(cell, "en") for cell in cells] for name, *cells in table.rows}
    assert rows["Deadwood"] == ["19", "11"]
    assert rows["Outs to Gin"] == ["4: 8♦ 10♥ 10♠ J♦", "2: 10♥ 10♠"]
    assert {"Live outs", "Risk", "Then", "Ending"} < set(rows)


def test_the_list_leads_with_the_knock_and_with_no_needless_break_of_a_meld(size):
    for view in met_in_play(STANDARD, 60, 7)[:: size(2, full=1)]:
        assessment = assess(view, worlds=256)
        weighed = worth_weighing(assessment)
        assert sum(each.move.action == "knock" for each in weighed) == view.can_knock
        needless = [each for each in weighed if breaks_meld(view, each.move) and not each.close]
        assert len(needless) <= 1 and len(weighed) <= 5


def test_an_illegal_move_or_an_unknown_language_is_refused():
    assessment = assess(case("lone-jack"), worlds=64)

    with pytest.raises(ValueError, match="K♦"):
        explain(assessment, "discard Kd")
    with pytest.raises(ValueError, match="fr"):
        explain(assessment, lang="fr")
