"""A workbook as text that a person can also write by hand. docs/formats.md describes the format."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gin_core.message import GinError, Message, excerpt
from gin_core.rules.cards import read_cards
from gin_core.rules.moves import DRAW, TAKE, Action, Move, Phase
from gin_core.rules.view import View
from gin_core.rules.workbook import LONGEST, MOST_ITEMS, Item, Workbook, written
from gin_core.typed.cards import are_cards, exact_cards
from gin_core.typed.characters import simplified, tidy
from gin_core.typed.lines import at_line
from gin_core.typed.moves import exact_moves
from gin_core.typed.position import exact_position
from gin_core.typed.workbook import HEADING, Entry, check_indents, says_nothing, workbook_entries

from .position import format_position
from .position_view import view_from

__all__ = ["MOST_ITEMS", "Item", "Workbook", "format_item", "format_workbook", "parse_workbook"]

VERSION = 1
MOST_CHARACTERS = 240_000  # In any encoding, that is a file which `decode_text` accepts.


def format_workbook(workbook: Workbook) -> str:
    """Return the text that `parse_workbook` reads back as exactly this workbook."""
    head = "".join(
        [f"{HEADING} {VERSION}\n", *(_labelled("title", workbook.title) if workbook.title else ())]
    )
    text = "\n".join([head, *map(format_item, workbook.items), "end\n"])
    _check_size(text)
    return text


def format_item(item: Item) -> str:
    said = {"question": item.question, "note": item.note, "answer": str(item.answer or "")}
    lines = (line for label, text in said.items() if text for line in _labelled(label, text))
    return "".join([*_labelled("position", item.title), *lines, format_position(item.view, "en")])


def parse_workbook(text: str) -> Workbook:
    """Return the whole workbook in `text`, or raise a `GinError` that names the line and the cause."""
    if not isinstance(text, str):
        raise GinError("notation.not_text", text=type(text).__name__)
    _check_size(text.replace("\r\n", "\n"))
    groups: list[list[Entry]] = [[]]
    for entry in workbook_entries(text, VERSION):
        if entry.label == "position":
            groups.append([])
        groups[-1].append(entry)
    head, *items = groups
    if len(items) > MOST_ITEMS:
        with at_line(items[MOST_ITEMS][0].number):
            raise GinError("workbook.too_many", most=MOST_ITEMS)
    return Workbook(_title(head), tuple(map(_item, items)))


def answer_of(view: View, entry: Entry | None) -> Move | None:
    if entry is None or not (text := entry.text.partition("#")[0]):
        return None
    with at_line(entry.number):
        return _named_move(view, text)


def _named_move(view: View, text: str) -> Move:
    """Return the legal move that an author means, who may write "knock", "take 6♣", 不拿 or a card alone."""
    text = simplified(tidy(text)).strip(" .。!")
    if are_cards(text) and len(cards := read_cards(exact_cards(text))) == 1:
        if Move(Action.KNOCK, cards[0]) in view.legal_moves():
            raise GinError("workbook.knock_or_discard", card=cards[0])
        return view.check(Move(Action.DISCARD, cards[0]))
    exact = exact_moves(text)
    if exact == "knock" and view.plain_discard:
        return view.check(Move(Action.KNOCK, view.plain_discard))
    if exact == "pass" and view.phase == Phase.DRAW:
        return DRAW
    return view.check(TAKE if view.pile and exact == f"take {view.pile[-1]}" else text)


def _by_label(entries: Sequence[Entry]) -> dict[str, Entry]:
    """Return the entries that have a label, none of which may come twice."""
    found: dict[str, Entry] = {}
    for entry in (entry for entry in entries if entry.label):
        if (first := found.setdefault(entry.label, entry)) is not entry:
            with at_line(entry.number):
                raise GinError("workbook.twice", field=Message(f"workbook.{entry.label}"), first=first.number)
    return found


def position_text(entries: Sequence[Entry]) -> str:
    """Return the position's own lines, each as far below the first entry as it was typed."""
    return "\n".join("\n" * (len(each.lines) - 1) if each.label else each.lines[0] for each in entries)


def _text_of(field: str, entry: Entry | None) -> str:
    with at_line(entry.number if entry else 0):
        return written(field, entry.text if entry else "")


def _title(head: Sequence[Entry]) -> str:
    for entry in head:
        if entry.label != "title" and (entry.label or not says_nothing(entry.text)):
            with at_line(entry.number):
                raise GinError("workbook.before_the_first")
    return _text_of("title", _by_label(head).get("title"))


def _item(entries: Sequence[Entry]) -> Item:
    said = _by_label(entries)
    if "title" in said:
        with at_line(said["title"].number):
            raise GinError("workbook.title_in_an_item")
    said["title"] = said["position"]
    texts = [_text_of(field, said.get(field)) for field in LONGEST]
    check_indents(entries)
    view = _view(entries)
    with at_line(entries[0].number):
        item = Item(view, texts[0], texts[1], texts[2])
    return replace(item, answer=answer_of(view, said.get("answer")))


def _view(entries: Sequence[Entry]) -> View:
    """Read an item's position. A remark would be lost, so it is refused."""
    try:
        lines, remarks = exact_position(position_text(entries), entries[0].number)
        if remarks:
            with at_line(remarks[0].number):
                raise GinError("workbook.loose_line", text=excerpt(remarks[0].text))
        return view_from(lines)
    except GinError as cause:
        if "line" in cause.facts:
            raise
        raise GinError("position.at_line", line=entries[0].number, cause=cause) from None


def _labelled(label: str, text: str) -> Iterator[str]:
    first, *further = text.split("\n")
    if any(line[:1].isspace() for line in further):
        first, further = "", [first, *further]  # so that the first line shows where the margin is
    for line in (f"{label}: {first}", *(f"  {line}" for line in further)):
        yield line.rstrip() + "\n"


def _check_size(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise GinError("workbook.too_long", most=MOST_CHARACTERS)
