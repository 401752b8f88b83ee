"""A workbook as a person writes it, into exact labels. Titles, questions and notes stay as typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from gin_core.message import GinError, excerpt

from .characters import simplified, tidy
from .labels import label_at
from .lines import at_line
from .vocabulary import reading, regex

HEADING = "gin-tutor workbook"

_MOST_ABOVE = 12  # lines of chat above the heading
_HEADING = re.compile(r"(?:^|\W)gin[- ]?tutor ?(?:workbook|题集) ?:? ?v?([0-9][0-9.]*)[ *`]*$", re.IGNORECASE)
_END, _LABELLED = regex("<workbook_end>[ :.。]*"), re.compile("([^:：]{1,30})[:：](.*)", re.DOTALL)
# Word and WPS copy a list's bullets as characters of their symbol fonts, U+F000 to U+F0FF.
_BULLET = re.compile(
    r"^(?:[-*]\s|[•·◦●○▪■①-⑳\uf000-\uf0ff]|[(（]?(?:\d{1,3}|[一二三四五六七八九十]{1,3}|[a-z])[.．、)）])\s*"
)
_BOLD = re.compile(r"^\*\*([^*]{1,30})\*\*")
# Shift+Enter is U+000B in Word and WPS, and U+2028 in TextEdit and Pages. U+000C is a page break.
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SENTENCE = re.compile(r"[^:：#]*[。.!！?？]")
_FENCE = re.compile(r"(?:```|~~~)[`~]* ?\w*")


@dataclass
class Entry:
    """A label and the lines of its value. A line of the position has no label, and is as it was typed."""

    number: int
    label: str
    lines: list[str]
    indent: int = 0

    @property
    def text(self) -> str:
        """The value, without the margin that its further lines share."""
        first, *further = self.lines
        margin = min((_margin(line) for line in further if line.strip()), default=0)
        return "\n".join([first.strip(), *(line[margin:] for line in further)]).strip()


def workbook_entries(text: str, newest: int) -> list[Entry]:
    """Return what stands between the heading and the end. Both must be there, with nothing after them."""
    lines = split_lines(text)
    start, version = _heading(lines)
    if version not in map(str, range(1, newest + 1)):
        with at_line(start):
            raise GinError("workbook.unknown_version", text=excerpt(version), version=newest)
    if quoted := re.match(r"(> ?)*>", lines[start - 1]):
        lines = [line.removeprefix(quoted[0]).removeprefix(" ") for line in lines]
    entries = entries_of(lines[start:], start + 1)
    end = next((at for at, entry in enumerate(entries) if entry.label == "end"), None)
    if end is None:
        with at_line(len("\n".join(lines).rstrip().split("\n"))):
            raise GinError("workbook.cut_short")
    for entry in entries[end + 1 :]:
        if entry.label or not (says_nothing(entry.lines[0]) or _FENCE.fullmatch(entry.text)):
            with at_line(entry.number):
                raise GinError("workbook.after_end")
    return entries[:end]


def is_workbook(text: str) -> bool:
    return any(map(_version, split_lines(text)[:_MOST_ABOVE]))


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text.replace("\ufeff", ""))


def entries_of(lines: list[str], first: int = 1) -> list[Entry]:
    """Sort lines, the `first` of which has that number, under their labels."""
    entries: list[Entry] = []
    for number, line in enumerate(lines, first):
        above = entries[-1] if entries and entries[-1].label not in ("", "end") else None
        with at_line(number):
            if above and _carries_on(above, line):
                above.lines.append(line)
            else:
                if above and above.label == "position" and _indent(line) > above.indent:
                    entries += _taken_from(above)
                label, value = _labelled(line)
                entries.append(Entry(number, label, [value], _indent(line)))
    return entries


def check_indents(item: Sequence[Entry]) -> None:
    """Word and chats drop a line's indent, and "他拿过 9♣。" would pass from the note into the position."""
    if any(not entry.label and _is_labelled(entry.lines[0]) for entry in item):
        for above, entry in pairwise(item):
            is_next = above.label in ("question", "note") and above.lines[-1].strip()
            if is_next and not entry.label and _SENTENCE.fullmatch(entry.text):
                with at_line(entry.number):
                    raise GinError("workbook.loose_line", text=excerpt(entry.text))


def says_nothing(line: str) -> bool:
    """Whether a line is empty, a comment, or a rule drawn across the page."""
    return bool(re.fullmatch(r"[-=_*~─━ ]*|#.*", tidy(line), re.DOTALL))


def _heading(lines: list[str]) -> tuple[int, str]:
    """Return the heading's line number and the version that it gives."""
    said = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if not said:
        raise GinError("workbook.empty_file")
    if said[0][1].startswith(r"{\rtf"):  # what TextEdit saves unless it is told otherwise
        raise GinError("notation.not_a_text_file")
    for number, line in said[: _MOST_ABOVE + 1]:
        if version := _version(line):
            return number, version
        if _labelled(line)[0]:
            break
    with at_line(said[0][0]):
        raise GinError("workbook.no_heading", heading=f"{HEADING} 1")


def _version(line: str) -> str | None:
    found = _HEADING.search(_plain(line[:200]).partition(" #")[0])
    return found[1] if found else None


def _carries_on(above: Entry, line: str) -> bool:
    if not line.strip():
        return True
    deeper = _indent(line) - above.indent
    if deeper <= 0:
        return False
    if above.label not in ("question", "note"):
        return not _is_labelled(line)  # People indent a whole item under its title.
    if deeper == 1 and _is_labelled(line):
        raise GinError("workbook.stray_space", text=excerpt(line))
    return True


def _taken_from(title: Entry) -> list[Entry]:
    """The whole item is indented, so what seemed to carry its title on is the start of its position."""
    title.lines, further = title.lines[:1], title.lines[1:]
    return [Entry(number, "", [line]) for number, line in enumerate(further, title.number + 1)]


def _is_labelled(line: str) -> bool:
    found = _LABELLED.match(line.strip())
    return bool(_labelled(line)[0] or (found and _is_a_label(found[1])))


def _labelled(line: str) -> tuple[str, str]:
    if _END.fullmatch(_plain(line[:200]).partition(" #")[0]):
        return "end", ""
    found = _LABELLED.match(_BOLD.sub(r"\1", _BULLET.sub("", line.strip())))
    label = found and reading("workbook_label", _plain(found[1]))
    return (label, found[2]) if found and label else ("", line)


def _is_a_label(text: str) -> bool:
    found = label_at(_plain(text), 0)
    return bool(found and found[1] == len(_plain(text)))


def _plain(text: str) -> str:
    return simplified(tidy(text))


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())


def _indent(line: str) -> int:
    """Return how far a line is indented. A tab or a full-width space goes further than a space."""
    return len(line[: _margin(line)].replace("\u3000", "  ").expandtabs(4))
