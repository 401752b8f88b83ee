"""The move list whose moves can be clicked, and the sentence for the step that a click takes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from markupsafe import Markup

from gin_core.message import Message
from gin_core.reasons.names import move_name
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Action, Move, as_move
from gin_core.rules.view import ME, OPPONENT
from gin_widgets.kit.listing import Listing
from gin_widgets.panels.analysis import MovesPanel
from gin_widgets.panels.html.moves import moves_html
from gin_widgets.table.staging import NAMES, turn_message


class SteppingMoves(MovesPanel):
    """`on_move` gets the move clicked."""

    on_move: Callable[[Move], object]
    _draw = staticmethod(partial(moves_html, steps=True))

    def _parts(self) -> tuple[Any, ...]:
        self.html = Listing(self.context, Markup, self._clicked)  # type: ignore[assignment]
        return self.html, self.level

    def _clicked(self, key: str) -> None:
        # A click on the last position's list may arrive after the step that it repeats.
        if self.view and "is-stale" not in self._dom_classes:
            self.on_move(self.view.check(as_move(key)))


def step_lines(start: Deal, after: Deal) -> list[Message]:
    """Return the person's move, and whatever had to be supposed to reach their next choice."""
    own, *reply = after.table.history[len(start.table.history) :]
    said = [Message("onward.stepped", move=move_name(start.view(ME), own.move))]
    if own.action == Action.DRAW:
        said.append(Message("onward.stepped_drew", card=after.hands[ME][-1]))
    if reply:
        said.append(Message("onward.stepped_reply", reply=turn_message(reply, NAMES[OPPONENT])))
    return said
