"""The parts of the 策略 screen: the maps, and a panel for each piece of advice."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gin_core.lab.studies.design import ADVICE, LIMITS, MAIN_OPPONENT, OPPONENTS, ROWS, Setting
from gin_core.lab.studies.results import Study
from gin_core.lab.studies.verdicts import Finding
from gin_core.rules.message import Message
from gin_core.tutor import findings
from gin_widgets import ui
from gin_widgets.chart import ChartView
from gin_widgets.context import Context
from gin_widgets.strategy.html import rule_html, verdict_html

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class AdvicePanel(ui.Panel):
    def __init__(self, context: Context, advice: str, practise: Callable[[], object]) -> None:
        self._context, self._advice = context, advice
        self.verdict = ui.Html(context)
        self.chart = ChartView(context, f"advice-{advice}")
        test = Message("strategy.tested", test=Message(f"strategy.{advice}_test"))
        self.practise = ui.Button(context, "strategy.practise", practise)
        super().__init__(
            context, None, self.verdict, self.chart, ui.Paragraph(context, test, "muted"), self.practise
        )

    def show(self, study: Study) -> None:
        finding = study.finding(self._advice)
        number = list(ADVICE).index(self._advice) + 1
        self.verdict.show(lambda: verdict_html(finding, self._context.lang, f"{number}. "))
        self.chart.clear()
        self.chart.show(partial(_advice_chart, finding), f"strategy.{self._advice}_chart")


class MapPanel(ui.Panel):
    """The maps of one setting, with the rule of thumb that came from them and what it costs."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.setting: Setting = MAIN_OPPONENT
        levels = {level: findings.level_name(level) for level in OPPONENTS}
        limits = {band: partial(str, band.label) for band in LIMITS}
        self.opponent = ui.Choice(context, levels, None, self._draw, label="strategy.opponent")
        self.limits = ui.Choice(context, limits, None, self._draw, label="strategy.limit")
        self.rule = ui.Html(context)
        self.charts = {by: ChartView(context, f"knock-or-wait-by-{by}") for by in ROWS}
        words = ui.Column(
            self.opponent,
            self.limits,
            self.rule,
            ui.Paragraph(context, "strategy.map_reading", "muted"),
            ui.Button(context, "strategy.analyze", partial(context.go, "analyze")),
        )
        super().__init__(context, None, ui.styled(ui.Row(words, *self.charts.values()), "gin-maps"))

    def show(self, study: Study) -> None:
        self._study = study
        self._draw(self.setting)

    def _draw(self, setting: Setting) -> None:
        self.setting = self.opponent.value = self.limits.value = setting
        self.rule.show(lambda: rule_html(self._study, setting, self._context.lang))
        for by, chart in self.charts.items():
            chart.reserve()
            chart.show(partial(_map_chart, self._study, setting, by), findings.map_title(setting, by))


def _advice_chart(finding: Finding, lang: str) -> "Figure":
    from gin_core.charts.strategy import advice_chart

    return advice_chart(finding, lang)


def _map_chart(study: Study, setting: Setting, by: str, lang: str) -> "Figure":
    from gin_core.charts.strategy import map_chart

    return map_chart(study, setting, by, lang)
