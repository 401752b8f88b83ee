"""The list of rivals, each with the score so far."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from markupsafe import Markup

from gin_core.app.store.rivalry import Score, score_against
from gin_core.app.store.rivals import Rival, rivals
from gin_core.message import Message
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import box, muted, tag

STYLE = Path(__file__).with_name("rivals.css")


def score_lines(score: Score) -> tuple[Message, Message]:
    """Return the deals won and lost, and then the matches and the points."""
    if not score.played and not any(score.matches):
        return Message("rival.no_deals"), Message("rival.no_deals_more")
    (won, lost), (mine, theirs) = score.matches, score.points
    matches = Message("rival.matches" if won or lost else "rival.no_matches", won=won, lost=lost)
    deals = Message("rival.deals", played=score.played, won=score.deals[0], lost=score.deals[1])
    return deals, Message("rival.points", matches=matches, mine=mine, theirs=theirs)


class Roster(ui.Column):
    """The one played last comes first."""

    def __init__(
        self, context: Context, on_open: Callable[[Rival], object], on_enter: Callable[[], object]
    ) -> None:
        context.style(STYLE)
        self._context, self._on_open, self._on_enter = context, on_open, on_enter
        self._scores: dict[Rival, Score] = {}
        self.listing = Listing(context, self._html)
        super().__init__(ui.Panel(context, None, self.listing))
        self.add_class("gin-history")

    def enter(self) -> None:
        store = self._context.store
        known = rivals(store)
        with store.transaction():
            self._scores = {rival: score_against(store, rival) for rival in known}
        self.listing.show()

    def leave(self) -> None:
        """Nothing runs in the background."""

    def _html(self) -> Markup:
        if self._scores:
            return tag("ul", *(tag("li", self._row(rival)) for rival in self._scores), class_="gin-matches")
        pen, button = self._context.pen, self.listing.button
        enter = button("enter", pen(Key("entry.open")), self._on_enter, "gin-button is-primary")
        invite = partial(self._context.go, "play", page="friend")
        play = button("friend", pen(Key("friend.play")), invite, "gin-button")
        return box("empty", pen.lead(Key("rival.none")), tag("p", enter, play, class_="gin-line"))

    def _row(self, rival: Rival) -> Markup:
        pen, (deals, more) = self._context.pen, score_lines(self._scores[rival])
        name = tag("b", pen.plain(Message("table.name", name=rival.label)))
        html = tag("span", name, tag("span", pen(deals)), muted(pen(more)), class_="gin-match-name")
        return self.listing.button(f"rival-{rival.id}", html, partial(self._on_open, rival), "gin-match")
