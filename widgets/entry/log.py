"""The deal so far, a line a turn. Tapping a line opens it for correction."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from gin_core.app.entry.notes import Notes, Reading, Stage, Turn
from gin_core.message import Message
from gin_core.reasons.settlement import Names
from gin_core.rules.cards import HAND_SIZE
from gin_core.rules.moves import Action
from gin_core.rules.view import OPPONENT
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import concat

# A line's key, its words, and the notes with that line open again.
Line = tuple[str, Message, Notes]


class EntryLog(Listing):
    """The latest line comes first. `on_correct` gets the notes with the line tapped left open."""

    def __init__(self, context: Context, on_correct: Callable[[Notes], object]) -> None:
        super().__init__(context, self._html)
        self._on_correct = on_correct
        self._lines: list[Line] = []
        self._open = ""

    def follow(self, reading: Reading, names: Names) -> None:
        self._lines = list(_lines(reading, names))
        self._open = f"turn-{reading.turn}" if reading.stage == Stage.PLAY else reading.stage
        self.show()

    def _html(self) -> Markup:
        buttons = (
            self.button(
                key,
                self._context.pen(words),
                partial(self._on_correct, notes),
                "gin-step",
                current=key == self._open,
                to_table=True,
            )
            for key, words, notes in reversed(self._lines)
        )
        return concat(buttons)


def _lines(reading: Reading, names: Names) -> Iterator[Line]:
    notes = replace(reading.notes, reopened=None)
    if len(notes.hand) == HAND_SIZE:
        yield Stage.HAND, Message("entry.log_hand", cards=notes.hand), replace(notes, reopened=Stage.HAND)
    if notes.upcard:
        yield Stage.UPCARD, Message("entry.log_upcard", card=notes.upcard), replace(notes, upcard=None)
    if notes.dealer is None:
        return
    yield Stage.DEALER, Message("entry.log_dealer", name=names[notes.dealer]), replace(notes, dealer=None)
    ended = reading.stage in (Stage.SHOWN, Stage.RESULT)
    taken = (
        [event.card for event in reading.deal.table.history if event.action == Action.TAKE]
        if reading.deal
        else []
    )
    for number, turn in enumerate(notes.turns[: reading.turn if ended else None]):
        if turn and turn[0][0] == Action.TAKE and taken:
            turn = ((Action.TAKE, taken.pop(0)), *turn[1:])
        words = Message("entry.log_turn", name=names[(notes.dealer + 1 + number) % 2], moves=_moves(turn))
        yield f"turn-{number}", words, notes.with_turn(number, ())
    if reading.stage == Stage.RESULT:
        key = "entry.log_unseen" if notes.shown is None else "entry.log_shown"
        words = Message(key, name=names[OPPONENT], cards=sorted(reading.his_cards))
        yield Stage.SHOWN, words, replace(notes, shown=notes.shown or (), reopened=Stage.SHOWN)


def _moves(turn: Turn) -> Message:
    first, *rest = [
        Message(f"entry.log_{action}" + "_unnamed" * (not card), card=card) for action, card in turn
    ] or [Message("entry.log_open")]
    return Message("entry.log_both", first=first, second=rest[0]) if rest else first
