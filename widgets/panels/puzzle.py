"""One position to solve on the table: a decision tried again, or a drill."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from gin_core.message import Message
from gin_core.reasons.names import level_name
from gin_core.reasons.position import house_labels
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Move
from gin_core.rules.workbook import Item
from gin_core.text import Key
from gin_core.tutor import advice
from gin_core.tutor.advice import Advice
from gin_core.tutor.drills import Drill
from gin_core.tutor.grading import Judgement, grade
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.markup import tag
from gin_widgets.kit.pen import Pen
from gin_widgets.panels.advice import WhyNot
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.notes import seen_html
from gin_widgets.table.scene import Control, Intent, Scene
from gin_widgets.table.staging import view_scene, with_why_not

from .cast import Cast
from .grades import card_of, judged_marks
from .html.advice import reasons_html
from .keeping import KEEP, keep

Weighed = tuple[Judgement, Advice]

_KEEP = Control("keep", KEEP, "aside")


class Puzzle:
    """Takes answers until one is about as good as the best move, or the person asks to see it.

    `on_answer` hears whether the first answer passed. `on_leave` is the button labelled `leave`.
    Its owner places `table`, `why_not` and `notes`. The analyzer leads back to the screen `home`.
    """

    def __init__(
        self,
        context: Context,
        leave: Text,
        on_leave: Callable[[], object],
        on_answer: Callable[[bool], object] | None = None,
    ) -> None:
        self._context, self._leave, self._on_leave, self._on_answer = context, leave, on_leave, on_answer
        self._judging = context.runner()
        self._drill: Drill | None = None
        self._missed: Weighed | None = None
        self._real: Deal | None = None
        self.cast, self.home = Cast(), "review"
        self.table, self.why_not = CardTable(context, self._intent), WhyNot(context)
        self.feedback, self.clues = ui.Html(context), ui.Html(context)
        self.notes = ui.styled(ui.Panel(context, None, self.feedback, self.clues), "gin-remarks")

    @property
    def _pen(self) -> Pen:
        return Pen(self._context.lang, self.cast.rival)

    def set_visible(self, shown: bool) -> None:
        for part in (self.table, self.why_not, self.notes):
            ui.visible(part, shown)

    def pose(self, drill: Drill, question: Text, real: Deal | None = None) -> None:
        """`real` is the finished deal's position that the drill was taken from, if it is at hand."""
        self._drill, self._missed, self._real = drill, None, real
        self.feedback.show(Markup)
        self.why_not.hide()
        self.clues.show(lambda: seen_html(self._pen, drill.view))
        self.table.show(self._open(drill, question), reselect=True)
        self._judging.start(partial(advice.prepare, drill.view, drill.opponent), lambda _step: None)

    def leave(self) -> None:
        self._judging.cancel()

    def _open(self, drill: Drill, prompt: Text) -> Scene:
        scene = _scene(drill, self.cast, playable=True)
        answer = [Control("answer", Key("review.see"), "minor")] if self._missed else []
        leave = Key("drills.skip") if self._on_answer and not self._missed else self._leave
        even = (replace(control, kind="plain") for control in scene.controls)
        controls = (*even, _KEEP, *answer, Control("leave", leave, "minor"))
        return replace(scene, prompt=prompt, controls=controls)

    def _intent(self, intent: Intent) -> None:
        drill = self._drill
        if drill is None:
            return
        if intent.move:
            self.table.show(replace(self.table.scene, prompt=Key("review.checking")))
            self._judging.start(partial(weigh, drill, intent.move), partial(self._judged, drill))
        elif intent.action == "answer" and self._missed:
            self._close(drill, *self._missed)
        elif intent.action == "why_not":
            self.why_not.ask(drill.view, intent.cards[0], drill.opponent)
        elif intent.action in ("analyze", "play_on"):
            onward = {"play_on": intent.action == "play_on", "real": self._real, "back": self.home}
            self._context.go("analyze", view=drill.view, opponent=drill.opponent, cast=self.cast, **onward)
        elif intent.action == "keep":
            keep(self._context, Item(drill.view))
        elif intent.action == "leave":
            self._on_leave()

    def _judged(self, drill: Drill, weighed: Weighed) -> None:
        judgement, first = weighed[0], self._missed is None
        if judgement.good:
            self._close(drill, *weighed)
        else:
            self._missed = weighed
            scene, card = self._open(drill, Key("review.failed")), card_of(drill.view, judgement.move)
            # The card may be right, and only the knock or the lack of one wrong.
            marks = {card: "bad"} if card and card != judgement.best.card else {}
            self.table.show(replace(scene, marks=marks), reselect=True)
            self._explain(Advice(judgement.best, weighed[1].lead), "warn")
        if first and self._on_answer:
            self._on_answer(judgement.good)

    def _close(self, drill: Drill, judgement: Judgement, said: Advice) -> None:
        self._judging.cancel()
        self.table.show(self._closed(drill, judgement))
        self._explain(said, "good" if judgement.good else "warn")

    def _closed(self, drill: Drill, judgement: Judgement) -> Scene:
        view = drill.view
        controls = (
            Control("leave", self._leave, "primary", key="n"),
            Control("analyze", Key("review.analyze")),
            Control("play_on", Key("onward.play_on"), "minor"),
            _KEEP,
        )
        prompt = Message("review.passed") if judgement.good else advice.better(view, judgement)
        scene = _scene(drill, self.cast, playable=False)
        scene = replace(scene, marks=judged_marks(view, judgement), prompt=prompt, controls=controls)
        return with_why_not(scene, view)

    def _explain(self, said: Advice, tone: str) -> None:
        def html() -> Markup:
            pen = self._pen
            words = pen.body(said.lead), reasons_html(said, pen)
            return tag("div", *words, class_=f"gin-feedback is-{tone}", role="status")

        self.feedback.show(html)
        self._context.reveal("gin-feedback")


def _scene(drill: Drill, cast: Cast, *, playable: bool) -> Scene:
    """Name the level as well: whether to knock depends on it."""
    scene = view_scene(drill.view, playable=playable, names=cast.names)
    return replace(
        scene,
        badges=[
            *scene.badges,
            *house_labels(drill.view),
            Message("drills.against", level=level_name(drill.opponent)),
        ],
    )


def weigh(drill: Drill, move: Move) -> Weighed:
    judgement = grade(drill.view, move, drill.opponent)
    return judgement, advice.on_grade(drill.view, judgement, drill.opponent)
