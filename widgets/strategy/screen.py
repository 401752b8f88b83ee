"""The 策略 screen. It only reads results and draws a chart when its fold is opened, so it opens at once."""

from functools import partial
from pathlib import Path

from gin_core.analysis.weights import weights_version
from gin_core.app.session import Session
from gin_core.lab.studies.design import ADVICE
from gin_core.lab.studies.results import FILE_NAME, Study, shipped
from gin_core.message import GinError
from gin_core.text import Key
from gin_core.tutor import findings
from gin_core.tutor.lessons.course import lesson_on
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.panels.html.strategy import STYLE
from gin_widgets.strategy.folds import AdvicePanel, MapPanel

METHOD = ("play", "error", "verdict", "limits")


class StrategyScreen(ui.Screen):
    """Shows the shipped results, or the person's own once they have run `gin-tutor study`."""

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(context)
        context = self.context
        for sheet in (STYLE, Path(__file__).with_name("strategy.css")):
            context.style(sheet)
        sources = {"shipped": Key("strategy.source_shipped"), "own": Key("strategy.source_own")}
        self.source = ui.Choice(context, sources, "shipped", self._show, label=Key("strategy.source"))
        self.notice = ui.Banner(context)
        self.maps = MapPanel(context)
        self.advice = {
            name: AdvicePanel(context, name, partial(context.go, "learn", lesson=lesson_on(name).id))
            for name in ADVICE
        }
        self.provenance = ui.Paragraph(context, kind="muted")
        parts = [ui.Paragraph(context, Key(f"strategy.method_{part}")) for part in METHOD]
        notes = [
            ui.Paragraph(context, key, "muted") for key in (Key("house.strategy"), Key("strategy.remake"))
        ]
        self.method = ui.Panel(context, Key("strategy.method"), *parts, *notes, self.provenance, open=False)
        self.add_class("gin-strategy")
        self.children = (
            ui.Paragraph(context, Key("strategy.knock_or_wait"), "title"),
            self.source,
            self.notice,
            self.maps,
            ui.Paragraph(context, Key("strategy.title"), "title"),
            ui.Paragraph(context, Key("strategy.intro"), "muted"),
            ui.styled(ui.Column(*self.advice.values()), "gin-trials"),
            self.method,
        )
        self.study: Study | None = None
        self.enter()

    def enter(self, *, page: str = "") -> None:
        has_own = self._own_file().exists()
        ui.visible(self.source, has_own)
        if not has_own:
            self.source.value = "shipped"
        self._show(self.source.value)

    @staticmethod
    def _own_file() -> Path:
        return Session.current().data_dir / FILE_NAME

    def _show(self, source: str) -> None:
        self.notice.hide()
        try:
            study = Study.read(self._own_file()) if source == "own" else shipped()
        except GinError as error:
            self.notice.show(error, "warn")
            self.source.value, study = "shipped", shipped()
        if study.weights != weights_version() and not self.notice.shown:
            self.notice.show(Key("strategy.other_weights"), "warn")
        if study != self.study:
            self.study = study
            self.provenance.say(findings.provenance(study))
            for panel in (self.maps, *self.advice.values()):
                panel.show(study)
