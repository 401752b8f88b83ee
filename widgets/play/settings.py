"""The choice of rules and opponent, with house rules folded behind 自定义."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from gin_core.analysis.opponents import LEVELS, STYLES
from gin_core.app.game import Game
from gin_core.app.store.tables import Table
from gin_core.message import Message
from gin_core.reasons.house import rules_summary
from gin_core.rules.variants import CUSTOM, STANDARD, VARIANTS, Variant, is_house, mode_of
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.menu import Menu
from gin_widgets.panels.house_rules import RulesForm
from gin_widgets.play.friends import Friends
from gin_widgets.play.sparring import Sparring

INVITE = "friend"


class Settings(ui.Panel):
    """The rules and the opponent. `on_choice` gets the arguments of `Game.new_match`; `friends` the rest."""

    def __init__(
        self, context: Context, on_choice: Callable[..., object], friends: Friends, *more: ipywidgets.Widget
    ) -> None:
        self._context, self._on_choice, self._friends, self._more = context, on_choice, friends, more
        self._rules, self._editing = STANDARD, False
        self._sparring = Sparring(context, lambda: self.opponent.offer(self._opponents()))
        variants = {**{name: Key(f"table.{name}") for name in VARIANTS}, CUSTOM: Key("house.custom")}
        self.variant = Menu(context, Key("play.mode"), variants, None, self._choose)
        self.opponent = Menu(
            context,
            Key("play.opponent"),
            self._opponents(),
            None,
            self._face,
            headings={
                LEVELS[0]: Key("play.level"),
                INVITE: Key("friend.people"),
                next(iter(STYLES)): Key("style.spar"),
            },
        )
        self.about = ui.Paragraph(context, None, "muted")
        self.new_match = ui.Button(context, Key("play.new_match"), on_choice)
        self.summary = ui.Paragraph(context, None, "muted")
        self.edit = ui.Button(context, Key("house.edit"), partial(self._fold, True), "quiet")
        self._in_force = ui.styled(ui.Row(self.summary, self.edit), "gin-house-summary")
        self.form: RulesForm | None = None  # Most people never open it, so the page does not wait for it.
        self._drawer = ui.Column()
        menus = ui.styled(ui.Row(self.variant, self.opponent, *more, self.new_match), "gin-menus")
        super().__init__(context, None, menus, self._in_force, self._drawer, self.about)
        self.add_class("gin-settings")

    def show(self, game: Game) -> None:
        inviting = self._friends.rules
        rules = inviting or game.match.variant
        level = INVITE if inviting else _option(game.table) if game.table else self._sparring.follow(game)
        self.opponent.offer(self._opponents())
        self.opponent.value = level
        for control in (*self._more, self.new_match):
            ui.visible(control, not inviting)
        about = f"style.{level}" if level in STYLES else "style.expert_sees" if level == "expert" else None
        self.about.say(Key(about) if about else self._sparring.about(level))
        # House rules stay in the form through a match under the guide's, ready to be played again.
        if self.form and rules != self._rules and (is_house(rules) or not is_house(self.form.rules)):
            self.form.show(rules)
        self._rules = rules
        self._draw()

    def _opponents(self) -> dict[str, Text]:
        known = self._friends.known.items()
        return {
            **{name: Key(f"table.{name}") for name in LEVELS},
            INVITE: Key("friend.play"),
            **{_option(table): Message("table.name", name=name) for table, name in known},
            **{name: Key(f"table.{name}") for name in STYLES},
            **self._sparring.options,
        }

    def _face(self, option: str) -> None:
        friends = self._friends
        if option == INVITE:
            friends.invite(self._rules)
        elif table := next((each for each in friends.known if _option(each) == option), None):
            friends.pick(table, self._rules)
        else:
            self._on_choice(None, self._sparring.opponent(option))

    def _choose(self, name: str) -> None:
        self._fold(name == CUSTOM)
        if name != CUSTOM:
            self._play_by(VARIANTS[name])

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


def _option(table: Table) -> str:
    return f"{INVITE}-{table.id}"
