"""The "moves" line of a position: the public history, one turn to an entry.

moves: opponent pass, me pass, opponent draw discard K♦, me take K♦ discard 3♣
"""

from collections.abc import Iterator
from itertools import groupby

from gin_core.rules.cards import HAND_SIZE, Card
from gin_core.rules.message import GinError
from gin_core.rules.move_words import ACTIONS, any_of, read_moves
from gin_core.rules.moves import Action, Move, Phase, check_phase
from gin_core.rules.table import Event, Table
from gin_core.rules.view import ME

from .position_lines import NOTHING, SEATS, Line, at_line

_SEAT_BY_NAME = {name: seat for seat, names in SEATS.items() for name in names}
_SEAT_NAME = any_of(_SEAT_BY_NAME)
_TURNS_A_LINE = 4


def format_moves(history: tuple[Event, ...], chinese: bool) -> str:
    turns = []
    for seat, events in groupby(history, key=lambda event: event.seat):
        words = [SEATS[seat][chinese]]
        for event in events:
            shown = event.card.pretty if event.card and event.action != Action.PASS else ""
            words += filter(None, (ACTIONS[event.action][chinese], shown))
        turns.append(" ".join(words))
    comma = "，" if chinese else ", "
    rows = [comma.join(turns[at : at + _TURNS_A_LINE]) for at in range(0, len(turns), _TURNS_A_LINE)]
    return "\n    ".join(rows) or NOTHING[chinese]


def replay(line: Line, upcard: Card, dealer: int | None) -> tuple[Table, set[Card]]:
    """Return the table after the moves, the viewer in seat 0, and the cards the viewer took and kept."""
    steps = [] if line.empty else list(_steps(line))
    if dealer is None:
        if not steps or steps[0][1] is None:
            raise line.refuse("moves_need_dealer")
        dealer = 1 - steps[0][1]
    table = Table.opening(upcard, dealer)
    held: tuple[set[Card], set[Card]] = set(), set()
    for count, (number, seat, action, card) in enumerate(steps, 1):
        with at_line(number):
            try:
                table = _play(table, held, seat, action, card)
            except GinError as cause:
                raise GinError("position.at_move", count=count, cause=cause) from None
    return table, held[ME]


def _steps(line: Line) -> Iterator[tuple[int, int | None, Action, Card | None]]:
    """Yield each move's line number, seat (if named), action and card (if named)."""
    seat = None
    for number, text in line.parts:
        with at_line(number):
            for place, piece in enumerate(_SEAT_NAME.split(text)):
                if place % 2:
                    seat = _SEAT_BY_NAME[piece.lower()]
                    continue
                for action, card in read_moves(piece, "position.not_a_move"):
                    yield number, seat, action, card
                    seat = None


def _play(
    table: Table, held: tuple[set[Card], set[Card]], seat: int | None, action: Action, card: Card | None
) -> Table:
    throws = action in (Action.DISCARD, Action.KNOCK)
    if throws and card is None:
        raise GinError("position.which_discard")
    move = Move(action, card if throws else None)
    check_phase(move, table.phase)
    if seat not in (None, table.seat):
        raise GinError("position.out_of_turn")
    mine, theirs = held[table.seat], held[1 - table.seat]
    if action == Action.DRAW and card:
        raise GinError("position.draw_is_hidden")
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
