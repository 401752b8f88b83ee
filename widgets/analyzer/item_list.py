"""A workbook's items as a list, each with its hand and its buttons."""

from collections.abc import Callable, Mapping
from functools import partial

from markupsafe import Markup

from gin_core.message import Message
from gin_core.rules.cards import pretty
from gin_core.rules.moves import Phase
from gin_core.rules.workbook import Item
from gin_core.text import Key
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import rich, tag

from .disputes import Disputes
from .open_workbook import OpenWorkbook

_SIGNS = {"up": "↑", "down": "↓", "delete": "×"}


def item_name(item: Item) -> Message:
    """Return an item's title, or else what is to be decided in it."""
    if item.title:
        return Message("table.name", name=item.title)
    view = item.view
    kind = "knock" if view.can_knock else "discard" if view.phase == Phase.DISCARD else "draw"
    return Message(f"workbook.name_{kind}", turn=view.turn)


def numbered(item: Item, index: int) -> Message:
    return Message("workbook.numbered", number=index + 1, name=item_name(item))


class ItemList(Listing):
    """`actions` has a handler for "open", "up", "down" and "delete", which gets an item's id."""

    def __init__(
        self,
        context: Context,
        book: OpenWorkbook,
        disputes: Disputes,
        actions: Mapping[str, Callable[[int], object]],
    ) -> None:
        super().__init__(context, self._html)
        self._book, self._disputes, self._actions = book, disputes, actions
        self.add_class("gin-items")

    def _html(self) -> Markup:
        saved = self._book.saved
        if not saved.item_ids:
            return self._context.pen.note(Key("workbook.no_items"))
        return tag("ol", *map(self._row, range(len(saved.item_ids))))

    def _row(self, index: int) -> Markup:
        pen, saved = self._context.pen, self._book.saved
        number, item = saved.item_ids[index], saved.workbook.items[index]
        hand = sorted(item.view.hand, key=lambda card: ("shcd".index(card.suit), card.rank))
        html = tag("span", pen(numbered(item, index))) + tag("small", rich(pretty(hand)))
        if self._disputes.against(item):
            html += tag("small", pen(Key("workbook.disputed")), class_="gin-disputed")
        chosen = partial(self._actions["open"], number)
        row = self.button(f"open-{number}", html, chosen, "gin-item", current=index == self._book.index)
        ends = {"up": index == 0, "down": index == len(saved.item_ids) - 1}
        tools = (self._tool(name, number, disabled=ends.get(name, False)) for name in _SIGNS)
        return tag("li", row, *(tools if self._book.is_own else ()))

    def _tool(self, name: str, number: int, *, disabled: bool) -> Markup:
        key, label = f"{name}-{number}", self._context.say(f"workbook.tool_{name}")
        if not disabled:
            self._handlers[key] = partial(self._actions[name], number)
        named = {"aria_label": label, "title": label, "disabled": disabled}
        return tag("button", _SIGNS[name], type="button", class_="gin-item-tool", data_key=key, **named)
