"""复盘: four tabs that join `review`, `entry`, `drills` and `rivals`. Each page is built when first shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from gin_core.app.next_step import note_reviewed
from gin_core.app.store import SavedMatch
from gin_core.app.store.rivals import Rival, rivals
from gin_core.message import GinError
from gin_core.rules.view import ME
from gin_core.text import Key
from gin_widgets.drills.practice import Practice
from gin_widgets.entry import EntryPage
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.frontend import WIDGETS
from gin_widgets.panels.analysis import STYLE as ANALYSIS_STYLE
from gin_widgets.panels.habits import STYLE as HABITS_STYLE
from gin_widgets.review.history import History
from gin_widgets.review.match import MatchReview
from gin_widgets.review.progress import ProgressPage
from gin_widgets.rivals import RivalPage, Roster
from gin_widgets.table.notes import STYLE as NOTES_STYLE

TABS = ("matches", "practice", "progress", "rivals")

Page = History | EntryPage | MatchReview | Practice | ProgressPage | Roster | RivalPage


class ReviewScreen(ui.Screen):
    """Past matches and their reviews, drills, progress and rivals. Only the page in view does any work."""

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(context)
        for sheet in (NOTES_STYLE, ANALYSIS_STYLE, HABITS_STYLE, WIDGETS / "review" / "review.css"):
            self.context.style(sheet)
        self.add_class("gin-review")
        options = {tab: Key(f"review.tab_{tab}") for tab in TABS}
        self.tabs = ui.Choice(self.context, options, "matches", self._switch, kind="tabs")
        self.page: Page | None = None
        self._pages: dict[type, Any] = {}
        self._open: type = History  # the page of the first tab
        self.children: tuple[Any, ...] = (self.tabs,)
        if context is None:
            self.enter()

    def enter(
        self,
        *,
        match: int | None = None,
        deal: int | None = None,
        tab: str | None = None,
        kind: str | None = None,
        page: str | None = None,
    ) -> None:
        """Review a stored match or one deal of it (from 0), open a tab or a kind of drill, or carry on.

        `page` is an address: a tab's name, "enter", "rival/ID", a match's id, or nothing for the matches.
        """
        if match is not None:
            self.review(match, deal)
        elif kind:
            self.practise(kind)
        elif page is not None:
            self._follow(page)
        elif tab is None and isinstance(self.page, RivalPage):
            self._follow(self.page.address)
        else:
            self._switch(tab if tab in TABS else self.tabs.value)

    def leave(self) -> None:
        if self.page:
            self.page.leave()

    def review(self, match_id: int, deal: int | None = None, step: int | None = None, seat: int = ME) -> None:
        """Given a `step` of the deal, open at that decision."""
        self.context.reveal("gin-bar")
        saved = self.context.store.load(match_id)
        if not saved.match.deals[0].result:
            raise GinError("review.nothing_finished")
        with self._turning_to("matches", MatchReview, self._history, self.enter_deal) as page:
            page.show(saved, deal, seat)
            if step is not None and page.scope == deal:
                page.replay.go(step)
        if step is None:
            note_reviewed(self.context.store, saved)
        else:
            self.context.reveal("gin-commentary")

    def enter_deal(self, saved: SavedMatch | None = None, number: int | None = None) -> None:
        """Carry on entering a deal or, given a match, start on its next deal or correct its deal `number`."""
        with self._turning_to("matches", EntryPage, self._history, self.review) as page:
            page.enter()
            if saved:
                page.begin(self.context.store.load(saved.id), number)
        page.reveal()

    def practise(self, kind: str) -> None:
        self.context.reveal("gin-bar")
        with self._turning_to("practice", Practice) as page:
            page.enter(kind)

    def rival(self, rival: Rival | None = None) -> None:
        """Show a rival's page, or the list of them all."""
        self.context.reveal("gin-bar")
        if rival is None:
            with self._turning_to("rivals", Roster, self.rival, self.enter_deal) as page:
                page.enter()
        else:
            with self._turning_to("rivals", RivalPage, self.rival, self.review, self._enter_against) as page:
                page.enter(rival)

    def _enter_against(self, rival: Rival) -> None:
        with self._turning_to("matches", EntryPage, self._history, self.review) as page:
            page.enter()
            page.begin_against(rival)
        page.reveal()

    def _follow(self, address: str) -> None:
        if address == "enter":
            self.enter_deal()
        elif address.startswith("rival/"):
            known = {f"rival/{each.id}": each for each in rivals(self.context.store)}
            self.rival(known.get(address))
        elif address in TABS[1:]:
            self._switch(address)
        else:
            try:
                self.review(int(address))
            except (ValueError, OverflowError):  # such as a match that has been deleted
                self._history()

    def _history(self) -> None:
        with self._turning_to("matches", History, self.review, self.enter_deal) as page:
            page.enter()

    def _switch(self, tab: str) -> None:
        if tab == "practice":
            with self._turning_to(tab, Practice) as page:
                page.enter()
        elif tab == "progress":
            with self._turning_to(tab, ProgressPage, self.review, self.practise) as page:
                page.enter()
        elif tab == "rivals":
            self.rival()
        elif self._open is EntryPage:
            self.enter_deal()
        elif self._open is MatchReview:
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
        self._open = kind if tab == "matches" else self._open
        try:
            yield self.page
        finally:
            self.children = (self.tabs, *self._pages.values())
            ui.visible(self._pages[kind], True)
        self.context.locate(_address(self._pages[kind], tab))


def _address(page: Page, tab: str) -> str:
    if isinstance(page, MatchReview):
        return str(page.saved.id)
    if isinstance(page, RivalPage):
        return page.address
    return "enter" if isinstance(page, EntryPage) else "" if tab == "matches" else tab
