"""The screen's three tabs, each built when it is first shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gin_core.rules.message import GinError
from gin_core.tutor.grading import Theme
from gin_widgets import ui
from gin_widgets.context import Context

from .history import History
from .match import MatchReview
from .practice import Practice
from .progress import ProgressPage

TABS = ("matches", "practice", "progress")

Page = History | MatchReview | Practice | ProgressPage


class ReviewScreen(ui.Screen):
    """Past matches and their reviews, drills, and progress. Only the page in view does any work."""

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(context)
        for sheet in ("play/play.css", "review/review.css"):
            self.context.style(Path(__file__).parents[1] / sheet)
        self.add_class("gin-review")
        options = {tab: f"review.tab_{tab}" for tab in TABS}
        self.tabs = ui.Choice(self.context, options, "matches", self._switch, kind="tabs")
        self.page: Page | None = None
        self._pages: dict[type, Any] = {}
        self._reviewing = False
        self.children: tuple[Any, ...] = (self.tabs,)
        if context is None:
            self.enter()

    def enter(self, *, match: int | None = None, deal: int | None = None, **_payload: Any) -> None:
        """Review a stored match, or one deal of it (from 0); with neither, return to where the person was."""
        if match is None:
            self._switch(self.tabs.value)
        else:
            self.review(match, deal)

    def leave(self) -> None:
        if self.page:
            self.page.leave()

    def review(self, match_id: int, deal: int | None = None) -> None:
        saved = self.context.store.load(match_id)
        if not saved.match.deals[0].result:
            raise GinError("review.nothing_finished")
        self._reviewing = True
        with self._turning_to("matches", MatchReview, self._history) as page:
            page.show(saved, deal)

    def practise(self, theme: Theme) -> None:
        with self._turning_to("practice", Practice) as page:
            page.enter(theme)

    def _history(self) -> None:
        self._reviewing = False
        with self._turning_to("matches", History, self.review) as page:
            page.enter()

    def _switch(self, tab: str) -> None:
        if tab == "practice":
            with self._turning_to(tab, Practice) as page:
                page.enter()
        elif tab == "progress":
            with self._turning_to(tab, ProgressPage, self.practise) as page:
                page.enter()
        elif self._reviewing:
            with self._turning_to(tab, MatchReview) as page:
                page.resume()
        else:
            self._history()

    @contextmanager
    def _turning_to(self, tab: str, kind: type, *arguments: Any) -> Iterator[Any]:
        """Yield a page to fill, and show it only then, so that it does not jump about as it fills."""
        self.leave()
        if self.page and not isinstance(self.page, kind):
            ui.visible(self.page, False)
        if kind not in self._pages:
            self._pages[kind] = kind(self.context, *arguments)
        self.page, self.tabs.value = self._pages[kind], tab
        try:
            yield self.page
        finally:
            self.children = (self.tabs, *self._pages.values())
            ui.visible(self._pages[kind], True)
