"""The parts of the 策略 screen: the two maps, and a panel for each piece of advice."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from gin_widgets import ui
from gin_widgets.chart import ChartView
from gin_widgets.context import Context
from gin_widgets.markup import rich

from gin_core.lab.studies.design import ADVICE, LIMITS, MAIN_OPPONENT, OPPONENTS, Band, Setting
from gin_core.lab.studies.results import Study
from gin_core.lab.studies.verdicts import Finding
from gin_core.rules.message import Message
from gin_core.tutor import findings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STYLE = Path(__file__).with_name("strategy.css")


def verdict_html(context: Context, finding: Finding, heading: str = "") -> str:
    """Return a piece of advice with its verdict as a badge, and the sentences that back the verdict."""
    verdict = escape(context.word(findings.verdict_name(finding)))
    claim = rich(heading + context.word(findings.claim(finding.advice)))
    sentences = "".join(f"<p>{rich(context.word(message))}</p>" for message in findings.conclusion(finding))
    return (
        f'<div class="gin-finding"><h3 class="gin-heading">{claim}</h3>'
        f'<span class="gin-verdict is-{finding.verdict}">{verdict}</span></div>{sentences}'
    )


class AdvicePanel(ui.Panel):
    def __init__(self, context: Context, advice: str, practise: Callable[[], object]) -> None:
        self._context, self._advice = context, advice
        self.verdict = ui.Html(context)
        self.chart = ChartView(context, f"advice-{advice}")
        test = Message("strategy.tested", test=Message(f"strategy.{advice}_test"))
        button = ui.Button(context, "strategy.practise", practise)
        super().__init__(
            context, None, self.verdict, self.chart, ui.Paragraph(context, test, "muted"), button
        )

    def show(self, study: Study) -> None:
        finding = study.finding(self._advice)
        number = list(ADVICE).index(self._advice) + 1
        self.verdict.show(partial(verdict_html, self._context, finding, f"{number}. "))
        self.chart.clear()
        self.chart.show(partial(_advice_chart, study, self._advice), f"strategy.{self._advice}_chart")


class StandardMap(ui.Panel):
    """The rule of thumb against one level, what it costs, and the map it came from."""

    def __init__(self, context: Context) -> None:
        self._context = context
        levels = {level: findings.level_name(level) for level in OPPONENTS}
        self.opponent = ui.Choice(context, levels, MAIN_OPPONENT, self._draw, label="strategy.opponent")
        self.rule, self.chart = ui.Html(context), ChartView(context, "knock-or-wait-map")
        analyze = ui.Button(context, "strategy.analyze", partial(context.go, "analyze"))
        words = ui.Column(self.opponent, self.rule, ui.Paragraph(context, "strategy.map_reading"), analyze)
        super().__init__(context, None, ui.styled(ui.Row(words, self.chart), "gin-beside-chart"))

    def show(self, study: Study) -> None:
        self._study = study
        self.chart.clear()
        self._draw(self.opponent.value)

    def _draw(self, opponent: str) -> None:
        self.rule.show(partial(self._rule_html, opponent))
        self.chart.show(partial(_map_chart, self._study, opponent), _map_title(opponent))

    def _rule_html(self, opponent: str) -> str:
        word = self._context.word
        label = word(Message("strategy.rule_for", level=findings.level_name(opponent)))
        rule = word(findings.rule_of_thumb(self._study.rule(opponent)))
        cost = word(findings.rule_cost(self._study, opponent))
        return (
            f'<div class="gin-rule"><span>{escape(label)}</span><p>{rich(rule)}</p></div><p>{rich(cost)}</p>'
        )


class OklahomaMap(ui.Panel):
    def __init__(self, context: Context) -> None:
        limits = {band: partial(str, band.label) for band in LIMITS}
        self.limits = ui.Choice(context, limits, LIMITS[1], self._draw, label="strategy.limit")
        self.chart = ChartView(context, "oklahoma-map")
        super().__init__(context, "strategy.oklahoma_map", self.limits, self.chart)

    def show(self, study: Study) -> None:
        self._study = study
        self.chart.clear()
        self._draw(self.limits.value)

    def _draw(self, limits: Band) -> None:
        self.chart.show(partial(_map_chart, self._study, limits), _map_title(limits))


def _map_title(setting: Setting) -> Message:
    return Message("strategy.map_title", setting=findings.case_name(setting))


def _advice_chart(study: Study, advice: str, lang: str) -> "Figure":
    from gin_core.charts.strategy import advice_chart

    return advice_chart(study, advice, lang)


def _map_chart(study: Study, setting: Setting, lang: str) -> "Figure":
    from gin_core.charts.strategy import map_chart

    return map_chart(study, setting, lang)
