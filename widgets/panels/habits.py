"""Someone's habits: what each costs, its cases as small pictures, and how the cure is going."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from markupsafe import Markup

from gin_core.app.made_workbooks import cases_workbook
from gin_core.app.store.habits import MOST_NAMED, Casebook
from gin_core.message import Message
from gin_core.rules.view import View
from gin_core.rules.workbook import MOST_ITEMS
from gin_core.text import Key
from gin_core.tutor.habits import words
from gin_core.tutor.habits.summary import Habit
from gin_core.tutor.habits.tally import Case
from gin_core.tutor.habits.temptations import temptation
from gin_core.tutor.lessons.course import lesson_named
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import box, concat, muted, tag

from .html.cases import case_html, habit_label, trend_html
from .keeping import open_as_workbook

STYLE = Path(__file__).with_name("habits.css")
FIRST_CASES, MORE_CASES = 2, 10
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
        self._grading = False
        self._unfolded: set[str] = set()
        self._cases_shown: dict[str, int] = {}
        super().__init__(context, self._html, self._toggle)
        self.add_class("gin-habits")

    def present(self, book: Casebook, *, grading: bool = False) -> None:
        """Show these habits, leaving unfolded what was. While `grading`, the deals are not called too few."""
        if (book, grading) != (self.book, self._grading):
            self.book, self._grading = book, grading
            self.show()

    def _toggle(self, key: str) -> None:
        self._unfolded ^= {key}
        self.show()

    def _show_more(self, key: str, count: int) -> None:
        self._cases_shown[key] = count
        self.show()

    def _html(self) -> Markup:
        if not (book := self.book) or (self._grading and not book.habits.enough):
            return Markup()
        pen, remainder = self._context.pen, words.remainder(book.habits, MOST_NAMED)
        html = concat(self._gone(habit, brief=bool(book.named)) for habit in book.habits.gone[:MOST_NAMED])
        for habit in book.named[:1]:
            html += pen.lead(words.headline(habit)) + self._habit(book, habit)
        for habit in book.named[1:]:
            html += self._fold(habit.key, pen(words.headline(habit)), partial(self._habit, book, habit))
        if book.named:
            html += box("remainder", pen.note(remainder))
        else:
            html += pen.body(remainder if book.habits.deals else Key("progress.habits_no_deals"))
        if self._on_drill and (mistakes := book.mistakes):
            title = pen(Message("progress.all_mistakes", count=len(mistakes), deals=book.habits.deals))
            html += self._fold(_ALL, title, partial(self._cases, book, _ALL, mistakes, MORE_CASES))
        return html

    def _gone(self, habit: Habit, *, brief: bool) -> Markup:
        """The good news comes first, but takes only a line while there is still something to cure."""
        pen = self._context.pen
        label = tag("span", pen(Key("progress.habit_gone")), class_="gin-label is-good")
        title, course = label + " " + pen(words.title(habit.key)), partial(trend_html, pen, habit)
        return box("gone", self._fold(habit.key, title, course) if brief else tag("p", title) + course())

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
            trend_html(pen, habit),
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
        label = self._context.pen(Message("workbook.from_cases", count=min(len(cases), MOST_ITEMS)))
        collect = partial(self._collect, book, key, cases)
        return box("case-list", html, self.button(f"workbook-{key}", label, collect, "gin-to-workbook"))

    def _collect(self, book: Casebook, key: str, cases: Sequence[Case]) -> None:
        title, moral = Message("workbook.all_mistakes_title"), []
        if key != _ALL:
            title = Message("workbook.habit_title", theme=Message(f"drills.theme_{temptation(key).theme}"))
            moral = [Message("workbook.habit_note", habit=words.title(key), cure=words.cure(key))]
        graded = ((_place(book, case), view, case.judgement) for case in cases if (view := book.view(case)))
        open_as_workbook(self._context, cases_workbook(title, graded, self._context.lang, *moral))

    def _case(self, book: Casebook, key: str, case: Case, view: View) -> Markup:
        pen, source = self._context.pen, book.sources[case.deal]
        where = source.match, source.deal, case.step
        habit = book.habit_at(*where)
        theme = habit.temptation.theme if habit else case.judgement.theme
        html = muted(pen(_place(book, case))) + case_html(pen, view, case.judgement, theme)
        html += habit_label(pen, habit) * (key == _ALL)
        name = "case-{}-{}-{}-{}".format(key, *where)
        return tag("li", self.button(name, html, partial(self._on_case, *where), "gin-case"))


def _place(book: Casebook, case: Case) -> Message:
    source = book.sources[case.deal]
    day = f"{source.started:%Y-%m-%d}"
    return Message("progress.case_place", day=day, deal=source.deal + 1, turn=case.turn)
