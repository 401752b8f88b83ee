"""The "moves" line of a position: the public history, one turn to an entry.

moves: opponent pass, me pass, opponent draw discard K♦, me take K♦ discard 3♣
"""

import re
from collections.abc import Iterator
from itertools import groupby

from gin_core.message import GinError
from gin_core.rules.cards import HAND_SIZE, Card, read_cards
from gin_core.rules.moves import Action, Move, Phase, check_phase
from gin_core.rules.table import Event, Table
from gin_core.rules.view import ME
from gin_core.typed.lines import Line, at_line

from .left_out import check_offered
from .position_words import SEATS

Step = tuple[int, int | None, Action, Card | None]

_STEP = re.compile(r"(?:(me|opponent) )?(?:(pass|take|draw|discard|knock)|gin)(?: (\w0?[cdhs♣♦♥♠]))?")
_TURNS_A_LINE = 4


def written_moves(history: tuple[Event, ...]) -> str:
    turns = []
    for seat, events in groupby(history, key=lambda event: event.seat):
        words = [SEATS[seat]]
        for event in events:
            words += (
                [event.action, event.card.pretty]
                if event.card and event.action != Action.PASS
                else [event.action]
            )
        turns.append(" ".join(words))
    return "\n    ".join(
        ", ".join(turns[at : at + _TURNS_A_LINE]) for at in range(0, len(turns), _TURNS_A_LINE)
    )


def replay(line: Line, upcard: Card, dealer: int | None) -> tuple[Table, set[Card]]:
    """Return the table after the moves, the viewer in seat 0, and the cards the viewer got and kept."""
    steps = list(_steps(line))
    table = Table.opening(upcard, _dealer(steps, line) if dealer is None else dealer)
    held: tuple[set[Card], set[Card]] = set(), set()
    for count, (number, seat, action, card) in enumerate(steps, 1):
        with at_line(number):
            try:
                table = _play(table, held, seat, action, card)
            except GinError as cause:
                raise GinError("position.at_move", count=count, cause=cause) from None
    return table, held[ME]


def _steps(line: Line) -> Iterator[Step]:
    """Yield each move's line number, seat (if named), action and card (if named). Gin is a knock."""
    for number, text in line.rows():
        for seat, action, card in _STEP.findall(text.replace("big gin", "gin")):
            named = read_cards(card)[0] if card else None
            yield number, SEATS.index(seat) if seat else None, Action(action or "knock"), named


def _dealer(steps: list[Step], line: Line) -> int:
    """Count back from the first player named: the dealer moves second."""
    turns = 0
    for _, seat, action, _ in steps:
        if seat is not None:
            return (seat + turns + 1) % 2
        turns += action in (Action.PASS, Action.DISCARD)
    raise line.refuse("moves_need_dealer")


def _play(
    table: Table, held: tuple[set[Card], set[Card]], seat: int | None, action: Action, card: Card | None
) -> Table:
    throws = action in (Action.DISCARD, Action.KNOCK)
    if throws and card is None:
        raise GinError("position.which_discard" if action == Action.DISCARD else "position.moves_end")
    move = Move(action, card if throws else None)
    check_offered(table, action)
    check_phase(move, table.phase)
    if seat not in (None, table.seat):
        raise GinError("position.out_of_turn")
    mine, theirs = held[table.seat], held[1 - table.seat]
    if action == Action.DRAW and card:
        if table.seat != ME:
            raise GinError("position.draw_is_hidden")
        if card in (*mine, table.upcard, *(event.card for event in table.history)):
            raise GinError("position.not_in_stock", card=card)
        mine.add(card)
    if action in (Action.TAKE, Action.PASS) and card not in (None, table.pile[-1]):
        raise GinError("position.not_on_top", card=card, top=table.pile[-1])
    if action == Action.TAKE:
        mine.add(table.pile[-1])
    if move.card:
        if move.card == table.just_took:
            raise GinError("rules.just_taken", card=move.card)
        if move.card in table.pile or move.card in theirs or len(mine - {move.card}) > HAND_SIZE:
            raise GinError("position.not_held", card=move.card)
        mine.discard(move.card)
    return table.after(move)


def hand_size(table: Table) -> int:
    return HAND_SIZE + (table.seat == ME and table.phase == Phase.DISCARD)
