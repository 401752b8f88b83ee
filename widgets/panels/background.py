"""Grading that nobody is waiting for yet, so that nobody will have to."""

from collections.abc import Iterator

from gin_core.analysis.opponents import Opponent
from gin_core.app.right_of_way import RightOfWay
from gin_core.app.store import DamagedStore, StoreError
from gin_core.app.store.backlog import Ungraded
from gin_core.app.store.reviews import grade_backlog
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Move
from gin_core.rules.view import ME, View
from gin_core.tutor.grading import grade, is_decision
from gin_widgets.kit.context import Context

IN_USE_SECONDS = 10  # A tab that has had no click for this long is only following another.


class BackgroundGrader:
    """Grades and stores the profile's finished deals while a browser has the page open. It shows nothing.

    The decisions of the deal in play are searched as they are made, from the person's own view. The engine
    remembers those searches, so the last deal of a match is graded almost as soon as it ends.
    """

    def __init__(self, context: Context) -> None:
        self._context, self._runner = context, context.runner(background=True)
        self._open = False
        self._hopeless: set[Ungraded] = set()
        self._followed: tuple[Deal, Opponent, int] | None = None
        self._searched: set[tuple[View, Move]] = set()
        context.on_arrival(self._arrive)
        context.on_beat(self._wake)

    def follow(self, deal: Deal, faced: Opponent, seat: int = ME) -> None:
        """Take note of the deal on the table, in which the person has `seat`."""
        if deal.result and self._followed:
            self._runner.cancel()  # This deal goes before any older ones.
            self._followed, self._searched = None, set()
        elif not deal.result and RightOfWay.shared().idle_seconds < IN_USE_SECONDS:
            self._followed = deal, faced, seat
        self._wake()

    def _arrive(self) -> None:
        self._open = True
        self._wake()

    def _wake(self) -> None:
        if self._open and not self._runner.busy:
            self._runner.start(self._work, lambda _nothing: None)

    def _work(self) -> Iterator[None]:
        seen, backlog = None, self._backlog()
        while True:
            if (followed := self._followed) and followed != seen:
                seen = followed
                yield from self._search(*followed)
            elif not next(backlog, False):
                return
            yield

    def _search(self, deal: Deal, faced: Opponent, seat: int) -> Iterator[None]:
        for before, move in zip(deal.positions(), deal.moves, strict=False):
            view = before.view(seat)
            if is_decision(view) and (view, move) not in self._searched:
                self._searched.add((view, move))
                grade(view, move, faced)
                yield

    def _backlog(self) -> Iterator[bool]:
        try:
            yield from (True for _ in grade_backlog(self._context.store, self._hopeless))
        except DamagedStore:
            raise  # The store tells only its first reader.
        except StoreError:
            pass  # The page that needs the store says what is wrong with it.
