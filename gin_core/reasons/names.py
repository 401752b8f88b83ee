"""What moves, levels and ways of playing on are called."""

from gin_core.analysis.opponents import Imitation, Opponent
from gin_core.analysis.prospects import is_gin
from gin_core.analysis.results import LOW_DEADWOOD, Estimate
from gin_core.analysis.terms import is_last_draw
from gin_core.message import Message
from gin_core.rules.moves import Action, Move
from gin_core.rules.variants import Variant
from gin_core.rules.view import View


def move_name(view: View, move: Move) -> Message:
    """Return a move as a player would say it, such as "弃 K♦"."""
    if move.action == Action.TAKE:
        return Message("why.move_take", card=view.pile[-1])
    if move.card is None:
        return Message(f"why.move_{move.action}")
    return Message("why.move_gin" if is_gin(view, move) else f"why.move_{move.action}", card=move.card)


def full_name(view: View, move: Move) -> Message:
    """Return a move together with what it turns down: the upcard, or a knock."""
    if move.action == Action.PASS:
        return Message("review.move_pass", card=view.pile[-1])
    name = move_name(view, move)
    if not passes_up_knock(view, move):
        return name
    return Message("review.move_wait" if view.least_deadwood else "review.move_wait_gin", move=name)


def by_limit(view: View, key: str) -> str:
    """Return a message's key, or in a deal that allows only Gin that of its twin, which names no knock."""
    return key if view.knock_limit else f"{key}_gin"


def knock_topic(rules: Variant) -> str:
    """Return the key of the title over knock or wait."""
    return "analyzer.topic_knock_gin" if rules.gin_only else "analyzer.topic_knock"


def passes_up_knock(view: View, move: Move) -> bool:
    return move.action == Action.DISCARD and view.can_knock


def level_name(opponent: Opponent) -> Message:
    """Return what a level or a style is called."""
    if isinstance(opponent, Imitation):
        return Message("style.imitation", name=opponent.name or Message("rival.unnamed"))
    if name := getattr(opponent, "name", None):
        return Message("table.name", name=name)
    return Message(f"table.{opponent}" if isinstance(opponent, str) else "style.his_own")


def low_deadwood(view: View) -> int:
    """Return the deadwood that waiting for a low hand waits for."""
    return min(LOW_DEADWOOD, view.knock_limit)


def way_name(view: View, estimate: Estimate) -> Message | None:
    """Return how the figures for a discard that passes up a knock assume that play goes on."""
    if not passes_up_knock(view, estimate.move) or is_last_draw(view) or not view.least_deadwood:
        return None
    return Message(f"knock.plan_{estimate.plays_on}", low=low_deadwood(view))
