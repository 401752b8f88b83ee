"""The view that a position's exact lines stand for: what they leave unsaid, and what cannot happen."""

from dataclasses import replace

from gin_core.message import GinError, Message
from gin_core.rules.cards import DECK, HAND_SIZE, Card
from gin_core.rules.moves import PASS, Phase
from gin_core.rules.table import FULL_STOCK, Table
from gin_core.rules.view import ME, OPPONENT, View
from gin_core.typed.lines import Lines

from .position_moves import hand_size, replay
from .position_pile import cards_at, thrown_by_him, with_pile_and_stock
from .position_rules import rules_from, upcard_lines
from .position_words import SEATS

_PLACES = {"hand": "hand", "pile": "pile", "top card": "pile", "opponent has": "has"}


def view_from(lines: Lines) -> View:
    if "hand" not in lines:
        raise GinError("position.no_hand")
    hand = _hand(lines)
    _check_one_place(lines, hand)
    variant, upcard = rules_from(lines)
    mine, theirs = map(int, lines["score"].text.split("-")) if "score" in lines else (0, 0)
    if max(mine, theirs) >= variant.target:
        raise lines["score"].refuse("match_over", score=max(mine, theirs), target=variant.target)
    view = View(
        hand=tuple(sorted(hand)),
        phase=Phase.DISCARD if len(hand) > HAND_SIZE else Phase.DRAW,
        stock=FULL_STOCK,
        pile=_named_pile(lines),
        variant=variant,
        upcard=upcard,
        opponent_has=tuple(sorted(cards_at(lines, "opponent has"))),
        opponent_threw=cards_at(lines, "opponent threw"),
        just_took=next(iter(cards_at(lines, "just took")), None),
        scores=(mine, theirs),
        dealer=SEATS.index(lines["dealer"].text) if "dealer" in lines else OPPONENT,
    )
    return _replayed(view, lines) if "moves" in lines else _completed(view, lines)


def _hand(lines: Lines) -> tuple[Card, ...]:
    """Return the hand, with the card just drawn if that is given on a line of its own."""
    hand = tuple(dict.fromkeys(cards_at(lines, "hand") + cards_at(lines, "just drew")))
    if len(hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise lines["hand"].refuse("hand_size", count=len(hand))
    if "just drew" in lines and len(hand) == HAND_SIZE:
        raise lines["just drew"].refuse("took_needs_eleven")
    return hand


def _named_pile(lines: Lines) -> tuple[Card, ...]:
    pile, top = cards_at(lines, "pile"), cards_at(lines, "top card")
    if top and top[0] in pile[:-1]:
        raise lines["top card"].refuse("top_not_last", card=top[0])
    return tuple(dict.fromkeys(pile + top))


def _check_one_place(lines: Lines, hand: tuple[Card, ...]) -> None:
    places: dict[Card, str] = {}
    for label in filter(_PLACES.__contains__, lines):
        for card in hand if label == "hand" else cards_at(lines, label):
            if places.setdefault(card, _PLACES[label]) != _PLACES[label]:
                first, second = (Message(f"position.place_{name}") for name in (places[card], _PLACES[label]))
                raise lines[label].refuse("two_places", card=card, first=first, second=second)


def _completed(view: View, lines: Lines) -> View:
    """Fill in what a position without its moves leaves unsaid."""
    if len(view.opponent_has) > HAND_SIZE:
        raise lines["opponent has"].refuse("opponent_has_too_many", count=len(view.opponent_has))
    if view.just_took and view.just_took not in view.hand:
        raise lines["just took"].refuse("took_not_in_hand", card=view.just_took)
    if view.just_took and view.phase != Phase.DISCARD:
        raise lines["just took"].refuse("took_needs_eleven")
    view = with_pile_and_stock(view, lines)
    if view.upcard and _is_opening(view):
        table = Table.opening(view.upcard, view.dealer)
        return View.of(
            table.after(PASS) if view.dealer == ME else table, ME, view.hand, view.variant, view.scores
        )
    view = _with_upcard_placed(view, lines)
    # With no pile given there is no known card to take.
    phase = Phase.STOCK_ONLY if view.phase == Phase.DRAW and not view.pile else view.phase
    return replace(view, phase=phase, opponent_threw=thrown_by_him(view, lines))


def _is_opening(view: View) -> bool:
    """Whether nothing shows that anyone has done more than pass the first upcard."""
    untouched = view.stock == FULL_STOCK and not (view.opponent_has or view.opponent_threw)
    on_offer = view.pile in ((), (view.upcard,)) and view.upcard not in view.hand
    return untouched and on_offer and len(view.hand) == HAND_SIZE


def could_be_on_top(view: View) -> bool:
    """Whether a plain "upcard" might mean the card now on offer: it is nowhere else, and sets no rule."""
    return bool(view.lost_upcard) and len(view.hand) == HAND_SIZE and not view.variant.uses_upcard


def _with_upcard_placed(view: View, lines: Lines) -> View:
    """A card that was face up is not in the stock. Out of sight, it is forgotten or the opponent has it."""
    upcard = view.lost_upcard
    if upcard is None:
        return view
    if "upcard or top card" in lines and could_be_on_top(view):
        raise lines["upcard or top card"].refuse("which_upcard", card=upcard)
    if view.forgotten:
        return view
    if not (view.pile or view.just_took or "stock" in lines):
        # Eleven cards and no more said: the first draw, with the upcard still lying there.
        return replace(view, pile=(upcard,), stock=view.stock - 1)
    if len(view.opponent_has) == HAND_SIZE:
        raise upcard_lines(lines)[-1].refuse("upcard_nowhere", card=upcard)
    return replace(view, opponent_has=tuple(sorted((*view.opponent_has, upcard))))


def _replayed(typed: View, lines: Lines) -> View:
    """Return the view that the moves lead to. Any other line given must agree with them."""
    if typed.upcard is None:
        raise lines["moves"].refuse("moves_need_upcard")
    table, taken = replay(lines["moves"], typed.upcard, typed.dealer if "dealer" in lines else None)
    view = View.of(table, ME, typed.hand, typed.variant, typed.scores)
    if len(view.hand) != hand_size(table):
        raise lines["hand"].refuse("moves_hand_size", count=len(view.hand), expected=hand_size(table))
    for card in DECK:
        elsewhere = card in view.pile or card in view.opponent_has
        if (card in view.hand and elsewhere) or (card in taken and card not in view.hand):
            raise lines["hand"].refuse("moves_gone" if elsewhere else "moves_kept", card=card)
    agreed = {
        "pile": typed.pile == view.pile,
        "top card": typed.pile[-1:] == view.pile[-1:],
        "i threw": set(cards_at(lines, "i threw")).isdisjoint(view.opponent_threw),
        "opponent has": typed.opponent_has == view.opponent_has,
        "opponent threw": set(typed.opponent_threw) == set(view.opponent_threw),
        "just took": typed.just_took == view.just_took,
        "stock": "stock" in lines and int(lines["stock"].text) == view.stock,
    }
    for label, agrees in agreed.items():
        if label in lines and not agrees:
            raise lines[label].refuse("moves_disagree", moves=lines["moves"].number)
    return view
