"""The one grammar of moves, for `Deal.play`, positions and records: an action's name, then perhaps a card."""

import re
from collections.abc import Iterable

from gin_core.message import excerpt

from .cards import Card
from .moves import Action, IllegalMove
from .notation import as_card
from .traditional import simplified

# The first name is the English one that is written, and the second the Chinese.
_NAMES = {
    Action.PASS: "pass, 不要, passes, passed, 不拿, 不吃, 过",
    Action.TAKE: "take, 拿, takes, took, pick up, picks up, picked up, 拿牌, 拿走, 捡, 捡起, 吃, 要",
    Action.DRAW: "draw, 摸, draws, drew, 摸牌, 摸到, 抓, 抓牌, 抓到",
    Action.DISCARD: "discard, 弃, discards, discarded, throw, throws, threw, "
    "弃牌, 弃掉, 打, 打出, 打掉, 出, 出牌, 扔, 扔掉, 丢, 丢掉",
    Action.KNOCK: "knock, 敲, knocks, knocked, 敲牌",
}
ACTIONS = {action: tuple(names.split(", ")) for action, names in _NAMES.items()}
_ACTION_BY_NAME = {name: action for action, names in ACTIONS.items() for name in names}


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern that captures any of these words, in either language."""
    longest_first = sorted(names, key=len, reverse=True)
    words = (f"(?<![a-z]){name}(?![a-z])" if name.isascii() else name for name in longest_first)
    return re.compile(f"({'|'.join(words)})", re.IGNORECASE | re.ASCII)


ACTION_NAME = any_of(_ACTION_BY_NAME)
_JOINING = re.compile(r"(?<![a-z])(?:and|then)(?![a-z])|然后|之后|[了再后也]", re.IGNORECASE)


def read_moves(text: str, refusal: str = "rules.no_such_move") -> list[tuple[Action, Card | None]]:
    """Return each action in `text`, with its card unless that is left unsaid.

    Text that does not begin with an action is refused with the message `refusal`.
    """
    plain = _JOINING.sub(" ", simplified(text))
    before, *pieces = (piece.strip(" \t\n,;、。.:/→>-") for piece in ACTION_NAME.split(plain))
    if before:
        raise IllegalMove(refusal, text=excerpt(before))
    return [
        (_ACTION_BY_NAME[name.lower()], as_card(card) if card else None)
        for name, card in zip(pieces[::2], pieces[1::2], strict=True)
    ]
