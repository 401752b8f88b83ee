from dataclasses import replace

import pytest

from gin_core.charts.strategy import advice_chart, map_chart
from gin_core.lab.studies.design import ADVICE, LIMITS, TURNS
from gin_core.lab.studies.results import shipped
from gin_core.lab.studies.tally import Measure
from gin_core.text import word
from gin_core.tutor import findings
from gin_widgets.chart import ChartView
from gin_widgets.context import Context
from gin_widgets.learn import LearnScreen
from gin_widgets.markup import rich
from gin_widgets.strategy import StrategyScreen


@pytest.fixture
def context(store, monkeypatch):
    """Twelve charts a screen would be slow; a browser test sees them drawn."""
    monkeypatch.setattr(ChartView, "_redraw", lambda _chart: None)
    return Context(store, "en")


def labels(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def test_the_screen_opens_on_the_shipped_verdicts_and_their_origin(context):
    screen = StrategyScreen(context)

    for advice, panel in screen.advice.items():
        assert f"is-{shipped().finding(advice).verdict}" in panel.verdict.value
    assert list(screen.advice) == list(ADVICE)
    assert shipped().weights in screen.provenance.value


def test_the_rule_of_thumb_follows_the_setting(context):
    maps = StrategyScreen(context).maps

    maps.opponent.choose("novice")
    assert rich(word(findings.rule_of_thumb(shipped().rule("novice")), "en")) in maps.rule.value

    maps.limits.choose(LIMITS[0])
    assert "Standard only" in maps.rule.value
    assert maps.opponent.value not in ("novice", "casual", "strong")


@pytest.mark.parametrize("advice", ADVICE)
def test_each_piece_of_advice_leads_to_its_lesson(context, advice):
    learn = LearnScreen(context)
    context.navigate = lambda _screen, **payload: learn.enter(**payload)

    StrategyScreen(context).advice[advice].practise.click()

    assert advice in learn.runner.lesson.relies_on


def test_ones_own_results_can_be_shown_and_say_if_their_weights_differ(context, data_dir):
    own = replace(shipped(), seed=99, weights="<old>", measures={})
    (data_dir / "study.json").write_text(own.to_json(), encoding="utf-8")
    screen = StrategyScreen(context)

    screen.source.choose("own")

    assert "seed 99 and weights &lt;old&gt;" in screen.provenance.value
    assert "is-unproven" in screen.advice["outs"].verdict.value
    assert screen.notice.shown


def test_damaged_results_of_ones_own_leave_the_shipped_ones_on_show(context, data_dir):
    (data_dir / "study.json").write_text("{", encoding="utf-8")
    screen = StrategyScreen(context)

    screen.source.choose("own")

    assert (screen.study, screen.source.value, screen.notice.shown) == (shipped(), "shipped", True)


def test_a_map_marks_thin_cells_close_cells_and_those_over_the_limit():
    gaps = (Measure(6, 1, 90, 90), Measure(-1, 1, 90, 90), Measure(9, 1, 20, 12))
    measures = {
        f"map/{LIMITS[0]}/{turns}/deadwood:1-2/{wait}": gap
        for turns, gap in zip(TURNS, gaps, strict=False)
        for wait in ("free", "low", "gin")
    }

    shown = labels(map_chart(replace(shipped(), measures=measures), LIMITS[0], lang="en"))

    assert {"+6", "≈−1", "n=12", "Over the limit: no knock"} <= set(shown)
    assert "+9" not in shown


def test_an_advice_chart_gives_each_case_its_interval():
    finding = shipped().finding("late_wait")

    assert labels(advice_chart(finding)) == [
        findings.interval(measure) for measure in (finding.overall, *finding.cases.values())
    ]
