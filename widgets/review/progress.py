"""The progress page: the person's habits, and whom they play like. The rest is folded."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from gin_core.analysis.styles import ReadStyle, read_style
from gin_core.app.store.backlog import ungraded
from gin_core.app.store.habits import read_casebook
from gin_core.app.store.progress import KINDS, first_kind, read_progress
from gin_core.app.store.reviews import catch_up
from gin_core.app.store.styles import own_deals
from gin_core.app.store.training import read_training
from gin_core.message import Message
from gin_core.rules.view import ME
from gin_core.text import Key, paragraph
from gin_core.tutor.progress import Progress
from gin_widgets.kit import ui
from gin_widgets.kit.chart import ChartView
from gin_widgets.kit.context import Context
from gin_widgets.panels.habits import HabitList
from gin_widgets.panels.next_step import NextLine

from .standing import by_theme_html, level_html, results_html, training_html

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class ProgressPage(ui.Column):
    """Shows what is stored at once, and grades the latest matches meanwhile. A fold is filled when opened.

    The habits are those of all the person's games; `kind` chooses among them for the rest.
    `on_case` and `on_drill` are as a `HabitList` takes them.
    """

    def __init__(
        self, context: Context, on_case: Callable[[int, int, int], object], on_drill: Callable[[str], object]
    ) -> None:
        self._context, self._progress = context, Progress((), ())
        self._grading, self._reading = context.runner(), context.runner()
        self._left, self._chosen = 0, False
        self._charted: dict[str, Sequence[object]] = {}
        self.habits, self.onward = HabitList(context, on_case, on_drill), NextLine(context)
        options = {kind: Key(f"progress.{kind}") for kind in KINDS}
        self.kind = ui.Choice(context, options, "table", self._choose)
        self.status, self.own_style = ui.Paragraph(context, None, "muted"), ui.Paragraph(context)
        self.level, self.themes, self.training, self.record = (ui.Html(context) for _ in range(4))
        self.charts = {name: ChartView(context, name) for name in ("level", "losses", "results")}
        fold = partial(ui.Panel, context, open=False, on_toggle=self._draw_charts)
        self.folds = {
            "course": fold(Key("progress.course"), self.charts["level"], self.themes, self.charts["losses"]),
            "results": fold(Key("progress.results"), self.record, self.charts["results"]),
            "style": fold(Key("style.yours"), self.own_style, on_toggle=self._read_style),
        }
        folds = (ui.styled(each, "gin-more") for each in self.folds.values())
        main = ui.Panel(context, Key("progress.habits"), self.habits, self.status)
        side = ui.Column(
            self.onward,
            ui.Panel(context, None, self.kind, self.level, *folds),
            ui.Panel(context, Key("progress.drills"), self.training, open=False),
        )
        super().__init__(ui.Split(main, side))
        self.add_class("gin-progress")

    def enter(self) -> None:
        if not self._chosen:
            self.kind.value = first_kind(self._context.store)
        self._left = sum(each.deals for each in ungraded(self._context.store))
        self._read()
        self._read_style()
        self._grading.start(partial(catch_up, self._context.store), self._graded, partial(self._graded, 0))

    def leave(self) -> None:
        self._grading.cancel()

    def _choose(self, _kind: str) -> None:
        """A tab that the person chose stays open. Until then the page follows their games."""
        self._chosen = True
        self._read()
        self._read_style()

    def _read_style(self) -> None:
        store, kind = self._context.store, self.kind.value
        if self.folds["style"].is_open:
            self._reading.start(lambda: read_style(own_deals(store, kind), ME), self._tell_style)

    def _tell_style(self, style: ReadStyle) -> None:
        seen = self.kind.value == "table" and not style.tentative
        said = [*style.account("you"), *[Message("style.expert_sees")] * seen]
        self.own_style.say(lambda: paragraph(said, self._context.lang))

    def _graded(self, left: int) -> None:
        if left != self._left or not left:
            self._left = left
            self._read()

    def _read(self) -> None:
        context, kind = self._context, self.kind.value
        self._progress = progress = read_progress(context.store, kind)
        training = read_training(context.store)
        self.status.say(Message("progress.grading", deals=self._left) if self._left else None)
        self.habits.present(read_casebook(context.store), grading=bool(self._left))
        self.onward.refresh()
        self.level.show(lambda: level_html(progress, context.lang))
        self.themes.show(lambda: by_theme_html(progress.showing, context.pen))
        self.training.show(lambda: training_html(training, context.lang))
        self.record.show(lambda: results_html(progress, kind, context.lang))
        ui.visible(self.level, progress.measured or not self._left)
        ui.visible(self.folds["course"], bool(progress.matches))
        self._draw_charts()

    def _draw_charts(self) -> None:
        progress = self._progress
        if self.folds["course"].is_open:
            self._chart("level", progress.matches if progress.measured else ())
            self._chart("losses", progress.matches)
        if self.folds["results"].is_open:
            self._chart("results", progress.levels)

    def _chart(self, name: str, figures: Sequence[object]) -> None:
        if not figures:
            self.charts[name].clear()
        elif figures != self._charted.get(name):
            self.charts[name].show(partial(_figure, name, figures), Key(f"progress.{name}_title"))
        self._charted[name] = figures


def _figure(name: str, figures: Sequence[object], lang: str) -> "Figure":
    # Matplotlib takes a second to import, so that happens with the drawing, off the click.
    from gin_core.charts import progress

    return getattr(progress, f"{name}_chart")(figures, lang)
