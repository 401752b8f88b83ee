"""What a question about a hand may be given: a position, or only some cards."""

from contextlib import suppress
from dataclasses import replace

from gin_core.formats.position import parse_position
from gin_core.formats.position_edits import BLANK, few_cards
from gin_core.message import GinError
from gin_core.rules.cards import HAND_SIZE, Card, spelled
from gin_core.rules.notation import CardsLike, as_card, as_cards
from gin_core.rules.view import View


def view_of_hand(hand: View | CardsLike) -> View:
    """Return a position, given as a `View` or as text. A few cards make a view that has nothing else."""
    if isinstance(hand, View):
        return hand
    text = hand if isinstance(hand, str) else spelled(as_cards(hand))
    with suppress(GinError):  # The position's refusal is the more telling.
        if few := few_cards(replace(BLANK, hand=as_cards(text))):
            return few
    return parse_position(text)


def discard_from(view: View, discard: Card | str | None) -> Card | None:
    """Return the card to leave out of eleven: `discard`, or else one that leaves least deadwood."""
    if discard is None:
        return view.plain_discard
    card = as_card(discard)
    if card not in view.hand:
        raise GinError("rules.not_in_hand", card=card)
    if len(view.hand) <= HAND_SIZE:
        raise GinError("lab.needs_eleven", count=len(view.hand))
    return card
