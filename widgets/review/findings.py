"""What a review found: a decision done well, one to fix, and how much of the result was luck."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.view import View
from gin_core.tutor.reckoning import luck_and_decisions, place_of, played_like, praise, summary
from gin_core.tutor.review import (
    DealReview,
    Decision,
    Reckoning,
    costliest,
    decisions_in,
    finest,
    reckon,
    showing,
    tally,
)
from gin_widgets.kit import ui
from gin_widgets.kit.chart import ChartView
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.panels.grades import grade_html, sentences_html
from gin_widgets.panels.html.parts import Pen

from .standing import by_theme_html

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Act = Callable[[Decision], object]


class Costliest(ui.Panel):
    """The findings so far. It never names the better move, so that trying again means something."""

    def __init__(
        self, context: Context, view_of: Callable[[Decision], View], *, retry: Act, see: Act, analyze: Act
    ) -> None:
        self._context, self._view_of = context, view_of
        self._actions = {"retry": retry, "see": see, "analyze": analyze}
        self._reviews: Sequence[DealReview] = ()
        self._deals = 1
        self.listing = Listing(context, self._html)
        super().__init__(context, None, self.listing)

    def reserve(self, room: bool) -> None:
        """Keep room for a full list, so that the table does not move while the findings come in."""
        (self.add_class if room else self.remove_class)("is-reserved")

    def show(self, reviews: Sequence[DealReview], deals: int) -> None:
        """Show the reviews there are so far, of `deals` in all."""
        self._reviews, self._deals = reviews, deals
        self.listing.show()

    def _html(self) -> str:
        context, reviews, pen = self._context, self._reviews, Pen(self._context.lang)
        if sum(review.done for review in reviews) < self._deals:
            share = sum(len(review.decisions) / review.total if review.total else 1 for review in reviews)
            label = escape(context.say("review.grading", count=len(decisions_in(reviews))))
            bar = f'<progress aria-label="{label}" value="{share:.2f}" max="{self._deals}"></progress>'
            return f'<div class="gin-grading"><p class="gin-muted">{label}</p>{bar}</div>'
        best, worst = finest(reviews), costliest(reviews)
        fine = praise(reviews, (best, self._view_of(best)) if best else None)
        counts = "".join(
            f"<span>{grade_html(context, grade)} {count}</span>" for grade, count in tally(reviews).items()
        )
        figures = (
            f'{self._list(worst[1:])}<p class="gin-line gin-counts">{counts}</p>{pen.note(summary(reviews))}'
        )
        figures += by_theme_html(showing(reviews), pen)
        return (
            (pen.section("review.fine", pen.body(fine)) if fine else "")
            + (
                pen.section("review.to_fix", self._list(worst[:1]))
                if worst
                else pen.body("review.no_mistakes")
            )
            + f'<div class="gin-tally gin-part">{pen.body(*played_like(reviews))}'
            + f"{pen.folded('review.more_mistakes', figures)}</div>"
        )

    def _list(self, decisions: Sequence[Decision]) -> str:
        items = "".join(f"<li>{self._item(decision)}</li>" for decision in decisions)
        return items and f'<ol class="gin-worst">{items}</ol>'

    def _item(self, decision: Decision) -> str:
        context, judgement = self._context, decision.judgement
        place = escape(context.word(place_of(decision)))
        lost = Message(
            "review.lost", move=full_name(self._view_of(decision), judgement.move), loss=judgement.loss
        )
        buttons = "".join(
            self.listing.button(
                f"{name}-{decision.deal}-{decision.step}",
                escape(context.say(f"review.{name}")),
                partial(act, decision),
                f"gin-small is-{name}",
                to_table=name != "analyze",
            )
            for name, act in self._actions.items()
        )
        return (
            f'<p class="gin-line">{grade_html(context, judgement.grade)}'
            f'<span class="gin-muted">{place}</span></p>'
            f'{sentences_html(context, [lost])}<p class="gin-line">{buttons}</p>'
        )


class Luck(ui.Panel):
    """The chart grows deal by deal; the sentences wait until every deal is graded."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._drawn: Sequence[DealReview] = ()
        self.words, self.chart = ui.Html(context), ChartView(context, "match-chance")
        super().__init__(context, "review.luck_title", ui.styled(ui.Row(self.words, self.chart), "gin-luck"))

    def clear(self) -> None:
        self._drawn = ()
        self.chart.reserve()

    def show(self, done: Sequence[DealReview], deals: int) -> None:
        self.words.show(partial(self._html, reckon(done) if len(done) == deals else None))
        if done and done != self._drawn:
            self._drawn = done
            self.chart.show(partial(_chart, done), "review.chart_title")

    def _html(self, reckoning: Reckoning | None) -> str:
        context = self._context
        if reckoning is None:
            return sentences_html(context, [Message("review.luck_wait")], "gin-muted")
        headline, *parts = luck_and_decisions(reckoning)
        note = [Message("review.luck_note")] * (reckoning.lost > reckoning.before)
        return (
            sentences_html(context, [headline], "gin-lead")
            + sentences_html(context, parts)
            + sentences_html(context, note, "gin-muted")
        )


def _chart(reviews: Sequence[DealReview], lang: str) -> "Figure":
    # Matplotlib takes a second to import, so that happens with the drawing, off the click.
    from gin_core.charts.review import match_chance_chart

    return match_chance_chart(reviews, lang)
