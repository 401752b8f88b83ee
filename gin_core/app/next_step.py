"""The one thing to do next: homework, a lesson, a review, a harder 阿林, drills, or a match."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from gin_core.analysis.opponents import LEVELS
from gin_core.message import GinError, Message
from gin_core.rules.view import ME
from gin_core.tutor.habits import words
from gin_core.tutor.lessons import progress
from gin_core.tutor.puzzles import A_DAY

from .store import MatchSummary, SavedMatch, Store, StoreError
from .store.habits import read_casebook
from .store.homework import own_paper
from .store.training import count_answers, read_training, today
from .store.workbooks import EXAMPLES_ID

LESSONS_DECLINED, LAST_REVIEWED = (
    "lessons_declined",
    "last_reviewed",
)  # settings; the second is a match's place
RESTING = "resting"  # a setting: the day on which the table is not to mention drills
WINS_TO_MOVE_UP, OUT_OF = 3, 4
_LATEST = 12  # matches looked at


@dataclass(frozen=True)
class NextStep:
    """A sentence, and the button that leads to a screen with a payload."""

    text: Message
    button: str
    screen: str
    payload: dict[str, Any] = field(default_factory=dict)
    declinable: bool = False

    @property
    def is_drill(self) -> bool:
        return self.payload.get("tab") == "practice"

    @property
    def is_homework(self) -> bool:
        return self.screen == "homework"


FIRST_LESSON = NextStep(Message("play.offer"), "play.offer_yes", "learn", declinable=True)


def next_step(store: Store) -> NextStep:
    return next(_steps(store))


def homework_step(store: Store) -> NextStep | None:
    if (paper := own_paper(store)) is None or not paper.left:
        return None
    saved = paper.saved
    book = Message("workbook.examples") if saved.id == EXAMPLES_ID else saved.workbook.title
    key = "homework.waiting_left" if paper.answers else "homework.waiting"
    text = Message(key, book=book or Message("workbook.untitled"), count=len(paper.left))
    return NextStep(text, "homework.go", "homework")


def homework_is_done(store: Store) -> bool:
    """Return whether homework is set, and this visitor has answered all of it."""
    paper = own_paper(store)
    return paper is not None and not paper.left


def note_reviewed(store: Store, saved: SavedMatch) -> None:
    """Stop suggesting the review of a finished match, and of any before it."""
    if saved.match.winner is not None and not saved.imported:
        with suppress(StoreError):  # The review can be read without it.
            place = store.summary(saved.id).place
            store.set_setting(LAST_REVIEWED, max(place, _whole_number(store.setting(LAST_REVIEWED))))


def _steps(store: Store) -> Iterator[NextStep]:
    if homework := homework_step(store):
        yield homework
    lesson, advanced = _lesson(store)
    if lesson and not advanced and not store.setting(LESSONS_DECLINED):
        yield lesson
    matches = [match for match in store.history(limit=_LATEST) if not match.imported]
    finished = [match for match in matches if match.winner is not None]
    if finished and finished[0].place > _whole_number(store.setting(LAST_REVIEWED)):
        yield NextStep(Message("next.review"), "next.review_go", "review", {"match": finished[0].id})
    if matches and (harder := _harder(matches[0], finished)):
        yield harder
    for habit in read_casebook(store).named[:1]:
        if count_answers(store, habit.key, since=today()) < A_DAY:
            text = Message("next.habit", title=words.title(habit.key))
            yield NextStep(text, "next.puzzles_go", "review", {"tab": "practice", "kind": habit.key})
    training = read_training(store)
    if left := A_DAY - training.puzzles_today:
        text = Message("next.puzzles" if left == A_DAY else "next.puzzles_left", count=left)
        yield NextStep(text, "next.puzzles_go", "review", {"tab": "practice", "kind": "daily"})
    if training.due:
        text = Message("next.mistakes", count=training.due)
        yield NextStep(text, "next.puzzles_go", "review", {"tab": "practice", "kind": "mine"})
    if lesson and advanced:
        yield lesson
    yield NextStep(Message("next.play"), "next.play_go", "play")


def _lesson(store: Store) -> tuple[NextStep | None, bool]:
    """Return the step to the next lesson, if there is one, and whether that is in the advanced course."""
    try:
        done = progress.Progress.from_json(store.setting(progress.SETTING))
    except GinError:
        return None, False
    if not done.solved:
        return None if store.any_deal_finished() else FIRST_LESSON, False
    # Imported late: it brings all the lessons, and a newcomer's table should not wait for them.
    from gin_core.tutor.lessons.course import is_advanced, next_lesson

    if (lesson := next_lesson(done)) is None:
        return None, False
    text, advanced = Message("next.lesson", title=lesson.title), is_advanced(lesson)
    return NextStep(text, "next.lesson_go", "learn", {"lesson": lesson.id}, not advanced), advanced


def _harder(current: MatchSummary, finished: list[MatchSummary]) -> NextStep | None:
    """Between matches, offer the next level to someone who has been beating this one unaided."""
    if (
        current.imitation
        or current.level not in LEVELS[:-1]
        or (current.winner is None and current.deals_finished)
    ):
        return None
    alike = (match for match in finished if match.level == current.level and not match.imitation)
    latest = [match for match in alike if not match.practice][:OUT_OF]
    if (won := sum(match.winner == ME for match in latest)) < WINS_TO_MOVE_UP:
        return None
    level = LEVELS[LEVELS.index(current.level) + 1]
    text = Message("next.harder", won=won, played=len(latest), level=Message(f"table.{level}"))
    return NextStep(text, "next.harder_go", "play", {"level": level})


def _whole_number(setting: object) -> int:
    return setting if isinstance(setting, int) else 0
