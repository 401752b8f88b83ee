from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from gin_core import (
    OKLAHOMA,
    STANDARD,
    analyze,
    assess,
    house_rules,
    knock_or_wait,
    parse_position,
    read_style,
    settle,
)
from gin_core.analysis.assess import forget
from gin_core.analysis.match_odds import match_win
from gin_core.analysis.queries import analyze_progressively, compare_moves, compare_plans
from gin_core.analysis.race import arms_of
from gin_core.analysis.results import OUTCOMES, PLANS
from gin_core.analysis.worlds import Worlds, play_out, sample_worlds
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.rules.cards import from_mask, to_mask
from gin_core.rules.melds import deadwood
from gin_core.rules.variants import CLASSIC


def position(name):
    return parse_position((Path(__file__).parent / "cases/positions" / f"{name}.txt").read_text("utf-8"))


@pytest.mark.parametrize(("name", "verdict"), [("early-high", "knock"), ("late-high", "wait")])
def test_a_high_knock_is_right_early_and_wrong_late(name, verdict):
    result = knock_or_wait(position(name), worlds=256, seed=1)

    assert result.verdict == verdict
    assert tuple(result.plans) == PLANS
    for plan in result.plans.values():
        assert tuple(plan.outcomes) == OUTCOMES
        assert sum(plan.outcomes.values()) == pytest.approx(1)
        assert sum(score * share for score, share in plan.scores.items()) == pytest.approx(plan.points)
        assert plan.gin_by_turn[-1] == pytest.approx(plan.outcomes["gin"])
    waiting = result.plans["wait_for_gin"].outcomes
    assert waiting["knock"] == waiting["lost_to_undercut"] == 0


def test_without_a_legal_knock_only_the_ways_of_waiting_are_compared():
    view = position("oklahoma-ace")

    assert knock_or_wait(view) is None
    *_, result = compare_plans(view, worlds=64)
    assert "knock_now" not in result.plans and result.verdict == "wait"


def test_on_the_last_draw_waiting_voids_the_deal():
    result = knock_or_wait(replace(position("late-high"), stock=2), worlds=64)

    assert result.plans["best_wait"].outcomes["void"] == 1
    assert result.plans["best_wait"].points == result.plans["best_wait"].error == 0


def test_a_knock_scores_what_the_rules_give_in_the_sampled_worlds():
    view = position("late-high")
    knock = knock_or_wait(view, worlds=100, seed=4).plans["knock_now"]

    kept = [card for card in view.hand if card != knock.move.card]
    points = [settle(kept, from_mask(int(hand))).points for hand in sample_worlds(view, 100, seed=4)[0]]
    assert knock.points == pytest.approx(np.mean(points))
    assert knock.error == pytest.approx(np.std(points, ddof=1) / 10)


def test_every_legal_move_is_ranked_and_the_contenders_get_the_effort():
    view = position("late-high")

    analysis = analyze(view, worlds=300, include=["discard 9s"])

    assert sorted(str(each.move) for each in analysis.candidates) == sorted(map(str, view.legal_moves()))
    assert all(first.match_win >= second.match_win for first, second in pairwise(analysis.candidates[1:]))
    assert analysis.best.loss == 0 and analysis.best.worlds == analysis.candidate("discard 9s").worlds == 300
    assert analysis.candidate("discard 3c").worlds < 300


def test_a_seed_gives_one_answer_for_any_number_of_workers():
    view = position("pile-forgotten")

    alone = analyze(view, worlds=200, seed=7, workers=1), knock_or_wait(view, worlds=200, workers=1)
    forget()

    assert alone == (analyze(view, worlds=200, seed=7, workers=3), knock_or_wait(view, worlds=200, workers=4))
    assert analyze(view, worlds=32, seed=7) != analyze(view, worlds=32, seed=8)


@pytest.mark.parametrize("name", ["early-high", "pile-forgotten"])
def test_the_networks_remembered_answers_change_no_world_and_no_result(name, monkeypatch):
    view = position(name)
    arms = arms_of(view, view.legal_moves())[::4]

    def played():
        worlds = Worlds(view, 3, "strong")
        hands, stocks = worlds.sample(0, 128)
        return hands.tolist(), worlds.play(arms, 0, hands, stocks).tolist()

    first, again = played(), played()
    monkeypatch.setattr(Worlds, "_memo", np.zeros((1, 2), np.int64))

    assert first == again == played()


def test_an_analysis_refines_and_stops_when_no_longer_asked():
    steps = analyze_progressively(position("late-high"), worlds=10**9)
    first, second = next(steps), next(steps)
    steps.close()

    assert first.worlds < second.worlds and not second.done
    assert second.best.error < first.best.error


def test_the_stated_error_matches_the_spread_between_seeds():
    view = position("late-high")
    knocks = [compare_moves(view, ["knock Kd"], worlds=64, seed=seed)[0] for seed in range(60)]

    assert 0.7 < np.std([each.points for each in knocks]) / np.mean([each.error for each in knocks]) < 1.4


def test_an_early_knocker_who_has_not_knocked_holds_more_than_the_limit():
    view = position("late-high")

    low = {
        level: np.mean(
            [deadwood(from_mask(int(hand))) <= 10 for hand in sample_worlds(view, 320, opponent=level)[0]]
        )
        for level in ("novice", "strong")
    }

    assert low["novice"] == 0 < 0.4 < low["strong"]


def test_sampled_worlds_agree_with_all_that_the_view_shows():
    views = [position("pile-forgotten")]
    for deal in self_play_deals(("strong", "casual"), OKLAHOMA, 3):
        views += [before.view(0) for before, _ in decisions(deal) if before.to_move == 0]
    for view in views:
        unseen, shown = to_mask(view.unseen), to_mask(view.opponent_has)
        for hand, stock in zip(*(cards.tolist() for cards in sample_worlds(view, 32)), strict=True):
            assert hand.bit_count() == 10 and hand & ~unseen == shown
            assert stock.bit_count() == view.stock and stock & ~unseen == stock & hand == 0


def test_ranking_is_by_the_match_not_the_deal():
    """One point from the match, any knock that scores is as good as Gin."""
    early = position("early-high")

    best = analyze(replace(early, scores=(99, 0)), worlds=64).best

    assert best.move.action == "knock" and best.match_win > 0.99


@pytest.mark.parametrize(
    "variant", [STANDARD, OKLAHOMA, house_rules(CLASSIC, target=60, next_dealer="loser")]
)
def test_match_odds_are_fair_between_equals_and_rise_with_the_score(variant):
    assert match_win(variant, (30, 55), 0) + match_win(variant, (55, 30), 1) == pytest.approx(1)
    chances = [match_win(variant, (score, 50), 0) for score in range(variant.target + 1)]
    assert chances == sorted(chances) and chances[-1] == 1
    assert match_win(variant, (0, 0), 0, "novice") > 0.7


@pytest.mark.parametrize("options", [{"worlds": 0}, {"worlds": 2.5}, {"workers": 0}, {"opponent": "master"}])
def test_bad_options_are_refused_by_name(options):
    with pytest.raises(ValueError, match=r"worlds|workers|master"):
        analyze(position("early-high"), **options)


def test_taking_out_the_luck_of_the_draws_lowers_the_error_and_keeps_the_mean():
    view = position("late-high")
    plan = knock_or_wait(view, worlds=2000).plans["wait_for_gin"]

    raw = play_out(view, plan.move, *sample_worlds(view, 8000, seed=1), seed=1, wait_for=0)[0]

    assert plan.error < 0.85 * raw.std() / 2000**0.5
    assert abs(plan.points - raw.mean()) < 3 * np.hypot(plan.error, raw.std() / 8000**0.5)
    assert min(plan.scores.values()) >= 0 and sum(plan.scores.values()) == pytest.approx(1)


def test_the_stated_error_of_a_gap_between_waits_matches_the_spread_between_seeds():
    view = position("early-high")
    moves = [move for move in view.legal_moves() if move.action == "discard"][:2]
    pairs = [compare_moves(view, moves, worlds=128, seed=seed) for seed in range(60)]

    gaps = [second.loss * (1 if first.move == moves[0] else -1) for first, second in pairs]
    assert 0.7 < np.std(gaps) / np.mean([second.loss_error for _, second in pairs]) < 1.4


def test_the_rules_in_force_decide_what_an_undercut_costs():
    view = position("late-high")

    mild, harsh = (
        knock_or_wait(replace(view, variant=house_rules(STANDARD, undercut_bonus=bonus)), worlds=512).plans[
            "knock_now"
        ]
        for bonus in (0, 50)
    )

    assert min(harsh.scores) < -50 and min(mild.scores) >= -10
    assert mild.points > harsh.points + 10


def test_with_boxes_moves_rank_by_the_final_margin_even_when_a_knock_wins_the_match():
    view = replace(position("early-high"), scores=(99, 0))

    plain, boxed = (assess(replace(view, variant=rules), worlds=256) for rules in (STANDARD, CLASSIC))

    assert plain.candidates[0].margin_to_come is None
    margins = [each.margin_to_come for each in boxed.candidates[1:]]
    assert margins == sorted(margins, reverse=True)
    # A knock that scores brings its points, a box and the game bonus, and ends the match.
    knock = boxed.knock_or_wait.plans["knock_now"]
    assert knock.outcomes["knock"] > 0.95 and knock.margin_to_come == pytest.approx(knock.points + 120, abs=4)


def test_extra_worlds_go_to_the_plans_that_decide_the_verdict():
    plans = knock_or_wait(position("early-high"), worlds=4000).plans

    assert plans["knock_now"].worlds == plans["best_wait"].worlds == 4000
    assert 2000 < min(plan.worlds for plan in plans.values()) < 4000
    for plan in plans.values():
        assert sum(score * share for score, share in plan.scores.items()) == pytest.approx(plan.points)


def test_the_margin_for_close_is_wider_where_the_engine_is_told_less():
    deals = list(self_play_deals(("strong", "quick"), STANDARD, 12))
    played = next(
        view for deal in deals for before, _ in decisions(deal) if (view := before.view(0)).can_knock
    )

    known, typed, read = (
        analyze(view, worlds=64, opponent=opponent).best.least_gap
        for view, opponent in (
            (played, "quick"),
            (replace(played, history=None), "quick"),
            (played, read_style(deals)),
        )
    )

    assert (
        1
        == known
        < typed
        < read
        < analyze(replace(position("late-high"), pile=(), opponent_threw=()), worlds=64).best.least_gap
    )
