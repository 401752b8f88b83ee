"""The "moves" line of a position: the public history, one turn to an entry.

moves: opponent pass, me pass, opponent draw discard K♦, me take K♦ discard 3♣
"""

import re
from collections.abc import Iterator
from itertools import groupby

from .card_words import excerpt
from .cards import HAND_SIZE, Card
from .message import GinError
from .moves import Action, Move, Phase, check_phase
from .notation import as_card
from .position_lines import NOTHING, SEATS, Line, at_line
from .table import Event, Table
from .view import ME

# The first name is the English one that is written, and the second the Chinese.
_ACTIONS = {
    Action.PASS: ("pass", "不要", "passes"),
    Action.TAKE: ("take", "拿", "takes"),
    Action.DRAW: ("draw", "摸", "draws", "摸牌"),
    Action.DISCARD: ("discard", "弃", "discards", "弃牌", "棄", "打"),
    Action.KNOCK: ("knock", "敲", "knocks", "敲牌"),
}
_SEAT_BY_NAME = {name: seat for seat, names in SEATS.items() for name in names}
_ACTION_BY_NAME = {name: action for action, names in _ACTIONS.items() for name in names}
_NAMES = sorted(_SEAT_BY_NAME | _ACTION_BY_NAME, key=len, reverse=True)
_WORDS = re.compile(
    "(" + "|".join(f"(?<![a-z]){name}(?![a-z])" if name.isascii() else name for name in _NAMES) + ")",
    re.IGNORECASE | re.ASCII,
)
_TURNS_A_LINE = 4


def format_moves(history: tuple[Event, ...], chinese: bool) -> str:
    turns = []
    for seat, events in groupby(history, key=lambda event: event.seat):
        words = [SEATS[seat][chinese]]
        for event in events:
            shown = event.card.pretty if event.card and event.action != Action.PASS else ""
            words += filter(None, (_ACTIONS[event.action][chinese], shown))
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
        pieces = [piece.strip(" ,;、。.") for piece in _WORDS.split(text)]
        with at_line(number):
            if pieces[0]:
                raise GinError("position.not_a_move", text=excerpt(pieces[0]))
            for name, rest in zip(pieces[1::2], pieces[2::2], strict=True):
                if name.lower() in _ACTION_BY_NAME:
                    yield number, seat, _ACTION_BY_NAME[name.lower()], as_card(rest) if rest else None
                    seat = None
                elif rest:
                    raise GinError("position.not_a_move", text=excerpt(rest))
                else:
                    seat = _SEAT_BY_NAME[name.lower()]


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
