"""One rival's page: the score, his style, what to do about it, his habits, and how the forecasts fared."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from gin_core.analysis.styles import ENOUGH_DEALS, MOST_DEALS, ReadStyle
from gin_core.app.store import MatchSummary, Store
from gin_core.app.store.habits import read_casebook
from gin_core.app.store.rivalry import (
    assumed,
    grade_his_play,
    imitation_of,
    matches_against,
    score_against,
    style_shown,
)
from gin_core.app.store.rivals import Rival
from gin_core.app.store.styles import deals_against
from gin_core.message import Message
from gin_core.rules.view import OPPONENT
from gin_core.text import Key
from gin_core.tutor.counterplay import Tip, find_tip
from gin_core.tutor.forecasts import LATEST_DEALS, Forecast, forecasts
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import box, concat, muted, tag
from gin_widgets.panels.cast import Cast
from gin_widgets.panels.habits import HabitList

from .naming import Naming
from .roster import STYLE, score_lines

_LISTED = 20  # matches


@dataclass(frozen=True)
class Study:
    """What has been worked out about him so far."""

    style: ReadStyle | None = None
    forecasts: dict[str, Forecast] | None = None
    tip: Tip | None = None
    done: bool = False


def study(store: Store, rival: Rival) -> Iterator[Study]:
    """Yield the findings as they come, the quickest first."""
    style = style_shown(store, rival)
    yield (found := Study(style))
    deals = deals_against(store, rival, LATEST_DEALS + MOST_DEALS)
    for totals in forecasts(deals):
        yield (found := replace(found, forecasts=totals))
    opponent = assumed(replace(style, name=""))  # A new name needs no new simulation.
    for tip in () if style.tentative else find_tip(opponent, deals[-MOST_DEALS:]):
        yield (found := replace(found, tip=tip))
    yield replace(found, done=True)


class RivalPage(ui.Column):
    """`on_rival` opens a rival's page, or with none the list. `on_review` is `ReviewScreen.review`."""

    rival: Rival

    def __init__(
        self,
        context: Context,
        on_rival: Callable[..., object],
        on_review: Callable[..., object],
        on_enter: Callable[[Rival], object],
    ) -> None:
        context.style(STYLE)
        self._context, self._on_review = context, on_review
        self._studying, self._grading = context.runner(), context.runner()
        self.found, self._left = Study(), -1
        self._matches: list[MatchSummary] = []
        self.back = ui.Button(context, Key("rival.back"), on_rival, "quiet")
        self.title = ui.Paragraph(context, None, "title")
        self.play = ui.Button(context, Key("rival.play"), self._play, "primary")
        self.spar = ui.Button(context, Key("rival.spar"), self._spar)
        self.enter_deal = ui.Button(context, Key("entry.open"), lambda: on_enter(self.rival))
        self.score, self.style, self.forecasts = (ui.Html(context) for _ in range(3))
        self.tip, self.matches = Listing(context, Markup), Listing(context, Markup)
        self.habits = HabitList(context, partial(on_review, seat=OPPONENT))
        self.grading, self.naming = ui.Paragraph(context, None, "muted"), Naming(context, on_rival)
        buttons = ui.Row(self.play, self.spar, self.enter_deal)
        main = ui.Column(
            ui.Panel(context, None, self.title, self.score, self.style, buttons),
            ui.styled(ui.Panel(context, Key("rival.tip"), self.tip), "gin-tip"),
            ui.Panel(context, Key("rival.habits"), self.habits, self.grading),
        )
        side = ui.Column(
            ui.Panel(context, Key("rival.forecasts"), self.forecasts),
            ui.Panel(context, Key("rival.your_matches"), self.matches, open=False),
            self.naming,
        )
        super().__init__(self.back, self.naming.twin, ui.Split(main, side))
        ui.styled(self, "gin-progress", "gin-rival")

    @property
    def address(self) -> str:
        return f"rival/{self.rival.id}"

    def enter(self, rival: Rival) -> None:
        context, store, self.rival = self._context, self._context.store, rival
        self._matches, score = matches_against(store, rival), score_against(store, rival)
        deals, more = score_lines(score)
        self.title.say(Message("table.name", name=rival.label))
        self.score.show(lambda: context.pen.lead(deals) + context.pen.body(more))
        self.matches.show(self._matches_html)
        self.naming.show(rival)
        for button, shown in (
            (self.play, rival.profiles),
            (self.spar, score.played),
            (self.enter_deal, rival.name),
        ):
            ui.visible(button, bool(shown))
        self._show(Study())
        self._left = -1
        self._read_habits()
        self._studying.start(partial(study, store, rival), self._studied, self._grade)

    def leave(self) -> None:
        self._studying.cancel()
        self._grading.cancel()

    def _play(self) -> None:
        self._context.go("play", friend=self.rival.profiles[0])

    def _spar(self) -> None:
        self._context.go("play", level=imitation_of(self._context.store, self.rival))

    def _studied(self, found: Study) -> None:
        if found != self.found:
            self._show(found)

    def _show(self, found: Study) -> None:
        self.found = found
        self.style.show(self._style_html)
        self.tip.show(self._tip_html)
        self.forecasts.show(self._forecasts_html)

    def _grade(self) -> None:
        grade = partial(grade_his_play, self._context.store, self._matches)
        self._grading.start(grade, self._graded, partial(self._graded, 0))

    def _graded(self, left: int) -> None:
        if left != self._left:
            self._left = left
            self._read_habits()

    def _read_habits(self) -> None:
        book = read_casebook(self._context.store, [match.id for match in self._matches], OPPONENT)
        self.habits.present(book)
        ui.visible(self.habits, bool(book.sources))
        if self._left > 0:
            self.grading.say(Message("rival.grading", deals=self._left))
        elif book.sources:
            self.grading.say(Message("rival.habits_basis", deals=len(book.sources)))
        else:
            self.grading.say(Key("analyzer.working" if self._left else "rival.cards_unknown"))

    def _style_html(self) -> Markup:
        pen, style = self._context.pen, self.found.style
        if style is None:
            return pen.note(Key("analyzer.working"))
        return pen.body(*style.account()) if style.deals else Markup()

    def _tip_html(self) -> Markup:
        pen, style, tip = self._context.pen, self.found.style, self.found.tip
        if style and style.tentative:
            return pen.body(Message("rival.tip_too_few", deals=style.deals, more=ENOUGH_DEALS - style.deals))
        if not (style and self.found.done):
            return pen.note(Key("rival.simulating"))
        if tip is None:
            return pen.body(Key("rival.no_tip"))
        advice, *worth = tip.in_words()
        html = pen.lead(advice) + pen.body(*worth)
        if tip.example:
            see = partial(
                self._context.go, "analyze", view=tip.example, cast=Cast.of(self.rival), back="review"
            )
            html += tag("p", self.tip.button("example", pen(Key("rival.example")), see, "gin-small"))
        return html + pen.note(Message("rival.tip_basis", deals=style.deals))

    def _forecasts_html(self) -> Markup:
        pen, totals = self._context.pen, self.found.forecasts
        if totals is None:
            return pen.note(Key("analyzer.working"))
        lines = {kind: each.in_words(kind) for kind, each in totals.items() if each.times}
        if not lines:
            return pen.body(Key("rival.no_forecasts"))
        said = (
            tag("div", pen.body(line), pen.note(verdict), data_forecast=kind)
            for kind, (line, verdict) in lines.items()
        )
        how = pen.folded(Key("rival.how"), pen.note(Message("rival.forecasts_basis", most=LATEST_DEALS)))
        return box("forecasts", *said, how)

    def _matches_html(self) -> Markup:
        played = [match for match in self._matches if match.deals_finished]
        more = Message("rival.earlier_matches", count=len(played) - _LISTED)
        rows = concat(tag("li", self._match_row(match)) for match in played[:_LISTED])
        if not rows:
            return self._context.pen.note(Key("rival.no_deals"))
        return tag("ul", rows, class_="gin-matches") + self._context.pen.note(more) * (len(played) > _LISTED)

    def _match_row(self, match: MatchSummary) -> Markup:
        status = "abandoned" if match.winner is None else ("won", "lost")[match.winner]
        html = (
            tag("span", self._context.say(f"review.status_{status}"), class_=f"gin-label is-{status}")
            + tag("span", muted(f"{match.started:%Y-%m-%d}"), class_="gin-match-name")
            + tag("b", "{} : {}".format(*match.scores))
        )
        return self.matches.button(f"match-{match.id}", html, partial(self._on_review, match.id), "gin-match")
