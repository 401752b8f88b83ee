"""The 分析 screen: any position on one side, and what the engine makes of it on the other."""

from typing import Any

from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.formats.position import parse_position
from gin_core.reasons.names import knock_topic
from gin_core.reasons.position import position_facts
from gin_core.rules.view import View
from gin_core.tutor.examples import EXAMPLES
from gin_widgets import ui
from gin_widgets.advice import WhyNot
from gin_widgets.card_table import CardTable
from gin_widgets.context import Context
from gin_widgets.scene import Hand, Intent, Scene
from gin_widgets.staging import counts_of, with_why_not

from .calculator import Calculator
from .editor import PositionEditor
from .html.position import public_cards_html
from .topics import TOPICS


class AnalyzerScreen(ui.Screen):
    """Only the topic on show is worked out. Alone in a notebook it opens on `position`, or on an example."""

    def __init__(self, context: Context | None = None, *, position: View | str | None = None) -> None:
        super().__init__(context)
        self._active = context is None
        self._opponent = YARDSTICK
        self._faced: Opponent = YARDSTICK
        context = self.context
        modes = {"position": "analyzer.mode_position", "calculator": "analyzer.mode_calculator"}
        self.mode = ui.Choice(context, modes, "position", self._show_mode, kind="tabs")
        examples = {name: f"analyzer.example_{name}" for name in EXAMPLES}
        self.examples = ui.Choice(context, examples, None, self._load_example, label="analyzer.examples")
        self.board, self.public_cards = (
            ui.styled(CardTable(context, self._ask), "gin-board"),
            ui.Html(context),
        )
        self.why_not = WhyNot(context)
        self.editor = PositionEditor(context, self._on_edit)
        self.panels = {
            topic: make(context=context, on_opponent=self._assume) for topic, make in TOPICS.items()
        }
        topics = {topic: f"analyzer.topic_{topic}" for topic in self.panels}
        self.topic = ui.Choice(context, topics, "knock", lambda _topic: self._update(), kind="tabs")
        self.calculator = Calculator(context=context)
        self._edit = ui.styled(ui.Button(context, "analyzer.edit", self._toggle_editor), "gin-edit")
        setup = ui.Panel(context, None, self.public_cards, self._edit, ui.styled(self.editor, "gin-editor"))
        findings = ui.Panel(context, None, ui.styled(self.topic, "gin-topics"), *self.panels.values())
        self._bench = ui.styled(ui.Row(ui.Column(self.board, self.why_not, setup), findings), "gin-bench")
        ui.styled(self.examples, "gin-examples", "gin-scroll")
        self.children = (
            ui.styled(ui.Row(self.mode, self.examples), "gin-modes"),
            self._bench,
            self.calculator,
        )
        with context.lock:
            if position is None:
                self._load_example(next(iter(EXAMPLES)))
            else:
                self._load(parse_position(position) if isinstance(position, str) else position)
            self._show_mode("position")

    def enter(self, view: View | None = None, opponent: Opponent | None = None, **payload: Any) -> None:
        """Open on `view`, met against `opponent`, if one is given; otherwise where the person left off."""
        if view is not None:
            self._opponent, self._faced = YARDSTICK, opponent or YARDSTICK
            self.mode.choose("position")
            self._load(view)
        self._active = True
        self._update()

    def leave(self) -> None:
        self._active = False
        self._update()

    def _load(self, view: View) -> None:
        self.topic.value = "knock" if view.can_knock else "moves" if view.my_turn else "outs"
        self.editor.load(view)

    def _load_example(self, name: str) -> None:
        self._faced = YARDSTICK
        self.topic.value = EXAMPLES[name].topic
        self.editor.load(EXAMPLES[name].view)
        self.examples.value = name

    def _on_edit(self) -> None:
        self.examples.value = None
        view = self.editor.view or self.editor.draft
        self.topic.relabel("knock", knock_topic(view.variant))
        *badges, score = position_facts(view)
        hand = Hand.arranged(view.hand) if self.editor.view else Hand(loose=view.hand[:13])
        marks = {view.just_took: "drawn"} if view.just_took else {}
        counts = counts_of(view) if self.editor.view else {}
        scene = Scene(hand=hand, marks=marks, score=score, badges=badges, counts=counts)
        self.board.show(with_why_not(scene, view) if self.editor.view else scene)
        self.why_not.hide()
        # While the text cannot be read, the cards are those of the last text that could.
        (self._bench.add_class if self.editor.unread else self._bench.remove_class)("is-unread")
        self.public_cards.show(lambda: public_cards_html(view, self.context.lang))
        self._update()

    def _assume(self, level: str) -> None:
        self._opponent = level
        self.why_not.hide()

    def _ask(self, intent: Intent) -> None:
        if self.editor.view:
            self.why_not.ask(self.editor.view, intent.cards[0], self._faced, self._opponent)

    def _update(self) -> None:
        view, working = self.editor.view, self._active and self.mode.value == "position"
        for topic, panel in self.panels.items():
            ui.visible(panel, topic == self.topic.value)
            if view is None:
                panel.clear(self.editor.problem)
            elif working and topic == self.topic.value:
                panel.show(view, self._opponent, self._faced)
            elif panel.busy or panel.view != view:
                panel.clear()

    def _show_mode(self, mode: str) -> None:
        for part in (self.examples, self._bench):
            ui.visible(part, mode == "position")
        ui.visible(self.calculator, mode == "calculator")
        self._update()

    def _toggle_editor(self) -> None:
        """On a phone the editor is folded away, so that the answer comes straight after the cards."""
        editing = "is-editing" not in self._bench._dom_classes
        (self._bench.add_class if editing else self._bench.remove_class)("is-editing")
        self._edit.relabel("analyzer.edit_done" if editing else "analyzer.edit")
