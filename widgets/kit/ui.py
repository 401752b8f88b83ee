"""The shared components. Each words itself from a `Text`, and again when the language changes."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import ipywidgets
from markupsafe import Markup
from traitlets import Dict, observe

from gin_core.text import Key
from gin_widgets.kit.context import Context, Text
from gin_widgets.kit.frontend import STATIC, OneWayWidget, Sealed, is_index, joined
from gin_widgets.kit.markup import for_browser, rich, tag

Shown = TypeVar("Shown", bound=ipywidgets.DOMWidget)


def styled(widget: Shown, *classes: str) -> Shown:
    """Add CSS classes to a widget, and return it."""
    widget._dom_classes = (*widget._dom_classes, *classes)
    return widget


def visible(widget: ipywidgets.DOMWidget, shown: bool) -> None:
    """Show or hide a widget; hidden, it takes no room."""
    widget.layout.display = None if shown else "none"


def dispose(widget: ipywidgets.Widget) -> None:
    """Close a widget and all within it. ipywidgets keeps every widget alive until it is closed."""
    for child in getattr(widget, "children", ()):
        dispose(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
        if isinstance(part, ipywidgets.Widget):
            part.close()


class VBox(Sealed, ipywidgets.VBox):
    """A bare vertical box."""


class HBox(Sealed, ipywidgets.HBox):
    """A bare horizontal box."""


class Screen(VBox):
    """One page of the app. Without a context it stands alone in a notebook."""

    def __init__(self, context: Context | None = None) -> None:
        super().__init__(_dom_classes=("gin", "gin-screen"))
        self.context = context or Context.default()

    def enter(self, *, page: str = "") -> None:
        """Called each time the person comes to this screen. `page` is from its address, if they came by one.

        A screen names each further keyword that `Context.go` may pass it, so that a misspelt one fails.
        """

    def leave(self) -> None:
        """Called when the person goes to another screen: the time to cancel background work."""

    def conceal(self) -> None:
        """Called while another screen asks questions: hidden widgets reach the browser, answers and all."""


class Row(HBox):
    """Widgets side by side, wrapping when there is no room."""

    def __init__(self, *children: ipywidgets.Widget) -> None:
        super().__init__(children, _dom_classes=("gin", "gin-row"))


class Column(VBox):
    """Widgets one above another, evenly spaced."""

    def __init__(self, *children: ipywidgets.Widget) -> None:
        super().__init__(children, _dom_classes=("gin", "gin-column"))


class Split(Sealed, ipywidgets.Box):
    """A wide part with a narrow one beside it, or beneath it on a small screen."""

    def __init__(self, main: ipywidgets.Widget, side: ipywidgets.Widget) -> None:
        super().__init__((main, side), _dom_classes=("gin", "gin-split"))


class Button(Sealed, ipywidgets.Button):
    """A button of kind "plain", "primary" or "quiet". `on_click` takes no arguments."""

    def __init__(
        self, context: Context, label: Text, on_click: Callable[[], object], kind: str = "plain"
    ) -> None:
        super().__init__(description=context.word(label), _dom_classes=("gin-button", f"is-{kind}"))
        self._context, self._label = context, label
        self.on_click(context.guard(lambda _button: None if self.disabled else on_click()))
        context.on_language(self.relabel)

    def relabel(self, label: Text | None = None) -> None:
        """Change what the button says."""
        self._label = label or self._label
        self.description = self._context.word(self._label)


class Switch(ipywidgets.Checkbox):
    """An on-off setting. `on_change` gets the new value."""

    def __init__(
        self, context: Context, label: Text, value: bool, on_change: Callable[[bool], object]
    ) -> None:
        super().__init__(value, description=context.word(label), indent=False, _dom_classes=("gin-switch",))
        self._context, self._label = context, label
        self._changed = context.guard(lambda change: on_change(change.new))
        self.observe(self._changed, "value")
        context.on_language(self._reword)

    def set_quietly(self, value: bool) -> None:
        """Move the switch without calling `on_change`."""
        self.unobserve(self._changed, "value")
        self.value = value
        self.observe(self._changed, "value")

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take nothing from the browser but on or off."""
        if isinstance(sync_data.get("value"), bool):
            super().set_state({"value": sync_data["value"]})

    def _reword(self) -> None:
        self.description = self._context.word(self._label)


class Choice(OneWayWidget):
    """One of a few options, as "segments" or "tabs". Setting `value` does not call `on_change`."""

    _esm = joined(STATIC, "dom.js", "choice.js")
    state = Dict().tag(sync=True)

    def __init__(
        self,
        context: Context,
        options: Mapping[Any, Text],
        value: Any,
        on_change: Callable[[Any], object],
        *,
        label: Text | None = None,
        kind: str = "segments",
    ) -> None:
        super().__init__(_dom_classes=("gin-choice", f"is-{kind}"))
        self._context, self._options, self._value, self._label = context, dict(options), value, label
        self._on_change = on_change
        self._draw()
        context.on_language(self._draw)

    @property
    def value(self) -> Any:
        """The option chosen."""
        return self._value

    @value.setter
    def value(self, value: Any) -> None:
        self._value = value
        self._draw()

    def relabel(self, value: Any, label: Text) -> None:
        """Change what one option says."""
        self._options[value] = label
        self._draw()

    def offer(self, options: Mapping[Any, Text]) -> None:
        """Replace the options."""
        self._options = dict(options)
        self._draw()

    def choose(self, value: Any) -> None:
        """Pick an option as a click does."""
        if value != self._value:
            self.value = value
            self._on_change(value)

    def receive(self, message: dict[str, Any]) -> None:
        if is_index(message.get("index"), len(self._options)):
            self._context.guard(self.choose)(list(self._options)[message["index"]])

    def _draw(self) -> None:
        label = self._context.word(self._label) if self._label else ""
        self.state = {"label": label, "options": [self._option(value) for value in self._options]}

    def _option(self, value: Any) -> dict[str, Any]:
        label = self._context.word(self._options[value])
        return {"id": str(value), "label": label, "chosen": value == self._value}


class Html(Sealed, ipywidgets.HTML):
    """HTML from a function of no arguments."""

    def __init__(self, context: Context, render: Callable[[], Markup] = Markup) -> None:
        html = for_browser(render())
        super().__init__(html, _dom_classes=("gin-html",) if html else ("gin-html", "is-blank"))
        self._render = render
        context.on_language(self.show)

    def show(self, render: Callable[[], Markup] | None = None) -> None:
        """Draw again, with a new function if one is given."""
        self._render = render or self._render
        self.value = for_browser(self._render())

    @observe("value")
    def _mark_blank(self, _change: object) -> None:
        """Blank, it takes no room. CSS could tell by `:has(:empty)`, but Safari does not look again."""
        (self.remove_class if self.value else self.add_class)("is-blank")


class Paragraph(Html):
    """One piece of text, of kind "body", "lead", "muted", "heading" or "title"."""

    def __init__(self, context: Context, text: Text | None = None, kind: str = "body") -> None:
        self._context, self._text, self._kind = context, text, kind
        super().__init__(context, self._html)

    def say(self, text: Text | None) -> None:
        """Change the text."""
        self._text = text
        self.show()

    def _html(self) -> Markup:
        if self._text is None:
            return Markup()
        name = {"title": "h2", "heading": "h3"}.get(self._kind, "p")
        return tag(name, rich(self._context.word(self._text)), class_=f"gin-{self._kind}")


class Panel(VBox):
    """A titled white card. Given `open`, its title folds and unfolds it. Its content is `body.children`."""

    def __init__(
        self,
        context: Context,
        title: Text | None,
        *children: ipywidgets.Widget,
        open: bool | None = None,
        on_toggle: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(_dom_classes=("gin", "gin-panel"))
        self.body, self._on_toggle = Column(*children), on_toggle
        self.is_open = open is not False
        self.children: tuple[ipywidgets.Widget, ...] = (self.body,)
        if title is None:
            return
        if open is None:
            self.children = (Paragraph(context, title, "heading"), self.body)
        else:
            self.children = (Button(context, title, self.toggle, "fold"), self.body)
            self.unfold(open)

    def retitle(self, title: Text) -> None:
        """Change the heading of a panel that has one."""
        heading = self.children[0]
        (heading.relabel if isinstance(heading, Button) else heading.say)(title)

    def unfold(self, is_open: bool = True) -> None:
        """Open or fold the panel."""
        self.is_open = is_open
        visible(self.body, is_open)
        (self.remove_class if is_open else self.add_class)("is-folded")

    def toggle(self) -> None:
        """Fold or unfold the panel as a click does."""
        self.unfold(not self.is_open)
        self._on_toggle()


class Banner(HBox):
    """A strip with a sentence and perhaps some buttons. It takes no room until shown."""

    _dom_classes: tuple[str, ...]

    def __init__(self, context: Context) -> None:
        self._context = context
        self._sentence, self._buttons = Html(context), Row()
        super().__init__((self._sentence, self._buttons), _dom_classes=("gin", "gin-banner"))
        self.hide()

    @property
    def shown(self) -> bool:
        """Whether the banner is on the page."""
        return self.layout.display is None

    def show(
        self, text: Text, tone: str = "info", actions: Mapping[Key, Callable[[], object]] | None = None
    ) -> None:
        """Show `text` in the tone "info", "good", "warn" or "bad". The first action is the main one."""
        role = "alert" if tone == "bad" else "status"
        self._sentence.show(lambda: tag("p", rich(self._context.word(text)), role=role))
        old = self._buttons.children
        self._buttons.children = [
            Button(self._context, label, action, "quiet" if index else "primary")
            for index, (label, action) in enumerate((actions or {}).items())
        ]
        for button in old:
            dispose(button)
        kept = (name for name in self._dom_classes if not name.startswith("is-"))
        self._dom_classes = (*kept, f"is-{tone}")
        visible(self, True)

    def hide(self) -> None:
        """Take the banner off the page."""
        visible(self, False)
