"""早敲还是等 Gin: the verdict and one chart, with the other charts and the numbers folded beneath."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.analysis.queries import compare_plans, with_styles
from gin_core.analysis.results import KnockOrWait
from gin_core.message import Message
from gin_core.reasons import knock as verdict
from gin_core.reasons.names import by_limit
from gin_core.rules.moves import Phase
from gin_core.rules.view import View
from gin_core.text import Key, speaking_of
from gin_core.tutor.advice import follow
from gin_widgets.kit import ui
from gin_widgets.kit.chart import ChartView
from gin_widgets.kit.context import Text
from gin_widgets.kit.pen import Pen

from .analysis import AnalysisPanel
from .html.knock import details_html, verdict_html
from .pictures import PictureButton, Subject

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# The result, its verdict and its details by language, and any notes on the level faced.
Found = tuple[KnockOrWait, dict[str, Markup], dict[str, Markup], list[Message]]


class KnockPanel(AnalysisPanel):
    """Knocking now against waiting.

    Before a knock is legal, a `compact` panel works only when asked.
    """

    result: KnockOrWait | None = None
    _asked: View | None = None
    on_ask: Callable[[], object] | None = None  # called when the person asks before a knock is legal

    def _parts(self) -> tuple[Any, ...]:
        context = self.context
        self.verdict, self.notes, self.details = (ui.Html(context) for _ in range(3))
        self.ask = ui.Button(context, Key("knock.compare_anyway"), self._ask, "quiet")
        self.children = (*self.children, self.ask)
        self.charts = {kind: ChartView(context, f"knock-or-wait-{kind}") for kind in verdict.CHARTS}
        self._first, self._others = ui.VBox(), ui.styled(ui.VBox(), "gin-gallery")
        self._saving = ui.styled(ui.Row(), "gin-saving")
        self._chart_alone = ui.Paragraph(context, Key("picture.chart_alone"), "muted")
        folded = self._saving, self.notes, self.details, self._others
        self.more = ui.Panel(context, Key("analyzer.more"), *folded, open=False, on_toggle=self._draw_others)
        # The analyzer has this button beneath every topic.
        then = PictureButton(context, self._subject) if self._compact else self.level
        return self.verdict, ui.styled(self._first, "gin-gallery"), then, ui.styled(self.more, "gin-more")

    def _subject(self) -> Subject | None:
        return Subject(self.view, self.opponent, self._seating.rival) if self.view else None

    def erase(self) -> None:
        self.clear()
        for part in (self.verdict, self.notes, self.details):
            part.show(Markup)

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
        self.ask.relabel(Message(by_limit(view, "knock.compare_anyway")))
        super()._refresh(view)

    def _rest(self, reason: Text | None) -> None:
        self.result = None
        for chart in self.charts.values():
            chart.clear()
        view = self.view
        ui.visible(self.ask, self._compact and view is not None and view.phase != Phase.OVER)
        self.ask.disabled = view is None or not verdict.has_plans(view)
        super()._rest(reason)

    def _work(self, view: View, opponent: Opponent) -> Iterator[Found]:
        steps: Iterator[tuple[KnockOrWait, list[Message]]]
        if view.can_knock:
            steps = _knock_or_wait(view, opponent, self._faced)
        else:
            steps = ((result, []) for result in compare_plans(view, opponent=opponent))
        drawn = None
        for result, notes in steps:
            if result is not drawn:
                drawn = result
                said = self._worded(verdict_html, result)
                details = self._worded(details_html, result)
            yield result, said, details, notes

    def _paint(self, found: Found) -> None:
        before, (result, said, details, notes) = self.result, found
        self.result = result
        self.verdict.show(lambda: said[self.context.lang])
        self.notes.show(lambda: Pen(self.context.lang, self._seating.rival).aside(*notes))
        self.details.show(lambda: details[self.context.lang])
        if before is None or result.done != before.done:
            first, *others = verdict.chart_kinds(result.view)
            self._first.children = (self.charts[first],)
            self._others.children = tuple(self.charts[kind] for kind in others)
            self._saving.children = (self._chart_alone, *self.charts[first].buttons.values())
            for kind, chart in self.charts.items():
                ui.visible(chart.saving, kind != first)
            self._draw(result, first)
            self._draw_others()

    def _draw_others(self) -> None:
        """Nothing is drawn while it is folded away."""
        if result := self.result:
            for kind in verdict.chart_kinds(result.view)[1:]:
                if self.more.is_open:
                    self._draw(result, kind)
                else:
                    self.charts[kind].clear()

    def _draw(self, result: KnockOrWait, kind: str) -> None:
        """Only the final figures are drawn: a chart of earlier ones would lag behind the verdict."""
        chart = self.charts[kind]
        chart.reserve()
        if result.done:
            alt, what = Key(f"knock.chart_{kind}"), (result, kind, self._seating.rival)
            chart.show(partial(_figure, *what), alt, saved=partial(_saved, *what))


def _knock_or_wait(
    view: View, opponent: Opponent, faced: Opponent | None
) -> Iterator[tuple[KnockOrWait, list[Message]]]:
    """Yield the verdict and its notes. Then, if he is unknown, add the verdict against each style."""
    for step, notes in follow(view, opponent, faced or YARDSTICK):
        assert step.knock_or_wait
        yield step.knock_or_wait, notes
    assert step.knock_or_wait
    if faced is None:
        yield from ((result, notes) for result in with_styles(step.knock_or_wait))


def _figure(
    result: KnockOrWait, kind: str, rival: Message | str | None, lang: str, *, captioned: bool = False
) -> "Figure":
    from gin_core.charts.plans import plan_chart
    from gin_core.charts.style import fits_a_chart

    unfit = isinstance(rival, str) and not fits_a_chart(rival)
    with speaking_of(Message("table.the_opponent") if unfit else rival):
        return plan_chart(result, kind, lang, captioned=captioned)


def _saved(result: KnockOrWait, kind: str, rival: Message | str | None, lang: str) -> "Figure":
    """A chart that stands alone says how the verdict depends on the style."""
    if result.view.can_knock:
        *_, result = with_styles(result)
    return _figure(result, kind, rival, lang, captioned=True)
