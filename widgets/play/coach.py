"""Help at the table: an answer when asked, and a coach who stops a costly move before it is played."""

from collections.abc import Callable, Sequence
from functools import partial

from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.message import Message
from gin_core.reasons.names import move_name
from gin_core.reasons.pointing import point_at
from gin_core.rules.cards import Card
from gin_core.rules.moves import Move
from gin_core.rules.view import View
from gin_core.text import Key
from gin_core.tutor import advice
from gin_core.tutor.advice import Advice
from gin_core.tutor.grading import cleared, grade, is_decision
from gin_widgets.kit.context import Context
from gin_widgets.kit.pen import Pen
from gin_widgets.panels.advice import Answer, Slip
from gin_widgets.panels.html.advice import advice_html

SETTING = "coach"


class Coach(Slip):
    """All that it knows of the deal is the view it was given.

    `on_play` gets a move to play, and `on_point` the move to mark on the table, or None to clear the mark.
    `on_help` gets "hint" or "coach" just before the person is told anything, and returns whether that has
    made the match practice; if it raises, they are told nothing.
    """

    def __init__(
        self,
        context: Context,
        *,
        on_play: Callable[[Move], object],
        on_point: Callable[[Move | None], object],
        on_help: Callable[[str], bool],
    ) -> None:
        super().__init__(context)
        self.on = context.setting(SETTING) is True
        self.on_turned_off: Callable[[], object] = lambda: None
        self._on_play, self._on_point, self._on_help = on_play, on_point, on_help
        self._runner, self._ahead = context.runner(), context.runner(after_repaint=True)
        self._view: View | None = None
        self._faced: Opponent = YARDSTICK
        self._cleared: frozenset[Move] = frozenset()
        self._pointing = False
        self._unchecked: Move | None = None

    def watch(self, view: View | None, faced: Opponent = YARDSTICK) -> None:
        """Follow the table to a position. Whatever was said, or about to be, of another one is dropped."""
        if (view, faced) != (self._view, self._faced):
            self._view, self._faced, self._cleared = view, faced, frozenset()
            self.dismiss()
            self._think_ahead()

    def hint(self, selected: Card | None = None) -> None:
        """Say the best move, and why."""
        self._ask(partial(advice.hint, selected=selected), marks=True)

    def why_not(self, card: Card) -> None:
        """Set the move that throws `card` beside the best one."""
        self._ask(lambda view, faced: advice.why_not_card(view, card, faced), marks=False)

    def check(self, move: Move) -> None:
        """Play `move`, unless the coach is on and finds it costly; then the person decides."""
        view = self._view
        if not (self.on and view and is_decision(view)) or move in self._cleared:
            self._play(move)
            return
        self._unchecked = move
        if self._context.engine.progress:
            self.think()
        self._runner.start(partial(_objection, view, move, self._faced), partial(self._checked, view, move))

    def dismiss(self) -> None:
        self._runner.cancel()
        self._unchecked = None
        self.hide()
        if self._pointing:
            self._pointing = False
            self._on_point(None)

    def _ask(self, question: Callable[[View, Opponent], Advice], *, marks: bool) -> None:
        view = self._view
        if view and view.my_turn and not self._unchecked:
            self.think()
            self._runner.start(partial(question, view, self._faced), partial(self._reply, view, marks))

    def _reply(self, view: View, marks: bool, said: Advice) -> None:
        try:
            notes = self._helping("hint") if is_decision(view) else []
        except Exception:
            self.hide()
            raise
        if view == self._view:
            answers = [self._following(view, said), (Key("coach.got_it"), self.dismiss)]
            self.show(lambda lang: advice_html(said, Pen(lang), *notes), answers)
            if marks:  # Asking about a card leaves it selected, since 弃牌 may be the next tap.
                self._point(said.best)

    def _checked(self, view: View, move: Move, said: Advice | None) -> None:
        self.dismiss()
        if said is None:
            self._play(move)
            return
        notes = self._helping("coach")
        if view != self._view:
            return
        again: Answer = Key("coach.again"), self.dismiss
        anyway: Answer = Message("coach.play_mine", move=move_name(view, move)), partial(self._play, move)

        def show_me() -> None:
            answers = [self._following(view, said), anyway, again]
            self.show(lambda lang: advice_html(said, Pen(lang)), answers, stops=True)
            self._point(said.best)

        tried = point_at(view, [move.card] if move.card else [])
        warning = Advice(said.best, Message("coach.stop", cost=said.lead), pointed=tried)
        answers: Sequence[Answer] = (
            again,
            (Key("coach.show_me"), show_me),
            anyway,
            (Key("coach.turn_off"), self._turn_off),
        )
        self.show(lambda lang: advice_html(warning, Pen(lang), *notes), answers, stops=True)

    def _helping(self, kind: str) -> list[Key]:
        """Record the help. What that does to the match is said on the slip, where no notice can cover it."""
        return [Key("play.now_practice")] if self._on_help(kind) else []

    def _following(self, view: View, said: Advice) -> Answer:
        return Message("coach.play_best", move=move_name(view, said.best)), partial(self._play, said.best)

    def _play(self, move: Move) -> None:
        self._runner.cancel()
        self._unchecked = None
        self._on_play(move)
        self.dismiss()

    def _turn_off(self) -> None:
        self._context.remember(SETTING, False)
        self.turn(False)
        self.on_turned_off()
        self._context.notify(Key("coach.turned_off"))

    def turn(self, on: bool) -> None:
        """Start or stop checking moves. One that is being checked is played."""
        self.on, move = on, self._unchecked
        self.dismiss()
        self._think_ahead()
        if move:
            self._play(move)

    def _think_ahead(self) -> None:
        """Grade the likely moves while the person is still thinking, so that a good one never waits."""
        self._ahead.cancel()
        if self.on and self._view and is_decision(self._view):
            self._ahead.start(partial(cleared, self._view, self._faced), self._clear)

    def _clear(self, moves: frozenset[Move]) -> None:
        self._cleared = moves

    def _point(self, move: Move) -> None:
        self._pointing = True
        self._on_point(move)


def _objection(view: View, move: Move, faced: Opponent) -> Advice | None:
    judgement = grade(view, move, faced)
    return advice.on_grade(view, judgement, faced) if judgement.costly else None
