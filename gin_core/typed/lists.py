"""The numbers of a list of cards, which look like ranks."""

import re

from gin_core.message import GinError, excerpt

from .vocabulary import number_of, regex

_CARD = regex("(?:<one_card> ?)?<card>")
_MARK = regex(r"(?<![^\s,;|])(?P<number>[0-9]{1,2}|<figure>|十)(?P<mark> ?[-.、,:|)] ?| )")
_NEXT_MARK = regex("<rank>( ?[-.、,] ?| )")
_RANK, _HOLDING = regex("<rank>"), regex("<rank>{2}|<suit>[ :]+<rank>")
# These can be nothing but a list's numbers, whatever they count from.
_PLAIN_MARK = regex(
    r"(?m)^(?:[0-9]{1,2}(?:\)|: ?|\. )|[a-k]\)|[a-k]\. )(?= ?[(\[]?(?:<suit>[ :]*)?<rank>)"
    r"|第<count>[张组手个]牌?|(?<![a-z])card ?[0-9]{1,2} ?:"
)
_ORDINAL = regex(r"(?<![a-z0-9])[0-9]{1,2}(?-i:st|nd|rd|th)(?: card)?(?=[ :]+<card>)")
_BRACKETED = regex(r"[\[【〔{<]([0-9]{1,2})[\]】〕}>][.:]?(?= ?(?:<one_card> ?)?<card>)")
_HASHED = regex(r"(?:#|no\. ?)([0-9]{1,2})[ .:)]+(?=(?:<one_card> ?)?<card>)")


def with_round_brackets(text: str) -> str:
    """Return `text` with "(1) K♥" for "[1] K♥", and for "#1 K♥" unless that may begin a comment."""
    if any(mark[1] == "1" for mark in _HASHED.finditer(text)):
        text = _HASHED.sub(r"(\1) ", text)
    return _BRACKETED.sub(r"(\1) ", text)


def without_list_numbers(text: str) -> str:
    """Return `text` without the numbers of a list such as "1、K♥ 2、Q♥". "2、3、4♥" keeps its ranks."""
    text = with_round_brackets(text)
    for mark in reversed(_list_numbers(text)):
        text = f"{text[: mark.start()]};{text[mark.end() :]}"
    # Without a "1st" before it, "9th" is two hearts.
    return _PLAIN_MARK.sub(";", _ORDINAL.sub(";", text) if "1st" in text else text)


def _list_numbers(text: str) -> list[re.Match[str]]:
    """Return the numbers that count up from the start of a line, and any others marked as they are."""
    rows: list[list[re.Match[str]]] = []
    for mark in filter(_stands_apart, _MARK.finditer(text)):
        opens_line = not text[: mark.start()].rpartition("\n")[2].strip("| ")
        last = rows[-1][-1] if rows else mark
        if (_value(mark), _sign(mark)) == (_value(last) + 1, _sign(last)) and (opens_line or _sign(mark)):
            rows[-1].append(mark)
        elif opens_line:
            rows.append([mark])
    signs = {_sign(row[0]) for row in rows if _is_a_list(row)} - {""}
    numbers = []
    for first, *others in rows:
        one = first["number"] == "1" and first["mark"] != "-"
        if _sign(first) in signs or _is_a_list([first, *others]):
            numbers += [first, *others]
        elif one or first["mark"] == "." or (_sign(first) == "、" and others):
            raise GinError("notation.number_or_rank", text=excerpt(text[first.start() :].split("\n")[0]))
    return numbers


def _is_a_list(row: list[re.Match[str]]) -> bool:
    if _value(row[0]) == 1:
        return len(row) > 1 or _sign(row[0]) not in ("", ",", "-")
    return len(row) > 2 and bool(_sign(row[0]))


def _value(mark: re.Match[str]) -> int:
    return number_of(mark["number"])


def _sign(mark: re.Match[str]) -> str:
    return mark["mark"].strip()


def _stands_apart(mark: re.Match[str]) -> bool:
    """Whether a number is followed by a whole card, or by ranks that are punctuated otherwise."""
    text, end = mark.string, mark.end()
    if _CARD.match(text, end) and (_sign(mark) or not text.startswith("a ", end)):
        return True
    if mark["mark"] in (". ", ") ") and _RANK.search(text, end, end + 20):
        return True
    following = _NEXT_MARK.match(text, end)
    otherwise = following[1].strip() != _sign(mark) if following else _HOLDING.match(text, end)
    return bool(_sign(mark) and otherwise)
