"""Everything that advises reads one assessment, so it all names one move."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from advice_cases import NAMES, case, met_in_play
from markupsafe import Markup

from gin_core import (
    OKLAHOMA,
    STANDARD,
    analyze,
    analyze_progressively,
    assess,
    bot,
    compare_plans,
    grade,
    knock_or_wait,
    parse_position,
)
from gin_core.analysis.assess import forget
from gin_core.analysis.budget import usual_worlds
from gin_core.analysis.opponents import STYLES
from gin_core.analysis.race import Race
from gin_core.app.position_report import Report, as_text
from gin_core.reasons import knock
from gin_core.reasons.rivals import worth_weighing
from gin_core.text import word
from gin_core.tutor import advice
from gin_widgets.kit.context import Context
from gin_widgets.panels.analysis import MovesPanel
from gin_widgets.panels.knock import KnockPanel
from gin_widgets.play.coach import Coach
from gin_widgets.play.side import SidePanels


def require_one_answer(view, faced):
    assessment = assess(view)
    best, plans = assessment.best, knock_or_wait(view)
    named = {
        "analyze": analyze(view).candidates[0].move,
        "progressively": list(analyze_progressively(view))[-1].best.move,
        "move list": worth_weighing(assessment)[0].move,
        "hint": advice.hint(view, faced).best,
        "grade": grade(view, best, faced).best,
        "expert": bot("expert", seed=len(view.pile)).choose(view),
    }
    assert named == dict.fromkeys(named, best)
    if plans:
        assert plans == assessment.knock_or_wait == list(compare_plans(view))[-1]
        knocking, waiting = (plans.plans[name].move for name in ("knock_now", "best_wait"))
        assert best in {"knock": [knocking], "wait": [waiting], "close": [knocking, waiting]}[plans.verdict]
        other = assessment.candidate(waiting if best == knocking else knocking)
        assert (plans.verdict == "close") == other.close
        assert best.card.pretty in word(knock.headline(plans)) or view.stock == 2
    assert all(grade(view, each.move, faced).good for each in assessment.candidates if each.close)

    context, played = Context(lang="en"), []
    coach = Coach(context, on_play=played.append, on_point=print, on_help=pytest.fail)
    with context.lock:
        coach.turn(True)
        coach.watch(view, faced)
        coach.check(best)
        coach._ahead.cancel()  # Grading every other move as well would treble the time.
    context.wait()
    assert played == [best]


@pytest.mark.few_worlds  # The named positions below have all the worlds.
@pytest.mark.parametrize("variant", [STANDARD, OKLAHOMA], ids=lambda variant: variant.name)
@pytest.mark.parametrize(("seed", "faced"), list(enumerate(["novice", "strong", "casual", "expert"])))
def test_every_adviser_names_the_same_move_and_the_coach_never_stops_it(variant, seed, faced, size):
    views = met_in_play(variant, 30, seed)
    knocks = [view for view in views if view.can_knock]

    assert len(knocks) >= 5
    for view in size([views[seed], knocks[-1]], full=views):
        require_one_answer(view, faced)


@pytest.mark.parametrize("name", NAMES)
def test_the_positions_that_got_several_answers_get_one(name):
    require_one_answer(case(name), "novice")


@pytest.mark.all_worlds
def test_a_move_that_its_grade_passes_is_close_in_the_list_and_when_asked_about(context):
    view = parse_position((Path(__file__).parent / "cases/grades/two-answers.txt").read_text("utf-8"))
    seven = view.check("discard 7c")
    panel = MovesPanel(view, context=context)
    context.wait()

    close = re.findall(r'is-(?:best|close)"><b>(.*?)</b>', panel.html.value)
    good = [each.move for each in assess(view).candidates if grade(view, each.move).good]
    assert seven in good
    assert [Markup(name).striptags() for name in close] == [f"discard {move.card.pretty}" for move in good]
    assert advice.why_not_card(view, seven.card, "strong").lead.key in ("coach.level", "coach.plainer")
    printed = as_text(Report.of(view, opponent="strong", seed=0, worlds=None), "en")
    assert re.search("discard 7♣ .* about as good", printed)


def test_the_command_explains_the_hand_that_its_best_move_leaves():
    view = case("panel-move-stopped-by-coach")

    report = Report.of(view, opponent="strong", seed=0, worlds=None)

    assert report.melds.discard == report.outs.discard == assess(view).best.card != view.plain_discard


@pytest.fixture
def worlds_played(monkeypatch):
    """The number of worlds played against each opponent, from a clean slate."""
    forget()
    played, play_round = Counter(), Race.play_round

    def counted(race, *arguments):
        played[race.opponent] -= race.played
        play_round(race, *arguments)
        played[race.opponent] += race.played

    monkeypatch.setattr(Race, "play_round", counted)
    return played


@pytest.mark.few_worlds
def test_a_position_is_searched_once_however_many_panels_show_it(worlds_played):
    view, context = case("panel-feeds-him"), Context(lang="en")
    side = SidePanels(context)
    for topic in ("outs", "moves", "melds", "knock"):
        with context.lock:
            side.show(view, "novice")
            side.topic.choose(topic)
        context.wait()
    KnockPanel(view, context=context)
    context.wait()

    advice.hint(view, "novice")
    analyze(view)
    bot("expert").choose(view)

    assert worlds_played == dict.fromkeys(("strong", "novice", *STYLES), usual_worlds())


def test_threads_that_ask_at_once_share_one_search(worlds_played):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(assess, [case("lone-jack")] * 6))

    assert worlds_played["strong"] == 2000 and all(answer is answers[0] for answer in answers)


def test_a_finished_search_is_still_read_round_by_round():
    first, again = (list(analyze_progressively(case("lone-jack"), worlds=300)) for _ in range(2))

    assert first == again and [step.worlds for step in again] == [64, 128, 256, 300]


@pytest.mark.parametrize("seed", range(4))
def test_of_moves_too_close_to_separate_the_plain_one_is_recommended(seed):
    view = parse_position("hand: 7c 8c 9c  Js Jh Jd  As 2s 5h Qc Kd\npile: Qh 3d")

    rough = assess(view, worlds=16, seed=seed)

    assert sum(each.close for each in rough.candidates) > 2
    assert str(rough.best) in ("discard Kd", "discard Qc")
