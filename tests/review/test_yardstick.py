"""Whom a person plays like, what a review opens with, and the decisions that help excuses."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from played import greedy_move, played_match

from gin_core import STANDARD, grade
from gin_core.app.game import Game
from gin_core.app.store.progress import read_progress
from gin_core.app.store.reviews import review_match
from gin_core.lab.positions import self_play_deals
from gin_core.rules.match import Match
from gin_core.rules.moves import Action, as_move
from gin_core.text import paragraph
from gin_core.tutor.grading import Judgement, Theme
from gin_core.tutor.reckoning import played_like, plays_like, summary
from gin_core.tutor.review import DealReview, Decision, costliest, finest, review_deal, showing
from gin_core.tutor.yardstick import MOST_COUNTED, RANKS, Showing, height, likeness, measured, parse_figures
from gin_widgets.review import ReviewScreen

# Each level's graded play in deals that had no part in the shipped figures.
OTHER_PLAY = parse_figures((Path(__file__).parents[1] / "cases/grades/other-play.json").read_text("utf-8"))


@pytest.mark.parametrize("rank", RANKS)
def test_a_levels_play_in_other_deals_is_named_as_that_level(rank):
    like = likeness(OTHER_PLAY[rank])

    assert like.level == rank and OTHER_PLAY[rank].decisions < measured()[rank].decisions
    assert RANKS.index(like.weakest) <= RANKS.index(rank) <= RANKS.index(like.strongest)


def like_a(rank, decisions):
    own = measured()[rank]
    return Showing(
        decisions,
        {theme: own.rate(theme) * decisions for theme in Theme},
        own.outplayed * decisions / own.decisions,
    )


@pytest.mark.parametrize("rank", RANKS)
def test_the_range_narrows_as_the_same_rate_of_losses_goes_on(rank):
    few, many = likeness(like_a(rank, 50)), likeness(like_a(rank, 5000))

    assert few.level == many.level == many.weakest == many.strongest == rank
    assert RANKS.index(few.weakest) <= RANKS.index(rank) <= RANKS.index(few.strongest)
    assert height(like_a(rank, 200)) == pytest.approx(RANKS.index(rank))


def test_the_levels_are_measured_in_order_and_a_theme_is_judged_alone():
    rates = [measured()[rank].weakness() for rank in RANKS]
    only_knocks_badly = Showing(2000, {Theme.KNOCK: 1500})

    assert rates == sorted(set(rates), reverse=True)
    assert likeness(only_knocks_badly, Theme.KNOCK).level in RANKS[:3]
    assert likeness(only_knocks_badly, Theme.DISCARD).level == "expert"


def test_too_few_decisions_are_said_to_be():
    said = paragraph(plays_like(likeness(like_a("expert", 12))), "en")

    assert "too few" in said and "Expert" not in said


@pytest.mark.parametrize("helped", [0, 2])
def test_having_made_no_decision_alone_is_not_said_as_a_count_of_0(helped):
    good = Judgement(move=as_move("draw"), best=as_move("draw"), theme=Theme.DRAW, gap=0, error=0)
    decisions = (Decision(0, 0, 1, good, 0.5, 0.01, helped=True),) * helped
    reviews = [DealReview(deal=0, before=0.5, after=0.4, decisions=decisions, total=helped)]

    said = paragraph([*played_like(reviews), summary(reviews)], "zh")

    assert "0 个" not in said and ("提示" in said) == bool(helped)


@pytest.mark.few_worlds
def test_one_blunder_counts_no_more_than_its_cap(careless):
    *_, review = review_deal(careless, 0, 0, "strong")
    worst = costliest([review])[0].judgement

    assert worst.loss > MOST_COUNTED == Showing.of_one(worst.theme, worst.loss, False).rate()


@pytest.mark.few_worlds
def test_a_hint_or_an_undo_excuses_that_decision_and_no_other(store, careless):
    deal = careless.deals[0]
    blunder = costliest([list(review_deal(careless, 0, 0, "strong"))[-1]])[0].step
    store.start(Match(1, (deal.rewound(blunder),)), level="strong")
    game = Game(store)
    game.mark("hint")
    game.play(deal.moves[blunder])
    game.undo()
    saved = store.save(replace(game.saved, match=Match(1, (deal,))))

    *_, reviews = review_match(store, store.load(saved.id), [0])

    assert [decision.step for decision in reviews[0].decisions if decision.helped] == [blunder]
    assert read_progress(store, "table").showing == showing(reviews.values())
    assert showing(reviews.values()).decisions == reviews[0].total - 1
    assert "1 made with a hint" in paragraph(played_like([reviews[0]]), "en")


def test_what_was_done_well_beats_a_move_that_the_grader_marks_down(size):
    (deal,) = self_play_deals(("strong", "strong"), STANDARD, 1, seed=1)
    reviews = review_deal(Match(0, (deal,)), 0, 0, "strong")

    fine = finest([next(each for each in reviews if size(finest([each]), full=each.done))])

    assert fine.judgement.good and not grade(deal.rewound(fine.step).view(0), fine.beat[0]).good


def takes_any_upcard(view, rng):
    if view.phase == "offer":
        return view.legal_moves()[0]
    return greedy_move(view, rng)


@pytest.mark.all_worlds
def test_a_review_opens_with_one_thing_done_well_and_one_to_fix_and_not_on_the_answer(context, store):
    match = played_match(43, deals=1, person=takes_any_upcard)
    screen = ReviewScreen(context)
    with context.lock:
        screen.enter(match=store.start(match, level="strong").id)
    context.wait()
    review, replay = screen.page, screen.page.replay

    opening = review.costliest.listing.html.split("<details>")[0]
    assert (
        re.findall("<h3[^>]*>([^<]*)", opening) == ["Done well", "The one to fix"]
        and opening.count("<li>") == 1
    )
    assert "Your chance" not in review.luck.words.value
    assert match.deal.moves[replay.step].action == Action.TAKE and "costs about" in replay.comment.html
    assert "Better" not in replay.comment.html and "good" not in replay.table.scene.marks.values()

    replay.comment.receive({"key": re.search('data-key="(review.see[^"]*)"', replay.comment.html)[1]})
    context.wait()
    assert "Better" in replay.comment.html
