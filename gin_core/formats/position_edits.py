"""Changing a position a card at a time. A draft is a `View` that may not be a possible position yet."""

from contextlib import suppress
from dataclasses import replace

from gin_core.message import GinError
from gin_core.rules.cards import DECK, HAND_SIZE, Card, require_distinct
from gin_core.rules.moves import Phase
from gin_core.rules.table import FULL_STOCK, LAST_STOCK
from gin_core.rules.variants import OKLAHOMA, STANDARD, Variant, house_rules, in_mode
from gin_core.rules.view import View
from gin_core.typed.position import exact_position

from .position import format_position, read_position
from .position_pile import alternated, cards_at, discards_in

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
    return discards_in(_fitted(draft))


def with_other_owner(draft: View, card: Card) -> View:
    """Return the draft with a card of the pile credited to the other player."""
    threw = {*draft.opponent_threw} ^ {card}
    return replace(draft, opponent_threw=tuple(each for each in draft.pile if each in threw), history=None)


def _owners_kept(before: View, after: View) -> View:
    """If nobody has said whose the discards are, credit them afresh, as those of a typed pile are."""
    if before.opponent_threw != alternated(_fitted(before)):
        return after
    return replace(after, opponent_threw=alternated(_fitted(after)))


def _fitted(draft: View) -> View:
    return replace(draft, stock=min(draft.stock, most_stock(draft)))


def with_limit(draft: View, limit: int | None, *, doubled: bool = False, given: Card | None = None) -> View:
    """Return the draft under Standard rules, or under Oklahoma with this limit.

    House rules stay. An upcard that no longer fits is dropped, and only doubling needs another: a spade.
    The upcard once `given` returns if it fits again.
    """
    rules = in_mode(draft.variant, STANDARD if limit is None else OKLAHOMA)
    doubled = doubled and rules.spades_double
    # A spade that is still in sight says nothing about the hidden cards.
    spades = (*draft.pile, *draft.opponent_has, *draft.hand, *DECK) if doubled else ()
    fitting = (
        card
        for card in filter(None, (given, draft.upcard, *spades))
        if limit in (None, OKLAHOMA.knock_limit(card)) and rules.multiplier(card) == 1 + doubled
    )
    upcard = next(fitting, None)
    if limit is not None:
        rules = house_rules(rules, limit=OKLAHOMA.limit if upcard else limit)
    return _owners_kept(draft, replace(draft, variant=rules, upcard=upcard))


def table_rules(draft: View) -> Variant:
    """Return the rules of the match. Under Oklahoma, a limit given without its upcard is this deal's only."""
    return house_rules(draft.variant, limit=OKLAHOMA.limit) if draft.variant.upcard_rules else draft.variant


def with_rules(draft: View, rules: Variant) -> View:
    """Return the draft under these rules, with this deal's Oklahoma limit if they still have one."""
    keeps_limit = rules.upcard_rules and draft.variant.upcard_rules
    return replace(draft, variant=house_rules(rules, limit=draft.variant.limit) if keeps_limit else rules)


def with_stock(draft: View, stock: int) -> View:
    """Return the draft with this stock. The pile loses its oldest cards if there is no room for both."""
    pile = draft.pile[max(0, stock - _room(draft)) :]
    threw = tuple(card for card in draft.opponent_threw if card in pile)
    return _owners_kept(draft, replace(draft, stock=stock, pile=pile, opponent_threw=threw, history=None))


def most_stock(draft: View) -> int:
    return max(LAST_STOCK, min(FULL_STOCK, _room(draft)))


def _room(draft: View) -> int:
    return len(DECK) - HAND_SIZE - max(HAND_SIZE, len(draft.hand)) - len(draft.pile)


def has_history(draft: View) -> bool:
    """Return whether the draft has its moves, and they still lead to its cards."""
    with suppress(GinError):
        return draft.history is not None and read_position(format_position(draft)) == draft
    return False


def checked(draft: View) -> View:
    """Return the position that a draft stands for, or raise the reason that there is none.

    The stock shrinks to fit the pile, and the history is kept as long as it agrees with the cards.
    """
    if len(draft.hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise GinError("position.hand_size", count=len(draft.hand))
    if has_history(draft):
        return draft
    try:
        return read_position(format_position(replace(_fitted(draft), history=None)))
    except GinError as error:
        raise error.facts.get("cause", error) from None  # There is no line to point at.


def few_cards(draft: View | str) -> View | None:
    """Return part of a hand, clicked or typed, with the cards that are out of its reach; otherwise None."""
    if isinstance(draft, str):
        try:
            lines, _ = exact_position(draft)
            hand, pile, has = (cards_at(lines, label) for label in ("hand", "pile", "opponent has"))
            require_distinct((*hand, *pile, *has))
        except GinError:
            return None
    else:
        hand, pile, has = draft.hand, draft.pile, draft.opponent_has
    few = replace(BLANK, hand=tuple(sorted(hand)), pile=pile, opponent_has=has)
    return _fitted(few) if 0 < len(hand) < HAND_SIZE else None
