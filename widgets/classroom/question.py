"""A workbook's item as a puzzle that takes one answer, and then shows the coach's and the author's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from gin_core.analysis.assess import assess
from gin_core.analysis.opponents import YARDSTICK
from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Move, Phase
from gin_core.rules.workbook import Item
from gin_core.text import Key
from gin_core.tutor import advice
from gin_core.tutor.advice import Advice
from gin_core.tutor.drills import Drill
from gin_core.tutor.grading import Judgement, Theme, grade
from gin_core.tutor.solution import solve
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.markup import box, rich, tag
from gin_widgets.panels.grades import card_of, grade_html
from gin_widgets.panels.html.advice import reasons_html
from gin_widgets.panels.puzzle import Puzzle, weigh
from gin_widgets.table.scene import Count, Intent, Scene

_ASIDE = ("leave", "analyze", "play_on", "keep")  # the controls that a projector does without


@dataclass(frozen=True)
class _Outcome:
    judgement: Judgement
    said: Advice
    named: Judgement | None  # of the author's answer
    played: bool = True  # or else the answer was asked for, and `judgement` is of the best move
    also_good: tuple[Message, ...] = ()


class Question(Puzzle):
    """Nothing of the answer is sent to the browser until `on_judged` has taken the move without an error."""

    def __init__(
        self,
        context: Context,
        home: str,
        on_leave: Callable[[], object],
        on_judged: Callable[[Judgement], object],
    ) -> None:
        super().__init__(context, Key("ask.next"), on_leave)
        self.home, self._on_judged = home, on_judged
        self.item: Item | None = None
        self.projected = self.checking = self.closed = False

    def ask(self, item: Item, *, last: bool, answered: Move | None = None) -> None:
        """Pose an item, or show it as it was `answered`."""
        self.item, self._leave = item, Key("ask.finish" if last else "ask.next")
        self.checking = self.closed = False
        view = item.view
        prompt = Message(f"picture.ask_{view.phase}", card=view.pile[-1] if view.pile else "")
        drill = Drill(Theme.DISCARD, view)  # A miss is filed under its judgement's theme, not this one.
        selects = view.phase == Phase.DISCARD and not self.projected
        self.pose(drill, Key("ask.choose_a_card") if selects else prompt)
        if answered:
            self._check(answered, self._show)

    def reveal(self) -> None:
        """Show the answer, with no move played."""
        self._check(None, self._show)

    def clear(self) -> None:
        self.leave()
        self.item, self._drill, self.checking, self.closed = None, None, False, False
        self.table.show(Scene())
        self.why_not.hide()
        for part in (self.feedback, self.clues):
            part.show(Markup)

    def _open(self, drill: Drill, prompt: Text) -> Scene:
        """The table would group and count eleven cards as after the plainest discard, and name it."""
        scene, whole = super()._open(drill, prompt), arrange(drill.view.hand)
        hand = scene.hand and replace(scene.hand, melds=whole.melds, loose=whole.loose)
        controls = [
            replace(each, label=Key("drills.skip")) if each.id == "leave" else each
            for each in scene.controls
            if each.id != "keep"
        ]
        counts = {**scene.counts, None: Count(whole)}
        return self._fitted(replace(scene, hand=hand, counts=counts, controls=controls))

    def _fitted(self, scene: Scene) -> Scene:
        kept = [each for each in scene.controls if not (self.projected and each.id in _ASIDE)]
        return replace(scene, controls=kept)

    def _intent(self, intent: Intent) -> None:
        if not intent.move:
            super()._intent(intent)
        elif not self.checking:
            self._check(intent.move, self._hand_in)

    def _check(self, move: Move | None, then: Callable[[_Outcome], None]) -> None:
        assert self._drill and self.item
        self.checking = True
        self.table.show(replace(self.table.scene, prompt=self._context.awaiting(Key("review.checking"))))
        self._judging.start(partial(_work_out, self._drill, self.item, move), then)

    def _hand_in(self, outcome: _Outcome) -> None:
        self._on_judged(outcome.judgement)
        self._show(outcome)

    def _show(self, outcome: _Outcome) -> None:
        drill, item, judgement = self._drill, self.item, outcome.judgement
        assert drill and item
        self.checking, self.closed = False, True
        scene = self._fitted(self._closed(drill, judgement))
        if not outcome.played:
            scene = replace(scene, prompt=_coachs(item, judgement))
        elif _by_the_author(item, outcome):
            signs = {judgement.best: "hint", judgement.move: "good"}
            marks = {card: sign for move, sign in signs.items() if (card := card_of(item.view, move))}
            scene = replace(scene, prompt=Key("ask.as_the_author"), marks=marks)
        self.table.show(scene, reselect=True)
        self.feedback.show(partial(self._feedback, item, outcome))
        self._context.reveal("gin-feedback")

    def _feedback(self, item: Item, outcome: _Outcome) -> Markup:
        pen, judgement = self._pen, outcome.judgement
        passed = judgement.good or _by_the_author(item, outcome)
        words = [self._verdict(item, outcome), reasons_html(outcome.said, pen)]
        if outcome.also_good:
            moves = pen.plain(Key("picture.semicolon")).join(map(pen.plain, outcome.also_good))
            words.append(pen.body(Message("picture.also_good", moves=moves)))
        if authors := self._authors(item, outcome):
            words.append(box("authors", authors))
        if not (self.projected or passed):
            words.append(pen.note(Key("ask.joins_mistakes")))
        tone = "good" if passed else "warn"
        return tag("div", *words, class_=f"gin-feedback is-{tone}", role="status")

    def _verdict(self, item: Item, outcome: _Outcome) -> Markup:
        pen, judgement, lead = self._pen, outcome.judgement, outcome.said.lead
        if _by_the_author(item, outcome):
            label = tag("span", pen(Key("ask.counts")), class_="gin-label is-good")
            differs = pen.body(Message("picture.coach_differs", verdict=lead))
            return tag("p", label, " ", pen(_named(item, judgement))) + differs
        return tag("p", grade_html(pen, judgement.grade) + " " if outcome.played else "", pen(lead))

    def _authors(self, item: Item, outcome: _Outcome) -> Markup:
        pen, html, named = self._pen, Markup(), outcome.named
        if named and named.good:
            html = pen.body(Message("picture.authors_accepted", move=full_name(item.view, named.move)))
        elif named and not _by_the_author(item, outcome):
            cost = advice.verdict(item.view, named, YARDSTICK)
            html = pen.body(_named(item, named)) + pen.body(_coachs(item, named), cost)
        if item.note:
            html += tag("p", tag("b", pen(Key("workbook.note_label"))), " ", rich(item.note))
        return html


def _by_the_author(item: Item, outcome: _Outcome) -> bool:
    """Return whether the move played counts only because the author named it."""
    return outcome.played and not outcome.judgement.good and outcome.judgement.move == item.answer


def _named(item: Item, named: Judgement) -> Message:
    return Message("picture.authors_answer", move=full_name(item.view, named.move))


def _coachs(item: Item, judgement: Judgement) -> Message:
    return Message("ask.coachs_answer", move=full_name(item.view, judgement.best))


def _work_out(drill: Drill, item: Item, move: Move | None) -> _Outcome:
    view = item.view
    named = grade(view, item.answer) if item.answer else None
    if move:
        return _Outcome(*weigh(drill, move), named)
    found, also_good = assess(view), solve(view, item.answer).also_good
    return _Outcome(grade(view, found.best), advice.on_moves(found), named, False, also_good)
