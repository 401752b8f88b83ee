"""早敲还是等 Gin: the verdict, then the charts, then the numbers."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from gin_core.analysis.plans import compare_plans
from gin_core.analysis.results import KnockOrWait
from gin_core.rules.moves import Phase
from gin_core.rules.view import View
from gin_core.tutor import verdict
from gin_widgets import ui
from gin_widgets.chart import ChartView
from gin_widgets.context import Text

from .html.knock import details_html, verdict_html
from .panels import AnalysisPanel, in_each_language

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Found = tuple[KnockOrWait, dict[str, str]]


class KnockPanel(AnalysisPanel):
    """Knocking now against waiting, for an opponent that the person can change.

    A `compact` panel shows one chart at a time, and before a knock is legal it works only when asked.
    """

    result: KnockOrWait | None = None
    _wanted = "points"  # the chart last chosen, which not every position has
    _asked: View | None = None
    on_ask: Callable[[], object] | None = None  # called when the person asks before a knock is legal

    def _parts(self) -> tuple[Any, ...]:
        context = self.context
        self.verdict, self.details = ui.Html(context), ui.Html(context)
        self.ask = ui.Button(context, "knock.compare_anyway", self._ask, "quiet")
        self.children = (*self.children, self.ask)
        self.charts = {kind: ChartView(context, f"knock-or-wait-{kind}") for kind in verdict.CHARTS}
        names = {kind: f"knock.tab_{kind}" for kind in verdict.CHARTS}
        self.tabs = ui.Choice(context, names, self._wanted, self._turn_to, kind="tabs")
        gallery = ui.styled(ui.VBox(tuple(self.charts.values())), "gin-gallery")
        if self._compact:
            return self.verdict, self.tabs, gallery, self.level, self.details
        return self.verdict, self.level, gallery, self.details

    def _ask(self) -> None:
        if self.view and self.view != self._asked:
            self._asked = self.view
            self._refresh(self.view)
            if self.on_ask:
                self.on_ask()

    def _excuse(self, view: View) -> Text | None:
        if not verdict.has_plans(view):
            return verdict.why_no_knock(view)
        if self._compact and not view.can_knock and view != self._asked:
            return verdict.why_no_knock(view)
        return None

    def _refresh(self, view: View) -> None:
        self.result = None
        ui.visible(self.ask, False)
        super()._refresh(view)

    def _rest(self, reason: Text | None) -> None:
        self.result = None
        for chart in self.charts.values():
            chart.clear()
        view = self.view
        # It keeps its room through the opponent's turn, so that the panels beneath stay still.
        ui.visible(self.ask, self._compact and view is not None and view.phase != Phase.OVER)
        self.ask.disabled = view is None or not verdict.has_plans(view)
        super()._rest(reason)

    def _work(self, view: View, opponent: str) -> Iterator[Found]:
        for result in compare_plans(view, opponent=opponent, worlds=verdict.WORLDS):
            yield result, in_each_language(partial(details_html, folded=self._compact), result)

    def _paint(self, found: Found) -> None:
        first, (result, details) = self.result is None, found
        self.result = result
        self.verdict.show(lambda: verdict_html(result, self.context.lang))
        self.details.show(lambda: details[self.context.lang])
        # Drawing takes longer than a round of simulation, so only the first and last rounds are drawn.
        if first or result.done:
            self._draw(result, fresh=first)

    def _turn_to(self, kind: str) -> None:
        self._wanted = kind
        if self.result:
            if kind not in verdict.chart_kinds(self.result.view):
                self.context.notify(f"knock.no_{kind}")
            self._draw(self.result, fresh=True)

    def _draw(self, result: KnockOrWait, *, fresh: bool) -> None:
        kinds = verdict.chart_kinds(result.view)
        if self._compact:
            self.tabs.value = self._wanted if self._wanted in kinds else kinds[0]
            kinds = (self.tabs.value,)
        for kind, chart in self.charts.items():
            if kind not in kinds:
                chart.clear()
                continue
            if fresh:
                chart.reserve()
            if result.done or kind == kinds[0]:
                draw = partial(_figure, result, kind)
                chart.show(draw, f"knock.chart_{kind}", saved=partial(draw, captioned=True))


def _figure(result: KnockOrWait, kind: str, lang: str, *, captioned: bool = False) -> "Figure":
    from gin_core.charts.plans import plan_chart

    return plan_chart(result, kind, lang, captioned=captioned)
