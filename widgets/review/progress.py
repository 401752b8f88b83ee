"""The progress page: what to work on next, losses by theme, results by level, and the person's style."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gin_core.analysis.styles import ReadStyle, read_style
from gin_core.app.store.progress import KINDS, first_kind, read_progress
from gin_core.app.store.reviews import catch_up
from gin_core.app.store.styles import own_deals
from gin_core.rules.message import Message
from gin_core.rules.view import ME
from gin_core.text import paragraph
from gin_core.tutor.grading import Theme
from gin_core.tutor.progress import ENOUGH_DECISIONS, Progress
from gin_widgets import ui
from gin_widgets.chart import ChartView
from gin_widgets.context import Context, Text

from .cast import player

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class ProgressPage(ui.Column):
    """Shows what is stored at once, and grades the latest matches meanwhile. `on_practise` gets a theme."""

    def __init__(self, context: Context, on_practise: Callable[[Theme], object]) -> None:
        self._context, self._on_practise = context, on_practise
        self._progress: Progress | None = None
        self._grading = context.runner()
        self._left = 0
        options = {kind: f"progress.{kind}" for kind in KINDS}
        self.kind = ui.Choice(context, options, "unaided", lambda _kind: self._read())
        self.status = ui.Paragraph(context, None, "muted")
        self.focus_title, self.focus_text = ui.Paragraph(context, None, "lead"), ui.Paragraph(context)
        self.practise = ui.Button(context, "progress.practise", self._practise, "primary")
        self.losses, self.results = ChartView(context, "losses"), ChartView(context, "results")
        self._no_losses, self._no_results = (ui.Paragraph(context, None, "muted") for _ in range(2))
        self.own_style, self._reading = ui.Paragraph(context), context.runner()
        charts = ui.Row(
            ui.Panel(context, "progress.losses", self._no_losses, self.losses),
            ui.Panel(context, "progress.results", self._no_results, self.results),
        )
        super().__init__(
            self.kind,
            ui.styled(
                ui.Panel(context, None, self.focus_title, self.focus_text, self.practise, self.status),
                "gin-focus",
            ),
            ui.styled(charts, "gin-charts"),
            ui.Panel(context, "style.yours", self.own_style),
        )
        self.add_class("gin-progress")

    def enter(self) -> None:
        if self._progress is None:
            self.kind.value = first_kind(self._context.store)
        self._read()
        self._reading.start(lambda: read_style(own_deals(self._context.store), ME), self._tell_style)
        self._grading.start(partial(catch_up, self._context.store), self._graded, partial(self._graded, 0))

    def leave(self) -> None:
        self._grading.cancel()

    def _tell_style(self, style: ReadStyle) -> None:
        said = [*style.account("you"), *[Message("style.expert_sees")] * (not style.tentative)]
        self.own_style.say(lambda: paragraph(said, self._context.lang))

    def _graded(self, left: int) -> None:
        self.status.say(Message("progress.grading", deals=left) if left else None)
        if left != self._left or not left:
            self._left = left
            self._read()

    def _read(self) -> None:
        progress = read_progress(self._context.store, self.kind.value)
        old, self._progress = self._progress, progress
        self._name_focus(progress)
        if old is None or old.matches != progress.matches:
            self._no_losses.say(None if progress.matches else "progress.no_losses")
            if progress.matches:
                self.losses.show(partial(_losses_chart, progress), "progress.losses_title")
            else:
                self.losses.clear()
        self._no_results.say(self._results_in_words(progress))
        if old is None or old.levels != progress.levels:
            self.results.clear()
            if progress.levels:
                self.results.show(partial(_results_chart, progress), "progress.results_title")

    def _results_in_words(self, progress: Progress) -> Text | None:
        if self.kind.value != "elsewhere":
            return None if progress.levels else "progress.no_results"
        lines = [
            Message("progress.rival", **{**vars(each), "name": player(each.name)}) for each in progress.rivals
        ]
        return (lambda: "\n".join(map(self._context.word, lines))) if lines else "progress.no_rivals"

    def _name_focus(self, progress: Progress) -> None:
        focus = progress.focus
        ui.visible(self.practise, focus is not None)
        if focus:
            tip = Message(f"progress.tip_{focus.theme}")
            self.focus_title.say(Message("progress.focus", theme=Message(f"drills.theme_{focus.theme}")))
            self.focus_text.say(
                Message(
                    "progress.focus_why", matches=focus.matches, loss=focus.loss, share=focus.share, tip=tip
                )
            )
        elif progress.enough:
            self.focus_title.say("progress.clean")
            self.focus_text.say("progress.clean_why")
        else:
            self.focus_title.say("progress.too_few")
            self.focus_text.say(Message("progress.too_few_why", count=ENOUGH_DECISIONS))

    def _practise(self) -> None:
        if self._progress and self._progress.focus:
            self._on_practise(self._progress.focus.theme)


# Matplotlib takes a second to import, so that happens with the drawing, off the click.
def _losses_chart(progress: Progress, lang: str) -> "Figure":
    from gin_core.charts.progress import losses_chart

    return losses_chart(progress.matches, lang)


def _results_chart(progress: Progress, lang: str) -> "Figure":
    from gin_core.charts.progress import results_chart

    return results_chart(progress.levels, lang)
