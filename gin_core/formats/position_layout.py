"""A position's text, sorted into its labelled values and the remarks around them."""

import re
from dataclasses import dataclass

from gin_core.message import GinError, excerpt
from gin_core.rules.card_asides import MELD
from gin_core.rules.card_words import FLAGS, tidy
from gin_core.rules.notation import parse_cards
from gin_core.rules.traditional import simplified

from .position_labels import Piece, is_rules, pieces
from .position_lines import MOST_CHARACTERS, Line, Lines, at_line
from .position_moves import starts_a_turn
from .position_remarks import (
    cards_in,
    has_stamp,
    is_note,
    is_question,
    last_question,
    reads_as_cards,
    unstamped,
    unwrapped,
)
from .position_values import SEAT, STOCK
from .position_words import meant

MOST_LINES = 400
CARD_LISTS = ("hand", "pile", "has", "threw", "mine")

_HASHES = re.compile(r"[\s>]*(#+)(?![0-9])(.*)")
_NUMBERED = re.compile(r"^\s*#([0-9]{1,2})[ .:)]+(?=\S{1,4}\s*$)")  # "#1 K♥"
# After a colon, these show an unknown label rather than a title.
_FIGURES = re.compile(rf"{STOCK}|[-0-9:/ ]+(?:点|分|points)?", FLAGS)
# A sender or a heading before a label ends in punctuation. Any other word would change the label's meaning.
_SENDER = re.compile(r"\W*|.*[-:,。.!;|>\])] ?")


@dataclass(frozen=True)
class _Row:
    number: int
    typed: str
    hashes: int = 0  # before a comment, which may be a heading

    @property
    def text(self) -> str:
        return simplified(self.typed)


def split_lines(text: str) -> tuple[Lines, list[tuple[int, str]]]:
    """Return the lines by field, and the remarks with their line numbers.

    Cards without a label carry on the line above, or else are the hand.
    """
    if not isinstance(text, str):
        raise GinError("notation.not_text", text=type(text).__name__)
    if len(text) > MOST_CHARACTERS:
        raise GinError("notation.too_long", most=MOST_CHARACTERS)
    rows = [row for number, line in enumerate(tidy(text).split("\n"), 1) if (row := _row(number, line)).typed]
    if sum(not row.hashes for row in rows) > MOST_LINES:
        raise GinError("position.too_many_lines", most=MOST_LINES)
    sorter = _Sorter(labelled_hand=any("hand" in _fields(row) for row in rows if not row.hashes))
    for row, following in zip(rows, [*rows[1:], _Row(0, "")], strict=False):
        with at_line(row.number):
            (sorter.add_comment if row.hashes else sorter.add)(row, following)
    return {
        field: Line(tuple(parts), sorter.labels[field]) for field, parts in sorter.parts.items()
    }, sorter.remarks


def _row(number: int, line: str) -> _Row:
    line = _NUMBERED.sub(r"\1) ", line)
    if comment := _HASHES.match(line):
        return _Row(number, unwrapped(comment[2]), len(comment[1]))
    return _Row(number, unstamped(unwrapped(line.partition("#")[0])))


def _fields(row: _Row) -> list[str]:
    return [piece.field for piece in pieces(row.text, wary=True) if piece.field]


class _Sorter:
    """Takes the rows in order. What a row without a label is depends on those above it."""

    def __init__(self, *, labelled_hand: bool) -> None:
        self.parts: dict[str, list[tuple[int, str]]] = {}
        self.labels: dict[str, str] = {}
        self.remarks: list[tuple[int, str]] = []
        self._labelled_hand = labelled_hand
        self._field = ""

    def add_comment(self, row: _Row, following: _Row) -> None:
        """Pass over a comment, unless it is a Markdown heading above a value that has no other label."""
        first, *others = pieces(row.text, wary=True) or [Piece(None, "")]
        is_turn = first.field == "moves" and starts_a_turn(following.text)
        if following.hashes or not following.typed or (_fields(following) and not is_turn):
            return
        if first.field and not others and re.fullmatch(r"(\(.*\))?", first.value):
            if first.field != self._field:
                self._open(row, first)
        elif row.hashes > 1 and self._field and cards_in(following.text) and not reads_as_cards(row.text):
            raise _unknown_label(row.typed)

    def add(self, row: _Row, following: _Row) -> None:
        if is_note(row.text) and not reads_as_cards(row.text):
            self.remarks.append((row.number, row.text))
            return
        found = pieces(row.text, wary=not self.parts)
        if self._carries_on(row.text):
            found = [Piece(None, row.text)]
        for piece in found:
            if piece.field:
                self._open(row, piece)
            elif len(found) > 1 and self._could_be_a_name(piece.value):
                self._add_sender(row, piece.value)
            elif self._is_remark(piece.value, following):
                self.remarks.append((row.number, piece.value))
            else:
                self._carry_on(row, piece.value)

    def _carries_on(self, text: str) -> bool:
        """Whether a row belongs to the moves or the rules above it, though it may begin like a label."""
        found = pieces(text, wary=True)
        if self._field == "rules":
            return is_rules(text) and not any(piece.field for piece in found)
        if self._field == "score":
            return bool(re.fullmatch(rf"{SEAT}[ :]*[0-9]+分?", text, FLAGS))
        labelled = any(piece.colon for piece in found)
        return self._field == "moves" and starts_a_turn(text) and not labelled and not is_question(text)

    def _open(self, row: _Row, piece: Piece) -> None:
        field = self._field = piece.field or "hand"
        if any(text for _, text in self.parts.get(field, ())):
            raise GinError("position.label_twice", text=excerpt(row.typed), first=self.parts[field][0][0])
        self.parts[field], self.labels[field] = [], piece.label
        self._append(row, piece.value)

    def _append(self, row: _Row, text: str) -> None:
        value, question = last_question(text)
        self.parts[self._field].append((row.number, value))
        if question:
            self.remarks.append((row.number, question))

    def _could_be_a_name(self, text: str) -> bool:
        """Whether what stands before a label is neither cards nor the end of the value above."""
        ends_value = self.parts and text.rstrip().endswith((",", ";", "。"))
        return not (ends_value or cards_in(text) or reads_as_cards(text) or self._carries_on(text))

    def _add_sender(self, row: _Row, text: str) -> None:
        if not (_SENDER.fullmatch(text) or has_stamp(text)):
            raise _unknown_label(re.split("[:=]", row.typed)[0])
        self.remarks.append((row.number, text))

    def _is_remark(self, text: str, following: _Row) -> bool:
        is_title = self._labelled_hand and not self.parts and not re.search("[0-9]", text)  # "Four aces"
        if self._carries_on(text) or (reads_as_cards(text) and not is_title):
            return False
        if is_question(text):
            return True
        if cards_in(text):
            return self._labelled_hand and not self.parts and ":" not in text
        if has_stamp(text):
            return not (self._field == "score" and self._awaits_value())
        label, colon, value = text.partition(":")
        if colon and meant(label):
            return False
        if not self.parts:
            return not _FIGURES.fullmatch(value.strip()) and (self._labelled_hand or _is_prose(text))
        speaks = _fields(following) or is_question(following.text) or text in dict(self.remarks).values()
        return not value and _is_prose(text) and bool(speaks if colon else has_stamp(following.text))

    def _awaits_value(self) -> bool:
        return not any(text for _, text in self.parts[self._field])

    def _carry_on(self, row: _Row, text: str) -> None:
        label, colon, _ = text.partition(":")
        if colon and not self._carries_on(text) and _is_prose(label) and self._field != "score":
            raise _unknown_label(row.typed.partition(":")[0])
        if re.match(MELD, text, FLAGS) and "hand" in self.parts:
            self._field = "hand"
        if not self._field:
            self._open(row, Piece("hand", text))
        elif self._field in (*CARD_LISTS, "moves") or self._awaits_value() or self._carries_on(text):
            self._append(row, text)
        else:
            raise GinError("position.no_label", text=excerpt(row.typed))


def _is_prose(text: str) -> bool:
    """Whether text has a word that is no part of the notation. "7 8 9" and "黑桃" are cards gone wrong."""
    try:
        parse_cards(text)
    except GinError as cause:
        return cause.key == "notation.unknown"
    return False


def _unknown_label(label: str) -> GinError:
    if near := meant(simplified(label)):
        return GinError("position.misspelt_label", text=excerpt(label), label=near)
    return GinError("position.unknown_label", text=excerpt(label))
