"""The page of rules that the table turns to."""

from collections.abc import Callable

import ipywidgets

from gin_core.rules.variants import Variant
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.guide_link import GuideLink
from gin_widgets.panels.reference import RuleReference


class RulesPage(ui.Column):
    """The rule reference, with the table's gestures and keys beneath it. Esc goes back, too."""

    def __init__(self, context: Context, on_back: Callable[[], object]) -> None:
        super().__init__()
        self._context, self._on_back = context, on_back
        self._rules: Variant | None = None
        ui.visible(self, False)

    def word(self, rules: Variant) -> None:
        """Fill the page for these rules."""
        if rules != self._rules:
            old, self._rules = self.children, rules
            self.children: tuple[ipywidgets.Widget, ...] = (_rules_page(self._context, rules, self._on_back),)
            for page in old:
                ui.dispose(page)


def _rules_page(context: Context, rules: Variant, on_back: Callable[[], object]) -> ipywidgets.Widget:
    return ui.styled(
        ui.Column(
            ui.styled(ui.Button(context, Key("play.back_to_table"), on_back, "primary"), "gin-escape"),
            ui.Panel(context, None, RuleReference(context, rules=rules)),
            ui.Panel(
                context,
                Key("play.controls"),
                ui.Paragraph(context, Key("play.gestures")),
                ui.Paragraph(context, Key("play.keys")),
                GuideLink(context),
            ),
            ui.Button(context, Key("play.back_to_table"), on_back, "primary"),
        ),
        "gin-rules-page",
    )
