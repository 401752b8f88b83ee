"""The card of analysis beside the live table."""

from collections.abc import Callable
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
from gin_widgets.kit.menu import Menu
from gin_widgets.panels.knock import KnockPanel
from gin_widgets.panels.topics import TOPICS

_TOPIC = "side_topic"
_LASTING = ("outs", "reading", "melds")  # The ranked moves count as a hint, so they never open by themselves.


class SidePanels(ui.Column):
    """One topic at a time: knock or wait while a knock is legal, and otherwise the person's usual one.

    `on_hint` is called whenever the person asks for something that names the best move of a real choice.
    """

    def __init__(self, context: Context, on_hint: Callable[[], object] | None = None) -> None:
        self._context, self._on_hint = context, on_hint
        self._view: View | None = None
        self._faced: Opponent = YARDSTICK
        self._always, self._barred = True, False
        self._looking = False  # whether the card was opened for this position alone
        self._picked: str | None = (
            None  # the topic chosen in this position, or the ranked moves in this match
        )
        self._ahead = context.runner()
        self._prepared: tuple[View | None, Opponent] = None, YARDSTICK
        self.knock = KnockPanel(context=context, compact=True)
        self.knock.on_ask = self._announce_hint
        self.panels = {
            topic: self.knock if topic == "knock" else make(context=context, compact=True)
            for topic, make in TOPICS.items()
        }
        names, saved = {topic: Key(f"analyzer.topic_{topic}") for topic in TOPICS}, context.setting(_TOPIC)
        self._usual = saved if saved in _LASTING else "outs"
        self.topic = Menu(context, Key("analyzer.topic"), names, self._usual, self._turn_to)
        self.opener = ui.Button(context, Key("analyzer.look"), self.look, "quiet")
        self.to_screen = ui.Button(context, Key("analyzer.open_screen"), self._open_screen, "quiet")
        parts = ui.styled(self.topic, "gin-topics"), *self.panels.values(), self.to_screen
        self._card = ui.styled(ui.Panel(context, None, *parts), "gin-side-card")
        super().__init__(self.opener, self._card)
        self.add_class("gin-side")
        context.style(Path(__file__).with_name("side.css"))
        self._update()

    def show(self, view: View, opponent: Opponent) -> None:
        """Follow the table to a new position, against the level being faced."""
        self._faced = opponent
        self.topic.relabel("knock", Key(knock_topic(view.variant)))
        self._move_to(view)

    def clear(self) -> None:
        """Drop the position, and stop all work on it."""
        self._move_to(None)

    def start_match(self) -> None:
        """Leave the ranked moves, which would make the new match practice without being asked for."""
        self._picked = None
        self.clear()

    def offer(self, *, always: bool, barred: bool = False) -> None:
        """Show the card `always`, or else only when asked. If it is `barred`, nothing leads to it."""
        self._always, self._barred, self._looking = always, barred, False
        (self.remove_class if always else self.add_class)("is-on-request")
        self._update()

    def look(self, topic: str | None = None) -> None:
        """Bring the card into view, until the next move if it is not always shown."""
        self._looking, self._picked = True, topic or self._picked
        self._update()
        self._context.reveal("gin-topics")

    def _move_to(self, view: View | None) -> None:
        if view != self._view:
            self._view, self._looking = view, False
            if self._picked != "moves" or not self._always:
                self._picked = None
        self._update()

    def _update(self) -> None:
        shown = (self._always or self._looking) and not self._barred
        view = self._view if shown else None
        ui.visible(self, not self._barred)
        ui.visible(self._card, shown)
        ui.visible(self.opener, not shown)
        self.to_screen.disabled = self._view is None
        self.topic.value = self._picked or ("knock" if view and view.can_knock else self._usual)
        ranks_anew = self.topic.value == "moves" and view not in (None, self.panels["moves"].view)
        for topic, panel in self.panels.items():
            ui.visible(panel, topic == self.topic.value)
            if view and topic == self.topic.value:
                # His hand is read for who he is; advice is for sound play, with a note on him.
                panel.show(view, self._faced if topic == "reading" else YARDSTICK, self._faced)
            else:
                panel.clear()
        self._think_ahead(view)
        if ranks_anew:
            self._hint()

    def _think_ahead(self, view: View | None) -> None:
        """Finish every search that a hint needs, whichever topic is open."""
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

    def _turn_to(self, topic: str) -> None:
        self._picked = topic
        self._update()
        if topic in _LASTING:
            self._usual = topic
            self._context.remember(_TOPIC, topic)
        elif topic == "moves" and self._on_hint:
            self._context.notify(Key("analyzer.counts_as_hint"))

    def _open_screen(self) -> None:
        if (view := self._view) and not self._barred:
            self._announce_hint()
            self._context.go("analyze", view=view, opponent=self._faced)
