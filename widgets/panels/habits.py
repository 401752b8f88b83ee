"""Someone's habits: what each costs, its cases as small pictures, and how the cure is going."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from markupsafe import Markup

from gin_core.app.store.habits import MOST_NAMED, Casebook
from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Phase
from gin_core.rules.view import View
from gin_core.text import Key
from gin_core.tutor.habits import words
from gin_core.tutor.habits.summary import Habit
from gin_core.tutor.habits.tally import Case
from gin_core.tutor.habits.trend import Count, Trend, Verdict
from gin_core.tutor.lessons.course import lesson_named
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import box, concat, muted, tag
from gin_widgets.kit.pen import Pen
from gin_widgets.table.chips import cards_html, spread_html

from .grades import judged_marks

STYLE = Path(__file__).with_name("habits.css")
FIRST_CASES, MORE_CASES = 2, 10
BARS_A_SIDE, CHANCES_A_BAR = 3, 5  # the most, and the fewest on average
_ALL = "mistakes"  # the key of the list of every mistake, beside those of the habits


class HabitList(Listing):
    """The costliest habit in full, and the others folded.

    `on_case` gets a match's id, a deal and a step. `on_drill` gets a habit's key; without it the habits are
    somebody else's, and no cure is offered.
    """

    def __init__(
        self,
        context: Context,
        on_case: Callable[[int, int, int], object],
        on_drill: Callable[[str], object] | None = None,
    ) -> None:
        self._on_case, self._on_drill = on_case, on_drill
        self.book: Casebook | None = None
        self._unfolded: set[str] = set()
        self._cases_shown: dict[str, int] = {}
        super().__init__(context, self._html, self._toggle)
        self.add_class("gin-habits")

    def present(self, book: Casebook) -> None:
        """Show these habits. Whatever the person has unfolded stays so."""
        if book != self.book:
            self.book = book
            self.show()

    def _toggle(self, key: str) -> None:
        self._unfolded ^= {key}
        self.show()

    def _show_more(self, key: str, count: int) -> None:
        self._cases_shown[key] = count
        self.show()

    def _html(self) -> Markup:
        if not (book := self.book):
            return Markup()
        pen, remainder = self._context.pen, words.remainder(book.habits, MOST_NAMED)
        if book.named:
            first = book.named[0]
            html = pen.lead(words.headline(first)) + self._habit(book, first)
        else:
            html = pen.body(remainder if book.habits.deals else Key("progress.habits_no_deals"))
        for habit in book.named[1:]:
            html += self._fold(habit.key, pen(words.headline(habit)), partial(self._habit, book, habit))
        for habit in book.habits.gone[:MOST_NAMED]:
            label = tag("span", pen(Key("progress.habit_gone")), class_="gin-label is-good")
            html += box("gone", tag("p", label, " ", pen(words.title(habit.key))), _trend(pen, habit))
        if self._on_drill and (mistakes := book.mistakes):
            title = pen(Message("progress.all_mistakes", count=len(mistakes), deals=book.habits.deals))
            html += self._fold(_ALL, title, partial(self._cases, book, _ALL, mistakes, MORE_CASES))
        return html + box("remainder", pen.note(remainder)) * bool(book.named)

    def _fold(self, key: str, title: Markup, content: Callable[[], Markup]) -> Markup:
        """A `details` would close at each repaint, and would need its pictures before anyone has asked."""
        is_open = key in self._unfolded
        state = {"data_key": key, "aria_expanded": str(is_open).lower()}
        button = tag("button", tag("span", title), type="button", class_="gin-habit-fold", **state)
        return box("habit-more", button, content() if is_open else "")

    def _habit(self, book: Casebook, habit: Habit) -> Markup:
        pen = self._context.pen
        cases = sorted(habit.cases, key=lambda case: case.judgement.good)
        return tag(
            "div",
            self._cure(habit),
            self._cases(book, habit.key, cases, FIRST_CASES),
            _trend(pen, habit),
            pen.note(words.basis(habit)),
            class_="gin-habit",
            data_habit=habit.name,
        )

    def _cure(self, habit: Habit) -> Markup:
        if not self._on_drill:
            return Markup()
        pen, key, lesson = self._context.pen, habit.key, lesson_named(habit.temptation.lesson)
        drill = self.button(
            f"drill-{key}", pen(Key("progress.drill")), partial(self._on_drill, key), "gin-small is-retry"
        )
        learn = self.button(
            f"lesson-{key}",
            pen(Message("progress.habit_lesson", title=lesson.title)),
            partial(self._context.go, "learn", lesson=lesson.id),
            "gin-small",
        )
        return pen.body(words.cure(key)) + tag("p", drill, learn, class_="gin-line")

    def _cases(self, book: Casebook, key: str, cases: Sequence[Case], at_first: int) -> Markup:
        shown = self._cases_shown.get(key, at_first)
        items = (self._case(book, key, case, view) for case in cases[:shown] if (view := book.view(case)))
        html = tag("ol", *items, class_="gin-cases")
        if len(cases) > shown:
            label = self._context.pen(Message("progress.more_cases", count=len(cases) - shown))
            more = partial(self._show_more, key, shown + MORE_CASES)
            html += self.button(f"more-{key}", label, more, "gin-more-cases")
        return box("case-list", html)

    def _case(self, book: Casebook, key: str, case: Case, view: View) -> Markup:
        pen, source, move = self._context.pen, book.sources[case.deal], full_name(view, case.move)
        day = {"month": source.started.month, "day": source.started.day}
        place = Message("progress.case_place", deal=source.deal + 1, turn=case.turn, **day)
        said = Message(
            "progress.case_close" if case.judgement.good else "progress.case", move=move, gap=case.gap
        )
        habit = book.habit_at(source.match, source.deal, case.step) if key == _ALL else None
        parts = muted(pen(place)), _picture(pen, view, case), tag("span", pen(said)), habit_label(pen, habit)
        where = source.match, source.deal, case.step
        name = "case-{}-{}-{}-{}".format(key, *where)
        return tag("li", self.button(name, concat(parts), partial(self._on_case, *where), "gin-case"))


def habit_label(pen: Pen, habit: Habit | None) -> Markup:
    """Return the mark of a mistake that belongs to a known habit."""
    if habit is None:
        return Markup()
    return tag(
        "span", pen(Message("progress.old_habit", title=words.title(habit.key))), class_="gin-old-habit"
    )


def _picture(pen: Pen, view: View, case: Case) -> Markup:
    """Return the hand, with the face-up card that was on offer or else the cards that the opponent took."""
    best, marks = arrange(view.hand), judged_marks(view, case.judgement)
    if case.judgement.good:
        marks = dict.fromkeys(marks, "hint")
    html = spread_html(best.melds, best.loose, marks)
    if view.phase != Phase.DISCARD:
        html += tag("span", muted(pen(Key("progress.case_face_up"))), cards_html(view.pile[-1:], marks))
    elif view.opponent_has:
        html += tag("span", muted(pen(Key("progress.case_his"))), cards_html(view.opponent_has))
    return tag("span", html, class_="gin-case-cards")


def _trend(pen: Pen, habit: Habit) -> Markup:
    """Bars from a handful of chances would suggest a trend where the words say that none can be told."""
    trend = habit.trend
    sides = {"earlier": trend.earlier, "lately": trend.lately}
    drawn = trend.verdict != Verdict.TOO_FEW or all(each.chances >= CHANCES_A_BAR for each in sides.values())
    said = tag("p", pen(words.progress(habit)), class_=f"is-{trend.verdict}")
    return box("trend", _chart(pen, trend) if drawn else "", said)


def _chart(pen: Pen, trend: Trend) -> Markup:
    """It is plain HTML, because importing Matplotlib takes longer than the page may take to open."""
    sides = {"earlier": trend.by_deal[: trend.split], "lately": trend.by_deal[trend.split :]}
    groups = (
        tag("div", box("bars", *map(_bar, stretches(deals))), muted(pen(Key(f"progress.side_{side}"))))
        for side, deals in sides.items()
    )
    caption = tag("figcaption", pen(Key("progress.trend_chart")), class_="gin-muted")
    return tag("figure", caption, box("sides", *groups))


def _bar(count: Count) -> Markup:
    return tag(
        "span", tag("small", f"{count.share:.0%}"), tag("i", style=f"height:{2 + 44 * count.share:.0f}px")
    )


def stretches(by_deal: Sequence[Count]) -> list[Count]:
    """Return the totals of a few equal runs of deals, leaving out any run that offered no chance."""
    bars = max(1, min(BARS_A_SIDE, sum(each.chances for each in by_deal) // CHANCES_A_BAR))
    runs = (by_deal[a:b] for a, b in pairwise(len(by_deal) * at // bars for at in range(bars + 1)))
    totals = (Count(sum(each.times for each in run), sum(each.chances for each in run)) for run in runs)
    return [total for total in totals if total.chances]
