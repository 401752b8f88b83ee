"""The panels around the felt that only report."""

from functools import partial

from gin_core.app.game import Game
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.table import notes


class Notes:
    """Its owner places `seen`, `records` (the log and the score sheet) and `deck`."""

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
