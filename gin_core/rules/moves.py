"""Moves, and the one check of whether a move is legal."""

from dataclasses import dataclass
from enum import StrEnum

from gin_core.message import GinError

from .cards import Card
from .melds import deadwood


class Action(StrEnum):
    TAKE = "take"
    PASS = "pass"
    DRAW = "draw"
    DISCARD = "discard"
    KNOCK = "knock"


class Phase(StrEnum):
    OFFER = "offer"  # take or pass the first upcard
    STOCK_ONLY = "stock_only"  # both passed it
    DRAW = "draw"
    DISCARD = "discard"
    OVER = "over"


class IllegalMove(GinError):
    """The rules forbid this move now."""


@dataclass(frozen=True, slots=True)
class Move:
    """An action, with its card if it is a discard or a knock. Gin is a knock."""

    action: Action
    card: Card | None = None

    def __post_init__(self) -> None:
        if (self.card is not None) != (self.action in (Action.DISCARD, Action.KNOCK)):
            raise IllegalMove("rules.no_such_move", text=str(self))

    def __str__(self) -> str:
        return f"{self.action} {self.card}" if self.card else str(self.action)

    def __repr__(self) -> str:
        return f"<{self}>"


TAKE, PASS, DRAW = Move(Action.TAKE), Move(Action.PASS), Move(Action.DRAW)

_ACTIONS = {
    Phase.OFFER: (Action.TAKE, Action.PASS),
    Phase.STOCK_ONLY: (Action.DRAW,),
    Phase.DRAW: (Action.TAKE, Action.DRAW),
    Phase.DISCARD: (Action.DISCARD, Action.KNOCK),
    Phase.OVER: (),
}


def check_phase(move: Move, phase: Phase) -> None:
    """Refuse an action that does not belong in this part of the turn."""
    if move.action not in _ACTIONS[phase]:
        raise IllegalMove(f"rules.wrong_in_{phase}")


def check_move(move: Move, phase: Phase, hand: tuple[Card, ...], just_took: Card | None, limit: int) -> None:
    """Refuse an illegal move, with the reason."""
    check_phase(move, phase)
    if move.card is None:
        return
    if move.card not in hand:
        raise IllegalMove("rules.not_in_hand", card=move.card)
    if move.card == just_took:
        raise IllegalMove("rules.just_taken", card=move.card)
    if move.action == Action.KNOCK:
        check_knock(deadwood([card for card in hand if card != move.card]), limit)


def check_knock(left: int, limit: int) -> None:
    if left > limit:
        raise IllegalMove("rules.over_limit" if limit else "rules.gin_only", deadwood=left, limit=limit)


def legal_moves(phase: Phase, hand: tuple[Card, ...], just_took: Card | None, limit: int) -> tuple[Move, ...]:
    moves = []
    for action in _ACTIONS[phase]:
        for card in hand if phase == Phase.DISCARD else (None,):
            move = Move(action, card)
            try:
                check_move(move, phase, hand, just_took, limit)
            except IllegalMove:
                continue
            moves.append(move)
    return tuple(moves)


def as_move(move: Move | str) -> Move:
    """Return a move given as a Move or as its text, such as "discard Kd"."""
    if isinstance(move, Move):
        return move
    from .move_words import read_moves

    moves = read_moves(move) if isinstance(move, str) else []
    if len(moves) != 1:
        raise IllegalMove("rules.no_such_move", text=str(move))
    return Move(*moves[0])
