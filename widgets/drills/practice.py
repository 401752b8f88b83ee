"""The drills page: today's five, mistakes as they fall due, and fresh positions by habit or theme."""

import secrets
from functools import partial
from pathlib import Path

from gin_core.app.store.habits import read_casebook
from gin_core.app.store.mistakes import Mistake, add_missed, mistake_queue, record_answer
from gin_core.app.store.reviews import catch_up
from gin_core.app.store.training import (
    Day,
    answer_puzzle,
    count_answers,
    note_answer,
    read_training,
    todays_puzzles,
)
from gin_core.formats.position import read_position
from gin_core.message import Message
from gin_core.text import Key
from gin_core.tutor.drills import Drill, Schedule, Skill, counting_drill, duration, find_drill
from gin_core.tutor.grading import Theme
from gin_core.tutor.habits import words
from gin_core.tutor.habits.practice import habit_drill, is_right
from gin_core.tutor.habits.temptations import TEMPTATIONS
from gin_core.tutor.table_craft import guess_drill, recall_drill
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.menu import Menu
from gin_widgets.panels.cast import Cast
from gin_widgets.panels.next_step import NextLine
from gin_widgets.panels.puzzle import Puzzle

from .counting import Counting
from .guessing import Guessing
from .origin import with_its_opponent
from .recall import Recall

DAILY, MINE = "daily", "mine"
THEMES = (Theme.DISCARD, Theme.DRAW, Theme.SAFETY, Theme.KNOCK, *Skill)
_FINDERS = {Skill.COUNT: counting_drill, Skill.RECALL: recall_drill, Skill.GUESS: guess_drill}


class Practice(ui.Column):
    """While a fresh drill is on the table, the next of its theme is being found."""

    def __init__(self, context: Context) -> None:
        self._context = context
        context.style(Path(__file__).with_name("drills.css"))
        self._finding = context.runner()
        self._ready: dict[str, Drill] = {}
        self._drill: Drill | None = None  # the one on the table
        self._mistake: Mistake | None = None
        self._day: Day | None = None
        self._skipped: list[int] = []
        self._posed: dict[str, int] = {}  # by habit: how far through its drills this page has got
        self._asked = self._right = 0
        kinds = {kind: Key(f"drills.theme_{kind}") for kind in (DAILY, MINE)}
        self.kinds = ui.Choice(context, kinds, DAILY, self._change)
        self.themes = Menu(context, Key("drills.theme_fresh"), {}, None, self._change)
        self.puzzle = Puzzle(context, Key("drills.next"), self._go_on, self._answered)
        tables = {Skill.COUNT: Counting, Skill.RECALL: Recall, Skill.GUESS: Guessing}
        self.tables = {skill: make(context, self.next, self._answered) for skill, make in tables.items()}
        self.notice, self._onward = ui.Paragraph(context), NextLine(context)
        self._about, self.status = ui.Paragraph(context, None, "muted"), ui.Paragraph(context)
        self.tally = ui.Paragraph(context)
        self._waiting = ui.styled(ui.Panel(context, None, self.notice, self._onward), "gin-waiting")
        main = ui.Column(self._waiting, self.puzzle.table, self.puzzle.why_not, *self.tables.values())
        about = ui.styled(ui.Panel(context, None, self.status, self.tally, self._about), "gin-about")
        side = ui.Column(about, self.puzzle.notes)
        choices = ui.styled(ui.Row(self.kinds, self.themes), "gin-drill-kinds")
        super().__init__(choices, ui.styled(ui.Split(main, side), "gin-desk"))
        self.add_class("gin-practice")
        self._reveal(self._waiting)

    def enter(self, kind: str | None = None) -> None:
        """Start on a kind of drill, a habit or a theme, or carry on with the drill left on the table."""
        self._offer(kind or self.themes.value)
        if kind:
            self._change(kind)
        elif self._drill is None:
            self.next()

    def leave(self) -> None:
        self._finding.cancel()

    def next(self) -> None:
        kind, theme = self.kinds.value, self.themes.value
        self._finding.cancel()
        self.puzzle.leave()
        if self._mistake:
            self._skipped.append(self._mistake.id)
        self._mistake = self._day = None
        self.status.say(None)
        self._about.say(_about(kind or theme))
        if kind == DAILY:
            self._pose_daily()
        elif kind == MINE:
            self._pose_mistake(left=None)
            self._finding.start(
                partial(catch_up, self._context.store), self._caught_up, partial(self._caught_up, 0)
            )
        elif theme in TEMPTATIONS:
            self._pose_habit(theme)
        elif theme in self._ready:
            self._found(self._ready.pop(theme))
        else:
            self._wait(Key("drills.searching"))
            self._find(theme)

    def _offer(self, chosen: str | None) -> None:
        """The person's habits head the menu. One that is being drilled stays, though it may have gone."""
        named = [habit.key for habit in read_casebook(self._context.store).named]
        habits = {
            key: Message("drills.habit_option", title=words.title(key))
            for key in (*named, chosen)
            if key and key in TEMPTATIONS
        }
        self.themes.offer({**habits, **{theme: Key(f"drills.theme_{theme}") for theme in THEMES}})

    def _mark(self, kind: str) -> None:
        """The two buttons and the menu of themes are one choice."""
        self.kinds.value = kind if kind in (DAILY, MINE) else None
        theme = kind if kind in TEMPTATIONS else THEMES[THEMES.index(kind) if kind in THEMES else 0]
        self.themes.value = None if self.kinds.value else theme

    def _change(self, kind: str) -> None:
        self._mark(kind)
        self._asked = self._right = 0
        self.tally.say(None)
        self.next()

    def _go_on(self) -> None:
        """Skipping one of the day's five misses it, or a rating could be made of the easy ones alone."""
        if self._day:
            self._answered(False)
        self.next()

    def _find(self, theme: Theme | Skill) -> None:
        find = _FINDERS[theme] if isinstance(theme, Skill) else partial(find_drill, theme)
        self._finding.start(partial(find, secrets.randbits(32)), self._found_in_turn)

    def _found_in_turn(self, drill: Drill | None) -> None:
        if drill and self._drill:
            self._ready[drill.theme] = drill
        elif drill:
            self._found(drill)

    def _found(self, drill: Drill) -> None:
        self._pose(drill, Key(f"drills.ask_{drill.theme}"))
        self._find(drill.theme)

    def _pose(self, drill: Drill, question: Text, cast: Cast | None = None) -> None:
        self.puzzle.cast = cast or Cast()
        self.puzzle.why_not.rival = self.puzzle.cast.rival
        if isinstance(drill.theme, Skill):
            self.tables[drill.theme].pose(drill)
            self._reveal(self.tables[drill.theme])
        else:
            self.puzzle.pose(drill, question)
            self._reveal(self.puzzle)
        self._drill = drill

    def _pose_habit(self, key: str) -> None:
        store = self._context.store
        number = max(self._posed.get(key, 0), count_answers(store, key))
        self._posed[key] = number + 1
        self._pose(habit_drill(key, number, store.profile), words.question(key))

    def _pose_daily(self) -> None:
        day = todays_puzzles(self._context.store)
        if day.next is None:
            done = read_training(self._context.store)
            facts = {"right": day.passed.count(True), "rating": done.rating, "days": done.streak}
            self._wait(Message("drills.day_done", **facts))
            self._onward.refresh()
            return
        self._day, puzzle = day, day.puzzles[day.next]
        question = Message("drills.ask_daily", at=day.next + 1, count=len(day.puzzles))
        self._pose(Drill(puzzle.theme, read_position(puzzle.position)), question)
        self._context.reveal("gin-table")
        self.status.say(Message("drills.difficulty", difficulty=puzzle.difficulty))

    def _pose_mistake(self, left: int | None) -> None:
        """Pose the first mistake due. `left` is how many deals are still to be graded, if that is known."""
        queue = mistake_queue(self._context.store, last=self._skipped)
        self._mistake = queue.first
        if queue.first:
            drill, cast = with_its_opponent(self._context.store, queue.first)
            self._pose(drill, Key("drills.ask_mine"), cast)
            self.status.say(Message("drills.due", count=queue.due))
        elif left:
            self._wait(Message("progress.grading", deals=left))
        elif queue.wait is None:
            self._wait(Key("drills.none_yet"))
        else:
            self._wait(Message("drills.none_due", wait=duration(queue.wait)))

    def _caught_up(self, left: int) -> None:
        if self._drill is None:
            self._pose_mistake(left)

    def _answered(self, passed: bool) -> None:
        store, drill, day, mistake = self._context.store, self._drill, self._day, self._mistake
        assert drill
        self._day = self._mistake = None
        self._asked, self._right = self._asked + 1, self._right + passed
        self.tally.say(Message("drills.tally", asked=self._asked, right=self._right))
        said: Text | None = None
        with store.transaction(write=True):
            note_answer(store, self.themes.value or drill.theme, passed)
            if mistake:
                said = _returning(record_answer(store, mistake, passed))
            elif not passed:
                said = _returning(add_missed(store, drill))
            elif (key := self.themes.value) in TEMPTATIONS:
                exception = is_right(key, self._posed[key] - 1, store.profile)
                said = Key("drills.habit_exception" if exception else "drills.habit_resisted")
            if day and day.next is not None:
                before, after = map(round, answer_puzzle(store, day, day.next, passed))
                said = Message("drills.rated", rating=after, change=after - before)
        if said:
            self.status.say(said)

    def _wait(self, why: Text) -> None:
        self._drill = None
        self.notice.say(why)
        self._onward.hide()
        self._reveal(self._waiting)

    def _reveal(self, shown: object) -> None:
        self.puzzle.set_visible(shown is self.puzzle)
        for part in (self._waiting, *self.tables.values()):
            ui.visible(part, part is shown)


def _about(kind: str) -> Text:
    if kind in TEMPTATIONS:
        return Message("drills.about_habit", cure=words.cure(kind))
    return Key(f"drills.about_{kind if kind in (DAILY, MINE, *Skill) else 'fresh'}")


def _returning(schedule: Schedule) -> Text:
    return Message("drills.returns", wait=duration(schedule.wait)) if schedule.wait else Key("drills.learned")
