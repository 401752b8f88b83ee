"""Help at the table: a hint when asked, and a coach who stops a costly move before it is played."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from gin_core.rules.message import Message
from gin_core.rules.moves import Move
from gin_core.rules.view import View
from gin_core.tutor import advice
from gin_core.tutor.choosing import best_move
from gin_core.tutor.grading import USUAL_OPPONENT, Judgement, is_decision, judge
from gin_widgets import ui
from gin_widgets.context import Context

SETTING = "coach"

Action = Callable[[], object]


class Coach(ui.Banner):
    """A strip that takes no room until it speaks. All that it knows of the deal is the view it was given.

    `on_point` gets the move to mark on the table, or None to clear the mark. `on_help` gets "hint" or
    "coach" just before the person is told anything; if it raises, they are told nothing.
    """

    def __init__(
        self, context: Context, *, on_point: Callable[[Move | None], object], on_help: Callable[[str], object]
    ) -> None:
        super().__init__(context)
        self.switch = ui.Switch(context, "coach.switch", context.setting(SETTING) is True, self._switched)
        self._on_point, self._on_help = on_point, on_help
        self._runner = context.runner()
        self._view: View | None = None
        self._opponent = USUAL_OPPONENT
        self._pointing = False
        self._unchecked: Action | None = None

    def watch(self, view: View | None, opponent: str = USUAL_OPPONENT) -> None:
        """Follow the table to a position. Whatever was said, or about to be, of another one is dropped."""
        if (view, opponent) != (self._view, self._opponent):
            self._view, self._opponent = view, opponent
            self._hush()
            self._think_ahead()

    def hint(self) -> None:
        """Say the best move, and why."""
        if self._view and self._view.my_turn and not self._unchecked:
            self.show("coach.thinking")
            self._runner.start(partial(advice.hint, self._view, self._opponent), self._give_hint)

    def check(self, move: Move, play: Action) -> None:
        """Call `play()` unless the coach is on and finds `move` costly; then the person decides."""
        view, opponent = self._view, self._opponent
        if not (self.switch.value and view and is_decision(view)):
            play()
            return
        self._unchecked = play
        self._runner.start(partial(_weigh, view, move, opponent), partial(self._checked, view, play))

    def _give_hint(self, hint: tuple[Move, Sequence[Message]]) -> None:
        view = self._view
        self.hide()
        if view and is_decision(view):
            self._on_help("hint")
        if view == self._view:
            self._speak(hint[1], "info", {"coach.got_it": self._hush})
            self._point(hint[0])

    def _checked(self, view: View, play: Action, weighed: tuple[Judgement, Sequence[Message]]) -> None:
        judgement, reasons = weighed
        self._hush()
        if not judgement.costly:
            play()
            return
        self._on_help("coach")
        if view != self._view:
            return
        warning = Message("coach.stop", cost=advice.cost(view, judgement))
        anyway: dict[str, Action] = {"coach.anyway": partial(self._overrule, play)}

        def show_me() -> None:
            self._speak(
                (*advice.verdict(view, judgement), *reasons), "warn", {"coach.again": self.hide, **anyway}
            )
            self._point(judgement.best)

        actions: dict[str, Action] = {
            "coach.again": self._hush,
            "coach.show_me": show_me,
            **anyway,
            "coach.turn_off": self._turn_off,
        }
        self._speak((warning,), "warn", actions)

    def _overrule(self, play: Action) -> None:
        if self.shown:
            self._hush()
            play()

    def _turn_off(self) -> None:
        self.switch.value = False
        self._context.notify("coach.turned_off")

    def _switched(self, on: bool) -> None:
        self._context.remember(SETTING, on)
        play = self._unchecked
        self._hush()
        if play:
            play()
        self._think_ahead()

    def _think_ahead(self) -> None:
        """Search while the person is still thinking, so that a good move hardly waits for its check."""
        if self.switch.value and self._view and is_decision(self._view):
            self._runner.start(partial(best_move, self._view, self._opponent), lambda _move: None)

    def _speak(self, sentences: Sequence[Message], tone: str, actions: Mapping[str, Action]) -> None:
        self.show(lambda: "\n".join(map(self._context.word, sentences)), tone, actions)

    def _point(self, move: Move) -> None:
        self._pointing = True
        self._on_point(move)

    def _hush(self) -> None:
        self._runner.cancel()
        self._unchecked = None
        self.hide()
        if self._pointing:
            self._pointing = False
            self._on_point(None)


def _weigh(view: View, move: Move, opponent: str) -> tuple[Judgement, Sequence[Message]]:
    judgement = judge(view, move, opponent)
    return judgement, advice.reasons(view, judgement, opponent) if judgement.costly else ()
