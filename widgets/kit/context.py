"""What the widgets of one page share: language, preferences, the store, navigation, and the tab."""

import sys
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from inspect import ismethod
from pathlib import Path
from typing import Any

from gin_core.app.right_of_way import RightOfWay
from gin_core.app.session import Session
from gin_core.app.store import DamagedStore, StaleMatch, Store, StoreError
from gin_core.message import GinError, Message
from gin_core.text import LANGUAGES, Key, catalog, say, word
from gin_widgets.kit import language, preferences
from gin_widgets.kit.engine import Engine
from gin_widgets.kit.markup import rich
from gin_widgets.kit.page import Page
from gin_widgets.kit.pen import Pen, Sentence
from gin_widgets.kit.preferences import Preferences
from gin_widgets.kit.runner import Runner

# Something to say in whichever language is chosen: a catalog key, a message, or a function giving plain text.
Text = Sentence | Callable[[], str]

REPAINT_SECONDS = 0.15
HTML_LANGUAGES = {"zh": "zh-Hans", "en": "en"}

# On its way through the kernel a click gives up the GIL dozens of times, and while a chart is being drawn
# it waits this long to get it back each time. Python's own 5 ms would add up to a visible delay.
SWITCH_SECONDS = 0.0005


class Context:
    """One for each page. `lock` is held by every handler and every background callback."""

    def __init__(self, store: Store | None = None, lang: str | None = None) -> None:
        sys.setswitchinterval(min(sys.getswitchinterval(), SWITCH_SECONDS))
        self.lock = threading.RLock()
        self.navigate: Callable[..., object] | None = None
        self.on_locate: Callable[[str], object] | None = None
        self._session = Session.current()
        self._store = store
        self._language_listeners = _Listeners()
        self._beat_listeners = _Listeners()
        self._arrival_listeners = _Listeners()
        self._engine_listeners = _Listeners()
        self._preference_listeners = _Listeners()
        self._setting_listeners: dict[str, _Listeners] = {}
        self._last_seen: dict[str, Any] = {}  # the value of each setting that has listeners
        self.engine = Engine(partial(self._handle, self._engine_listeners.call))
        self._runners: weakref.WeakSet[Runner] = weakref.WeakSet()
        beat = partial(self._handle, self._beat_listeners.call)
        self.page = Page(beat, self.guard(self._arrival_listeners.call))
        self.lang: str = self._session.language
        if (chosen := lang or self.setting("language")) in LANGUAGES:
            self.lang = chosen
        self._word_page()
        self._read_preferences()
        self.on_setting(preferences.SETTING, self._read_preferences)
        self.on_beat(self._follow_settings)

    @staticmethod
    @cache
    def default() -> "Context":
        """Return the context shared by the widgets that a notebook makes without one."""
        return Context()

    @property
    def store(self) -> Store:
        """The person's saved matches and settings. Any use of it may raise `StoreError`."""
        if self._store is None:
            self._store = self._session.store()
        return self._store

    @contextmanager
    def store_optional(self) -> Iterator[None]:
        """Leave the block quietly if the store fails, for a caller that can do without it."""
        try:
            yield
        except DamagedStore as error:
            self.report(error)  # The store tells only its first reader that a damaged file was set aside.
        except StoreError:
            pass

    def setting(self, key: str, default: Any = None) -> Any:
        """Return a saved setting, or `default` if the store has none or cannot be read."""
        with self.store_optional():
            return self.store.setting(key, default)
        return default

    def remember(self, key: str, value: Any) -> None:
        """Save a setting. A store that fails is reported, and the caller carries on."""
        try:
            self.store.set_setting(key, value)
        except StoreError as error:
            self.report(error)
        else:
            if key in self._last_seen:
                self._last_seen[key] = value

    def prefer(self, **changes: Any) -> None:
        """Change fields of `preferences`, and save them without undoing what another tab has saved."""
        self._follow_settings()
        self._take_preferences(replace(self.preferences, **changes))
        self.remember(preferences.SETTING, self.preferences.to_json())

    @property
    def pen(self) -> Pen:
        """Writes HTML in the page's language as it is now."""
        return Pen(self.lang)

    def say(self, key: str, /, **facts: Any) -> str:
        """Return a catalog sentence in the page's language, as plain text."""
        return say(key, self.lang, **facts)

    def word(self, text: Text) -> str:
        """Return a `Text` in the page's language, as plain text."""
        return text() if callable(text) else self.pen.plain(text)

    def set_language(self, lang: str) -> None:
        """Re-word the whole page, and remember the choice."""
        if lang not in LANGUAGES:
            raise GinError("shell.no_such_language", text=lang)
        with self.lock:
            self.lang = lang
            self._word_page()
            self._language_listeners.call()
            self.remember("language", lang)

    def on_language(self, callback: Callable[[], object]) -> None:
        """Call `callback()` after each change of language. A method does not keep its object alive."""
        self._language_listeners.add(callback)

    def on_preferences(self, callback: Callable[[], object]) -> None:
        """Call `callback()` after each change of `preferences`, in this tab or in another."""
        self._preference_listeners.add(callback)

    def on_setting(self, key: str, callback: Callable[[], object]) -> None:
        """Call `callback()` at the first beat after another tab has changed this setting."""
        self._last_seen.setdefault(key, self.setting(key))
        self._setting_listeners.setdefault(key, _Listeners()).add(callback)

    def on_beat(self, callback: Callable[[], object]) -> None:
        """Call `callback()` when the tab regains focus, and under Voila every few seconds."""
        self._beat_listeners.add(callback)

    def on_arrival(self, callback: Callable[[], object]) -> None:
        """Call `callback()` once `page.phone` is known, which under Voila is before any background work."""
        self._arrival_listeners.add(callback)

    def on_compiling(self, callback: Callable[[], object]) -> None:
        """Call `callback()` as the engine's compile moves on, to word `awaiting` texts again."""
        self._engine_listeners.add(callback)

    def awaiting(self, text: Text) -> Text:
        """Return `text`, which says that a search is under way, or the compile's progress while it waits."""
        return lambda: self.word(self.engine.progress or text)

    def locate(self, page: str = "") -> None:
        """Name the page that the screen in view has turned to. Back and reload pass it to `enter(page=)`."""
        if self.on_locate:
            self.on_locate(page)

    def go(self, screen: str, /, **payload: Any) -> None:
        """Show another screen and pass `payload` to its `enter`. Outside the app, say where to find it."""
        if self.navigate:
            self.navigate(screen, **payload)
        else:
            self.notify(Message("shell.only_in_app", screen=Message(f"shell.{screen}")))

    def guard(self, handler: Callable[..., object]) -> Callable[..., None]:
        """Wrap a handler so that it holds the lock and its exceptions, which ipywidgets hides, are seen.

        Other pages' searches give way to it.
        """

        def guarded(*args: Any, **kwargs: Any) -> None:
            with RightOfWay.shared().click():
                self._handle(partial(handler, *args, **kwargs))

        return guarded

    def _handle(self, handler: Callable[[], object]) -> None:
        with self.lock:
            try:
                handler()
            except Exception as error:
                self.report(error)

    def report(self, error: Exception) -> None:
        """Show a refusal as its sentence. Log anything else, and say so on the page."""
        if isinstance(error, StaleMatch):
            self.notify(error)
        elif isinstance(error, StoreError):
            self.log(error)
            self.notify(error, "bad")
        elif isinstance(error, GinError):
            self.notify(error, "warn")
        else:
            self._session.log().error("A handler failed", exc_info=error)
            self.notify(Message("shell.failed", error=f"{type(error).__name__}: {error}"[:200]), "bad")

    def log(self, error: GinError) -> None:
        """Write a fault that the page explains to the log as well."""
        self._session.log().warning("%s", word(error, "en"))

    def runner(self, *, after_repaint: bool = False, background: bool = False) -> Runner:
        """Return a new runner for work off the click. Keep one for each thing that can go stale.

        A search takes every core from the browser, so one that follows each click starts `after_repaint`.
        Work that nobody is waiting for goes in the `background`.
        """
        delay = REPAINT_SECONDS if after_repaint and self.page.served else 0
        ready = self.page.listening
        runner = Runner(self.lock, self.report, ready, delay, self.engine.ready, background=background)
        self._runners.add(runner)
        return runner

    def wait(self) -> None:
        """Block until all background work has ended. For scripts and tests, never for a handler."""
        while True:
            with self.lock:
                runners = list(self._runners)
            if not sum(runner.wait() for runner in runners):
                return

    def notify(self, text: Text, tone: str = "info") -> None:
        """Show a passing notice in the tone "info" or "warn", or a "bad" one that stays until closed."""
        self.page.notify(rich(self.word(text)), tone)

    def ask(self, text: Text, answers: Mapping[Key, Callable[[], object] | None]) -> None:
        """Ask a modal question. `answers` maps each button's label to what it does, the main one first."""
        handlers = [answer and self.guard(answer) for answer in answers.values()]
        self.page.ask(rich(self.word(text)), [self.word(label) for label in answers], handlers)

    def download(self, name: str, data: str | bytes) -> None:
        """Have the browser save a file. Text is saved as UTF-8."""
        content = data.encode("utf-8") if isinstance(data, str) else data
        self.page.send({"type": "download", "name": name}, [content])

    def show_pictures(self, files: Sequence[tuple[str, bytes]], note: str = "") -> None:
        """Show named PNGs in a dialog, where a long press or a button saves each."""
        names = [name for name, _ in files]
        self.page.send({"type": "pictures", "names": names, "note": note}, [data for _, data in files])

    def copy(self, text: str) -> None:
        """Put text on the clipboard, or show it to copy by hand. Safari needs a `CopyButton`."""
        self.page.send({"type": "copy", "text": text})

    def reveal(self, css_class: str) -> None:
        """Scroll just far enough to show the element with this class, if one is on show."""
        self.page.send({"type": "reveal", "name": css_class})

    def style(self, path: Path) -> None:
        """Add a style sheet to the page, once however often it is asked for."""
        name = f"{path.parent.name}/{path.name}"
        if name not in self.page.styles:
            self.page.styles = {**self.page.styles, name: path.read_text(encoding="utf-8")}

    def _follow_settings(self) -> None:
        for key, seen in list(self._last_seen.items()):
            if (value := self.setting(key, seen)) != seen:
                self._last_seen[key] = value
                self._setting_listeners[key].call()

    def _read_preferences(self) -> None:
        self._take_preferences(Preferences.from_json(self.setting(preferences.SETTING)))

    def _take_preferences(self, chosen: Preferences) -> None:
        self.preferences, self.page.effects = chosen, chosen.effects
        self._preference_listeners.call()

    def _word_page(self) -> None:
        language.follow(self.lang)
        words = {name: self.say(f"shell.{name}") for name in ("close", "copied", "lost", "reconnect")}
        words |= {name: self.say(f"browser.{name}") for name in catalog("browser")}
        self.page.words = {"lang": HTML_LANGUAGES[self.lang], **words}


class _Listeners:
    def __init__(self) -> None:
        self._references: list[Callable[[], Any]] = []

    def add(self, callback: Callable[[], object]) -> None:
        if len(self._references) % 256 == 255:
            self._references = [reference for reference in self._references if reference()]
        self._references.append(weakref.WeakMethod(callback) if ismethod(callback) else lambda: callback)

    def call(self) -> None:
        for reference in list(self._references):
            if callback := reference():
                callback()
