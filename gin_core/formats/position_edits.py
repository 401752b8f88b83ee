"""Changing a position a card at a time. A draft is a `View` that may not be a possible position yet."""

from contextlib import suppress
from dataclasses import replace

from gin_core.rules.cards import DECK, HAND_SIZE, Card, require_distinct
from gin_core.rules.message import GinError
from gin_core.rules.moves import Phase
from gin_core.rules.table import FULL_STOCK, LAST_STOCK
from gin_core.rules.variants import OKLAHOMA, STANDARD, Variant, in_mode
from gin_core.rules.view import View

from .position import _alternated as alternated
from .position import format_position, parse_position
from .position_layout import split_lines

ZONES = ("hand", "pile", "opponent_has", "just_took")
BLANK = View(hand=(), phase=Phase.DRAW, stock=FULL_STOCK)


def zone_of(draft: View, card: Card) -> str | None:
    if card == draft.just_took:
        return "just_took"
    return next((zone for zone in ZONES[:-1] if card in getattr(draft, zone)), None)


def toggled(draft: View, card: Card, zone: str) -> View:
    """Return the draft with `card` moved to `zone`, or taken out of it if it is there already."""
    was = zone_of(draft, card)
    cards = {name: [other for other in getattr(draft, name) if other != card] for name in ZONES[:-1]}
    took = None if was == "just_took" else draft.just_took
    if zone == "just_took":
        cards["hand"].append(card)
        took = None if was == zone else card
    elif zone != ("hand" if was == "just_took" else was):
        cards[zone].append(card)
    threw = {*draft.opponent_threw}
    # Where the owners have been told, a card put on the pile follows the last one in turn.
    if zone == "pile" and draft.pile and draft.pile[-1] not in threw:
        threw.add(card)
    changed = replace(
        draft,
        hand=tuple(sorted(cards["hand"])),
        pile=tuple(cards["pile"]),
        opponent_has=tuple(sorted(cards["opponent_has"])),
        opponent_threw=tuple(each for each in cards["pile"] if each in threw),
        just_took=took,
    )
    return _owners_kept(draft, changed)


def discards(draft: View) -> tuple[Card, ...]:
    """Return the cards of the pile that somebody threw."""
    return (draft.opponent_threw and draft.pile) or draft.pile


def with_other_owner(draft: View, card: Card) -> View:
    """Return the draft with a card of the pile credited to the other player."""
    threw = {*draft.opponent_threw} ^ {card}
    return replace(draft, opponent_threw=tuple(each for each in draft.pile if each in threw), history=None)


def _owners_kept(before: View, after: View) -> View:
    """Discards that were credited as those of a typed pile are stay so, though the whole pile may shift."""
    if before.opponent_threw != alternated(_fitted(before)):
        return after
    return replace(after, opponent_threw=alternated(_fitted(after)))


def _fitted(draft: View) -> View:
    return replace(draft, stock=min(draft.stock, most_stock(draft)))


def with_limit(draft: View, limit: int | None, *, doubled: bool = False) -> View:
    """Return the draft under Standard rules, or under Oklahoma with an upcard that sets this limit.

    House rules stay. Where they double a spade, the upcard is one or is not, as `doubled` says.
    """
    rules = in_mode(draft.variant, STANDARD if limit is None else OKLAHOMA)
    if limit is None and rules.multiplier(draft.upcard) == 1 + (doubled and rules.spades_double):
        return replace(draft, variant=rules)
    return _with_upcard(replace(draft, variant=rules), limit, doubled=doubled)


def with_rules(draft: View, rules: Variant) -> View:
    """Return the draft under these rules, with some upcard if they have just come to need one."""
    needs_one = rules.upcard_rules and not draft.variant.upcard_rules and draft.upcard is None
    draft = replace(draft, variant=rules)
    return _with_upcard(draft, STANDARD.limit, doubled=False) if needs_one else draft


def _with_upcard(draft: View, limit: int | None, *, doubled: bool) -> View:
    # An upcard that is still in sight says nothing false about the hidden cards.
    choices = (
        *([draft.upcard] if draft.upcard else []),
        *draft.pile,
        *draft.opponent_has,
        *draft.hand,
        *DECK,
    )
    fitting = (card for card in choices if limit in (None, OKLAHOMA.knock_limit(card)))
    return _owners_kept(
        draft, replace(draft, upcard=next(card for card in fitting if (card.suit == "s") == doubled))
    )


def with_stock(draft: View, stock: int) -> View:
    """Return the draft with this stock. The pile loses its oldest cards if there is no room for both."""
    pile = draft.pile[max(0, stock - _room(draft)) :]
    threw = tuple(card for card in draft.opponent_threw if card in pile)
    return _owners_kept(draft, replace(draft, stock=stock, pile=pile, opponent_threw=threw, history=None))


def most_stock(draft: View) -> int:
    return max(LAST_STOCK, min(FULL_STOCK, _room(draft)))


def _room(draft: View) -> int:
    return len(DECK) - HAND_SIZE - max(HAND_SIZE, len(draft.hand)) - len(draft.pile)


def checked(draft: View) -> View:
    """Return the position that a draft stands for, or raise the reason that there is none.

    The stock shrinks to fit the pile, and the history is kept as long as it agrees with the cards.
    """
    if len(draft.hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise GinError("position.hand_size", count=len(draft.hand))
    if draft.history is not None:
        with suppress(GinError):
            if parse_position(format_position(draft)) == draft:
                return draft
    try:
        return parse_position(format_position(replace(_fitted(draft), history=None)))
    except GinError as error:
        raise error.facts.get("cause", error) from None  # There is no line to point at.


def few_cards(draft: View | str) -> View | None:
    """Return part of a hand, clicked or typed, with the cards that are out of its reach; otherwise None."""
    if isinstance(draft, str):
        try:
            lines, _ = split_lines(draft)
            hand, pile, has = (
                lines[name].cards() if name in lines else () for name in ("hand", "pile", "has")
            )
            require_distinct((*hand, *pile, *has))
        except GinError:
            return None
    else:
        hand, pile, has = draft.hand, draft.pile, draft.opponent_has
    few = replace(BLANK, hand=tuple(sorted(hand)), pile=pile, opponent_has=has)
    return _fitted(few) if 0 < len(hand) < HAND_SIZE else None
