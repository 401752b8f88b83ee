"""What a person writes around one position: a title, a question, a note, an answer."""

import re
from dataclasses import dataclass

from gin_core.message import GinError
from gin_core.rules.moves import Move
from gin_core.rules.view import View
from gin_core.rules.workbook import LONGEST, Item
from gin_core.typed.characters import checked, simplified, tidy
from gin_core.typed.labels import label_at
from gin_core.typed.lines import Line
from gin_core.typed.moves import MOST_CHARACTERS
from gin_core.typed.position import exact_position
from gin_core.typed.remarks import has_stamp, is_question
from gin_core.typed.workbook import Entry, entries_of, is_workbook, split_lines

from .position import parse_position
from .workbook import answer_of, position_text

_COMMENT = re.compile(r"[#＃]+(?![0-9])(.*)")


@dataclass(frozen=True)
class Caption:
    """`source` is lines that give the title, the question and the note again, above any position."""

    title: str = ""
    question: str = ""
    note: str = ""
    answer: Move | None = None
    source: str = ""

    def item(self, view: View) -> Item:
        return Item(view, self.title, self.question, self.note, self.answer)


def parse_captioned(text: str) -> tuple[View, Caption]:
    """Read a position with a workbook's labels. Its comments and remarks fill what those leave empty."""
    if is_workbook(checked(text, MOST_CHARACTERS)):
        raise GinError("workbook.import_it")
    entries = entries_of(split_lines(text))
    try:
        view = parse_position(position := position_text(entries))
    except GinError as cause:
        if cause.key != "position.no_hand":
            raise
        return parse_position(text), Caption()  # as in "position: hand 5-6-7♥ …"
    labelled = [entry for entry in entries if entry.label in ("position", *LONGEST) and entry.text]
    said = {field: "\n".join(e.text for e in labelled if _field(e) == field) for field in LONGEST}
    source = [_lines(entry, text) for entry in labelled]
    for remark in _remarks(position):
        field = "question" if is_question(simplified(tidy(remark))) else "title"
        field = "note" if said[field] or len(remark) > LONGEST[field] else field
        said[field] = f"{said[field]}\n{remark}".strip()
        source.append(f"# {remark}")
    answer = answer_of(view, next((entry for entry in entries if entry.label == "answer"), None))
    return view, Caption(**said, answer=answer, source="".join(f"{line}\n" for line in source))


def _field(entry: Entry) -> str:
    return entry.label.replace("position", "title")


def _lines(entry: Entry, text: str) -> str:
    return "\n".join(split_lines(text)[entry.number - 1 :][: len(entry.lines)]).strip()


def _remarks(position: str) -> list[str]:
    """Return comments and remarks as typed, but not a chat's senders or a heading that is a label."""
    rows = position.split("\n")
    found = [
        Line(number, comment[1].strip())
        for number, row in enumerate(rows, 1)
        if (comment := _COMMENT.search(row)) and not _is_a_label(comment[1])
    ]
    for remark in exact_position(position)[1]:
        row = "".join(rows[remark.number - 1 :][:1]).partition("#")[0].strip()
        if not (has_stamp(remark.text) or remark.text.rstrip().endswith(":")):
            found.append(Line(remark.number, row) if simplified(tidy(row)) == remark.text else remark)
    return [each.text for each in sorted(found, key=lambda each: each.number) if each.text]


def _is_a_label(comment: str) -> bool:
    plain = simplified(tidy(comment))
    found = label_at(plain, 0)
    return bool(found and plain[found[1] :].strip()[:1] in ("", ":", "("))
