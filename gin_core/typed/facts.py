"""The facts of one line. Without a colon, a word is a label only if its kind of value follows."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from .cards import are_cards
from .labels import label_at
from .remarks import cards_in, has_stamp, is_question
from .rules import are_rules
from .vocabulary import readings, regex

_LIST_MARK = regex(r"(?:\(?(?:[0-9]{1,2}|<figure>|十)[.)、] ?)?")
# A bracket before the colon, as in "pile (top first):", belongs to the value.
_AFTER_LABEL = regex(
    r"(?: ?(?![a-z])<verb_to_be>)? ?(?P<aside>\([^()]{1,30}\))? ?(?P<colon>[:=]) ?"
    r"|(?: ?<verb_to_be>| -(?= ))? ?"
)
_CARDS = (
    r"[(\[]?(?:<one_card> ?)?(?:<suit>[ :]*<rank>+|(?:<rank>(?:[ ,、-]|and)*){1,13}(?:of )?<suit>)(?![a-z])"
)
_STOCK = "(?:<left>| )*<about>? ?<count>"
_VALUES = {
    label: regex(pattern)
    for label, pattern in {
        "": _CARDS,
        "stock": _STOCK,
        "turn": "第?<count>",
        "limit": "[≤<= ]*<count>|gin|只能",
        "knock card or limit": "[≤<= ]*<count>|gin|只能",
        "oklahoma": f"{_CARDS}|<count>|<yes>",
        "knock card": f"{_CARDS}|<count>",
        "pile": f"{_CARDS}|<card_count>",
        "pile or stock": f"{_CARDS}|{_STOCK}",
        "score": "(?:<seat>[ :]*)?[0-9]",
        "dealer": "<seat>",
        "moves": "<seat>",
    }.items()
}
_NOTHING, _OKLAHOMA = regex("<nothing>?"), regex("<oklahoma> ?[,;] ?$")
_NUMBER_BEFORE = regex("<count> ?$")
_JOINT, _LAST_JOINT = regex("(?:[ ,;:。.]|<and>)*"), regex("(?:[ ,;]|<and>){0,8}$")
# "He took the Q♥ and threw the K♠": the second verb is his too.
_OTHER_VERB = {
    "opponent has": ("opponent threw", regex("<threw_verb>(?![牌:])")),
    "opponent threw": ("opponent has", regex("(?!ha|有)<took_verb>")),
}


@dataclass(frozen=True)
class Fact:
    """A label and its value. The text before a line's first label has none."""

    label: str | None
    value: str = ""
    spelled: str = ""  # the label as it was typed
    colon: bool = False
    start: int = 0
    end: int = 0  # of the label, or of a saying that needs none


@lru_cache(maxsize=32)
def facts_of(line: str, *, wary: bool) -> tuple[Fact, ...]:
    """Return a line's facts. Where a title may stand, be `wary` of a first word that is also a label."""
    marks = _marks(line, wary=wary or has_stamp(line) or is_question(line))
    starts = [mark.start for mark in marks] + [len(line)]
    facts = [Fact(None, line[: starts[0]])] if line[: starts[0]].strip(" -,;") else []
    for mark, end in zip(marks, starts[1:], strict=True):
        value = f"{mark.value} {line[mark.end : end]}".strip().removesuffix("(")
        value = value.removesuffix(")") if line[mark.start - 1 : mark.start] == "(" else value
        value = _LAST_JOINT.sub("", value) if end < len(line) else value
        facts.append(replace(mark, label=_by_value(mark, value), value=value.strip()))
    return tuple(facts)


def _by_value(mark: Fact, value: str) -> str:
    """Choose between the two meanings of a label such as 牌堆."""
    with_cards, _, otherwise = str(mark.label).partition(" or ")
    may_be_cards = otherwise == "stock" or (otherwise and mark.colon)
    return with_cards if may_be_cards and (cards_in(value) or are_cards(value)) else otherwise or with_cards


def _marks(line: str, *, wary: bool) -> list[Fact]:
    marks: list[Fact] = []
    start = _LIST_MARK.match(line).end()  # type: ignore[union-attr]
    first = _saying(line, start) or _label(line, start)
    if first and (first.colon or not (wary and first.spelled) or _opens(first, line[first.end :])):
        marks.append(replace(first, start=0))
    for word in re.finditer("[a-zA-Z]+|[0-9]+|[一-鿿]", line):
        last = marks[-1] if marks else Fact(None)
        if word.start() >= last.end and (mark := _next_mark(line, word.start(), last)):
            marks.append(mark)
    return marks


def _next_mark(line: str, start: int, last: Fact) -> Fact | None:
    """Return the fact that begins in mid-line, as in "…K♦, pile Q♥"."""
    before, label = line[max(0, start - 20) : start], _label(line, start)
    if label and label.spelled.lower() == "cards" and not before.rstrip().endswith(":"):
        label = None  # It ends a count.
    if label and label.label == "turn" and _NUMBER_BEFORE.search(before):
        label = None  # 第1回合：
    if label and label.colon and not (last.label == "moves" and label.spelled.lower() == "discard"):
        return label
    if last.label in ("rules", "moves"):
        # These use such words themselves. But the limit of "oklahoma, limit 6" can only be this deal's.
        return label if label and "limit" in str(label.label) and _OKLAHOMA.search(before) else None
    if last.label in _OTHER_VERB and not last.colon:
        name, verb = _OTHER_VERB[last.label]
        label = _labelled(line, name, start, found.end()) if (found := verb.match(line, start)) else label
    split_word = re.match("[shdcSHDC] ", line[start : start + 2])  # "K h and 9 c"
    mark = label if label and not split_word and _fits(label, line[label.end : label.end + 200]) else None
    saying = _saying(line, start) if start > last.end and before[-1] in " ,;。" else None
    mark = saying if saying and str(saying.label) not in str(last.label) else mark
    return mark if mark and (last.label or before.rstrip()[-1:] in ":,。" or cards_in(before)) else None


def _saying(line: str, start: int) -> Fact | None:
    """Return "20 cards left" or 我坐庄, unless the sentence goes on with something that is no other fact."""
    for end, label in readings("saying", line, start):
        after = _JOINT.match(line, end).end()  # type: ignore[union-attr]
        rest = line[after : after + 200]
        if not rest or is_question(rest) or label_at(rest, 0) or readings("saying", rest):
            return Fact(label, line[start:end], start=start, end=end)
    return None


def _label(line: str, start: int) -> Fact | None:
    found = label_at(line, start)
    return found and _labelled(line, found[0], start, found[1])


def _labelled(line: str, label: str, start: int, end: int) -> Fact:
    after = _AFTER_LABEL.match(line, end)
    assert after  # All of it is optional.
    return Fact(label, after["aside"] or "", line[start:end], bool(after["colon"]), start, after.end())


def _opens(fact: Fact, value: str) -> bool:
    """Whether "stock 14" or "rules classic" is meant, not a title such as "Hand 3" or "Rules question"."""
    value = value.strip(" ,;。")
    first = value.partition(";")[0]
    takes_cards = fact.label not in (
        "stock",
        "turn",
        "limit",
        "knock card or limit",
        "score",
        "dealer",
        "rules",
    )
    fits = _fits(fact, value) or (takes_cards and (cards_in(value) or are_cards(first)))
    return bool(
        _NOTHING.fullmatch(first.strip(" ,。")) or (fits and not is_question(re.split("[.。,;!]", value)[0]))
    )


def _fits(fact: Fact, value: str) -> bool:
    if fact.label == "rules":
        return are_rules(value)
    return bool(_VALUES.get(str(fact.label), _VALUES[""]).match(value))
