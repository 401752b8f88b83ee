"""Correcting a rival's name, and making two rivals one."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from gin_core.app.store.rivals import NameTaken, Rival, merge, namesake, rename, rivals
from gin_core.message import Message
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.fields import Field
from gin_widgets.kit.menu import Menu


class Naming(ui.Panel):
    """A fold. Its owner places `twin`, which asks about a namesake. `on_change` gets the new rival."""

    _rival: Rival

    def __init__(self, context: Context, on_change: Callable[[Rival], object]) -> None:
        self._context, self._on_change = context, on_change
        self._others: dict[int, Rival] = {}
        self.name = Field(
            context, Key("rival.his_name"), ipywidgets.Text(continuous_update=False), self._rename
        )
        self.save = ui.Button(context, Key("rival.rename"), lambda: self._rename(self.name.control.value))
        self.same = Menu(context, Key("rival.same_as"), {}, None, self._chosen)
        self.twin = ui.Banner(context)
        box = ui.styled(ui.Row(self.name, self.save), "gin-renaming")
        super().__init__(context, Key("rival.naming"), box, self.same, open=False)

    def show(self, rival: Rival) -> None:
        store, self._rival = self._context.store, rival
        self._others = {each.id: each for each in rivals(store) if each.id != rival.id}
        self.name.set(value=rival.name)
        self.same.offer({key: Message("table.name", name=each.label) for key, each in self._others.items()})
        ui.visible(self.same, bool(self._others))
        self.twin.hide()
        if twin := namesake(store, rival):
            # The one who got the name first has it without a number.
            pair = sorted((rival, twin), key=lambda each: -len(each.name))
            question = Message("rival.twin", name=rival.label, other=twin.label)
            self.twin.show(question, "info", {Key("rival.merge"): partial(self._ask, *pair)})

    def _rename(self, typed: str) -> None:
        """Enter or leaving the box does this, so the button may find it done."""
        if typed == self._rival.name:
            return
        try:
            self._on_change(rename(self._context.store, self._rival, typed))
        except NameTaken as taken:
            self._ask(self._rival, taken.holder)

    def _chosen(self, rival_id: int) -> None:
        self.same.value = None
        self._ask(self._rival, self._others[rival_id])

    def _ask(self, rival: Rival, into: Rival) -> None:
        kept = into if into.name else rival
        question = Message("rival.merge_ask", name=rival.label, other=into.label, kept=kept.label)
        answers = {Key("rival.merge"): partial(self._merge, rival, into), Key("shell.cancel"): None}
        self._context.ask(question, answers)

    def _merge(self, rival: Rival, into: Rival) -> None:
        self._on_change(merge(self._context.store, rival, into))
