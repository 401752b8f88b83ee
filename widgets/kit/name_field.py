"""The box for the profile's own name."""

import ipywidgets

from gin_core.app.store.rivals import NAME, set_profile_name
from gin_core.text import Key
from gin_widgets.kit.context import Context
from gin_widgets.kit.fields import Field


class NameField(Field):
    """The name is saved on Enter, or on leaving the box."""

    def __init__(self, context: Context) -> None:
        super().__init__(
            context, Key("rival.your_name"), ipywidgets.Text(continuous_update=False), self._save
        )
        self.add_class("gin-own-name")
        self._follow()
        context.on_setting(NAME, self._follow)

    def _save(self, typed: str) -> None:
        self.set(value=set_profile_name(self._context.store, typed))

    def _follow(self) -> None:
        self.set(value=str(self._context.setting(NAME, "")))
