"""The judge's opinion of the answers that an author has named."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from gin_core.rules.moves import Move
from gin_core.rules.view import View
from gin_core.rules.workbook import Item
from gin_core.tutor.grading import Judgement, grade
from gin_widgets.kit.context import Context

Judged = dict[tuple[View, Move], Judgement]


class Disputes:
    """Grades off the click, and calls `on_news()` as the grades come in."""

    def __init__(self, context: Context, on_news: Callable[[], object]) -> None:
        self._on_news = on_news
        self._judged: Judged = {}
        self._now, self._later = context.runner(after_repaint=True), context.runner(background=True)

    def of(self, item: Item) -> Judgement | None:
        return self._judged.get((item.view, item.answer)) if item.answer else None

    def against(self, item: Item) -> bool:
        """Return whether the judge is known to mark the named answer down."""
        judgement = self.of(item)
        return judgement is not None and not judgement.good

    def check(self, item: Item) -> None:
        if item.answer and not self.of(item):
            self._now.start(partial(_grades, [item]), self._take)

    def check_all(self, items: Iterable[Item], then: Callable[[], object]) -> None:
        self._later.start(partial(_grades, list(items)), self._take, then)

    def _take(self, judged: Judged) -> None:
        self._judged |= judged
        self._on_news()


def _grades(items: Iterable[Item]) -> Iterator[Judged]:
    judged: Judged = {}
    for item in items:
        if item.answer:
            judged = {**judged, (item.view, item.answer): grade(item.view, item.answer)}
            yield judged
