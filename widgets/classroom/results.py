"""The owner's page for one workbook: setting it, and the grid of pupils and items."""

import re
from functools import partial

from markupsafe import Markup

from gin_core.app import marks
from gin_core.app.reach import Reach, qr_code
from gin_core.app.store import homework
from gin_core.app.store.homework import Answer, Paper, Results
from gin_core.app.store.workbooks import EXAMPLES_ID, MissingWorkbook, SavedWorkbook
from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.workbook import Item
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.copy_button import CopyButton
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import concat, tag
from gin_widgets.panels.keeping import book_name, file_name, page_of

_PAGE = re.compile(r"book-([0-9]{1,15})")


class ClassResults(ui.Column):
    def __init__(self, context: Context) -> None:
        self._context, self._reach = context, Reach.current()
        self._workbook = EXAMPLES_ID
        self._results: Results | None = None
        self._current: SavedWorkbook | None = None
        self.back = ui.Button(context, Key("ask.back"), self._open_workbook, "quiet")
        self.status = ui.Html(context, self._status)
        self.set = ui.Button(context, Key("homework.set"), self._set, "primary")
        self.copy = CopyButton(context, Key("friend.copy"))
        self.save = ui.Button(context, Key("homework.save"), self._save)
        self.end = ui.Button(context, Key("homework.end"), self._end)
        self.grid = ui.styled(Listing(context, self._grid), "gin-marks", "gin-scroll")
        self.code = ui.styled(ui.Html(context, self._code), "gin-class-code")
        words = ui.Column(self.status, ui.Row(self.set, self.copy, self.save, self.end))
        top = ui.styled(ui.Row(words, self.code), "gin-class-top")
        super().__init__(self.back, ui.Panel(context, None, top, self.grid))

    def enter(self, page: str) -> None:
        """With no page, show the workbook that is set."""
        if found := _PAGE.fullmatch(page):
            self._workbook = int(found[1])
        elif current := homework.current_homework(self._context.store):
            self._workbook = current.id
        self._results = None
        self.refresh()

    def refresh(self) -> None:
        store, lang = self._context.store, self._context.lang
        try:
            results = homework.read_results(store, self._workbook, lang)
        except MissingWorkbook as error:
            self._context.notify(error, "warn")
            results, self._workbook = homework.read_results(store, EXAMPLES_ID, lang), EXAMPLES_ID
        current = homework.current_homework(store, lang)
        if (results, current) == (self._results, self._current):
            return
        self._results, self._current = results, current
        ui.visible(self.set, self._reach.shared and not results.is_open)
        self.copy.text = f"{self._reach.link}#homework" if results.is_open and self._reach.shared else ""
        ui.visible(self.copy, bool(self.copy.text))
        ui.visible(self.end, results.is_open)
        ui.visible(self.save, bool(results.pupils))
        for part in (self.status, self.grid, self.code):
            part.show()
        self._context.locate(page_of(self._workbook))

    def _set(self) -> None:
        if self._reach.shared:
            homework.set_homework(self._context.store, self._workbook)
        self.refresh()

    def _end(self) -> None:
        homework.end_homework(self._context.store, self._workbook)
        self.refresh()

    def _save(self) -> None:
        self.refresh()
        if results := self._results:
            name = file_name(results.saved.workbook.title, "csv")
            self._context.download(name, marks.as_csv(results, self._context.lang))

    def _open_workbook(self, item: int | None = None) -> None:
        self._context.go("analyze", page=page_of(self._workbook, item), back="homework" if item else None)

    def _status(self) -> Markup:
        if (results := self._results) is None:
            return Markup()
        pen, title = (
            self._context.pen,
            Message("homework.title", book=book_name(results.saved.workbook.title)),
        )
        html = tag("h2", pen(title), class_="gin-title")
        if not self._reach.shared:
            return html + pen.body(Key("homework.no_hub" if self._reach.hub else "homework.not_shared"))
        if results.is_open:
            finished = sum(not paper.left for paper in results.pupils.values())
            tally = Message("homework.tally", begun=len(results.pupils), finished=finished)
            html += pen.lead(tally if results.pupils else Key("homework.nobody_yet"))
            link = tag("p", tag("code", self.copy.text, class_="gin-class-link"))
            return html + pen.body(Key("homework.is_set")) + link + pen.note(Key("homework.about_changes"))
        html += pen.body(Key("homework.is_ended" if results.pupils else "homework.about"))
        if self._current:
            html += pen.note(Message("homework.replaces", book=book_name(self._current.workbook.title)))
        return html

    def _code(self) -> Markup:
        if not (link := self.copy.text):
            return Markup()
        label = self._context.say("homework.scan")
        return tag("img", src=qr_code(link), alt=label, data_homework=link) + tag(
            "p", label, class_="gin-muted"
        )

    def _grid(self) -> Markup:
        if not (results := self._results) or not results.pupils:
            return Markup()
        pen, items = self._context.pen, Paper(results.saved).items

        def row(head: str, total: str, cells: list[Markup]) -> Markup:
            return tag("tr", tag("th", head, scope="row"), tag("td", total), *cells)

        heads = [pen(Key("homework.head_name")), pen(Key("homework.head_right"))]
        for index, (number, item) in enumerate(items.items()):
            label, go = pen(marks.heading(index, item)), partial(self._open_workbook, number)
            heads.append(self.grid.button(f"item-{number}", label, go, "gin-marks-item"))
        body = (
            row(
                name,
                f"{paper.right} / {len(paper.answers)}",
                [self._cell(item, paper.answers.get(number)) for number, item in items.items()],
            )
            for name, paper in results.pupils.items()
        )
        given = [marks.answers_to(results, number) for number in items]
        right = [tag("td", f"{sum(x.passed for x in each)} / {len(each)}" if each else "") for each in given]
        wrong = [tag("td", pen.paragraphs(marks.commonest_wrong(results, number))) for number in items]
        foot = row(heads[1], "", right), row(pen(Key("homework.head_commonest")), "", wrong)
        head = tag("tr", concat(tag("th", each, scope="col") for each in heads))
        return tag("table", tag("thead", head), tag("tbody", *body), tag("tfoot", *foot), class_="gin-data")

    def _cell(self, item: Item, answer: Answer | None) -> Markup:
        if answer is None:
            return tag("td")
        sign, tone = ("✓ ", "good") if answer.passed else ("✗ ", "bad")
        return tag("td", sign, self._context.pen(full_name(item.view, answer.move)), class_=f"is-{tone}")
