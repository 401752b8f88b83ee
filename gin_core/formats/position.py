"""A position as labelled lines of text. Nothing here runs a kernel, so a refusal is immediate."""

import re

from gin_core.message import GinError, excerpt
from gin_core.rules.cards import pretty
from gin_core.rules.view import ME, View
from gin_core.typed.lines import Line, Lines
from gin_core.typed.position import check_remarks, exact_position

from .position_moves import written_moves
from .position_pile import alternated
from .position_rules import written_rules
from .position_view import could_be_on_top, view_from
from .position_words import LABELS, SEATS, WORDS

_LABEL_BY_NAME = {name: label for label in LABELS for name in (label, LABELS[label])} | {
    "first upcard": "upcard"
}
_ENGLISH = {chinese: english for english, chinese in WORDS.items()}


def parse_position(text: str) -> View:
    """Return the position that `text` describes, or raise a `ValueError` that names the line and the cause.

    >>> parse_position("hand: 5-6-7♥ K♣ K♦ K♠ 8♠ 8♦ 8♣ 3♦ Q♥\\nstock: 14").turn
    9
    """
    lines, remarks = exact_position(text)
    view = view_from(lines)
    check_remarks(
        remarks, lines, [str(card) for card in (*view.hand, *view.pile, *view.opponent_has, view.upcard)]
    )
    return view


def as_view(position: View | str) -> View:
    """Return a position given as a `View` or as its text."""
    if isinstance(position, View):
        return position
    if not isinstance(position, str):
        raise GinError("position.not_a_position", text=type(position).__name__)
    return parse_position(position)


def format_position(view: View | str, lang: str = "zh") -> str:
    """Return the text that `parse_position` reads back as exactly this view."""
    view, chinese = as_view(view), lang == "zh"
    replayable = view.history is not None
    usual_threw = view.opponent_threw if replayable else alternated(view)
    values = {
        "hand": pretty(sorted(view.hand, key=lambda card: ("shcd".index(card.suit), card.rank))),
        "pile": pretty(view.pile),
        "opponent has": pretty(view.opponent_has),
        "opponent threw": view.opponent_threw != usual_threw and (pretty(view.opponent_threw) or "none"),
        "just took": view.just_took and view.just_took.pretty,
        "stock": str(view.stock),
        **written_rules(view, lang),
        "score": any(view.scores) and "{}-{}".format(*view.scores),
        "dealer": (replayable or view.dealer == ME) and SEATS[view.dealer],
        "moves": view.history is not None and (written_moves(view.history) or "none"),
    }
    given = {label: value for label, value in values.items() if value}
    if chinese:
        return "".join(
            f"{LABELS[label]}：{_in_words(WORDS, value).replace(', ', '，')}\n"
            for label, value in given.items()
        )
    names = {"upcard": "first upcard"} if could_be_on_top(view) else {}
    return "".join(f"{names.get(label, label)}: {value}\n" for label, value in given.items())


def read_position(text: str) -> View:
    """Return the view that `format_position` wrote as `text`. Nothing is guessed."""
    lines: Lines = {}
    for found in re.finditer(r"(?m)^(\S.*?)(?:: |：|$)(.*(?:\n +.*)*)", text):
        if found[1] not in _LABEL_BY_NAME:
            raise GinError("position.unknown_label", text=excerpt(found[1]))
        value = _in_words(_ENGLISH, found[2].replace("，", ", ")).removeprefix("none")
        lines[_LABEL_BY_NAME[found[1]]] = Line(text.count("\n", 0, found.start()) + 1, value)
    return view_from(lines)


def _in_words(words: dict[str, str], value: str) -> str:
    return re.sub(r"\w+", lambda word: words.get(word[0], word[0]), value)
