"""How much help the person wants at the table."""

from collections.abc import Callable
from typing import NamedTuple

from gin_core.text import Key
from gin_widgets.kit import preferences
from gin_widgets.kit.context import Context
from gin_widgets.kit.menu import Menu
from gin_widgets.play.coach import SETTING as COACH

ANALYSIS = "side_panels"


class Help(NamedTuple):
    analysis: bool = False
    coach: bool = False
    real_table: bool = False


LEVELS = {
    "analysis": Help(analysis=True),
    "coach": Help(coach=True),
    "both": Help(analysis=True, coach=True),
    "asked": Help(),
    "real_coach": Help(coach=True, real_table=True),
    "real": Help(real_table=True),
}
# Against a person only the real table is left to choose.
_UNAIDED = {"asked": Key("friend.memory_open"), "real": Key("play.help_real")}
_NAMES = {level: name for name, level in LEVELS.items()}


class HelpMenu(Menu):
    """One choice, stored as its three parts. `on_change` also hears of a choice made in another tab.

    Until the person has chosen, the analysis is on, except on a phone.
    """

    def __init__(self, context: Context, on_change: Callable[[Help], object]) -> None:
        super().__init__(context, Key("play.help"), {}, None, self._save)
        self._on_help, self.unaided = on_change, False
        self._show(self._stored())
        for setting in (ANALYSIS, COACH, preferences.SETTING):
            context.on_setting(setting, self.follow)
        context.on_arrival(self.follow)

    @property
    def wanted(self) -> Help:
        return LEVELS[self.value]

    def follow(self) -> None:
        """Take up what is stored."""
        if (stored := self._stored()) != self.wanted:
            self._show(stored)
            self._on_help(stored)

    def bar(self, unaided: bool) -> None:
        """Offer no help, or all of it again. What the person has chosen against 阿林 is kept."""
        if unaided != self.unaided:
            self.unaided, self._label = unaided, Key("friend.memory" if unaided else "play.help")
            self._show(self._stored())
            self._on_help(self.wanted)

    def _stored(self) -> Help:
        context = self._context
        analysis, real = context.setting(ANALYSIS), context.preferences.real_table
        if self.unaided:
            return Help(real_table=real)
        analysis = not context.page.phone if analysis is None else analysis is not False
        return Help(analysis and not real, context.setting(COACH) is True, real)

    def _show(self, wanted: Help) -> None:
        # A coach at a real table is offered only to those who have one.
        names = [name for name in LEVELS if name != "real_coach" or LEVELS[name] == wanted]
        self.offer(_UNAIDED if self.unaided else {name: Key(f"play.help_{name}") for name in names})
        self.value = _NAMES[wanted]

    def _save(self, name: str) -> None:
        context, wanted = self._context, LEVELS[name]
        context.prefer(real_table=wanted.real_table)
        if not self.unaided:
            context.remember(ANALYSIS, wanted.analysis)
            context.remember(COACH, wanted.coach)
        self._show(wanted)
        self._on_help(wanted)
