"""Moves, and the one check of whether a move is legal."""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from gin_core.message import GinError, excerpt
from gin_core.typed.moves import exact_moves

from .cards import HAND_SIZE, Card, read_cards
from .melds import arrange, best_discards, deadwood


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
    """An action, with its card if it is a discard or a knock. Gin is a knock. It equals its text."""

    action: Action
    card: Card | None = None

    def __post_init__(self) -> None:
        if (self.card is not None) != (self.action in (Action.DISCARD, Action.KNOCK)):
            raise IllegalMove("rules.no_such_move", text=str(self))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Move):
            return self.action == other.action and self.card == other.card
        return (
            str(self) == _spelling(other).replace("gin", "knock")
            if isinstance(other, str)
            else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(str(self))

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


class Moves(tuple[Move, ...]):
    """The legal moves of a hand. An action alone is among them too, if any card allows it: "knock", "gin"."""

    hand: tuple[Card, ...] = ()

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, str):
            return super().__contains__(move)
        if _spelling(move) in (Action.DISCARD, Action.KNOCK):
            return any(each.action == _spelling(move) for each in self)
        with suppress(GinError):
            taken = next((card for card in self.hand if Move(Action.DISCARD, card) not in self), None)
            return as_move(move, self.hand, taken) in self
        return False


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
    legal = Moves(moves)
    legal.hand = hand
    return legal


def read_move(text: str) -> Move:
    """Return the move that `str` wrote."""
    action, _, card = text.partition(" ")
    if action not in tuple(Action) or " " in card:
        raise IllegalMove("rules.no_such_move", text=excerpt(text))
    return Move(Action(action), *read_cards(card))


def as_move(move: Move | str, hand: tuple[Card, ...] = (), just_took: Card | None = None) -> Move:
    """Return a move given as a Move or as its text, such as "discard Kd". The `hand` gives "gin" its card."""
    if isinstance(move, Move):
        return move
    try:
        text = exact_moves(move if isinstance(move, str) else "").removeprefix("me ")
    except GinError as cause:
        raise IllegalMove(cause.key, **cause.facts) from None
    if not text or "," in text:
        raise IllegalMove("rules.no_such_move", text=excerpt(str(move)))
    return with_gin_as_knock(text, hand, just_took) if "gin" in text else read_move(text)


def with_gin_as_knock(text: str, hand: tuple[Card, ...], just_took: Card | None) -> Move:
    """Return the knock that "gin", "big gin" or "gin Kd" stands for. A known hand must be Gin."""
    size, _, named = text.partition("gin")
    if len(hand) <= HAND_SIZE and not named:
        raise IllegalMove("rules.gin_before_drawing")
    card = (read_cards(named) or best_discards(hand, keep=just_took))[0]
    if (
        len(hand) > HAND_SIZE
        and card in hand
        and (left := deadwood([other for other in hand if other != card]))
    ):
        raise IllegalMove("rules.not_gin", card=card, deadwood=left)
    if size and arrange(hand).loose:
        raise IllegalMove("rules.not_big_gin", cards=arrange(hand).loose)
    return Move(Action.KNOCK, card)


@lru_cache(maxsize=256)
def _spelling(text: str) -> str:
    with suppress(GinError):
        return exact_moves(text)
    return ""
