"""One lesson on the table: it passes answers to the runner, and shows what the runner says."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from gin_core.rules.deal import Deal
from gin_core.rules.message import Message
from gin_core.tutor.lessons.runner import Runner
from gin_core.tutor.lessons.steps import Help, PlayOut
from gin_widgets import ui
from gin_widgets.card_table import CardTable
from gin_widgets.context import Context, Text
from gin_widgets.learn.scenes import CHECK, OPTION, position_scene, step_scene
from gin_widgets.scene import Control, Intent, Scene

# Long enough for a beginner to see each of the opponent's moves.
PAUSE_SECONDS = 0.9
TONES = {True: "is-right", False: "is-wrong"}

Ways = dict[str, tuple[Text, Callable[[], object]]]


class LessonView(ui.VBox):
    """Calls `on_change` when a step is solved or begun again. `ways_on()` gives a solved step's buttons."""

    def __init__(
        self, context: Context, on_change: Callable[[], object], ways_on: Callable[[], Ways]
    ) -> None:
        self.table = CardTable(context, self._act)
        super().__init__((self.table,))
        self._context = context
        self._on_change, self._ways_on = on_change, ways_on
        self._replies = context.runner()

    def begin(self, runner: Runner) -> None:
        """Show the runner's step as it stands, cutting short any moves still being shown."""
        self.runner = runner
        self._replies.cancel()
        self._show_step(reselect=True)

    def _act(self, intent: Intent) -> None:
        runner = self.runner
        if intent.action == "hint":
            runner.ask_for_help()
            self._show_step()
        elif intent.action == "again":
            runner.go_to(runner.index)
            self._on_change()
            self.begin(runner)
        elif runner.solved:
            self._ways_on()[intent.action][1]()
        elif intent.action == CHECK:
            self._answer(" ".join(map(str, intent.cards)))
        else:
            self._answer(str(intent.move or intent.action.removeprefix(OPTION)))

    def _answer(self, answer: str) -> None:
        runner, before = self.runner, self.runner.deal
        runner.answer(answer)
        if before and runner.deal and len(runner.deal.moves) > len(before.moves) + 1:
            moments = map(runner.deal.rewound, range(len(before.moves) + 1, len(runner.deal.moves)))
            self._show_moment(next(moments))
            self._replies.start(partial(_paced, moments), self._show_moment, self._answered)
        else:
            self._answered()

    def _answered(self) -> None:
        if self.runner.solved:
            self._on_change()
        # A move that was questioned keeps its card selected, so that insisting is one click.
        self._show_step(reselect=not isinstance(self.runner.step.goal, PlayOut))

    def _show_moment(self, deal: Deal) -> None:
        self._tint(None)
        scene = position_scene(deal, playable=True)
        hint = Control("hint", "learn.hint", "minor", refusal=scene.prompt)
        self.table.show(replace(scene, controls=(*scene.controls, hint)))

    def _show_step(self, *, reselect: bool = False) -> None:
        scene, feedback = step_scene(self.runner), self.runner.feedback
        # In the guided deal, praise for one turn is stale once the opponent has replied.
        if feedback and feedback.right and not self.runner.solved:
            feedback = None
        hint = self.runner.hint
        lines = [feedback and feedback.message, hint and Message("learn.tip", hint=hint)]
        said = [line for line in lines if line]
        prompt = (lambda: "\n".join(map(self._context.word, said))) if said else scene.prompt
        self._tint(feedback.right if feedback else None)
        self.table.show(replace(scene, prompt=prompt, controls=self._controls(scene)), reselect=reselect)

    def _controls(self, scene: Scene) -> list[Control]:
        if not self.runner.solved:
            tip_is_out = self.runner.help >= Help.TIP and not isinstance(self.runner.step.goal, PlayOut)
            label = "learn.show_answer" if tip_is_out else "learn.hint"
            refusal = "learn.answer_is_out" if tip_is_out and self.runner.help == Help.ANSWER else None
            return [*scene.controls, Control("hint", label, "minor", refusal=refusal, key="h")]
        ways = [
            Control(name, label, "plain" if index else "primary", key=None if index else "n")
            for index, (name, (label, _)) in enumerate(self._ways_on().items())
        ]
        return [*ways, Control("again", "learn.again", "minor")]

    def _tint(self, right: bool | None) -> None:
        for tone, name in TONES.items():
            (self.add_class if tone is right else self.remove_class)(name)


def _paced(moments: Iterator[Deal]) -> Iterator[Deal]:
    for moment in moments:
        time.sleep(PAUSE_SECONDS)
        yield moment
    time.sleep(PAUSE_SECONDS)
