"""A matplotlib chart on the page, with buttons that save it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.markup import picture, tag

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Draw = Callable[[str], "Figure"]
_ANY_CHART = Key("chart.picture")


class ChartView(ui.Column):
    """Shows the figure that `draw(lang)` returns. Drawing, and importing matplotlib, happen off the click."""

    def __init__(self, context: Context, file_stem: str) -> None:
        context.style(Path(__file__).with_name("chart.css"))
        self.file_stem = file_stem
        self._context = context
        self._draw: Draw | None = None
        self._saved: Draw | None = None
        self._alt: Text = _ANY_CHART
        self._drawing, self._saving = context.runner(), context.runner()
        self.picture = ui.Html(context)
        self.buttons = {
            kind: ui.Button(context, Key(f"chart.save_{kind}"), partial(self._save, kind), "quiet")
            for kind in ("png", "svg")
        }
        self.saving = ui.Row(*self.buttons.values())
        super().__init__(self.picture, self.saving)
        self.add_class("gin-chart")
        ui.visible(self, False)
        self._zoom = context.preferences.zoom
        context.on_language(self._redraw)
        context.on_preferences(self._follow_print)

    def show(self, draw: Draw, alt: Text = _ANY_CHART, *, saved: Draw | None = None) -> None:
        """Draw a chart. The one shown stays until it is ready, so `clear` first if that would mislead.

        `saved` draws it for a file, if that needs words which the page has around it.
        """
        if not self.picture.value:
            self.reserve()
        self._draw, self._saved, self._alt = draw, saved, alt
        self._redraw()

    def reserve(self) -> None:
        """Show an empty frame in place of the chart, to keep its room until the next `show`."""
        self._draw = None
        self._drawing.cancel()
        self.picture.show(lambda: tag("p", self._context.say("chart.drawing"), class_="gin-chart-wait"))
        ui.visible(self, True)

    def clear(self) -> None:
        """Take the chart off the page, and drop any drawing under way."""
        self._draw = None
        self._drawing.cancel()
        self.picture.show(Markup)
        ui.visible(self, False)

    def _follow_print(self) -> None:
        if self._zoom != self._context.preferences.zoom:
            self._zoom = self._context.preferences.zoom
            self._redraw()

    def _redraw(self) -> None:
        if self._draw and self.comm:
            drawing = partial(_rendered, self._draw, self._context.lang, "svg", self._zoom)
            self._drawing.start(drawing, self._paint, light=True)

    def _paint(self, svg: bytes) -> None:
        image = picture(svg, self._context.word(self._alt))
        self.picture.show(lambda: image)

    def _save(self, kind: str) -> None:
        if self._draw:
            download = partial(self._context.download, f"{self.file_stem}.{kind}")
            draw = self._saved or self._draw
            self._saving.start(partial(_rendered, draw, self._context.lang, kind), download, light=True)


def _rendered(draw: Draw, lang: str, kind: str, zoom: float = 1) -> bytes:
    from gin_core.charts.style import render, zoomed

    with zoomed(zoom):
        return render(draw(lang), kind)
