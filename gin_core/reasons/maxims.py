"""The lessons' rules, so that a best move which breaks one can say so."""

from gin_core.analysis.prospects import breaks_meld, is_plain_take, prospect
from gin_core.analysis.results import LOW_DEADWOOD
from gin_core.analysis.terms import feeding_clues, is_last_draw, is_lone, live_outs, outs_of, partners
from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.melds import arrange, arrangements
from gin_core.rules.moves import Action, Move
from gin_core.rules.variants import is_house
from gin_core.rules.view import View

EARLY, LATE = 4, 7  # the last early turn and the first late one, as the strategy lessons have them


def exception(view: View, best: Move, rival: Move) -> list[Message]:
    """Return a sentence that names the rule which `rival` follows and `best` does not, if there is one."""
    if best.card is None or rival.card is None:
        rule = _on_drawing(view, best)
    elif best.action != rival.action:
        rule = _on_knocking(view, best)
    else:
        rule = _on_discarding(view, best, rival) if best.action == Action.DISCARD else None
    return [Message("why.exception", rule=Message(f"why.rule_{rule}"))] if rule else []


def _on_drawing(view: View, best: Move) -> str | None:
    if best.action == Action.TAKE:
        top = view.pile[-1]
        melds = any(top in meld for way in arrangements((*view.hand, top)) for meld in way.melds)
        return None if melds else "leave"
    return "take" if is_plain_take(view) else None


def _on_knocking(view: View, best: Move) -> str | None:
    # The lessons' timing was measured under the guide's scoring.
    if not view.least_deadwood or is_last_draw(view) or is_house(view.variant):
        return None
    if best.action == Action.KNOCK:
        return "wait_late" if view.turn >= LATE and view.least_deadwood > LOW_DEADWOOD else None
    several = len(arrange(view.without(view.plain_discard)).loose) > 2
    return "knock_early" if view.turn <= EARLY and several else None


def _on_discarding(view: View, best: Move, rival: Move) -> str | None:
    good, bad = best.card, rival.card
    assert good and bad
    if breaks_meld(view, rival):
        return None
    if breaks_meld(view, best):
        return "keep_melds"
    if feeding_clues(view, good) and not feeding_clues(view, bad):
        return "no_feeding"
    costs_outs = len(prospect(view, best).outs) < len(prospect(view, rival).outs)
    if view.turn <= EARLY and bad.rank > 10 and is_lone(view, bad) and good.points < bad.points:
        return "lone_faces"
    if costs_outs and _in_dead_pair(view, bad):
        return "dead_first"
    return "keep_outs" if costs_outs and abs(good.points - bad.points) <= 2 else None


def _in_dead_pair(view: View, card: Card) -> bool:
    near = partners(arrange(view.hand).loose, card)
    return bool(outs_of((card, *near))) and not live_outs(view, (card, *near))
