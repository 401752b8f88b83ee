"""The panels beside the live table."""

from collections.abc import Callable
from functools import partial

from gin_widgets import ui
from gin_widgets.context import Context

from gin_core.rules.view import View

from .topics import all_panels

_SHOWN, _OPEN = "side_panels", "side_panels_open"


class SidePanels(ui.Column):
    """Folding panels that follow the play. Only the open ones work, and one switch hides them all.

    `on_hint` is called whenever the ranked moves are shown for a real choice.
    """

    def __init__(self, context: Context, on_hint: Callable[[], object] | None = None) -> None:
        self._context, self._on_hint = context, on_hint
        self._view: View | None = None
        self._faced = self._assumed = "strong"
        self.panels = all_panels(context, compact=True, on_opponent=self._assume)
        saved = context.setting(_OPEN)
        opened = saved if isinstance(saved, list) else ["knock", "outs"]
        self.folds = {
            topic: ui.Panel(
                context,
                f"analyzer.topic_{topic}",
                panel,
                open=topic in opened,
                on_toggle=partial(self._fold, topic),
            )
            for topic, panel in self.panels.items()
        }
        self.switch = ui.Switch(
            context, "analyzer.show_panels", context.setting(_SHOWN) is not False, self._switch
        )
        self.to_screen = ui.Button(context, "analyzer.open_screen", self._open_screen, "quiet")
        self._stack = ui.Column(*self.folds.values())
        super().__init__(ui.styled(ui.Row(self.switch, self.to_screen), "gin-side-bar"), self._stack)
        self.add_class("gin-side")
        self._update()

    def show(self, view: View, opponent: str) -> None:
        """Follow the table to a new position, against the level being faced."""
        if opponent != self._faced:
            self._faced = self._assumed = opponent
        self._view = view
        self._update()

    def clear(self) -> None:
        """Drop the position, and stop all work on it."""
        self._view = None
        self._update()

    def _update(self) -> None:
        view, shown = self._view, self.switch.value
        ui.visible(self._stack, shown)
        self.to_screen.disabled = view is None
        for topic, panel in self.panels.items():
            if view is None or not (shown and self.folds[topic].is_open):
                panel.clear()
                continue
            new = panel.view != view
            panel.show(view, self._assumed)
            if new and topic == "moves" and self._on_hint and len(view.legal_moves()) > 1:
                self._on_hint()

    def _assume(self, level: str) -> None:
        self._assumed = level
        self._update()

    def _switch(self, shown: bool) -> None:
        self._update()
        self._context.remember(_SHOWN, shown)

    def _fold(self, topic: str, is_open: bool) -> None:
        if topic == "moves" and is_open and self._on_hint:
            self._context.notify("analyzer.counts_as_hint")
        self._update()
        # The ranked moves count as a hint, so they never open by themselves on a later visit.
        self._context.remember(
            _OPEN, [name for name, fold in self.folds.items() if fold.is_open and name != "moves"]
        )

    def _open_screen(self) -> None:
        if self._view:
            self._context.go("analyze", view=self._view, opponent=self._assumed)
