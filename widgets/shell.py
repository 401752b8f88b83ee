"""The whole app: a bar of screens, the language switch, and the screen chosen."""

from importlib import import_module
from typing import Any

from gin_widgets import ui
from gin_widgets.context import Context
from gin_widgets.frontend import STATIC
from gin_widgets.play import PlayScreen

# Each is built at the first visit. Only the table is imported above, where a spare kernel does it in advance.
SCREENS = {
    "play": (PlayScreen.__module__, PlayScreen.__name__),
    "learn": ("gin_widgets.learn", "LearnScreen"),
    "analyze": ("gin_widgets.analyzer.screen", "AnalyzerScreen"),
    "review": ("gin_widgets.review", "ReviewScreen"),
    "strategy": ("gin_widgets.strategy", "StrategyScreen"),
}


class App(ui.VBox):
    """Every screen of the tutor, opening on the table."""

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(_dom_classes=("gin", "gin-app"))
        self.context = context = context or Context()
        context.navigate = self.go
        context.style(STATIC / "shell.css")
        self.screens: dict[str, ui.Screen] = {}
        self.current: str | None = None
        names = {name: f"shell.{name}" for name in SCREENS}
        self.nav = ui.Choice(context, names, "play", self.go, kind="nav")
        languages = {"zh": "shell.chinese", "en": "shell.english"}
        self.language = ui.Choice(context, languages, context.lang, context.set_language, kind="language")
        brand = ui.styled(ui.Html(context, self._brand), "gin-brand")
        self._stage = ui.VBox(_dom_classes=("gin-stage",))
        self.children = (
            ui.HBox((brand, self.nav, self.language), _dom_classes=("gin-bar",)),
            self._stage,
        )
        context.on_language(self._follow_language)
        with context.lock:
            self.go("play")

    def go(self, name: str, /, **payload: Any) -> None:
        """Show a screen, and pass `payload` to its `enter`."""
        try:
            screen = self.screens.get(name) or self._build(name)
            if self.current not in (None, name):
                self.screens[self.current].leave()
                self.context.reveal("gin-bar")
            self.current = name
            for each in self.screens.values():
                ui.visible(each, each is screen)
        finally:
            self.nav.value = self.current
        screen.enter(**payload)

    def _build(self, name: str) -> ui.Screen:
        module, screen = SCREENS[name]
        self.screens[name] = getattr(import_module(module), screen)(self.context)
        ui.visible(self.screens[name], False)
        self._stage.children = tuple(self.screens.values())
        return self.screens[name]

    def _brand(self) -> str:
        return f"<h1>{self.context.say('shell.title')}</h1>"

    def _follow_language(self) -> None:
        self.language.value = self.context.lang
