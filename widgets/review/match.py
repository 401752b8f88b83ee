"""The review of one match, or of one deal in it, from either seat."""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache, partial
from itertools import takewhile

from markupsafe import Markup

from gin_core.app.made_workbooks import cases_workbook
from gin_core.app.store import SavedMatch
from gin_core.app.store.reviews import opponents_faced, review_match, stored_reviews
from gin_core.message import Message
from gin_core.rules.match import Match
from gin_core.rules.view import ME, View
from gin_core.text import Key
from gin_core.tutor.drills import Drill
from gin_core.tutor.reckoning import place_of
from gin_core.tutor.review import DealReview, Decision
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import box, tag
from gin_widgets.panels.keeping import open_as_workbook
from gin_widgets.panels.puzzle import Puzzle

from .duel import DuelSummary
from .findings import Costliest, Luck
from .heading import Enter, Heading
from .marks import HabitMarks
from .replay import Replay

Reviews = Mapping[int, DealReview]


class MatchReview(ui.Column):
    """The findings cover `scope`, a deal's number or None for the match, and fill in as it is graded."""

    saved: SavedMatch
    _match: Match  # with the seat under review as seat 0

    def __init__(self, context: Context, on_back: Callable[[], object], on_enter: Enter) -> None:
        self._context = context
        self._grading = context.runner()
        self._reviews: Reviews = {}
        self._finished: list[int] = []
        self.scope: int | None = None
        self.duel = DuelSummary(context)
        self.heading = Heading(
            context, self.duel, on_back, lambda seat: self.show(self.saved, self.scope, seat), on_enter
        )
        self.deals = Listing(context, self._deals)
        self._marks = HabitMarks(context.store)
        self.replay = Replay(context, self._marks, self._go_on, self.retry)
        self.puzzle = Puzzle(context, Key("review.resume"), self._end_retry)
        self.costliest = Costliest(
            context,
            self._view,
            self._marks,
            retry=self.retry,
            see=self.see,
            analyze=self.analyze,
            collect=self._collect,
        )
        self.luck = Luck(context)
        main = ui.Column(
            self.replay.table,
            self.replay.why_not,
            self.puzzle.table,
            self.puzzle.why_not,
            self.replay.moves,
            self.luck,
        )
        side = ui.Column(ui.styled(self.costliest, "gin-first"), self.replay.notes, self.puzzle.notes)
        super().__init__(self.heading, self.deals, ui.styled(ui.Split(main, side), "gin-desk"))

    def show(self, saved: SavedMatch, deal: int | None = None, seat: int = ME) -> None:
        store = self._context.store
        self._faced = opponents_faced(store, saved, seat)
        self._reviews = stored_reviews(store, saved, self._faced, seat)
        self.saved, self._seat, self._match = saved, seat, saved.match.from_seat(seat)
        self._positions = cache(lambda number: self._match.deals[number].positions())
        self._finished = [
            number for number, each in enumerate(self._match.deals) if each.result and each.knows(ME)
        ]
        self.heading.show(saved, seat)
        self.duel.show(saved, self.heading.players)
        self._marks.read(saved, seat)
        self.replay.cast = self.puzzle.cast = cast = self.heading.cast
        self.replay.why_not.rival = self.puzzle.why_not.rival = cast.rival
        self.focus_on(deal if deal in self._finished else None)

    def focus_on(self, scope: int | None) -> None:
        self.scope = scope
        self.deals.show()
        self.luck.clear()
        # One seat's "luck" takes in the other's play, so it would seem to contradict the summary.
        ui.visible(self.luck.words, self._in_scope != self.duel.deals)
        self.costliest.reserve(not all(map(self._is_graded, self._in_scope)))
        self._put(self._in_scope[0])
        self.resume()

    def resume(self) -> None:
        """Grade what is still ungraded."""
        self._graded(self._reviews)
        work = partial(review_match, self._context.store, self.saved, self._in_scope, self._faced, self._seat)
        self._grading.start(work, self._graded, self.duel.resume)

    def leave(self) -> None:
        self._grading.cancel()
        self.duel.leave()

    def see(self, decision: Decision) -> None:
        self._put(decision.deal, decision.step)

    def retry(self, decision: Decision) -> None:
        self.see(decision)
        drill = Drill(decision.judgement.theme, self._view(decision), self._faced[decision.deal])
        self.puzzle.pose(drill, Key("review.retry_prompt"), self._positions(decision.deal)[decision.step])
        self.replay.set_visible(False)
        self.puzzle.set_visible(True)

    def analyze(self, decision: Decision) -> None:
        self._context.go(
            "analyze",
            view=self._view(decision),
            opponent=self._faced[decision.deal],
            cast=self.replay.cast,
            back="review",
        )

    def _collect(self, mistakes: Sequence[Decision]) -> None:
        day = datetime.fromtimestamp(self.saved.started, UTC).astimezone()
        title = Message("workbook.mistakes_title", day=f"{day:%Y-%m-%d}", rival=self.replay.cast.rival)
        cases = ((place_of(each), self._view(each), each.judgement) for each in mistakes)
        open_as_workbook(self._context, cases_workbook(title, cases, self._context.lang))

    @property
    def _in_scope(self) -> list[int]:
        return self._finished if self.scope is None else [self.scope]

    def _is_graded(self, number: int) -> bool:
        return number in self._reviews and self._reviews[number].done

    def _view(self, decision: Decision) -> View:
        return self._positions(decision.deal)[decision.step].view(ME)

    def _put(self, number: int, step: int | None = None) -> None:
        is_last = number == self._finished[-1]
        self.replay.show(self._positions(number), number, self._faced[number], is_last=is_last, step=step)
        self.replay.grade(self._reviews.get(number))
        self.heading.follow(number)
        self._end_retry()

    def _go_on(self) -> None:
        number = self._finished[self._finished.index(self.replay.number) + 1]
        (self._put if self.scope is None else self.focus_on)(number)

    def _end_retry(self) -> None:
        self.puzzle.leave()
        self.puzzle.set_visible(False)
        self.replay.set_visible(True)

    def _graded(self, reviews: Reviews) -> None:
        if any(each.done and not self._is_graded(number) for number, each in reviews.items()):
            self._marks.read(self.saved, self._seat)
        self._reviews = reviews
        found = [reviews[number] for number in self._in_scope if number in reviews]
        self.replay.grade(reviews.get(self.replay.number))
        self.costliest.show(found, len(self._in_scope))
        # A deal graded out of turn waits for those before it, or the chart would have a hole.
        unbroken = takewhile(self._is_graded, self._in_scope)
        self.luck.show([reviews[number] for number in unbroken], len(self._in_scope))

    def _deals(self) -> Markup:
        if len(self._finished) < 2:
            return Markup()
        labels: dict[int | None, str] = {None: self._context.say("review.whole_match")}
        for number in self._finished:
            result = self._match.deals[number].result
            points = result.points_for(ME) if result else 0
            winner = result.winner if result else None
            tone, sign = ("void", "") if winner is None else ("won", "+") if winner == ME else ("lost", "−")
            name = self._context.say("review.deal", deal=number + 1)
            labels[number] = name + " " + tag("b", f"{sign}{abs(points)}", class_=f"is-{tone}")
        buttons = (
            self.deals.button(
                f"deal-{scope}", html, partial(self.focus_on, scope), "gin-deal", current=scope == self.scope
            )
            for scope, html in labels.items()
        )
        return box("deals", *buttons)
