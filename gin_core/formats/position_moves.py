"""The "moves" line of a position: the public history, one turn to an entry.

moves: opponent pass, me pass, opponent draw discard K♦, me take K♦ discard 3♣
"""

import re
from collections.abc import Iterator
from itertools import groupby

from gin_core.message import GinError
from gin_core.rules.card_words import CARD, FLAGS
from gin_core.rules.cards import HAND_SIZE, Card
from gin_core.rules.move_words import ACTION_NAME, ACTIONS, any_of, read_moves
from gin_core.rules.moves import Action, Move, Phase, check_phase
from gin_core.rules.number_words import NUMBER
from gin_core.rules.table import Event, Table
from gin_core.rules.view import ME

from .position_lines import Line, at_line
from .position_words import NOTHING, SEATS, label_at

Step = tuple[int, int | None, Action, Card | None]

_SEAT_BY_NAME = {name: seat for seat, names in SEATS.items() for name in names}
_SEAT_NAME = any_of(_SEAT_BY_NAME)
_OPENING = re.compile(f"{_SEAT_NAME.pattern}?[ :-]*{ACTION_NAME.pattern}", FLAGS)
_TURNS_A_LINE = 4

_GETS = "(?<![a-z])(?:draws?|drew|takes?|took|pick(?:s|ed)?(?: up)?)"
_GOT = rf"(?: a card| one| (?:the |an? )?(?P<card>{CARD}))?"
_FROM = "(?:(?:from|off) )?(?:the )?"
_FROM_PILE = f"(?:{_FROM}(?:(?:discard )?pile|up ?card)|from (?:the )?discards?)"
_GETS_ZH = "[摸抓拿捡]"
_TURN_NUMBER = rf"(?:(?:turn|round) ?[0-9]+|第?{NUMBER}(?:回合|轮|手|步))[.:、]?|\(?[0-9]{{1,3}}[.)、:]"
_BOTH = "(?:we )?both pass(?:ed)?|(?:我们|两人|双方|两家)?都(?:不要|不拿|没要|过)"
# Longer ways of telling a move, and the plain words for each. The place named says which move it was.
_PLAINLY = [
    (re.compile(phrase, FLAGS), plain)
    for phrase, plain in {
        rf"(?<![^\s,;。])(?:{_TURN_NUMBER})(?= ?(?:{_SEAT_NAME.pattern}|{_BOTH}|$))": " ",
        _BOTH: "pass pass",
        rf"{_GETS}{_GOT} \(?{_FROM}(?:stock(?:pile)?|deck)\)?": r"draw \g<card> ",
        rf"{_GETS}{_GOT} \(?{_FROM_PILE}\)?": r"take \g<card> ",
        rf"从牌库里?{_GETS_ZH}|{_GETS_ZH}了?(?:牌库|暗牌)": "摸",
        rf"从弃牌堆里?{_GETS_ZH}|{_GETS_ZH}了?(?:弃牌堆的?|(?:首张)?明牌)": "拿",
        r"(draws?|drew) (?:a card|one|blind|\?+)|([摸抓])了?一张牌?": r"\1\2",
        r"(pass(?:es|ed)?) (?:on )?(?:it|the upcard)|(takes?|took) it(?![a-z])": r"\1\2",
        "没[要拿]": "不要",
    }.items()
]


def starts_a_turn(text: str) -> bool:
    """Whether a line begins as a turn does: with an action, or with a player and an action."""
    plain = _plainly(text[:100]).strip()
    opening, label = _OPENING.match(plain), label_at(plain, 0)
    # 对手弃过 and 弃牌堆 are labels, though they begin so.
    return not plain or bool(opening and not (label and label[2] > opening.end()))


def _plainly(text: str) -> str:
    for phrase, plain in _PLAINLY:
        text = phrase.sub(plain, text)
    return text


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
    """Return the table after the moves, the viewer in seat 0, and the cards the viewer got and kept."""
    steps = [] if line.empty else list(_steps(line))
    if dealer is None:
        dealer = _dealer(steps, line)
    table = Table.opening(upcard, dealer)
    held: tuple[set[Card], set[Card]] = set(), set()
    for count, (number, seat, action, card) in enumerate(steps, 1):
        with at_line(number):
            try:
                table = _play(table, held, seat, action, card)
            except GinError as cause:
                raise GinError("position.at_move", count=count, cause=cause) from None
    return table, held[ME]


def _dealer(steps: list[Step], line: Line) -> int:
    """Count back from the first player named: the dealer moves second."""
    turns = 0
    for _, seat, action, _ in steps:
        if seat is not None:
            return (seat + turns + 1) % 2
        turns += action in (Action.PASS, Action.DISCARD)
    raise line.refuse("moves_need_dealer")


def _steps(line: Line) -> Iterator[Step]:
    """Yield each move's line number, seat (if named), action and card (if named)."""
    seat = None
    for number, text in line.parts:
        with at_line(number):
            for place, piece in enumerate(_SEAT_NAME.split(_plainly(text))):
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
