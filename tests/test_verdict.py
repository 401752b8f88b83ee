"""What is said and drawn for knock or wait and for the moves: true to the numbers, in every situation."""

import re
import warnings
from dataclasses import replace
from functools import cache

import matplotlib
import pytest

from gin_core import analyze, assess, parse_position
from gin_core.analysis.queries import compare_plans
from gin_core.analysis.results import OUTCOMES
from gin_core.charts.plans import moves_chart, overview_chart, plan_chart
from gin_core.charts.style import FONT, render, wrapped
from gin_core.reasons import knock as verdict
from gin_core.reasons.moves import move_loss
from gin_core.text import catalog, word
from gin_core.tutor.advice import on_knock
from gin_core.tutor.examples import EXAMPLES
from gin_core.tutor.grading import grade

GIN = "hand: As 2s 3s 4s  7c 7d 7h  9d Td Jd  Kc\npile: Kd Qh"


@cache
def plans(name):
    view = EXAMPLES[name].view if name in EXAMPLES else parse_position(name)
    *_, last = compare_plans(view, worlds=256)
    return last


def english(*messages):
    return " ".join(word(message, "en") for message in messages)


def told(result):
    return on_knock(result).in_words(detail=True)


def plan_names(result):
    return [word(name, "en") for name, _ in verdict.distinct_plans(result)]


@pytest.mark.parametrize(
    ("said", "points_gap", "sentence"),
    [
        ("knock", 4.2, "Knock now with Q♦: on average it beats playing on by 4 points."),
        ("wait", -1.2, "Don't knock yet: discarding Q♦ and playing on is better by 1 point on average."),
        ("close", 0.3, "It is close; discard Q♦ and wait."),
        ("knock", -6.0, "Knock now with Q♦: it gives the better chance of winning the match."),
    ],
)
def test_the_headline_never_claims_points_that_the_verdict_does_not_gain(said, points_gap, sentence):
    result = replace(plans("late"), verdict=said, points_gap=points_gap, points_gap_error=0.3)
    knock = result.plans["knock_now"]
    wait = replace(result.plans["best_wait"], move=result.view.check("discard Qd"))

    assert (
        english(verdict.headline(replace(result, plans={"knock_now": knock, "best_wait": wait}))) == sentence
    )


def test_the_score_is_named_only_when_it_overturns_the_points():
    found = plans("match_point")
    level = replace(
        found.ranking, candidates=tuple(replace(each, points=0) for each in found.ranking.candidates)
    )
    result = replace(found, ranking=level, verdict="knock", margin=1.0, points_gap_error=0.3)

    assert "At 99 : 85 the score changes" in english(*told(replace(result, points_gap=-6.0)))
    assert "score changes" not in english(*told(replace(result, points_gap=6.0)))


@pytest.mark.parametrize("scores", [(0, 0), (40, 80)])
def test_a_review_costs_a_knock_as_the_verdict_does_in_one_of_its_sentences(scores):
    view = replace(parse_position("hand: Ac 2c 3c 4c 4d 4h 9s Ts Js 6h Kd"), scores=scores)
    result = assess(view).knock_or_wait
    said = english(*told(result))
    graded = grade(view, result.plans["knock_now"].move)

    assert (f"worth {abs(result.gap):.1f} ± " in said) == any(scores)
    assert graded.gap == pytest.approx(abs(result.gap), abs=2 * (graded.error + result.gap_error))


def test_gin_in_hand_is_called_gin():
    result = plans(GIN)

    assert verdict.badge(result) == "gin"
    assert english(verdict.headline(result)).startswith("You have Gin: go out with K♣")
    assert plan_names(result) == ["Gin now", "Hold back"]
    assert "race" not in verdict.chart_kinds(result.view)


def test_a_gin_only_deal_offers_no_knock_and_no_waiting_for_low_deadwood():
    assert plan_names(plans("gin_only")) == ["Wait for Gin"]
    assert "Gin only" in english(*told(plans("gin_only")))


def test_after_the_last_draw_the_only_other_plan_is_a_void_deal():
    result = plans("last_draw")

    assert plan_names(result) == ["Knock now", "Let it go void"]
    assert "race" not in verdict.chart_kinds(result.view)


def test_a_plan_that_repeats_another_is_dropped_and_free_play_is_explained():
    result = plans("late")
    for_gin = {**result.plans, "best_wait": result.plans["wait_for_gin"]}
    freely = replace(result.plans["wait_for_gin"], plays_on="free", outcomes=dict.fromkeys(OUTCOMES, 1 / 7))
    free = replace(result, plans={**result.plans, "best_wait": freely})

    assert plan_names(replace(result, plans=for_gin)) == ["Knock now", "Wait for ≤3", "Wait for Gin"]
    assert plan_names(free)[-1] == "Knock later" and "afresh" in english(*verdict.plans_explained(free))


@pytest.mark.parametrize(
    ("loss", "error", "close"), [(0.9, 0.1, True), (1.1, 0.1, True), (2.1, 0.1, False), (3, 2, True)]
)
def test_a_trifling_or_uncertain_loss_is_called_close(loss, error, close):
    analysis = analyze(EXAMPLES["late"].view, worlds=32)
    other = replace(analysis.candidates[1], loss=loss, loss_error=error)

    assert (english(move_loss(analysis, other)) == "about as good") == close == other.close


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("As 2s 3s  7c 7d 7h  9d Td 2h 4c Kc", "You have 25 deadwood; a knock needs 10 or less."),
        ("As 2s 3s  7c 7d 7h  9d Td Jd  4c", "At 4 deadwood you are low enough to knock."),
        ("hand: As 2s 3s  7c 7d 7h  9d Td 2h 4c Kc\nstock: 2", "your discard voids the deal."),
        ("hand: As 2s 3s  7c 7d 7h  9d Td Jd  4c Kc\njust took: Kc\noklahoma: 5h", "You have 10 deadwood;"),
    ],
)
def test_without_a_legal_knock_the_reason_is_given(text, sentence):
    view = parse_position(text)

    assert not view.can_knock
    assert sentence in english(verdict.why_no_knock(view))


def test_bars_carry_the_match_chance_when_the_longest_is_not_the_best():
    result = plans("match_point")
    losing = {name: replace(plan, points=9.0, match_win=0.7) for name, plan in result.plans.items()}
    knock = replace(result.plans["knock_now"], points=1.0, match_win=0.84)

    (axes,) = plan_chart(replace(result, plans={**losing, "knock_now": knock}), "points", "en").axes

    assert axes.get_yticklabels()[0].get_text() == "Knock now\nmatch 84%"


def test_the_bars_are_the_plans_points():
    result = plans("late")

    (axes,) = plan_chart(result, "points", "en").axes

    assert [label.get_text() for label in axes.get_yticklabels()] == plan_names(result)
    points = [plan.points for _, plan in verdict.distinct_plans(result)]
    assert [bar.get_width() for bar in axes.patches] == points and len(points) >= 3


@pytest.mark.parametrize(("name", "lang"), [("late", "zh"), ("gin_only", "en"), ("last_draw", "en")])
def test_a_chart_draws_without_a_missing_glyph_and_leaves_the_users_settings_alone(name, lang):
    before = dict(matplotlib.rcParams)
    with warnings.catch_warnings(action="error", category=UserWarning):
        assert render(overview_chart(plans(name), lang), "svg").startswith(b"<?xml")
    assert dict(matplotlib.rcParams) == before


def test_moves_have_a_chart_too():
    assert render(moves_chart(analyze(EXAMPLES["take"].view, worlds=64)), "png").startswith(b"\x89PNG")


def test_the_bundled_font_has_every_character_that_any_chart_can_say():
    drawn = matplotlib.font_manager.get_font(FONT).get_charmap()
    charts = "".join(path.read_text(encoding="utf-8") for path in FONT.parents[1].glob("*.py"))
    every = {path.stem for path in (FONT.parents[2] / "text/catalog").glob("*.toml")}
    # The names of moves come to the charts ready worded.
    areas = {"why", "timing", "discard"} | (every & set(re.findall(r'"(\w+)\.', charts)))
    said = "".join(text for area in areas for entry in catalog(area).values() for text in entry.values())

    assert areas >= {"knock", "strategy", "review", "progress", "table"}
    assert {char for char in said + charts if ord(char) not in drawn} == {"\n"}


def test_a_title_breaks_between_chinese_characters_but_not_inside_a_card_or_before_a_comma():
    assert wrapped("先别敲，弃 10♦ 接着打", 3.5).splitlines() == ["先别", "敲，弃", "10♦", "接着打"]
