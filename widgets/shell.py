"""The whole app: a bar of screens, the language switch, the settings, and the screen chosen."""

from functools import partial
from importlib import import_module
from inspect import signature
from typing import Any

from markupsafe import Markup

from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.frontend import STATIC
from gin_widgets.kit.markup import tag
from gin_widgets.kit.preferences_panel import PreferencesPanel
from gin_widgets.kit.waiting import WaitingScreen
from gin_widgets.play import PlayScreen
from gin_widgets.play.friends import ADDRESS as FRIEND

# Each is built at the first visit. Only the table is imported above, where a spare kernel does it in advance.
SCREENS = {
    "play": (PlayScreen.__module__, PlayScreen.__name__),
    "learn": ("gin_widgets.learn", "LearnScreen"),
    "analyze": ("gin_widgets.analyzer", "AnalyzerScreen"),
    "review": ("gin_widgets.review_tabs", "ReviewScreen"),
    "strategy": ("gin_widgets.strategy", "StrategyScreen"),
}
# These have addresses too, but no place in the bar. They ask questions.
ASKING = {
    "ask": ("gin_widgets.classroom", "AskScreen"),
    "homework": ("gin_widgets.classroom", "HomeworkScreen"),
}
_ALL = SCREENS | ASKING
SEARCHING = ("analyze", "review")  # the screens that have nothing to show without the whole engine


def screen_named(name: str) -> type[ui.Screen]:
    module, screen = _ALL[name]
    return getattr(import_module(module), screen)


def _address(screen: str | None, page: str = "") -> str:
    address = f"{screen}/{page}".removesuffix("/")
    if screen == "play" and page.startswith(FRIEND):
        return page
    return "" if address == "play" else address


class App(ui.VBox):
    """Every screen of the tutor, opening on the table.

    A screen's address is its name, then perhaps a page of it: "review", "play/rules". The table's is empty,
    and its invitation's is "friend".
    """

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(_dom_classes=("gin", "gin-app"))
        self.context = context = context or Context()
        context.navigate, context.on_locate = self.go, self._locate
        context.page.on_address = context.guard(self._follow_address)
        context.style(STATIC / "shell.css")
        self.screens: dict[str, ui.Screen] = {}
        self.current: str | None = None
        self._shown: ui.Screen | None = None
        self._waiting: ui.Screen | None = None
        self.preferences: PreferencesPanel | None = None  # built when it is first opened
        self._page, self._turning = "", False
        names = {name: Key(f"shell.{name}") for name in SCREENS}
        self.nav = ui.Choice(context, names, "play", self.go, kind="nav")
        languages = {"zh": Key("shell.chinese"), "en": Key("shell.english")}
        self.language = ui.Choice(context, languages, context.lang, context.set_language, kind="language")
        brand = ui.styled(ui.Html(context, self._brand), "gin-brand")
        self.settings = ui.Button(context, Key("shell.settings"), self._toggle_preferences, "settings")
        self._drawer = ui.VBox()
        ui.visible(self._drawer, False)
        self._stage = ui.VBox(_dom_classes=("gin-stage",))
        self.children = (
            ui.HBox((brand, self.nav, self.language, self.settings), _dom_classes=("gin-bar",)),
            self._drawer,
            self._stage,
        )
        context.on_language(self._follow_language)
        context.engine.ready()  # Under JupyterHub nothing else has started the compile.
        with context.lock:
            self._turn_to("play")

    def go(self, name: str, /, **payload: Any) -> None:
        """Show a screen, and pass `payload` to its `enter`. A keyword that it lacks is a `TypeError`."""
        if payload:  # Checked first, since the screen may not be entered until the engine has been compiled.
            signature(screen_named(name).enter).bind(None, **payload)
        # A screen can be slow to open, and Back pressed meanwhile must lead to the one just left.
        entry = None if name == self.current else _address(name)
        if entry is not None:
            self.context.page.locate(entry)
        try:
            self._turn_to(name, **payload)
        finally:
            self.context.page.locate(self._address, answering=entry)

    @property
    def _address(self) -> str:
        return _address(self.current, self._page)

    def _follow_address(self, address: str) -> None:
        name, _, page = address.partition("/")
        page = address if name == FRIEND else page
        try:
            if address != self._address:
                self.context.page.dismiss()
                self._turn_to(name if name in _ALL else "play", page=page)
        finally:
            self.context.page.locate(self._address, answering=address)

    def _locate(self, page: str) -> None:
        self._page = page
        if not self._turning:
            self.context.page.locate(self._address)

    def _turn_to(self, name: str, /, **payload: Any) -> None:
        """However many pages the screen passes through on the way, the history gets only the last."""
        self._turning = True
        try:
            if name in SEARCHING and not self.context.engine.ready():
                screen = self._waiting = self._waiting or self._staged(WaitingScreen(self.context))
                payload = {"then": partial(self._open_in_place, name, payload)}
            else:
                screen = self.screens.get(name) or self._build(name)
            if self._shown and self.current != name:
                self._shown.leave()
                self.context.reveal("gin-bar")
                ui.visible(self._drawer, False)
            if name in ASKING and "analyze" in self.screens:
                self.screens["analyze"].conceal()
            self.current, self._shown, self._page = name, screen, ""
            for each in self._stage.children:
                ui.visible(each, each is screen)
            self.nav.value = name
            screen.enter(**payload)
        finally:
            self.nav.value, self._turning = self.current, False

    def _open_in_place(self, name: str, payload: dict[str, Any]) -> None:
        entry = self._address
        self._turn_to(name, **payload)
        self.context.page.locate(self._address, answering=entry)

    def _toggle_preferences(self) -> None:
        if self.preferences is None:
            self.preferences = PreferencesPanel(self.context, self._toggle_preferences)
            self._drawer.children = (self.preferences,)
        ui.visible(self._drawer, self._drawer.layout.display == "none")

    def _build(self, name: str) -> ui.Screen:
        self.screens[name] = self._staged(screen_named(name)(self.context))
        return self.screens[name]

    def _staged(self, screen: ui.Screen) -> ui.Screen:
        ui.visible(screen, False)
        self._stage.children = (*self._stage.children, screen)
        return screen

    def _brand(self) -> Markup:
        return tag("h1", self.context.say("shell.title"))

    def _follow_language(self) -> None:
        self.language.value = self.context.lang
