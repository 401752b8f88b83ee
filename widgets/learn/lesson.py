"""One lesson on the table: it passes answers to the runner, and shows what the runner says."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from markupsafe import Markup

from gin_core.message import Message
from gin_core.rules.cards import spelled
from gin_core.rules.deal import Deal
from gin_core.text import Key
from gin_core.tutor.advice import Advice
from gin_core.tutor.lessons.runner import Runner
from gin_core.tutor.lessons.steps import Help, PlayOut
from gin_core.tutor.lessons.vocabulary import untaught
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.markup import box
from gin_widgets.learn.scenes import CHECK, OPTION, as_taught, position_scene, step_scene
from gin_widgets.panels.html.advice import STYLE, reasons_html
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.scene import Control, Intent, Scene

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
        self.glossary = ui.styled(ui.Html(context), "gin-new-words")
        super().__init__((self.table, self.glossary))
        self._context = context
        context.style(STYLE)
        self._on_change, self._ways_on = on_change, ways_on
        self._replies, self._ahead = context.runner(), context.runner(after_repaint=True)
        self._searched = False

    def begin(self, runner: Runner) -> None:
        """Show the runner's step as it stands, cutting short any moves still being shown."""
        self.runner = runner
        self._replies.cancel()
        self._think_ahead()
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
            self._answer(spelled(intent.cards))
        elif runner.guided:
            self._weigh(str(intent.move))
        else:
            self._answer(str(intent.move or intent.action.removeprefix(OPTION)))

    def _think_ahead(self) -> None:
        """Search a position of the guided deal while the learner looks at it."""
        self._ahead.cancel()
        self._searched = not self.runner.guided
        if self.runner.guided:
            self._ahead.start(self.runner.search(), self._found)

    def _found(self, _advice: object) -> None:
        self._searched = True
        if not self._replies.busy:
            self._show_step()

    def _weigh(self, move: str) -> None:
        """Have a move of the guided deal judged off the click."""
        if not self._searched:
            self.table.show(replace(self.table.scene, prompt=self._context.awaiting(Key("coach.thinking"))))
        self._replies.start(self.runner.search(move), lambda _feedback: self._answer(move))

    def _answer(self, answer: str) -> None:
        runner, before = self.runner, self.runner.deal
        runner.answer(answer)
        if runner.deal is not before:
            self._think_ahead()
        if before and runner.deal and len(runner.deal.moves) > len(before.moves) + 1:
            moments = islice(runner.deal.positions(), len(before.moves) + 1, len(runner.deal.moves))
            self._show_moment(next(moments))
            self._replies.start(partial(_paced, moments), self._show_moment, self._answered, light=True)
        else:
            self._answered()

    def _answered(self) -> None:
        if self.runner.solved:
            self._on_change()
        # A move that was questioned keeps its card selected, so that insisting is one click.
        self._show_step(reselect=not self.runner.guided)
        self._context.reveal("gin-line-bottom")

    def _show_moment(self, deal: Deal) -> None:
        self._tint(None)
        self.glossary.show(Markup)
        scene = as_taught(position_scene(deal, playable=True), self.runner)
        hint = Control("hint", Key("learn.hint"), "minor", refusal=scene.prompt)
        self.table.show(replace(scene, controls=(*scene.controls, hint)))

    def _show_step(self, *, reselect: bool = False) -> None:
        runner = self.runner
        scene, feedback = step_scene(runner, helped=self._searched), runner.feedback
        # In the guided deal, a move that went through is old news once the opponent has replied.
        if feedback and feedback.right and not runner.solved:
            feedback = None
        said: list[Text] = [feedback.message] if feedback else []
        # An objection in the guided deal has the hint in it.
        if runner.help >= Help.TIP and not (runner.solved or (runner.guided and feedback)):
            said.append(self._hint())
        prompt = partial(self._lines, said) if said else scene.prompt
        self._tint(feedback.right if feedback else None)
        self.table.show(replace(scene, prompt=prompt, controls=self._controls(scene)), reselect=reselect)
        tables_words = [*said, *_sheet_lines(scene)] if isinstance(runner.step.goal, PlayOut) else []
        advice = runner.advice if self._searched or feedback else None
        self.glossary.show(partial(self._beneath, advice, tables_words))

    def _hint(self) -> Text:
        hint = self.runner.hint if self._searched else None
        if hint is None:
            return self._context.awaiting(Key("coach.thinking"))
        return hint if self.runner.guided else Message("learn.tip", hint=hint)

    def _lines(self, said: list[Text]) -> str:
        return "\n".join(map(self._context.word, said))

    def _beneath(self, advice: Advice | None, said: list[Text]) -> Markup:
        """The words are on the felt. Their cards light up, and the outs and the label go under the table."""
        if advice is None:
            return self._new_words(said)
        shown = Advice(advice.best, advice.lead, pointed=advice.pointed, against=advice.against)
        words = self._new_words([*said, *advice.pointed.outs_line])
        return box("beneath", reasons_html(shown, self._context.pen), words)

    def _new_words(self, said: list[Text]) -> Markup:
        """The guided deal speaks as the table does, so a term that no lesson has yet taught is explained."""
        say, text, runner = self._context.say, self._lines(said), self.runner
        names = [name for name, term in untaught(runner.lesson, runner.step).items() if term.is_in(text)]
        entries = ((say(f"reference.term_{name}"), say(f"reference.term_{name}_is")) for name in names)
        return self._context.pen.paragraphs(
            Message("learn.new_word", term=term, means=means) for term, means in entries
        )

    def _controls(self, scene: Scene) -> list[Control]:
        if not self.runner.solved:
            tip_is_out = self.runner.help >= Help.TIP and not self.runner.guided
            label = Key("learn.show_answer" if tip_is_out else "learn.hint")
            refusal = Key("learn.answer_is_out") if tip_is_out and self.runner.help == Help.ANSWER else None
            return [*scene.controls, Control("hint", label, "minor", refusal=refusal, key="h")]
        ways = [
            Control(name, label, "plain" if index else "primary", key=None if index else "n")
            for index, (name, (label, _)) in enumerate(self._ways_on().items())
        ]
        return [*ways, Control("again", Key("learn.again"), "minor")]

    def _tint(self, right: bool | None) -> None:
        for tone, name in TONES.items():
            (self.add_class if tone is right else self.remove_class)(name)


def _sheet_lines(scene: Scene) -> list[Text]:
    return [scene.sheet.title, *scene.sheet.lines] if scene.sheet else []


def _paced(moments: Iterator[Deal]) -> Iterator[Deal]:
    for moment in moments:
        time.sleep(PAUSE_SECONDS)
        yield moment
    time.sleep(PAUSE_SECONDS)
