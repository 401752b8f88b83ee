"""A position as people tell it, into exact labels and values that keep the numbers of their lines."""

import re
from bisect import bisect_left
from dataclasses import replace

from gin_core.message import GinError, excerpt

from .cards import exact_card, exact_cards, fault_in, is_prose
from .characters import checked
from .layout import CARD_LISTS, Layout, not_understood
from .lines import Line, Lines, at_line
from .moves import MOST_CHARACTERS, exact_moves
from .remarks import cards_in, check_remark
from .rules import exact_rules
from .scanner import letter_of
from .vocabulary import number_of, reading, regex

_EMPTY, _YES, _RANK = regex("<nothing>|<unknown>"), regex("<yes>?"), regex("<rank>")
_AFTER_DRAWING, _LOOSE_UPCARD = regex("^<after_drawing>"), regex("<loose_upcard>")
_SEAT, _FIGURE_AND_SUIT = regex("<seat>"), regex("[0-9] (?:spades|hearts|diamonds|clubs)")
_TOP_FIRST, _OLDEST_FIRST, _ON_TOP = regex("<top_first>"), regex("<oldest_first>"), regex("<on_top>")
_FORGOTTEN = regex(r"(?m)<forgotten>|^ ?\.\.\.+|^[ ?]*\?")
_PILE_SIZE = regex(
    r"(?P<more><more_cards>)(?!.*[0-9])|^\s*(?:\((?!1\))(<count>)\)(?=.*\S)|\(?<card_count>(?:\)|$| ?[,:;]))"
    r"|[(,] ?<card_count>\)?$"
)


def exact_position(text: str, first_line: int = 1) -> tuple[Lines, list[Line]]:
    """Return a position's exact lines by label, and the remarks around them for `check_remarks`."""
    layout = Layout(checked(text, MOST_CHARACTERS), first_line)
    _check_counted_suits(layout.lines)
    lines: Lines = {}
    for label, line in layout.lines.items():
        if label == "pile":
            lines |= _pile(line, layout.lines.get("top card"))
        elif label in ("oklahoma", "knock card"):
            lines |= _upcard_or_limit(label, line)
        elif (value := _value(label, line)) is not None:
            lines[label] = Line(line.number, value)
    if "upcard" in lines and _LOOSE_UPCARD.fullmatch(layout.spelled["upcard"]) and not _was_copied(layout):
        lines["upcard or top card"] = lines.pop("upcard")
    return lines, layout.remarks


def check_remarks(remarks: list[Line], lines: Lines, known: list[str]) -> None:
    """A remark is passed over only if it tells nothing that the lines and their `known` cards leave out."""
    for remark in remarks:
        with at_line(remark.number):
            check_remark(remark.text, lines, known)


def _check_counted_suits(lines: Lines) -> None:
    """Refuse "he took 2 hearts", unless the hand shows that this writer names a card so."""
    if not ("hand" in lines and _FIGURE_AND_SUIT.search(lines["hand"].text)):
        for line in (lines[label] for label in ("opponent has", "opponent threw") if label in lines):
            if line.text[:1] in "234" and _FIGURE_AND_SUIT.fullmatch(_text(line)):
                with at_line(line.number):
                    raise GinError("notation.count_or_rank", text=_text(line))


def _text(line: Line) -> str:
    return " ".join(line.text.split()).strip(" ,;。").removesuffix(".")


def _value(label: str, line: Line) -> str | None:
    """Return the exact value, or None if the line says nothing."""
    text = _text(line)
    if label == "moves":
        return _moves(Line(line.number, "" if _EMPTY.fullmatch(text) else line.text))
    if label in CARD_LISTS:
        cards = _cards(_without(line, _AFTER_DRAWING, _TOP_FIRST, _OLDEST_FIRST)).split()
        return " ".join(cards[:: -1 if _TOP_FIRST.search(text) else 1]) if text or label == "hand" else None
    if not text or _EMPTY.fullmatch(text):
        return None
    with at_line(line.number):
        if label == "rules":
            return exact_rules(text) or None
        if label not in ("stock", "turn", "limit", "score", "dealer"):
            return exact_card(text)
        value = _score(text) if label == "score" else reading(label, text)
        if value is None:
            raise GinError(f"position.bad_{label}", text=excerpt(text))
        return value


def _without(line: Line, *phrases: re.Pattern[str]) -> Line:
    for phrase in phrases:
        line = replace(line, text=phrase.sub(lambda found: " " + "\n" * found[0].count("\n"), line.text))
    return line


def _cards(line: Line) -> str:
    """Read the rows as one text, since a list's numbers and a count run over all of them."""
    if _EMPTY.fullmatch(_text(line)):
        return ""
    rows = line.rows()

    def fault(count: int) -> tuple[str, object] | None:
        cause = fault_in("\n".join(text for _, text in rows[:count]))
        return (cause.key, cause.facts) if cause else None

    try:
        return exact_cards("\n".join(text for _, text in rows))
    except GinError as cause:
        found = cause.key, cause.facts
        at = bisect_left(range(len(rows)), True, key=lambda last: fault(last + 1) == found)
        number, text = rows[at]
        with at_line(number):
            is_a_sentence = (
                at
                and is_prose(cause)
                and (len(text) > 4 or _SEAT.search(text))
                and not cards_in(text.split()[0][:4])
            )
            raise not_understood(text) if is_a_sentence else cause from None


def _pile(line: Line, top: Line | None) -> Lines:
    """Return the cards, oldest first, and under "forgotten" how many more there are, or "some"."""
    if not _text(line):
        return {}
    named = _without(line, _TOP_FIRST, _OLDEST_FIRST, _FORGOTTEN)
    named = replace(named, text=named.text.rstrip(" \n,;。."))
    counted, marked = _PILE_SIZE.search(named.text), _ON_TOP.search(named.text)
    cards = _cards(_without(named, _PILE_SIZE, _ON_TOP)).split()
    above = cards_in(named.text[: marked.start()]) if marked else set()
    if marked and len(above) not in (1, len(cards)):
        raise line.refuse("top_in_the_middle")
    if _TOP_FIRST.search(line.text) or len(above) == 1:
        cards.reverse()
    forgotten = "some" if _FORGOTTEN.search(line.text) else "0"
    if counted:
        size = number_of([group for group in counted.groups() if group][-1])
        known = 0 if counted["more"] else len({*cards, top and _value("top card", top)} - {None})
        if size < known:
            raise line.refuse("pile_count", size=size, count=known)
        forgotten = str(size - known)
    return {"pile": Line(line.number, " ".join(cards)), "forgotten": Line(line.number, forgotten)}


def _upcard_or_limit(label: str, line: Line) -> Lines:
    """Read "oklahoma: 6" as the mode and a limit. The suit, and so any doubling, stays unknown."""
    text = _text(line)
    limit = reading("limit", text)
    if _RANK.fullmatch(text):
        limit = {"A": "0"}.get(letter_of(text)) or re.sub("[TJQK]", "10", letter_of(text))
    if limit:
        return {label: Line(line.number, "yes"), f"{label} limit": Line(line.number, limit)}
    if label == "oklahoma" and (_YES.fullmatch(text) or _EMPTY.fullmatch(text)):
        return {label: Line(line.number, "yes" if _YES.fullmatch(text) else "no")}
    return {label: Line(line.number, card)} if (card := _value(label, line)) else {}


def _score(text: str) -> str | None:
    score, _, order = (reading("score", text) or "").partition(" ")
    points = sorted(score.split("-"), key=int) if order else []
    if order == "his":
        return score if score == "-".join(points) else None
    return "-".join(points[:: -1 if order == "ahead" else 1]) or score or None


def _moves(line: Line) -> str:
    rows = [""] * (line.text.count("\n") + 1)
    for number, text in line.rows():
        with at_line(number):
            rows[number - line.number] = exact_moves(text, "position.not_a_move")
    return "\n".join(rows)


def _was_copied(layout: Layout) -> bool:
    """Version 0.1 wrote a plain "upcard" for the first one, under a hand and a stock in just this form."""
    hand = _text(layout.lines["hand"]) if "hand" in layout.lines else ""
    in_order = regex("".join(f"(?:(?:10|[2-9AJQK]){suit} )*" for suit in "♠♥♣♦")).fullmatch(f"{hand} ")
    return layout.spelled["upcard"] == "upcard" and "stock" in layout.lines and bool(in_order)
