"""Whether a deal could have come about between two people who know the rules."""

from gin_core.analysis.terms import partners
from gin_core.lab.positions import decisions
from gin_core.rules.melds import arrange, best_discards
from gin_core.rules.moves import Action, Phase
from gin_core.tutor.lessons.plays import meld_from_pile


def oddity(view, move):
    if view.phase == Phase.STOCK_ONLY:
        return None
    if move.action == Action.TAKE:
        useful = meld_from_pile(view) or partners(arrange(view.hand).loose, view.pile[-1])
        return None if useful else f"took the useless {view.pile[-1]}"
    if move.card is None:
        return meld_from_pile(view) and f"left {view.pile[-1]}, which makes a meld"
    if move.action == Action.DISCARD and view.least_deadwood == 0:
        return "passed up Gin"
    spare = (*arrange(view.hand).loose, *best_discards(view.hand, keep=view.just_took))
    return None if move.card in spare else f"threw {move.card} out of a meld"


def oddities(deal):
    """Return each move in the deal that nobody would make."""
    found = ((before.to_move, oddity(before.view(before.to_move), move)) for before, move in decisions(deal))
    return [f"seat {seat} {what}" for seat, what in found if what]
