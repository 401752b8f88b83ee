"""The table, with a hand dealt."""

from gin_widgets import ui
from gin_widgets.card_table import CardTable
from gin_widgets.context import Context
from gin_widgets.staging import view_scene

from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD


class PlayScreen(ui.Screen):
    def __init__(self, context: Context | None = None) -> None:
        super().__init__(context)
        self.table = CardTable(self.context)
        self.table.show(view_scene(Match.start(STANDARD, dealer=1).deal.view(0)))
        self.children = (self.table,)
