"""Two presets, and a field for each rule."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import ipywidgets
from traitlets import Dict

from gin_core.kernels.table.dealing import NEXT_DEALERS
from gin_core.message import GinError
from gin_core.rules.variants import (
    CLASSIC,
    RANGES,
    STANDARD,
    STRAIGHT,
    SWITCHES,
    Variant,
    house_rules,
    in_mode,
    is_house,
    mode_of,
)
from gin_core.text import Key
from gin_core.typed.characters import tidy
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.frontend import STATIC, WIDGETS, OneWayWidget, joined

_STYLE = Path(__file__).with_name("house_rules.css")
# In the order shown: first what one deal is settled by, then what a match is.
DEAL_FIELDS = ("gin_bonus", "undercut_bonus", "big_gin_bonus", "limit", *SWITCHES)
MATCH_FIELDS = (*DEAL_FIELDS[:3], "box_bonus", "game_bonus", "target", "limit", "next_dealer", *SWITCHES)
_LONGEST_ENTRY = 12


class RuleInputs(OneWayWidget):
    """Draws fields, and reports each entry as (name, text) or, for a switch, (name, on)."""

    _esm = joined(STATIC, "dom.js") + joined(WIDGETS / "house", "inputs.js")
    state = Dict().tag(sync=True)

    def __init__(self, context: Context, on_entry: Callable[[str, Any], object]) -> None:
        super().__init__(state={"fields": []}, _dom_classes=("gin-rule-inputs",))
        self._on_entry = context.guard(on_entry)

    def receive(self, message: dict[str, Any]) -> None:
        name, value = message.get("name"), message.get("value")
        for field in self.state["fields"]:
            if field["name"] == name and type(value) is type(field["value"]) and not field["disabled"]:
                self._on_entry(field["name"], value[:_LONGEST_ENTRY] if isinstance(value, str) else value)
                return


class RulesForm(ui.Column):
    """`rules` is the last that could be read; `problem` says what is wrong with an entry, if anything.

    With `on_change` every edit takes effect at once, and a preset keeps Oklahoma's upcard rules.
    """

    def __init__(
        self,
        context: Context,
        on_change: Callable[[Variant], object] | None = None,
        *,
        fields: Sequence[str] = MATCH_FIELDS,
        buttons: Sequence[ipywidgets.Widget] = (),
    ) -> None:
        context.style(_STYLE)
        self._context, self._on_change, self._fields = context, on_change, fields
        self.rules = STANDARD
        self._refused: dict[str, tuple[Any, GinError]] = {}
        presets = {
            "guide": Key("house.guide"),
            "classic": Key("table.classic"),
            "straight": Key("table.straight"),
        }
        self.presets = ui.Choice(context, presets, None, lambda name: self._change(self._preset(name)))
        self.inputs = RuleInputs(context, self.enter)
        self.echo = ui.styled(ui.Paragraph(context), "gin-house-problem")
        advice = ui.Paragraph(
            context, Key("house.form_help" if "target" in fields else "house.form_help_deal"), "muted"
        )
        # A problem comes last, so that it never moves a button from under the pointer.
        super().__init__(
            self.presets, self.inputs, advice, *([ui.Row(*buttons)] if buttons else []), self.echo
        )
        self.add_class("gin-house")
        self._draw()
        context.on_language(self._draw)

    @property
    def problem(self) -> GinError | None:
        return next((error for _, error in self._refused.values()), None)

    def show(self, rules: Variant) -> None:
        """Fill in the fields, without calling `on_change`."""
        self.rules, self._refused = rules, {}
        self._draw()

    def enter(self, name: str, entry: Any) -> None:
        """Take one field's entry, as when it is typed."""
        changes = {name: _value(name, entry)}
        self._refused.pop(name, None)
        if changes.get("upcard_rules") is True:
            changes["limit"] = STANDARD.limit
            self._refused.pop("limit", None)
        try:
            self.rules = house_rules(self.rules, **changes)
        except GinError as error:
            self._refused[name] = entry, error
        self._draw()
        if self._on_change and name not in self._refused:
            self._on_change(self.rules)

    def _change(self, rules: Variant) -> None:
        self.show(rules)
        if self._on_change:
            self._on_change(rules)

    def _preset(self, name: str) -> Variant:
        mode = mode_of(self.rules)
        classic = in_mode(CLASSIC, mode) if self._on_change else CLASSIC
        return {"guide": mode, "classic": classic, "straight": STRAIGHT}[name]

    def _draw(self) -> None:
        names = () if self._refused else ("guide", "classic", "straight")
        self.presets.value = next((name for name in names if self._preset(name) == self.rules), None)
        self.inputs.state = {"fields": [self._field(name) for name in self._fields]}
        self.echo.say(self.problem)
        ui.visible(self.echo, bool(self._refused))

    def _field(self, name: str) -> dict[str, Any]:
        say, value = self._context.say, getattr(self.rules, name)
        field = {"name": name, "label": say(f"house.{name}"), "value": value, "disabled": False}
        if name == "next_dealer":
            return field | {"options": [[rule, say(f"house.dealer_{rule}")] for rule in NEXT_DEALERS]}
        if name not in RANGES:
            return field
        if name == "limit" and self.rules.upcard_rules:
            return field | {"value": "", "disabled": True, "blank": say("house.by_upcard")}
        text = self._refused[name][0] if name in self._refused else "" if value is None else str(value)
        blank = say("house.none") if name == "big_gin_bonus" else "{}–{}".format(*RANGES[name])
        return field | {"value": text, "blank": blank, "refused": name in self._refused}


class FoldedRules(ui.Panel):
    """A form behind the title 自定义规则, made when it is first opened. `on_change` gets each edit."""

    def __init__(
        self, context: Context, on_change: Callable[[Variant], object], fields: Sequence[str] = MATCH_FIELDS
    ) -> None:
        context.style(_STYLE)
        self._context, self._on_change, self._fields = context, on_change, fields
        self._rules = STANDARD
        self.form: RulesForm | None = None
        super().__init__(context, Key("house.title"), open=False)
        self.add_class("gin-house-fold")

    def show(self, rules: Variant) -> None:
        self._rules = rules
        self.retitle(Key("house.title_in_force" if is_house(rules) else "house.title"))
        if self.form and self.form.rules != rules:
            self.form.show(rules)

    def unfold(self, is_open: bool = True) -> None:
        if is_open and self.form is None:
            self.form = RulesForm(self._context, self._on_change, fields=self._fields)
            self.form.show(self._rules)
            self.body.children = (self.form,)
        super().unfold(is_open)


def _value(name: str, entry: Any) -> Any:
    """Return the number that an entry stands for. Anything else is left for `house_rules` to refuse."""
    if name not in RANGES:
        return entry
    text = tidy(entry).strip()
    if text.lower() in ("", "none", "无") and name in ("big_gin_bonus", "box_bonus", "game_bonus"):
        return None if name == "big_gin_bonus" else 0
    return int(text) if re.fullmatch("[-+]?[0-9]+", text) else text
