"""Which of a review's mistakes belong to the habits that the progress page names."""

from gin_core.app.store import SavedMatch, Store
from gin_core.app.store.habits import Casebook, read_casebook
from gin_core.rules.view import ME, View
from gin_core.tutor.habits.summary import Habit
from gin_core.tutor.habits.temptations import habit_of
from gin_core.tutor.review import Decision


class HabitMarks:
    def __init__(self, store: Store) -> None:
        self._store, self._match = store, 0
        self._book: Casebook | None = None

    def read(self, saved: SavedMatch, seat: int) -> None:
        """Look the habits up again. They are the person's, so nobody else's play is marked."""
        own = seat == ME and (saved.own or not saved.imported)
        self._match, self._book = saved.id, read_casebook(self._store) if own else None

    def of(self, decision: Decision, view: View) -> Habit | None:
        book = self._book
        if not book or decision.judgement.good:
            return None
        if any((each.match, each.deal) == (self._match, decision.deal) for each in book.sources):
            return book.habit_at(self._match, decision.deal, decision.step)
        # An older deal has no part in the count, but may show the same fault.
        named = {habit.key: habit for habit in book.named}
        return named.get(habit_of(view, decision.judgement, among=list(named)) or "")
