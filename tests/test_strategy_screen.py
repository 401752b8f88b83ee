from dataclasses import replace
from decimal import Decimal

import pytest

from gin_core.charts.strategy import advice_chart, map_chart
from gin_core.lab.studies.design import ADVICE, LIMITS, ROWS, SETTINGS, TURNS
from gin_core.lab.studies.results import shipped
from gin_core.lab.studies.tally import Measure
from gin_core.text import LANGUAGES, word
from gin_core.tutor import findings
from gin_widgets.kit import ui
from gin_widgets.kit.chart import ChartView
from gin_widgets.kit.context import Context
from gin_widgets.kit.markup import rich
from gin_widgets.learn import LearnScreen
from gin_widgets.strategy import StrategyScreen


@pytest.fixture
def context(store, monkeypatch):
    """Drawing is slow; a browser test sees them drawn."""
    monkeypatch.setattr(ChartView, "_redraw", lambda _chart: None)
    return Context(store, "en")


def labels(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def rule_against(level):
    return rich(word(findings.rule_of_thumb(shipped().rule(level)), "en"))


def in_view(widget):
    if widget.layout.display == "none":
        return ""
    own = widget.value if isinstance(widget, ui.Html) else getattr(widget, "description", "")
    return own + "".join(map(in_view, getattr(widget, "children", ())))


def test_the_screen_opens_on_one_rule_and_eight_instructions_with_no_figures(context):
    screen = StrategyScreen(context)
    front = in_view(screen)

    assert rule_against("strong") in front and front.count("gin-ruling") == len(ADVICE)
    assert all(word(findings.instruction(shipped().finding(name)), "en") in front for name in ADVICE)
    assert "±" not in front and shipped().weights not in front
    screen.method.toggle()
    assert shipped().weights in in_view(screen)


def test_a_chart_is_drawn_only_while_its_fold_is_open(context):
    screen = StrategyScreen(context)
    folds = [screen.maps, *screen.advice.values()]
    assert not any(fold.chart.picture.value for fold in folds)

    screen.advice["feeding"].handle.click()
    assert [fold for fold in folds if fold.chart.picture.value] == [screen.advice["feeding"]]
    assert "Against Strong, following it gains 5.1 ± 0.6" in in_view(screen)

    screen.advice["feeding"].handle.click()
    assert not any(fold.chart.picture.value for fold in folds)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_command_prints_the_verdicts_of_the_page(context, lang):
    screen = StrategyScreen(Context(context.store, lang))
    lines = [word(line, lang).strip() for line in findings.report(shipped())]

    for number, (advice, panel) in enumerate(screen.advice.items(), 1):
        at = next(at for at, line in enumerate(lines) if line.startswith(f"{number}. "))
        verdict = word(findings.verdict_name(shipped().finding(advice)), lang)
        assert lines[at].endswith(verdict) and f">{verdict}<" in panel.lead.value
        assert lines[at + 1] == panel.handle.description
        assert rich(lines[at + 2]) in panel.conclusion.value


def test_a_rule_of_thumb_is_in_view_only_with_its_own_map(context):
    maps = StrategyScreen(context).maps
    maps.toggle()
    assert maps.by.value == shipped().rule().by

    maps.by.choose("deadwood")
    assert "counts loose cards, not points" in maps.lead.value and not maps.cost.value

    maps.opponent.choose("novice")
    assert rule_against("novice") in maps.lead.value and maps.by.value == shipped().rule("novice").by

    maps.limits.choose(LIMITS[0])
    assert "Standard only" in maps.lead.value
    assert maps.opponent.value not in ("novice", "casual", "strong")

    maps.toggle()
    assert rule_against("strong") in maps.lead.value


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
    assert "is-unproven" in screen.advice["outs"].lead.value
    assert "no rule of thumb" in screen.maps.lead.value
    assert screen.notice.shown


def test_damaged_results_of_ones_own_leave_the_shipped_ones_on_show(context, data_dir):
    (data_dir / "study.json").write_text("{", encoding="utf-8")
    screen = StrategyScreen(context)

    screen.source.choose("own")

    assert (screen.study, screen.source.value, screen.notice.shown) == (shipped(), "shipped", True)


def test_a_map_marks_thin_cells_close_cells_and_those_over_the_limit():
    gaps = (Measure(6, 1, 90, 90), Measure(-1.64, 0.8, 90, 90), Measure(9, 1, 20, 12))
    measures = {
        f"map/{LIMITS[0]}/{turns}/deadwood:1-2/{wait}": gap
        for turns, gap in zip(TURNS, gaps, strict=False)
        for wait in ("free", "low", "gin")
    }

    shown = labels(map_chart(replace(shipped(), measures=measures), LIMITS[0], lang="en"))

    assert [text for text in shown if text != "Few"][:6] == ["Knock", "+6.0", "±2.0", "Close", "−1.6", "±1.6"]
    assert "+9.0" not in shown
    assert "Over the limit: no knock" in shown


@pytest.mark.parametrize("by", ROWS)
@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_a_cells_colour_and_word_agree_with_its_printed_interval(setting, by):
    figure = map_chart(shipped(), setting, by, "en")
    texts = [text for text in labels(figure) if text not in ("Few", "Over the limit: no knock")]
    colours = [cell.get_facecolor() for cell in figure.axes[0].patches if not cell.get_hatch()]

    assert colours
    for (red, _, blue, _), *printed in zip(colours, texts[::3], texts[1::3], texts[2::3], strict=True):
        mean, margin = Decimal(printed[1].replace("−", "-")), Decimal(printed[2][1:])
        by_figures = "Knock" if mean > margin else "Wait" if mean < -margin else "Close"
        by_colour = "Knock" if red - blue > 0.15 else "Wait" if blue - red > 0.15 else "Close"
        assert printed[0] == by_colour == by_figures


def test_an_advice_chart_gives_each_case_its_interval():
    finding = shipped().finding("feeding")

    assert labels(advice_chart(finding)) == [
        findings.interval(measure) for measure in (finding.overall, *finding.cases.values())
    ]
