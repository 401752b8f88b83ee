"""A position's text, sorted into its labelled values and the remarks around them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gin_core.message import GinError, excerpt

from .cards import are_cards, fault_in, is_prose
from .characters import simplified, tidy
from .facts import Fact, facts_of
from .labels import label_at, meant, unknown_label
from .lines import Line, Lines, at_line
from .lists import with_round_brackets
from .moves import opening_of_a_turn, plainly
from .remarks import cards_in, has_stamp, is_note, is_question, last_remark, unstamped, unwrapped
from .rules import are_rules, check_offered
from .vocabulary import regex, rewritten

MOST_LINES = 400
CARD_LISTS = ("hand", "pile", "opponent has", "opponent threw", "i threw")

_HASHES = re.compile(r"[\s>]*(#+)(?![0-9])(.*)")
_NUMBERED = re.compile(r"^#([0-9]{1,2})[ .:)]+(?=\S{1,4}$)")  # "#7 K♥"
# After a colon, these show an unknown label rather than a title.
_FIGURES = regex("<stock_size>|[-0-9:/ ]+<points>?")
# A sender or a heading before a label ends in punctuation. Any other word would change the label's meaning.
_SENDER = re.compile(r"\W*|.*[-:,。.!;|>\])] ?")
_MELD, _ONE_SCORE = regex("<meld>"), regex("<one_score>|<seat> ?[0-9]+")
_FIRST_TURN = regex("(?:<seat>[ :-]*<action.pass>|pass +pass)(?![ :]*<card>)")


@dataclass(frozen=True)
class _Row:
    number: int
    typed: str
    hashes: int = 0  # before a comment, which may be a heading

    @property
    def text(self) -> str:
        return simplified(self.typed)

    @property
    def labels(self) -> list[str]:
        return [fact.label for fact in facts_of(self.text, wary=True) if fact.label]


class Layout:
    """Takes the rows in order. Cards without a label carry on the line above, or else are the hand."""

    def __init__(self, text: str, first_line: int = 1) -> None:
        self.lines: Lines = {}
        self.spelled: dict[str, str] = {}  # each label as it was typed
        self.remarks: list[Line] = []
        self._label = ""
        lines = enumerate(with_round_brackets(tidy(text)).split("\n"), first_line)
        rows = [row for number, line in lines if (row := _row(number, line)).typed]
        if sum(not row.hashes for row in rows) > MOST_LINES:
            raise GinError("position.too_many_lines", most=MOST_LINES)
        self._labelled_hand = any("hand" in row.labels for row in rows if not row.hashes)
        for row, following in zip(rows, [*rows[1:], _Row(0, "")], strict=False):
            with at_line(row.number):
                (self._add_comment if row.hashes else self._add)(row, following)

    def _add_comment(self, row: _Row, following: _Row) -> None:
        """Pass over a comment, unless it is a Markdown heading above a value that has no other label."""
        if following.hashes or not following.typed:
            return
        first, *others = facts_of(row.text, wary=True) or [Fact(None)]
        if following.labels and not (first.label == "moves" and _starts_a_turn(following.text)):
            return
        if first.label and not others and re.fullmatch(r"(\(.*\))?", first.value):
            if first.label != self._label:
                self._open(row, first)
        elif row.hashes > 1 and self._label and cards_in(following.text) and not are_cards(row.text):
            raise unknown_label(row.typed)

    def _add(self, row: _Row, following: _Row) -> None:
        if is_note(row.text) and not are_cards(row.text):
            self.remarks.append(Line(row.number, row.text))
            return
        facts = [Fact(None, row.text)] if self._carries_on(row.text) else self._facts(row.text)
        for fact in facts:
            if fact.label:
                self._open(row, fact)
            elif len(facts) > 1 and self._could_be_a_name(fact.value):
                if not (_SENDER.fullmatch(fact.value) or has_stamp(fact.value)):
                    raise unknown_label(re.split("[:=]", row.typed)[0])
                self.remarks.append(Line(row.number, fact.value))
            elif self._is_remark(fact.value, following):
                self.remarks.append(Line(row.number, fact.value))
            else:
                self._carry_on(row, fact.value)

    def _facts(self, text: str) -> Sequence[Fact]:
        """Below the title, rules need no label; nor does a history that begins with a pass."""
        facts = facts_of(text, wary=not self.lines)
        if not self.lines or self._awaits_value():
            return facts
        if "moves" not in self.lines and _FIRST_TURN.match(plainly(text[:100]).strip()):
            return [Fact("moves", text)]
        if not any(fact.label for fact in facts_of(text, wary=True)) and are_rules(text):
            return [Fact("rules", text)]
        if ":" in text or are_cards(text) or self._is_pile(text):
            return facts
        retold = facts_of(" ".join(rewritten("telling", text).split()).lstrip(", "), wary=False)
        return retold if all(fact.label or are_cards(fact.value) for fact in retold) else facts

    def _is_pile(self, text: str) -> bool:
        """Whether a row is the pile or more of it, which has its own words for order and for the top."""
        labels = [fact.label for fact in facts_of(text, wary=False)]
        return "pile" in labels or (self._label == "pile" and not any(labels) and bool(cards_in(text[:8])))

    def _carries_on(self, text: str) -> bool:
        """Whether a row belongs to the value above it, though it may begin like a label."""
        if self._label == "rules":
            return are_rules(text) and not any(fact.label for fact in facts_of(text, wary=True))
        if self._label == "moves" and _starts_a_turn(text) and not is_question(text):
            return not any(
                fact.colon and fact.spelled.lower() != "discard" for fact in facts_of(text, wary=True)
            )
        return self._label == "score" and bool(_ONE_SCORE.fullmatch(text))

    def _open(self, row: _Row, fact: Fact) -> None:
        label = self._label = str(fact.label)
        if label not in self.lines or self._awaits_value():
            self.lines[label], self.spelled[label] = Line(row.number, ""), fact.spelled
        elif (
            fact.colon or label in ("hand", "pile") or label not in CARD_LISTS
        ):  # He may be said to throw twice.
            raise GinError("position.label_twice", text=excerpt(row.typed), first=self.lines[label].number)
        self._append(row, fact.value)

    def _append(self, row: _Row, text: str) -> None:
        value, remark = last_remark(text)
        line = self.lines[self._label]
        rows_on = row.number - line.number - line.text.count("\n")
        self.lines[self._label] = Line(
            line.number, (line.text + ("\n" * rows_on or "; " * bool(line.text)) + value).strip(" ")
        )
        if remark:
            self.remarks.append(Line(row.number, remark))

    def _awaits_value(self) -> bool:
        return not self.lines[self._label].rows()

    def _could_be_a_name(self, text: str) -> bool:
        """Whether what stands before a label is neither cards nor the end of the value above."""
        ends_value = self.lines and text.rstrip().endswith((",", ";", "。"))
        return not (ends_value or cards_in(text) or are_cards(text) or self._carries_on(text))

    def _is_remark(self, text: str, following: _Row) -> bool:
        above = self._labelled_hand and not self.lines
        if self._carries_on(text) or (are_cards(text) and not (above and not re.search("[0-9]", text))):
            return False  # "Four aces" may be a title.
        if is_question(text) or cards_in(text):
            return is_question(text) or (above and ":" not in text)
        if has_stamp(text):
            return not (self._label == "score" and self._awaits_value())
        label, colon, value = text.partition(":")
        if colon and meant(label):
            return False
        if not self.lines:
            return not _FIGURES.fullmatch(value.strip()) and (above or is_prose(fault_in(text)))
        said_before = any(text == remark.text for remark in self.remarks)
        speaks = following.labels or is_question(following.text) or said_before
        return not value and is_prose(fault_in(text)) and bool(speaks if colon else has_stamp(following.text))

    def _carry_on(self, row: _Row, text: str) -> None:
        label, colon, _ = text.partition(":")
        if colon and not self._carries_on(text) and is_prose(fault_in(label)) and self._label != "score":
            raise unknown_label(row.typed.partition(":")[0])
        if _MELD.match(text) and "hand" in self.lines:
            self._label = "hand"
        if not self._label:
            self._open(row, Fact("hand", text))
        elif self._label in (*CARD_LISTS, "moves") or self._awaits_value() or self._carries_on(text):
            self._append(row, text)
        else:
            raise (
                not_understood(text)
                if is_prose(fault_in(text))
                else GinError("position.no_label", text=excerpt(row.typed))
            )


def not_understood(text: str) -> GinError:
    """Return the refusal of a sentence that tells none of the things that a position has."""
    check_offered(text)
    return GinError("position.not_understood", text=excerpt(text))


def _row(number: int, line: str) -> _Row:
    line = _NUMBERED.sub(r"\1) ", line)
    if comment := _HASHES.match(line):
        return _Row(number, unwrapped(comment[2]), len(comment[1]))
    return _Row(number, unstamped(unwrapped(line.partition("#")[0])))


def _starts_a_turn(text: str) -> bool:
    """Whether a line begins as a turn does. 对手弃过 and 弃牌堆 are labels, though they begin so."""
    plain = plainly(text[:100]).strip()
    opening, label = opening_of_a_turn(plain), label_at(plain, 0)
    return not plain or bool(opening and not (label and label[1] > opening.end()))
