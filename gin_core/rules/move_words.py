"""The one grammar of moves, for `Deal.play`, positions and records: an action's name, then perhaps a card."""

import re
from collections.abc import Iterable

from .card_words import excerpt
from .cards import Card
from .moves import Action, IllegalMove, Move
from .notation import as_card

# The first name is the English one that is written, and the second the Chinese.
ACTIONS = {
    Action.PASS: ("pass", "不要", "passes"),
    Action.TAKE: ("take", "拿", "takes"),
    Action.DRAW: ("draw", "摸", "draws", "摸牌"),
    Action.DISCARD: ("discard", "弃", "discards", "弃牌", "棄", "打"),
    Action.KNOCK: ("knock", "敲", "knocks", "敲牌"),
}
_ACTION_BY_NAME = {name: action for action, names in ACTIONS.items() for name in names}


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern that captures any of these words, in either language."""
    longest_first = sorted(names, key=len, reverse=True)
    words = (f"(?<![a-z]){name}(?![a-z])" if name.isascii() else name for name in longest_first)
    return re.compile(f"({'|'.join(words)})", re.IGNORECASE | re.ASCII)


_ACTION_NAME = any_of(_ACTION_BY_NAME)


def read_moves(text: str, refusal: str = "rules.no_such_move") -> list[tuple[Action, Card | None]]:
    """Return each action in `text`, with its card unless that is left unsaid.

    Text that does not begin with an action is refused with the message `refusal`.
    """
    before, *pieces = (piece.strip(" \t\n,;、。.") for piece in _ACTION_NAME.split(text))
    if before:
        raise IllegalMove(refusal, text=excerpt(before))
    return [
        (_ACTION_BY_NAME[name.lower()], as_card(card) if card else None)
        for name, card in zip(pieces[::2], pieces[1::2], strict=True)
    ]


def as_move(move: Move | str) -> Move:
    """Return a move given as a Move or as its text, such as "discard Kd"."""
    if isinstance(move, Move):
        return move
    moves = read_moves(move) if isinstance(move, str) else []
    if len(moves) != 1:
        raise IllegalMove("rules.no_such_move", text=str(move))
    return Move(*moves[0])
