"""The parts of the 策略 screen: the two maps, and a panel for each piece of advice."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gin_widgets import ui
from gin_widgets.chart import ChartView
from gin_widgets.context import Context
from gin_widgets.strategy.html import rule_html, verdict_html

from gin_core.lab.studies.design import ADVICE, LIMITS, MAIN_OPPONENT, OPPONENTS, ROWS, Band, Setting
from gin_core.lab.studies.results import Study
from gin_core.lab.studies.verdicts import Finding
from gin_core.rules.message import Message
from gin_core.tutor import findings

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
        self.verdict.show(lambda: verdict_html(finding, self._context.lang, f"{number}. "))
        self.chart.clear()
        self.chart.show(partial(_advice_chart, finding), f"strategy.{self._advice}_chart")


class Map(ui.Column):
    """The map of knocking minus waiting, with a choice of what its rows count."""

    def __init__(self, context: Context, file_stem: str) -> None:
        rows = {by: f"strategy.by_{by}" for by in ROWS}
        self.rows = ui.Choice(context, rows, "deadwood", self._draw, label="strategy.rows")
        self.chart = ChartView(context, file_stem)
        super().__init__(self.rows, self.chart)

    def show(self, study: Study, setting: Setting) -> None:
        self._study, self._setting = study, setting
        self._draw(self.rows.value)

    def _draw(self, by: str) -> None:
        self.chart.reserve()
        self.chart.show(partial(_map_chart, self._study, self._setting, by), _map_title(self._setting))


class StandardMap(ui.Panel):
    """The rule of thumb against one level, what it costs, and the map it came from."""

    def __init__(self, context: Context) -> None:
        self._context = context
        levels = {level: findings.level_name(level) for level in OPPONENTS}
        self.opponent = ui.Choice(context, levels, MAIN_OPPONENT, self._draw, label="strategy.opponent")
        self.rule, self.map = ui.Html(context), Map(context, "knock-or-wait-map")
        analyze = ui.Button(context, "strategy.analyze", partial(context.go, "analyze"))
        words = ui.Column(self.opponent, self.rule, ui.Paragraph(context, "strategy.map_reading"), analyze)
        super().__init__(context, None, ui.styled(ui.Row(words, self.map), "gin-beside-chart"))

    def show(self, study: Study) -> None:
        self._study = study
        self._draw(self.opponent.value)

    def _draw(self, opponent: str) -> None:
        self.rule.show(lambda: rule_html(self._study, opponent, self._context.lang))
        self.map.show(self._study, opponent)


class OklahomaMap(ui.Panel):
    def __init__(self, context: Context) -> None:
        limits = {band: partial(str, band.label) for band in LIMITS}
        self.limits = ui.Choice(context, limits, LIMITS[1], self._draw, label="strategy.limit")
        self.map = Map(context, "oklahoma-map")
        super().__init__(context, None, self.limits, self.map)

    def show(self, study: Study) -> None:
        self._study = study
        self._draw(self.limits.value)

    def _draw(self, limits: Band) -> None:
        self.map.show(self._study, limits)


def _map_title(setting: Setting) -> Message:
    return Message("strategy.map_title", setting=findings.case_name(setting))


def _advice_chart(finding: Finding, lang: str) -> "Figure":
    from gin_core.charts.strategy import advice_chart

    return advice_chart(finding, lang)


def _map_chart(study: Study, setting: Setting, by: str, lang: str) -> "Figure":
    from gin_core.charts.strategy import map_chart

    return map_chart(study, setting, by, lang)
