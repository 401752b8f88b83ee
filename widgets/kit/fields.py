"""Form fields with a label, in the page's language."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import ipywidgets
from traitlets import TraitError

from gin_widgets.kit import ui
from gin_widgets.kit.context import Context, Text


class Field(ui.VBox):
    """Wraps an ipywidgets input. `on_change` hears the person's changes, never those made through `set`."""

    def __init__(
        self,
        context: Context,
        label: Text,
        control: ipywidgets.ValueWidget,
        on_change: Callable[[Any], object],
        *,
        options: Mapping[Any, Text] | None = None,
    ) -> None:
        super().__init__((control,), _dom_classes=("gin-field",))
        context.style(Path(__file__).with_name("fields.css"))
        self.control = control
        self._context, self._label, self._options = context, label, dict(options or {})
        self._setting = False
        self._accept, control.set_state = control.set_state, self._set_state
        self._reword()
        control.observe(context.guard(lambda change: self._setting or on_change(change.new)), "value")
        context.on_language(self._reword)

    def set(self, **traits: Any) -> None:
        """Set the control's traits, in order."""
        self._setting = True
        try:
            for name, value in traits.items():
                setattr(self.control, name, value)
        finally:
            self._setting = False

    def rename(self, label: Text) -> None:
        """Change the field's own label."""
        self._label = label
        self._reword()

    def relabel(self, option: Any, text: Text) -> None:
        """Change what one option says."""
        if self._options[option] != text:
            self._options[option] = text
            self._reword()

    def _set_state(self, state: dict[str, Any]) -> None:
        """Take nothing from the browser but a value that the control can hold."""
        name = "index" if self._options else "value"
        if type(state.get(name)) is type(getattr(self.control, name)):
            with suppress(TraitError):
                self._accept({name: state[name]})

    def _reword(self) -> None:
        # Without a tooltip, ipywidgets shows the word "null" as one.
        self.control.description = self.control.tooltip = self._context.word(self._label)
        if self._options:
            options = [(self._context.word(text), value) for value, text in self._options.items()]
            self.set(options=options, value=self.control.value or options[0][1])
