"""What a review found: a decision done well, one to fix, and how much of the result was luck."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.view import View
from gin_core.text import Key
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
from gin_widgets.kit.markup import box, muted, tag
from gin_widgets.panels.grades import grade_html
from gin_widgets.panels.html.cases import habit_label

from .marks import HabitMarks
from .standing import by_theme_html

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Act = Callable[[Decision], object]


class Costliest(ui.Panel):
    """The findings so far. It never names the better move, so that trying again means something."""

    def __init__(
        self,
        context: Context,
        view_of: Callable[[Decision], View],
        marks: HabitMarks,
        *,
        retry: Act,
        see: Act,
        analyze: Act,
        collect: Callable[[Sequence[Decision]], object],
    ) -> None:
        self._context, self._view_of, self._marks = context, view_of, marks
        self._actions = {"retry": retry, "see": see, "analyze": analyze}
        self._collect = collect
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

    def _html(self) -> Markup:
        reviews, pen = self._reviews, self._context.pen
        if sum(review.done for review in reviews) < self._deals:
            share = sum(len(review.decisions) / review.total if review.total else 1 for review in reviews)
            label = Message("review.grading", count=len(decisions_in(reviews)))
            bar = tag("progress", aria_label=pen.plain(label), value=f"{share:.2f}", max=self._deals)
            return box("grading", pen.note(label), bar)
        if not decisions_in(reviews):
            return pen.body(summary(reviews))
        best, worst = finest(reviews), costliest(reviews)
        fine = praise(reviews, (best, self._view_of(best)) if best else None)
        counts = (tag("span", grade_html(pen, grade), f" {count}") for grade, count in tally(reviews).items())
        figures = pen.folded(
            Key("review.more_mistakes"),
            self._list(worst[1:]),
            tag("p", *counts, class_="gin-line gin-counts"),
            pen.note(summary(reviews)),
            by_theme_html(showing(reviews), pen),
        )
        praised = pen.section(Key("review.fine"), pen.body(fine)) if fine else Markup()
        to_fix = (
            pen.section(Key("review.to_fix"), self._list(worst[:1]), self._to_workbook())
            if worst
            else pen.body(Key("review.no_mistakes"))
        )
        return praised + to_fix + box("tally gin-part", pen.body(*played_like(reviews)), figures)

    def _to_workbook(self) -> Markup:
        mistakes = [each for each in decisions_in(self._reviews) if not each.judgement.good]
        label = self._context.pen(Message("workbook.from_mistakes", count=len(mistakes)))
        return self.listing.button("workbook", label, partial(self._collect, mistakes), "gin-to-workbook")

    def _list(self, decisions: Sequence[Decision]) -> Markup:
        return tag("ol", *map(self._item, decisions), class_="gin-worst") if decisions else Markup()

    def _item(self, decision: Decision) -> Markup:
        pen, judgement, view = self._context.pen, decision.judgement, self._view_of(decision)
        lost = Message("review.lost", move=full_name(view, judgement.move), loss=judgement.loss)
        habit = self._marks.of(decision, view)
        buttons = (
            self.listing.button(
                f"{name}-{decision.deal}-{decision.step}",
                pen(Key(f"review.{name}")),
                partial(act, decision),
                f"gin-small is-{name}",
                to_table=name != "analyze",
            )
            for name, act in self._actions.items()
        )
        return tag(
            "li",
            tag("p", grade_html(pen, judgement.grade), muted(pen(place_of(decision))), class_="gin-line"),
            tag("p", pen(lost), class_="gin-body"),
            tag("p", habit_label(pen, habit)) if habit else "",
            tag("p", *buttons, class_="gin-line"),
        )


class Luck(ui.Panel):
    """The chart grows deal by deal; the sentences wait until every deal is graded."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._drawn: Sequence[DealReview] = ()
        self.words, self.chart = ui.Html(context), ChartView(context, "match-chance")
        super().__init__(
            context, Key("review.luck_title"), ui.styled(ui.Row(self.words, self.chart), "gin-luck")
        )

    def clear(self) -> None:
        self._drawn = ()
        self.chart.reserve()

    def show(self, done: Sequence[DealReview], deals: int) -> None:
        self.words.show(partial(self._html, reckon(done) if len(done) == deals else None))
        if done and done != self._drawn:
            self._drawn = done
            self.chart.show(partial(_chart, done), Key("review.chart_title"))

    def _html(self, reckoning: Reckoning | None) -> Markup:
        pen = self._context.pen
        if reckoning is None:
            return pen.note(Key("review.luck_wait"))
        headline, *parts = luck_and_decisions(reckoning)
        note = pen.note(Key("review.luck_note")) * (reckoning.lost > reckoning.before)
        return pen.lead(headline) + pen.paragraphs(parts, "gin-body") + note


def _chart(reviews: Sequence[DealReview], lang: str) -> "Figure":
    # Matplotlib takes a second to import, so that happens with the drawing, off the click.
    from gin_core.charts.review import match_chance_chart

    return match_chance_chart(reviews, lang)
