"""Moves as people tell them: "I drew the 9♥ from the deck and threw a queen of diamonds"."""

import re

from gin_core.message import GinError, excerpt

from .cards import exact_card
from .characters import checked, simplified, tidy
from .vocabulary import reading, regex, rewritten, spellings

MOST_CHARACTERS = 20_000

_ACTIONS = spellings("action")
_ACTION = "|".join(sorted(_ACTIONS, key=len, reverse=True)).replace(" ", " ?")
_ACTION_WORD = regex(rf"((?:(?<![a-z])|(?![a-z]))(?:{_ACTION})(?:(?<![a-z])|(?![a-z])))")
_SEAT, _BETWEEN = regex("(<seat>)"), regex("<between_moves>")
_TURN_MARK = regex(r"(?<![^\s,;。])<turn_mark>(?= ?(?:<seat>|<both_passed>|$))")
# In "discard K♦ and go gin", the discard was the knock.
_ENDING_TOLD_TWICE = re.compile(r"(?:discard|knock) (\w\w), (gin|knock)(?=,|$)|(gin|knock), discard (\w\w)")
_TIME = regex(r"[\[(][0-9]{1,2}(?::[0-9]{2})+[\])]")
_OPENING = regex(f"<seat>?[ :-]*{_ACTION_WORD.pattern}")


def exact_moves(text: str, refusal: str = "rules.no_such_move") -> str:
    """Return each move in `text`: its player if named, its action, and its card if named.

    Text that does not begin with a player or an action is refused with the message `refusal`.

    >>> exact_moves("他从弃牌堆拿了方块Q，打出黑桃5")
    'opponent take Qd, discard 5s'
    """
    moves, seat = [], None
    for at, told in enumerate(_SEAT.split(plainly(simplified(tidy(checked(text, MOST_CHARACTERS)))))):
        if at % 2:
            seat = reading("seat", told)
            continue
        before, *pieces = (
            piece.strip(" \n,;、。.:/→>-!()") for piece in _ACTION_WORD.split(_BETWEEN.sub(" ", told))
        )
        if before:
            raise GinError(refusal, text=excerpt(before))
        for action, card in zip(pieces[::2], pieces[1::2], strict=True):
            moves.append(" ".join(filter(None, (seat, reading("action", action), card and exact_card(card)))))
            seat = None
    return _ENDING_TOLD_TWICE.sub(r"\2\3 \1\4", ", ".join(moves))


def plainly(text: str) -> str:
    """Return `text` without the numbers of its turns, and with the plain word for each longer telling."""
    return rewritten("told_move", _TURN_MARK.sub(" ", _TIME.sub(" ", text)))


def opening_of_a_turn(text: str) -> re.Match[str] | None:
    """Match an action, or a player and an action, at the start of text that `plainly` gave."""
    return _OPENING.match(text)
