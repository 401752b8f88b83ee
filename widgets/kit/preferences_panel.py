"""设置: the panel that drops from the bar, above whichever screen it is changing."""

import os
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

from markupsafe import Markup

from gin_core.app.session import SHARE_PAGE
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.guide_link import GuideLink
from gin_widgets.kit.markup import tag
from gin_widgets.kit.name_field import NameField
from gin_widgets.kit.preferences import EFFECTS, PACES


class PreferencesPanel(ui.Row):
    """Each change applies at once, and is remembered."""

    def __init__(self, context: Context, on_done: Callable[[], object]) -> None:
        self._context, chosen = context, context.preferences
        self.switches = {
            name: ui.Switch(context, Key(f"shell.{name}"), getattr(chosen, name), partial(self._set, name))
            for name in EFFECTS
        }
        paces = {name: Key(f"shell.pace_{name}") for name in PACES}
        self.pace = ui.Choice(
            context, paces, chosen.pace, partial(self._set, "pace"), label=Key("shell.pace")
        )
        done = ui.styled(ui.Button(context, Key("shell.done"), on_done, "primary"), "gin-escape")
        link = [ui.Html(context, self._share_link)] if os.environ.get(SHARE_PAGE) else []
        self.name = NameField(context)
        self.version = ui.Html(context, self._version)
        last = ui.styled(ui.Row(GuideLink(context), *link, done), "gin-preferences-end")
        super().__init__(*self.switches.values(), self.pace, self.name, self.version, last)
        self.add_class("gin-preferences")
        context.on_preferences(self._follow)

    def _follow(self) -> None:
        chosen = self._context.preferences
        self.pace.value = chosen.pace
        for name, switch in self.switches.items():
            switch.set_quietly(getattr(chosen, name))

    def _share_link(self) -> Markup:
        address = os.environ[SHARE_PAGE]
        label = self._context.say("share.title_shared" if "?" in address else "share.title")
        return tag("a", label, class_="gin-share", href=address)

    def _version(self) -> Markup:
        return tag(
            "span", self._context.say("shell.version", number=version("gin-tutor")), class_="gin-muted"
        )

    def _set(self, name: str, value: bool | str) -> None:
        self._context.prefer(**{name: value})
