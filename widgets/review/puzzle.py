"""One position to solve on the table: a decision tried again, or a drill."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from gin_core.rules.message import Message
from gin_core.rules.moves import Move
from gin_core.tutor import advice
from gin_core.tutor.choosing import best_move
from gin_core.tutor.drills import Drill
from gin_core.tutor.grading import Judgement, judge
from gin_widgets import ui
from gin_widgets.card_table import CardTable
from gin_widgets.context import Context, Text
from gin_widgets.play.notes import seen_html
from gin_widgets.scene import Control, Intent, Scene
from gin_widgets.staging import view_scene

from .pieces import card_of, judged_marks, sentences_html

Weighed = tuple[Judgement, Sequence[Message]]


class Puzzle:
    """Takes answers until one is about as good as the best move, or the person asks to see it.

    `on_answer` hears whether the first answer passed. `on_leave` is the button labelled `leave`.
    Its owner places `table` and `notes`.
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
        self.table = CardTable(context, self._intent)
        self.feedback, self.clues = ui.Html(context), ui.Html(context)
        self.notes = ui.styled(ui.Panel(context, None, self.feedback, self.clues), "gin-remarks")

    def set_visible(self, shown: bool) -> None:
        for part in (self.table, self.notes):
            ui.visible(part, shown)

    def pose(self, drill: Drill, question: Text) -> None:
        self._drill, self._missed = drill, None
        self.feedback.show(str)
        self.clues.show(partial(seen_html, self._context, drill.view))
        self.table.show(self._open(drill, question), reselect=True)
        self._judging.start(partial(best_move, drill.view, drill.opponent), lambda _move: None)

    def leave(self) -> None:
        self._judging.cancel()

    def _open(self, drill: Drill, prompt: Text) -> Scene:
        scene = _scene(drill, playable=True)
        answer = [Control("answer", "review.see", "minor")] if self._missed else []
        controls = (*scene.controls, *answer, Control("leave", self._leave, "minor"))
        return replace(scene, prompt=prompt, controls=controls)

    def _intent(self, intent: Intent) -> None:
        drill = self._drill
        if drill is None:
            return
        if intent.move:
            self.table.show(replace(self.table.scene, prompt="review.checking"))
            self._judging.start(partial(_weigh, drill, intent.move), partial(self._judged, drill))
        elif intent.action == "answer" and self._missed:
            self._close(drill, *self._missed)
        elif intent.action == "analyze":
            self._context.go("analyze", view=drill.view, opponent=drill.opponent)
        elif intent.action == "leave":
            self._on_leave()

    def _judged(self, drill: Drill, weighed: Weighed) -> None:
        judgement, first = weighed[0], self._missed is None
        if judgement.good:
            self._close(drill, *weighed)
        else:
            self._missed = weighed
            scene, card = self._open(drill, "review.failed"), card_of(drill.view, judgement.move)
            self.table.show(replace(scene, marks={card: "bad"} if card else {}), reselect=True)
            self._explain([advice.cost(drill.view, judgement)], "warn")
        if first and self._on_answer:
            self._on_answer(judgement.good)

    def _close(self, drill: Drill, judgement: Judgement, reasons: Sequence[Message]) -> None:
        self._judging.cancel()
        view = drill.view
        controls = Control("leave", self._leave, "primary", key="n"), Control("analyze", "review.analyze")
        prompt = Message("review.passed") if judgement.good else advice.better(view, judgement)
        scene = _scene(drill, playable=False)
        self.table.show(replace(scene, marks=judged_marks(view, judgement), prompt=prompt, controls=controls))
        self._explain([*advice.verdict(view, judgement), *reasons], "good" if judgement.good else "warn")

    def _explain(self, sentences: Sequence[Message], tone: str) -> None:
        opening = f'<div class="gin-feedback is-{tone}" role="status">'
        self.feedback.show(lambda: f"{opening}{sentences_html(self._context, sentences)}</div>")
        self._context.reveal("gin-feedback")


def _scene(drill: Drill, *, playable: bool) -> Scene:
    """Name the level as well: whether to knock depends on it."""
    scene = view_scene(drill.view, playable=playable)
    return replace(
        scene, badges=[*scene.badges, Message("drills.against", level=Message(f"table.{drill.opponent}"))]
    )


def _weigh(drill: Drill, move: Move) -> Weighed:
    judgement = judge(drill.view, move, drill.opponent)
    return judgement, advice.reasons(drill.view, judgement, drill.opponent)
