"""Finding the labels in one line. Without a colon, a word is a label only if its kind of value follows."""

import re
from dataclasses import dataclass

from gin_core.message import GinError
from gin_core.rules.card_words import FLAGS, RANK, SUIT
from gin_core.rules.number_words import NUMBER

from .position_remarks import cards_in, has_stamp, is_question, reads_as_cards
from .position_values import ABOUT, SCORE, SEAT, STOCK
from .position_words import NOTHING, label_at
from .rules_line import parse_rules

_LIST_MARK = re.compile(r"(?:\(?(?:[0-9]{1,2}|[一二三四五六七八九十])[.)、] ?)?")
# A bracket before the colon, as in "pile (top first):", belongs to the value.
_COLON = re.compile(r"(?: ?(?:了|是|为|有|如下))? ?(?P<aside>\([^()]{1,30}\))? ?[:=] ?")
_NO_COLON = re.compile(r"(?: (?:is|are|was|were|has|shows)(?![a-z])|了|是|为|有|如下| -(?= ))? ?", FLAGS)
_HOLDING = rf"{SUIT}[ :]*{RANK}+|(?:{RANK}[ ,、-]*){{1,13}}(?:of )?{SUIT}"
_CARDS = rf"[(\[]?(?:(?:the|an?) |一张)?(?:{_HOLDING})(?![a-z])"
_VALUES = {
    "stock": rf"(?:里|还|剩下?|余|有| )*{ABOUT}? ?{NUMBER}",
    "limit": rf"[≤<= ]*{NUMBER}|gin|只能",
    "oklahoma": rf"{_CARDS}|{NUMBER}|yes|是",
    "knock card": rf"{_CARDS}|{NUMBER}",
    "pile": rf"{_CARDS}|共?{NUMBER} ?(?:张|cards)",
    "heap": rf"{_CARDS}|(?:还|剩下?|余|有| )*{ABOUT}? ?{NUMBER}",
    "score": SCORE,
    "dealer": SEAT,
    "moves": SEAT,
}
_OKLAHOMA = re.compile("(?:oklahoma|俄州) ?[,;] ?$", FLAGS)
# Whole lines that need no label.
_SAYINGS = {
    "stock": re.compile(rf"(?=.*(?:剩|left|remain|stock|deck))(?P<value>{STOCK})[.。]?", FLAGS),
    "limit": re.compile(rf"(?P<value>{NUMBER}) ?点(?:以[下内])?(?:可以?|才?能)?敲牌?。?", FLAGS),
    "dealer": re.compile(rf"(?P<value>{SEAT}) ?(?:dealt|deals|坐庄|发牌|是庄家?)[.。]?", FLAGS),
}


@dataclass(frozen=True)
class Piece:
    """A label's field and its value. The text before a line's first label has no field."""

    field: str | None
    value: str
    label: str = ""
    colon: bool = False


@dataclass(frozen=True)
class _Label:
    field: str
    spelled: str
    start: int
    end: int  # of its colon too
    aside: str
    colon: bool


def pieces(line: str, *, wary: bool) -> list[Piece]:
    """Return a line's pieces. Where a title may stand, be `wary` of a first word that is also a label."""
    for field, saying in _SAYINGS.items():
        if found := saying.fullmatch(line):
            return [Piece(field, found["value"])]
    labels = _labels(line, wary=wary or has_stamp(line) or is_question(line))
    starts = [label.start for label in labels] + [len(line)]
    before = line[: starts[0]]
    result = [Piece(None, before)] if before.strip(" -,;") else []
    for label, end in zip(labels, starts[1:], strict=True):
        value = f"{label.aside} {line[label.end : end]}".strip().removesuffix("(")
        value = value.removesuffix(")") if line[label.start - 1 : label.start] == "(" else value
        field = (
            label.field
            if label.field != "heap"
            else "pile"
            if cards_in(value) or reads_as_cards(value)
            else "stock"
        )
        result.append(Piece(field, value.strip(), label.spelled, label.colon))
    return result


def _labels(line: str, *, wary: bool) -> list[_Label]:
    labels: list[_Label] = []
    first = _label(line, len(_LIST_MARK.match(line)[0]))  # type: ignore[index]
    if first and (first.colon or not wary or _opens(first, line[first.end :])):
        labels.append(_Label(first.field, first.spelled, 0, first.end, first.aside, first.colon))
    for word in re.finditer("[a-zA-Z]+|[一-鿿]", line):
        if labels and word.start() < labels[-1].end:
            continue
        label = _label(line, word.start())
        if label and label.spelled == "cards" and not line[: label.start].rstrip().endswith(":"):
            continue  # It ends a count.
        if label and (label.colon or _goes_on(label, line, labels)):
            labels.append(label)
    return labels


def _label(line: str, start: int) -> _Label | None:
    found = label_at(line, start)
    if not found:
        return None
    field, spelled, end = found
    if colon := _COLON.match(line, end):
        return _Label(field, spelled, start, colon.end(), colon["aside"] or "", True)
    return _Label(field, spelled, start, _NO_COLON.match(line, end).end(), "", False)  # type: ignore[union-attr]


def _opens(label: _Label, value: str) -> bool:
    """Whether "stock 14" or "rules classic" is meant, not a title such as "Hand 3" or "Rules question"."""
    if label.field == "rules" and value:
        return is_rules(value)
    value = value.strip(" ,;。")
    asks = is_question(re.split("[.。,;!]", value)[0])
    has_cards = label.field not in ("stock", "limit", "score", "dealer") and bool(
        cards_in(value) or reads_as_cards(value.partition(";")[0])
    )
    return value.partition(";")[0].strip(" ,。").lower() in NOTHING or (
        (has_cards or _fits(label.field, value)) and not asks
    )


def _goes_on(label: _Label, line: str, before: list[_Label]) -> bool:
    """Whether a word in mid-line starts a new value, as in "…K♦, pile Q♥". Rules and moves use such words."""
    if before and before[-1].field in ("rules", "moves"):
        # Oklahoma has no fixed limit, so in "oklahoma, limit 6" it is this deal's.
        return label.field == "limit" and bool(_OKLAHOMA.search(line[: label.start]))
    apart = (
        before
        or cards_in(line[max(0, label.start - 20) : label.start])
        or line[: label.start].rstrip()[-1:] in ":,。"
    )
    split_word = re.match("[shdc] ", line[label.start : label.start + 2], FLAGS)  # "K h and 9 c"
    value = line[label.end : label.end + 200]
    return (
        bool(apart)
        and not split_word
        and (is_rules(value) if label.field == "rules" else _fits(label.field, value))
    )


def _fits(field: str, value: str) -> bool:
    return bool(re.match(_VALUES.get(field, _CARDS), value, FLAGS))


def is_rules(text: str) -> bool:
    try:
        parse_rules(text)
    except GinError:
        return False
    return True
