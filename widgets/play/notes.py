"""The panels around the felt that only report."""

from functools import partial

from markupsafe import Markup

from gin_core.app.game import Game
from gin_core.message import Message
from gin_core.text import Key
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.pen import Pen
from gin_widgets.table import notes


class Notes:
    """Its owner places `seen`, `records` (the log and the score sheet) and `deck`."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._seen, self._log, self._sheet, self._deck = (ui.Html(context) for _ in range(4))
        self.seen = ui.styled(ui.Panel(context, None, self._seen), "gin-seen")
        log = ui.Column(ui.Paragraph(context, Key("play.log"), "heading"), self._log)
        sheet = ui.Column(ui.Paragraph(context, Key("play.sheet"), "heading"), self._sheet)
        self.records = ui.Panel(context, Key("play.records"), ui.Row(log, sheet), open=True)
        self.records.add_class("gin-records")
        self.deck = ui.styled(ui.Panel(context, None, self._deck), "gin-deck")
        context.on_arrival(self._suit_the_screen)

    def _suit_the_screen(self) -> None:
        self.records.unfold(not self._context.page.phone)

    def show(self, game: Game, *, deck: bool, rival: Message | str | None = None) -> None:
        context, deal, view = self._context, game.deal, game.view

        def pen() -> Pen:
            return Pen(context.lang, rival)

        if context.preferences.real_table and deal.result is None:
            self._seen.show(lambda: notes.remark_html(pen(), Key("play.real_table_about")))
            self._log.show(lambda: notes.remark_html(pen(), Key("play.log_later")))
        else:
            self._seen.show(lambda: notes.seen_html(pen(), view))
            self._log.show(lambda: notes.log_html(pen(), view))
        self._sheet.show(partial(notes.sheet_html, context, game.match, rival))
        deck = deck and deal.result is not None
        self._deck.show(lambda: notes.deck_html(pen(), deal) if deck else Markup())
        ui.visible(self.deck, deck)
