"""The progress page: whom the person plays like, what to work on, and their drills. The rest is folded."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from gin_core.analysis.styles import ReadStyle, read_style
from gin_core.app.store.progress import KINDS, first_kind, read_progress
from gin_core.app.store.reviews import catch_up
from gin_core.app.store.styles import own_deals
from gin_core.app.store.training import read_training
from gin_core.message import Message
from gin_core.rules.view import ME
from gin_core.text import Key, paragraph
from gin_core.tutor.grading import Theme
from gin_core.tutor.progress import Progress
from gin_widgets.kit import ui
from gin_widgets.kit.chart import ChartView
from gin_widgets.kit.context import Context
from gin_widgets.panels.next_step import NextLine

from .standing import level_html, results_html, training_html

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class ProgressPage(ui.Column):
    """Shows what is stored at once, and grades the latest matches meanwhile. `on_practise` gets a theme."""

    def __init__(self, context: Context, on_practise: Callable[[Theme], object]) -> None:
        self._context, self._on_practise = context, on_practise
        self._progress: Progress | None = None
        self._grading, self._reading = context.runner(), context.runner()
        self._left, self._chosen = 0, False
        self.onward = NextLine(context)
        options = {kind: Key(f"progress.{kind}") for kind in KINDS}
        self.kind = ui.Choice(context, options, "table", self._choose)
        self.status = ui.Paragraph(context, None, "muted")
        self.level, self.training, self.record = (ui.Html(context) for _ in range(3))
        self.focus_title, self.focus_text = ui.Paragraph(context, None, "lead"), ui.Paragraph(context)
        self.practise = ui.Button(context, Key("progress.practise"), self._practise, "primary")
        self._focus = ui.Panel(context, None, self.focus_title, self.focus_text, self.practise)
        self.charts = {name: ChartView(context, name) for name in ("level", "losses", "results")}
        self.own_style = ui.Paragraph(context)
        super().__init__(
            self.onward,
            self.kind,
            ui.styled(
                ui.Panel(context, None, _pair(self.level, self.charts["level"]), self.status), "gin-focus"
            ),
            _pair(self._focus, ui.Panel(context, Key("progress.drills"), self.training)),
            ui.Panel(context, Key("progress.results"), self.record, self.charts["results"], open=False),
            ui.Panel(context, Key("progress.losses"), self.charts["losses"], open=False),
            ui.Panel(context, Key("style.yours"), self.own_style, open=False),
        )
        self.add_class("gin-progress")

    def enter(self) -> None:
        if not self._chosen:
            self.kind.value = first_kind(self._context.store)
        self._turn()
        self._grading.start(partial(catch_up, self._context.store), self._graded, partial(self._graded, 0))

    def leave(self) -> None:
        self._grading.cancel()

    def _choose(self, _kind: str) -> None:
        """A tab that the person chose stays open. Until then the page follows their games."""
        self._chosen = True
        self._turn()

    def _turn(self) -> None:
        store, kind = self._context.store, self.kind.value
        self._read()
        self._reading.start(lambda: read_style(own_deals(store, kind), ME), self._tell_style)

    def _tell_style(self, style: ReadStyle) -> None:
        seen = self.kind.value == "table" and not style.tentative
        said = [*style.account("you"), *[Message("style.expert_sees")] * seen]
        self.own_style.say(lambda: paragraph(said, self._context.lang))

    def _graded(self, left: int) -> None:
        self.status.say(Message("progress.grading", deals=left) if left else None)
        if left != self._left or not left:
            self._left = left
            self._read()

    def _read(self) -> None:
        context, kind = self._context, self.kind.value
        progress, training = read_progress(context.store, kind), read_training(context.store)
        old, self._progress = self._progress, progress
        self.onward.refresh()
        self.level.show(lambda: level_html(progress, context.lang))
        self.training.show(lambda: training_html(training, context.lang))
        self.record.show(lambda: results_html(progress, kind, context.lang))
        self._name_focus(progress)
        if old is None or old.matches != progress.matches:
            self._chart("level", progress.matches if progress.measured else ())
            self._chart("losses", progress.matches)
            ui.visible(self.children[-2], bool(progress.matches))
        if old is None or old.levels != progress.levels:
            self._chart("results", progress.levels)

    def _chart(self, name: str, figures: Sequence[object]) -> None:
        if figures:
            self.charts[name].show(partial(_figure, name, figures), Key(f"progress.{name}_title"))
        else:
            self.charts[name].clear()

    def _name_focus(self, progress: Progress) -> None:
        ui.visible(self._focus, progress.enough)
        ui.visible(self.practise, progress.focus is not None)
        if focus := progress.focus:
            facts = {"matches": focus.matches, "loss": focus.loss, "share": focus.share}
            self.focus_title.say(Message("progress.focus", theme=Message(f"drills.theme_{focus.theme}")))
            self.focus_text.say(
                Message("progress.focus_why", tip=Message(f"progress.tip_{focus.theme}"), **facts)
            )
        else:
            self.focus_title.say(Key("progress.clean"))
            self.focus_text.say(Key("progress.clean_why"))

    def _practise(self) -> None:
        if self._progress and self._progress.focus:
            self._on_practise(self._progress.focus.theme)


def _pair(*parts: object) -> ui.Row:
    return ui.styled(ui.Row(*parts), "gin-charts")


def _figure(name: str, figures: Sequence[object], lang: str) -> "Figure":
    # Matplotlib takes a second to import, so that happens with the drawing, off the click.
    from gin_core.charts import progress

    return getattr(progress, f"{name}_chart")(figures, lang)
