"""The list of past matches, and the ways into it and out of it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from markupsafe import Markup

from gin_core.app.entry.desk import is_begun
from gin_core.app.store import MatchSummary, SavedMatch, StaleMatch
from gin_core.app.store.records import AlreadyImported, delete_match, import_record
from gin_core.message import GinError, Message
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import box, muted, tag
from gin_widgets.panels.upload import Upload

from .heading import ask_to_delete, match_name

PAGE = 10


class History(ui.Column):
    """One page of matches at a time, newest first. `on_open` gets the id of the one chosen."""

    def __init__(
        self, context: Context, on_open: Callable[[int], object], on_enter: Callable[[], object]
    ) -> None:
        self._context, self._on_open = context, on_open
        self._matches: list[MatchSummary] = []
        self._page, self._any_finished = 0, False
        self._restored: tuple[SavedMatch, bytes] | None = None  # just imported as the person's, with its file
        self.enter_deal = ui.Button(context, Key("entry.open"), on_enter, "primary")
        self._importing = context.runner()
        self.listing = Listing(context, self._html)
        self.upload = Upload(context, Key("review.import"), self._uploaded)
        self.problem = ui.Banner(context)
        self.newer = ui.Button(context, Key("review.newer"), lambda: self.enter(self._page - 1), "quiet")
        self.older = ui.Button(context, Key("review.older"), lambda: self.enter(self._page + 1), "quiet")
        self._where = ui.Paragraph(context, None, "muted")
        self._pager = ui.styled(ui.Row(self.newer, self._where, self.older), "gin-pager")
        heading = ui.styled(
            ui.Row(ui.Paragraph(context, Key("review.intro")), ui.Row(self.enter_deal, self.upload)),
            "gin-toolbar",
        )
        super().__init__(heading, self.problem, ui.Panel(context, None, self.listing, self._pager))
        self.add_class("gin-history")

    def enter(self, page: int | None = None) -> None:
        """Read the history again, at `page` or where it was left."""
        pages = max(1, -(-self._context.store.count() // PAGE))
        self._page = min(max(0, self._page if page is None else page), pages - 1)
        self._matches = self._context.store.history(limit=PAGE, offset=self._page * PAGE)
        self._any_finished = self._context.store.any_deal_finished()
        self.enter_deal.relabel(Key("entry.resume" if is_begun(self._context.store) else "entry.open"))
        self.problem.hide()
        restored, self._restored = self._restored, None
        if restored and self._context.store.is_unchanged(restored[0]):
            disown = {Key("store.not_mine"): partial(self._disown, *restored)}
            self.problem.show(Key("store.restored_whose"), "info", disown)
        self.listing.show()
        self.newer.disabled, self.older.disabled = self._page == 0, self._page == pages - 1
        self._where.say(Message("review.page", page=self._page + 1, pages=pages))
        ui.visible(self._pager, pages > 1)

    def leave(self) -> None:
        self._importing.cancel()

    def _uploaded(self, data: bytes) -> None:
        self.problem.hide()
        self._importing.start(partial(self._import, data), partial(self._imported, data))

    def _import(self, data: bytes) -> SavedMatch | GinError:
        try:
            return import_record(self._context.store, data)
        except GinError as error:
            return error

    def _imported(self, data: bytes, outcome: SavedMatch | GinError) -> None:
        if isinstance(outcome, AlreadyImported):
            self._on_open(outcome.saved.id)
            self._context.notify(outcome)
        elif isinstance(outcome, GinError):
            self.problem.show(Message("review.not_imported", cause=outcome), "bad")
        else:
            self._page = 0
            self._on_open(outcome.id)
            if not outcome.imported:
                self._restored = outcome, data
                self._context.notify(Key("store.restored"))

    def _disown(self, saved: SavedMatch, data: bytes) -> None:
        store = self._context.store
        with store.transaction(write=True), suppress(AlreadyImported):
            if not store.is_unchanged(saved):
                raise StaleMatch  # It has been played on, and the file no longer holds all of it.
            delete_match(store, saved.id)
            import_record(store, data, mine=False)
        self.enter(0)

    def _resume(self, match_id: int) -> None:
        self._context.store.resume(match_id)
        self._context.go("play")

    def _html(self) -> Markup:
        if self._any_finished:
            rows = (tag("li", self._row(match), self._actions(match)) for match in self._matches)
            return tag("ul", *rows, class_="gin-matches")
        pen, go = self._context.pen, partial(self._context.go, "play")
        play = self.listing.button("play", pen(Key("review.go_play")), go, "gin-button is-primary")
        return box("empty", pen.lead(Key("review.no_matches")), play)

    def _row(self, match: MatchSummary) -> Markup:
        say = self._context.say
        status = match.status if match.winner is None else ("won", "lost")[match.winner]
        title = self._context.word(match_name(match.variant, match.players, match.imitation))
        detail = say("review.row_detail", when=f"{match.started:%Y-%m-%d %H:%M}", deals=match.deals_finished)
        if match.totals and match.variant.plays_for_margin:
            totals = Message("house.totals", mine=match.totals[0], theirs=match.totals[1])
            detail = say("house.both", first=detail, second=totals)
        label = Markup(" ").join(tag("span", say(key), class_="gin-label") for key in _tags(match))
        html = (
            tag("span", say(f"review.status_{status}"), class_=f"gin-label is-{status}")
            + tag("span", tag("span", tag("b", title), " ", label), muted(detail), class_="gin-match-name")
            + tag("span", f"{match.scores[0]} : {match.scores[1]}", class_="gin-match-score")
        )
        if not match.deals_finished:
            return box("match", html)
        return self.listing.button(f"match-{match.id}", html, partial(self._on_open, match.id), "gin-match")

    def _actions(self, match: MatchSummary) -> Markup:
        return tag("span", self._play_on(match), self._delete(match), class_="gin-match-actions")

    def _play_on(self, match: MatchSummary) -> Markup:
        if match.imported or match.status != "abandoned":
            return Markup()
        label, resume = self._context.say("store.resume"), partial(self._resume, match.id)
        return self.listing.button(f"resume-{match.id}", label, resume, "gin-button is-quiet")

    def _delete(self, match: MatchSummary) -> Markup:
        ask = partial(ask_to_delete, self._context, match, self.enter)
        return self.listing.button(
            f"delete-{match.id}", self._context.say("review.delete"), ask, "gin-delete"
        )


def _tags(match: MatchSummary) -> list[str]:
    if match.with_friend:
        return ["friend.tag", *["friend.tag_resigned"] * match.resigned]
    return ["review.imported_tag"] if match.imported else ["review.practice_tag"] * match.practice
