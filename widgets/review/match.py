"""The review of one match, or of one deal in it."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from itertools import takewhile

from gin_core.analysis import opponents
from gin_core.analysis.styles import read_style
from gin_core.app.store import SavedMatch
from gin_core.app.store.records import export_record, players
from gin_core.app.store.reviews import finished_deals, opponents_faced, review_match, stored_reviews
from gin_core.app.store.styles import earlier_deals_against
from gin_core.formats.record import PERSON
from gin_core.reasons.house import rules_name, rules_summary, tally_lines
from gin_core.rules.message import Message
from gin_core.rules.view import ME, View
from gin_core.text import paragraph
from gin_core.tutor.drills import Drill
from gin_core.tutor.review import DealReview, Decision
from gin_widgets import ui
from gin_widgets.context import Context
from gin_widgets.staging import NAMES

from .findings import Costliest, Luck
from .listing import Listing
from .puzzle import Puzzle
from .replay import Replay


class MatchReview(ui.Column):
    """The findings cover `scope`, a deal's number or None for the match, and fill in as it is graded."""

    saved: SavedMatch

    def __init__(self, context: Context, on_back: Callable[[], object]) -> None:
        self._context = context
        self._grading = context.runner()
        self._reviews: Mapping[int, DealReview] = {}
        self._finished: list[int] = []
        self.scope: int | None = None
        self.title, self._note = ui.Paragraph(context, None, "lead"), ui.Paragraph(context, None, "muted")
        self._house = ui.Paragraph(context, None, "muted")
        self.export = ui.Button(
            context, "review.export", lambda: context.download(*export_record(self.saved))
        )
        self.back = ui.Button(context, "review.back", on_back, "quiet")
        self.deals = Listing(context, self._deals)
        self.replay = Replay(context, self._go_on, self.retry)
        self.puzzle = Puzzle(context, "review.resume", self._end_retry)
        self.costliest = Costliest(context, self._view, retry=self.retry, see=self.see, analyze=self.analyze)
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
        super().__init__(
            ui.styled(ui.Row(self.back, self.title, self.export), "gin-toolbar", "gin-match-bar"),
            self._note,
            self._house,
            self.deals,
            ui.styled(ui.Split(main, side), "gin-desk"),
        )

    def show(self, saved: SavedMatch, deal: int | None = None) -> None:
        self._reviews = stored_reviews(self._context.store, saved)
        self.saved, self._finished = saved, finished_deals(saved)
        mine, theirs = saved.match.scores
        name = Message(
            "review.row_imported" if saved.imported else "review.row_played",
            rules=rules_name(saved.match.variant),
            level=Message(f"table.{saved.level}"),
        )
        self.title.say(Message("review.title", name=name, mine=mine, theirs=theirs))
        self._faced = opponents_faced(self._context.store, saved)
        about = [_who_is_who(saved), *self._his_style()] if saved.imported else []
        self._note.say((lambda: paragraph(about, self._context.lang)) if about else None)
        said = [*filter(None, [rules_summary(saved.match.variant)]), *tally_lines(saved.match, NAMES)[-1:]]
        self._house.say(lambda: "\n".join(map(self._context.word, said)))
        ui.visible(self._house, bool(said))
        self.focus_on(deal if deal in self._finished else None)

    def focus_on(self, scope: int | None) -> None:
        self.scope = scope
        self.deals.show()
        self.luck.clear()
        self.costliest.reserve(not all(map(self._is_graded, self._in_scope)))
        self._put(scope or 0)
        self.resume()

    def resume(self) -> None:
        """Grade what is still ungraded."""
        self._graded(self._reviews)
        self._grading.start(
            partial(review_match, self._context.store, self.saved, self._in_scope), self._graded
        )

    def leave(self) -> None:
        self._grading.cancel()

    def see(self, decision: Decision) -> None:
        self._put(decision.deal, decision.step)

    def retry(self, decision: Decision) -> None:
        self.see(decision)
        drill = Drill(decision.judgement.theme, self._view(decision), self._faced[decision.deal])
        self.puzzle.pose(drill, "review.retry_prompt")
        self.replay.set_visible(False)
        self.puzzle.set_visible(True)

    def analyze(self, decision: Decision) -> None:
        self._context.go("analyze", view=self._view(decision), opponent=self._faced[decision.deal])

    @property
    def _in_scope(self) -> list[int]:
        return self._finished if self.scope is None else [self.scope]

    def _his_style(self) -> list[Message]:
        if players(self.saved)[1] in opponents.NAMES:
            return []
        deals = [self.saved.match.deals[number] for number in self._finished]
        return read_style([*earlier_deals_against(self._context.store, self.saved), *deals]).account()

    def _is_graded(self, number: int) -> bool:
        return number in self._reviews and self._reviews[number].done

    def _view(self, decision: Decision) -> View:
        return self.saved.match.deals[decision.deal].rewound(decision.step).view(ME)

    def _put(self, number: int, step: int | None = None) -> None:
        deal, is_last = self.saved.match.deals[number], number == self._finished[-1]
        self.replay.show(deal, number, self._faced[number], is_last=is_last, step=step)
        self.replay.grade(self._reviews.get(number))
        self._end_retry()

    def _go_on(self, number: int) -> None:
        (self._put if self.scope is None else self.focus_on)(number)

    def _end_retry(self) -> None:
        self.puzzle.leave()
        self.puzzle.set_visible(False)
        self.replay.set_visible(True)

    def _graded(self, reviews: Mapping[int, DealReview]) -> None:
        self._reviews = reviews
        found = [reviews[number] for number in self._in_scope if number in reviews]
        self.replay.grade(reviews.get(self.replay.number))
        self.costliest.show(found, len(self._in_scope))
        # A deal graded out of turn waits for those before it, or the chart would have a hole.
        unbroken = takewhile(self._is_graded, self._in_scope)
        self.luck.show([reviews[number] for number in unbroken], len(self._in_scope))

    def _deals(self) -> str:
        if len(self._finished) < 2:
            return ""
        labels: dict[int | None, str] = {None: escape(self._context.say("review.whole_match"))}
        for number in self._finished:
            result = self.saved.match.deals[number].result
            points = result.points_for(ME) if result else 0
            winner = result.winner if result else None
            tone, sign = ("void", "") if winner is None else ("won", "+") if winner == ME else ("lost", "−")
            name = escape(self._context.say("review.deal", deal=number + 1))
            labels[number] = f'{name} <b class="is-{tone}">{sign}{abs(points)}</b>'
        buttons = (
            self.deals.button(
                f"deal-{scope}", html, partial(self.focus_on, scope), "gin-deal", current=scope == self.scope
            )
            for scope, html in labels.items()
        )
        return f'<div class="gin-deals">{"".join(buttons)}</div>'


def _who_is_who(saved: SavedMatch) -> Message:
    first, second = (Message(f"table.{name}") if name in opponents.NAMES else name for name in players(saved))
    key = "review.imported_own" if first == PERSON else "review.imported_note"
    return Message(key, first=first, second=second)
