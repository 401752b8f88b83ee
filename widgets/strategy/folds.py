"""The parts of the 策略 screen: the rule of thumb and each piece of advice, with their charts folded."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ipywidgets import Widget

from gin_core.lab.studies.design import ADVICE, LIMITS, MAIN_OPPONENT, OPPONENTS, ROWS, Setting
from gin_core.lab.studies.results import Study
from gin_core.lab.studies.verdicts import Finding
from gin_core.message import Message
from gin_core.text import Key
from gin_core.tutor import findings
from gin_widgets.kit import ui
from gin_widgets.kit.chart import ChartView
from gin_widgets.kit.context import Context, Text
from gin_widgets.panels.html.strategy import claim_html, conclusion_html, rule_box_html

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class ChartFold(ui.Panel):
    """A lead that is always in view, over a fold whose chart exists only while it is open."""

    def __init__(self, context: Context, title: Text, chart: ChartView, *body: Widget) -> None:
        self._context, self.chart, self.lead = context, chart, ui.Html(context)
        super().__init__(context, title, *body, open=False)
        self.handle = self.children[0]
        self.children = (self.lead, *self.children)

    def unfold(self, is_open: bool = True) -> None:
        super().unfold(is_open)
        self._redraw()

    def _redraw(self) -> None:
        self.chart.clear()
        if self.is_open:
            self._draw_chart()

    def _draw_chart(self) -> None:
        raise NotImplementedError


class AdvicePanel(ChartFold):
    """A verdict and its instruction, which unfolds the evidence."""

    def __init__(self, context: Context, advice: str, practise: Callable[[], object]) -> None:
        self._advice = advice
        self.conclusion, chart = ui.Html(context), ChartView(context, f"advice-{advice}")
        test = Message("strategy.tested", test=Message(f"strategy.{advice}_test"))
        self.practise = ui.Button(context, Key("strategy.practise"), practise)
        body = (self.conclusion, chart, ui.Paragraph(context, test, "muted"), self.practise)
        super().__init__(context, findings.claim(advice), chart, *body)

    def show(self, study: Study) -> None:
        self._finding = finding = study.finding(self._advice)
        number = list(ADVICE).index(self._advice) + 1
        self.lead.show(lambda: claim_html(finding, self._context.lang, f"{number}. "))
        self.handle.relabel(findings.instruction(finding))
        self.conclusion.show(lambda: conclusion_html(finding, self._context.lang))
        self._redraw()

    def _draw_chart(self) -> None:
        self.chart.show(partial(_advice_chart, self._finding), Key(f"strategy.{self._advice}_chart"))


class MapPanel(ChartFold):
    """The rule of thumb, over one map at a time. A rule is in view only with its own map."""

    def __init__(self, context: Context) -> None:
        self.setting: Setting = MAIN_OPPONENT
        levels = {level: findings.level_name(level) for level in OPPONENTS}
        limits = {band: partial(str, band.label) for band in LIMITS}
        rows = {by: Key(f"strategy.map_by_{by}") for by in reversed(ROWS)}
        self.opponent = ui.Choice(context, levels, None, self._choose, label=Key("strategy.opponent"))
        self.limits = ui.Choice(context, limits, None, self._choose, label=Key("strategy.limit"))
        self.by = ui.Choice(context, rows, None, lambda _by: self._update(), label=Key("strategy.map_rows"))
        self.cost, chart = ui.Paragraph(context), ChartView(context, "knock-or-wait")
        analyze = ui.Button(context, Key("strategy.analyze"), partial(context.go, "analyze"))
        words = ui.Column(self.opponent, self.limits, self.by, self.cost, analyze)
        super().__init__(
            context, Key("strategy.map_fold"), chart, ui.styled(ui.Row(chart, words), "gin-maps")
        )
        self.add_class("gin-thumb")

    def show(self, study: Study) -> None:
        self._study = study
        self._choose(self.setting)

    def toggle(self) -> None:
        """Folded, the page leads again with the rule that its verdicts go with."""
        super().toggle()
        if not self.is_open:
            self._choose(MAIN_OPPONENT)

    def _choose(self, setting: Setting) -> None:
        self.setting = self.opponent.value = self.limits.value = setting
        self.by.value = self._study.rule(setting if isinstance(setting, str) else MAIN_OPPONENT).by
        self._update()

    def _update(self) -> None:
        label, text, cost = self._words()
        self.lead.show(lambda: rule_box_html(label, text, self._context.lang))
        self.cost.say(cost)
        self._redraw()

    def _words(self) -> tuple[Message, Message, Message | None]:
        """Return the label and text that go with the map, and the rule's cost if that text is a rule."""
        if not isinstance(self.setting, str):
            return findings.case_name(self.setting), Message("strategy.oklahoma_reading"), None
        label, rule = findings.rule_label(self.setting), self._study.upheld_rule(self.setting)
        if rule is None:
            return label, Message("strategy.no_rule"), None
        if rule.by != self.by.value:
            return label, Message(f"strategy.rule_not_by_{self.by.value}"), None
        return label, findings.rule_of_thumb(rule), findings.rule_cost(self._study, self.setting)

    def _draw_chart(self) -> None:
        setting, by = self.setting, self.by.value
        self.chart.file_stem = f"knock-or-wait-by-{by}"
        self.chart.show(partial(_map_chart, self._study, setting, by), findings.map_title(setting, by))


def _advice_chart(finding: Finding, lang: str) -> "Figure":
    from gin_core.charts.strategy import advice_chart

    return advice_chart(finding, lang)


def _map_chart(study: Study, setting: Setting, by: str, lang: str) -> "Figure":
    from gin_core.charts.strategy import map_chart

    return map_chart(study, setting, by, lang)
