"""The panels beside the live table."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.reasons.names import knock_topic
from gin_core.rules.view import View
from gin_core.text import Key
from gin_core.tutor.advice import prepare
from gin_core.tutor.grading import is_decision
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.panels.knock import KnockPanel
from gin_widgets.panels.topics import TOPICS

_SHOWN, _TOPIC = "side_panels", "side_topic"
_TABS = tuple(topic for topic in TOPICS if topic != "knock")


class SidePanels(ui.Column):
    """Knock or wait, and one other topic, following the play. One switch hides them and stops their work.

    `on_hint` is called whenever the person asks for something that names the best move of a real choice.
    Until the person has used the switch, it is on except on a phone. `before` goes in front of it.
    """

    def __init__(
        self, context: Context, on_hint: Callable[[], object] | None = None, before: Sequence[ui.Switch] = ()
    ) -> None:
        self._context, self._on_hint = context, on_hint
        self._view: View | None = None
        self._faced: Opponent = YARDSTICK
        self._barred = False
        self._ahead = context.runner()
        self._prepared: tuple[View | None, Opponent] = None, YARDSTICK
        self.knock = KnockPanel(context=context, compact=True)
        self.knock.on_ask = self._announce_hint
        self.panels = {topic: TOPICS[topic](context=context, compact=True) for topic in _TABS}
        names, saved = {topic: Key(f"analyzer.topic_{topic}") for topic in _TABS}, context.setting(_TOPIC)
        self._usual_topic = saved if saved in _TABS else "outs"
        self.topic = ui.Choice(context, names, self._usual_topic, self._turn_to, kind="tabs")
        self.switch = ui.Switch(
            context, Key("analyzer.show_panels"), context.setting(_SHOWN) is not False, self._switch
        )
        self.to_screen = ui.Button(context, Key("analyzer.open_screen"), self._open_screen, "quiet")
        self._knock_card = ui.Panel(context, Key("analyzer.topic_knock"), self.knock)
        self._stack = ui.Column(
            self._knock_card,
            ui.Panel(context, None, ui.styled(self.topic, "gin-topics"), *self.panels.values()),
        )
        bar = ui.styled(ui.Row(*before, self.switch, self.to_screen), "gin-side-bar")
        super().__init__(bar, ui.styled(self._stack, "gin-side-stack"))
        self.add_class("gin-side")
        context.style(Path(__file__).with_name("side.css"))
        context.on_arrival(self._suit_the_screen)
        self._suit_the_screen()
        self._update()

    def show(self, view: View, opponent: Opponent) -> None:
        """Follow the table to a new position, against the level being faced."""
        self._view, self._faced = view, opponent
        self._knock_card.retitle(Key(knock_topic(view.variant)))
        self._update()

    def clear(self) -> None:
        """Drop the position, and stop all work on it."""
        self._view = None
        self._update()

    def start_match(self) -> None:
        """Leave the ranked moves, which would make the new match practice without being asked for."""
        self.topic.value = self._usual_topic
        self.clear()

    def bar(self, barred: bool) -> None:
        """Take away the panels and every way to them, or give them back as they were."""
        self._barred = barred
        for control in (self.switch, self.to_screen):
            ui.visible(control, not barred)
        self._update()

    def _suit_the_screen(self) -> None:
        if self._context.page.phone and self._context.setting(_SHOWN) is None:
            self.switch.set_quietly(False)
            self._update()

    def _update(self) -> None:
        shown = self.switch.value and not self._barred
        view = self._view if shown else None
        ui.visible(self._stack, shown)
        (self.remove_class if shown else self.add_class)("is-off")
        self.to_screen.disabled = self._view is None
        ranks_anew = self.topic.value == "moves" and view not in (None, self.panels["moves"].view)
        for topic, panel in {"knock": self.knock, **self.panels}.items():
            chosen = topic in ("knock", self.topic.value)
            ui.visible(panel, chosen)
            if view and chosen:
                # His hand is read for who he is; advice is for sound play, with a note on him.
                panel.show(view, self._faced if topic == "reading" else YARDSTICK, self._faced)
            else:
                panel.clear()
        self._think_ahead(view)
        if ranks_anew:
            self._hint()

    def _think_ahead(self, view: View | None) -> None:
        """Finish every search that a hint needs, whichever panels are open."""
        if (view, self._faced) != self._prepared:
            self._prepared = view, self._faced
            self._ahead.cancel()
            if view and is_decision(view):
                self._ahead.start(partial(prepare, view, self._faced), lambda _step: None)

    def _hint(self) -> bool:
        if self._on_hint and self._view and is_decision(self._view):
            self._on_hint()
            return True
        return False

    def _announce_hint(self) -> None:
        if self._hint():
            self._context.notify(Key("analyzer.counts_as_hint"))

    def _switch(self, shown: bool) -> None:
        self._update()
        self._context.remember(_SHOWN, shown)
        if shown and self._context.page.phone:
            self._context.reveal("gin-side-stack")

    def _turn_to(self, topic: str) -> None:
        self._update()
        # The ranked moves count as a hint, so they never open by themselves on a later visit.
        if topic != "moves":
            self._usual_topic = topic
            self._context.remember(_TOPIC, topic)
        elif self._on_hint:
            self._context.notify(Key("analyzer.counts_as_hint"))

    def _open_screen(self) -> None:
        if (view := self._view) and not self._barred:
            self._announce_hint()
            self._context.go("analyze", view=view, opponent=self._faced)
