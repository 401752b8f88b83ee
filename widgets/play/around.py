"""The panels and pages around the felt."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from gin_core.app.game import Game
from gin_core.rules.variants import Variant
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.table import notes


class Notes:
    """The panels that only report: `seen`, `records` (the log and the score sheet) and `deck`."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._seen, self._log, self._sheet, self._deck = (ui.Html(context) for _ in range(4))
        self.seen = ui.styled(ui.Panel(context, None, self._seen), "gin-seen")
        log = ui.Panel(context, "play.log", self._log, open=True)
        sheet = ui.Panel(context, "play.sheet", self._sheet, open=True)
        self.records = ui.styled(ui.Row(log, sheet), "gin-records")
        self.deck = ui.styled(ui.Panel(context, None, self._deck), "gin-deck")
        context.on_arrival(self._suit_the_screen)

    def _suit_the_screen(self) -> None:
        for panel in self.records.children:
            panel.unfold(not self._context.page.phone)

    def show(self, game: Game, *, deck: bool) -> None:
        context, view = self._context, game.view
        if context.preferences.real_table and game.deal.result is None:
            self._seen.show(partial(notes.remark_html, context, "play.real_table_about"))
            self._log.show(partial(notes.remark_html, context, "play.log_later"))
        else:
            self._seen.show(partial(notes.seen_html, context, view))
            self._log.show(partial(notes.log_html, context, view))
        self._sheet.show(partial(notes.sheet_html, context, game.match))
        deck = deck and game.deal.result is not None
        self._deck.show(partial(notes.deck_html, context, game.deal) if deck else str)
        ui.visible(self.deck, deck)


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
    # Imported late: it brings all the lessons with it, and the table should not wait for them.
    from gin_widgets.learn import RuleReference

    return ui.styled(
        ui.Column(
            ui.styled(ui.Button(context, "play.back_to_table", on_back, "primary"), "gin-escape"),
            ui.Panel(context, None, RuleReference(context, rules=rules)),
            ui.Panel(
                context,
                "play.controls",
                ui.Paragraph(context, "play.gestures"),
                ui.Paragraph(context, "play.keys"),
            ),
            ui.Button(context, "play.back_to_table", on_back, "primary"),
        ),
        "gin-rules-page",
    )
