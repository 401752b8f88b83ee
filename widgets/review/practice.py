"""The drills page: one's own mistakes as they fall due, and fresh positions by theme."""

import secrets
from functools import partial

from gin_core.app.store.mistakes import Mistake, mistake_queue, record_answer
from gin_core.app.store.reviews import catch_up
from gin_core.rules.message import Message
from gin_core.tutor.drills import CountingDrill, Drill, counting_drill, duration, find_drill
from gin_core.tutor.grading import Theme
from gin_widgets import ui
from gin_widgets.context import Context, Text

from .counting import Counting
from .puzzle import Puzzle

MINE, COUNT = "mine", "count"
KINDS = (MINE, COUNT, Theme.DISCARD, Theme.DRAW, Theme.SAFETY, Theme.KNOCK)


class Practice(ui.Column):
    """While a fresh drill is on the table, the next of its theme is being found."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._finding = context.runner()
        self._ready: dict[str, Drill] = {}
        self._mistake: Mistake | None = None
        self._skipped: list[int] = []
        self._posed = False
        self._asked = self._right = 0
        options = {kind: f"drills.theme_{kind}" for kind in KINDS}
        self.kinds = ui.Choice(context, options, MINE, lambda _kind: self.next())
        self.puzzle = Puzzle(context, "drills.next", self.next, self._answered)
        self.counting = Counting(context, self.next, self._answered)
        self.notice = ui.Paragraph(context)
        self._about, self.status = ui.Paragraph(context, None, "muted"), ui.Paragraph(context)
        self.tally = ui.Paragraph(context)
        self._waiting = ui.styled(ui.Panel(context, None, self.notice), "gin-waiting")
        main = ui.Column(self._waiting, self.puzzle.table, self.puzzle.why_not, self.counting)
        about = ui.styled(ui.Panel(context, None, self._about, self.status, self.tally), "gin-about")
        side = ui.Column(about, self.puzzle.notes)
        super().__init__(self.kinds, ui.styled(ui.Split(main, side), "gin-desk"))
        self.add_class("gin-practice")
        self._reveal(self._waiting)

    def enter(self, theme: Theme | None = None) -> None:
        """Start on `theme`, or carry on with the drill that was left on the table."""
        if theme:
            self.kinds.value = theme
        if theme or not self._posed:
            self.next()

    def leave(self) -> None:
        self._finding.cancel()

    def next(self) -> None:
        kind = self.kinds.value
        self._finding.cancel()
        self.puzzle.leave()
        if self._mistake:
            self._skipped.append(self._mistake.id)
        self._mistake = None
        self.status.say(None)
        self._about.say(f"drills.about_{kind}" if kind in (MINE, COUNT) else "drills.about_fresh")
        if kind == MINE:
            self._pose_mistake(left=None)
            self._finding.start(
                partial(catch_up, self._context.store), self._caught_up, partial(self._caught_up, 0)
            )
        elif kind == COUNT:
            if self.counting.layout.display or not self._posed:
                self._wait("drills.searching")
            self._finding.start(partial(counting_drill, secrets.randbits(32)), self._pose_count)
        elif kind in self._ready:
            self._found(self._ready.pop(kind))
        else:
            self._wait("drills.searching")
            self._find(kind)

    def _find(self, theme: Theme) -> None:
        self._finding.start(
            partial(find_drill, theme, secrets.randbits(32)), partial(self._found_in_turn, theme)
        )

    def _found_in_turn(self, theme: Theme, drill: Drill | None) -> None:
        if drill and self._posed:
            self._ready[theme] = drill
        elif drill:
            self._found(drill)

    def _found(self, drill: Drill) -> None:
        self._pose(drill, f"drills.ask_{drill.theme}")
        self._find(drill.theme)

    def _pose(self, drill: Drill, question: Text) -> None:
        self.puzzle.pose(drill, question)
        self._reveal(self.puzzle)

    def _pose_count(self, drill: CountingDrill) -> None:
        self.counting.pose(drill)
        self._reveal(self.counting)

    def _pose_mistake(self, left: int | None) -> None:
        """Pose the first mistake due. `left` is how many deals are still to be graded, if that is known."""
        queue = mistake_queue(self._context.store, last=self._skipped)
        self._mistake = queue.first
        if queue.first:
            self._pose(queue.first.drill, "drills.ask_mine")
            self.status.say(Message("drills.due", count=queue.due))
        elif left:
            self._wait(Message("progress.grading", deals=left))
        elif queue.wait is None:
            self._wait("drills.none_yet")
        else:
            self._wait(Message("drills.none_due", wait=duration(queue.wait)))

    def _caught_up(self, left: int) -> None:
        if not self._posed:
            self._pose_mistake(left)

    def _answered(self, passed: bool) -> None:
        self._asked, self._right = self._asked + 1, self._right + passed
        self.tally.say(Message("drills.tally", asked=self._asked, right=self._right))
        if self._mistake:
            wait = record_answer(self._context.store, self._mistake, passed).wait
            self._mistake = None
            self.status.say(Message("drills.returns", wait=duration(wait)) if wait else "drills.learned")

    def _wait(self, why: Text) -> None:
        self.notice.say(why)
        self._reveal(self._waiting)

    def _reveal(self, shown: object) -> None:
        self._posed = shown is not self._waiting
        self.puzzle.set_visible(shown is self.puzzle)
        for part in (self._waiting, self.counting):
            ui.visible(part, part is shown)
