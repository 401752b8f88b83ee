"""Moves that some tables allow and this program does not. A refusal names the way of playing."""

from gin_core.message import GinError
from gin_core.rules.moves import Action, Phase
from gin_core.rules.table import LAST_STOCK, Table
from gin_core.typed.rules import left_out


def check_offered(table: Table, action: Action) -> None:
    if (table.phase, action) == (Phase.OFFER, Action.DRAW):
        raise GinError("position.offer_skipped", cause=left_out("no_offer"))
    if (table.phase, action) == (Phase.OFFER, Action.DISCARD) and not table.history:
        raise GinError("position.offer_skipped", cause=left_out("eleven_cards"))
    if (table.phase, action) == (Phase.STOCK_ONLY, Action.TAKE):
        raise left_out("passed_upcard")
    if (table.phase, action) == (Phase.OVER, Action.TAKE) and table.stock <= LAST_STOCK:
        raise left_out("fiftieth_card")
