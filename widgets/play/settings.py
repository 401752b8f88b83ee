"""The choice of rules and level, with house rules folded behind 自定义 and the styles behind 陪练."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from gin_core.analysis.opponents import LEVELS, STYLES
from gin_core.app.game import Game
from gin_core.reasons.house import rules_summary
from gin_core.rules.variants import CUSTOM, STANDARD, VARIANTS, Variant, is_house, mode_of
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.panels.house_rules import RulesForm

_SPAR = "styles"


class Settings(ui.Panel):
    """The rules and the level. `on_choice` gets the arguments of `Game.new_match`."""

    def __init__(self, context: Context, on_choice: Callable[..., object], *more: ipywidgets.Widget) -> None:
        self._context, self._on_choice = context, on_choice
        self._rules, self._editing = STANDARD, False
        self._level, self._browsing = LEVELS[0], False  # whether the styles are open with none yet chosen
        variants = {**{name: Key(f"table.{name}") for name in VARIANTS}, CUSTOM: Key("house.custom")}
        levels = {**{name: Key(f"table.{name}") for name in LEVELS}, _SPAR: Key("style.spar")}
        styles = {name: Key(f"table.{name}") for name in STYLES}
        self.variant = ui.Choice(context, variants, None, self._choose, label=Key("play.mode"))
        self.level = ui.Choice(context, levels, None, self._choose_level, label=Key("play.level"))
        self.spar = ui.Choice(context, styles, None, partial(on_choice, None), label=Key("style.spar_label"))
        self.about = ui.Paragraph(context, None, "muted")
        self.new_match = ui.Button(context, Key("play.new_match"), on_choice)
        self.summary = ui.Paragraph(context, None, "muted")
        self.edit = ui.Button(context, Key("house.edit"), partial(self._fold, True), "quiet")
        self._in_force = ui.styled(ui.Row(self.summary, self.edit), "gin-house-summary")
        self.form: RulesForm | None = None  # Most people never open it, so the page does not wait for it.
        self._drawer = ui.Column()
        parts = (
            self.variant,
            self._in_force,
            self._drawer,
            self.level,
            self.spar,
            self.about,
            ui.Row(*more, self.new_match),
        )
        super().__init__(context, None, *parts)
        self.add_class("gin-settings")

    def show(self, game: Game) -> None:
        rules = game.match.variant
        self._browsing = self._browsing and game.level == self._level
        self._level = game.level
        # House rules stay in the form through a match under the guide's, ready to be played again.
        if self.form and rules != self._rules and (is_house(rules) or not is_house(self.form.rules)):
            self.form.show(rules)
        self._rules = rules
        self._draw()

    def _choose(self, name: str) -> None:
        self._fold(name == CUSTOM)
        if name != CUSTOM:
            self._play_by(VARIANTS[name])

    def _choose_level(self, name: str) -> None:
        self._browsing = name == _SPAR
        self._draw()
        if name not in (_SPAR, self._level):
            self._on_choice(None, name)

    def _fold(self, editing: bool) -> None:
        if editing and self.form is None:
            context = self._context
            self.apply = ui.Button(context, Key("house.apply"), self._apply, "primary")
            self.cancel = ui.Button(context, Key("shell.cancel"), self._cancel, "quiet")
            self.form = RulesForm(context, buttons=(self.apply, self.cancel))
            self.form.show(self._rules)
            self._drawer.children = (self.form,)
        self._editing = editing
        self._draw()

    def _apply(self) -> None:
        if self.form and self._editing and not self.form.problem:
            self._fold(False)
            self._play_by(self.form.rules)

    def _cancel(self) -> None:
        if self.form:
            self.form.show(self._rules)
        self._fold(False)

    def _play_by(self, rules: Variant) -> None:
        if rules != self._rules:
            self._on_choice(rules)

    def _draw(self) -> None:
        house = is_house(self._rules)
        self.variant.value = CUSTOM if house or self._editing else mode_of(self._rules).name
        self.summary.say(rules_summary(self._rules))
        ui.visible(self._in_force, house and not self._editing)
        ui.visible(self._drawer, self._editing)
        sparring = self._level in STYLES
        self.level.value = _SPAR if sparring or self._browsing else self._level
        self.spar.value = self._level if sparring else None
        ui.visible(self.spar, self.level.value == _SPAR)
        self.about.say(Key(f"style.{self._level}" if sparring else "style.expert_sees"))
        ui.visible(self.about, sparring or self.level.value == "expert")
