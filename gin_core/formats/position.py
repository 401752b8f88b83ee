"""A position as labelled lines of text. Nothing here runs a kernel, so a refusal is immediate."""

import re
from dataclasses import replace

from gin_core.message import GinError, Message
from gin_core.rules.cards import DECK, HAND_SIZE, Card, pretty
from gin_core.rules.moves import PASS, Phase
from gin_core.rules.table import FULL_STOCK, LAST_STOCK, Table
from gin_core.rules.view import ME, OPPONENT, View

from .position_layout import split_lines
from .position_lines import Line, Lines, at_line
from .position_moves import format_moves, hand_size, replay
from .position_remarks import check_remark
from .position_rules import read_rules, written_rules
from .position_values import Pile, read_pile, read_scores, read_seat, read_stock
from .position_words import LABELS, LOOSE_UPCARD, NOTHING, SEATS

_AFTER_DRAWING = re.compile(r"^\((?:after draw(?:ing)?|摸牌后|mine|me|我)\)", re.IGNORECASE)


def parse_position(text: str) -> View:
    """Return the position that `text` describes, or raise a `ValueError` that names the line and the cause.

    >>> parse_position("hand: 5-6-7♥ K♣ K♦ K♠ 8♠ 8♦ 8♣ 3♦ Q♥\\nstock: 14").turn
    9
    """
    lines, remarks = split_lines(text)
    if "hand" not in lines:
        raise GinError("position.no_hand")
    hand, pile = _hand(lines), read_pile(lines)
    cards = {field: lines[field].cards() for field in ("has", "threw") if field in lines}
    _check_one_place(lines, {"hand": hand, "pile": pile.cards, "has": cards.get("has", ())})
    lines = {field: line for field, line in lines.items() if field == "moves" or not _blank(field, line)}
    variant, upcard = read_rules(lines)
    view = View(
        hand=tuple(sorted(hand)),
        phase=Phase.DISCARD if len(hand) > HAND_SIZE else Phase.DRAW,
        stock=FULL_STOCK,
        pile=pile.cards,
        variant=variant,
        upcard=upcard,
        opponent_has=tuple(sorted(cards.get("has", ()))),
        opponent_threw=cards.get("threw", ()),
        just_took=lines["took"].card() if "took" in lines else None,
        scores=read_scores(lines["score"], variant) if "score" in lines else (0, 0),
        dealer=read_seat(lines["dealer"]) if "dealer" in lines else OPPONENT,
    )
    view = _replayed(view, lines) if "moves" in lines else _completed(view, lines, pile)
    for number, remark in remarks:
        with at_line(number):
            check_remark(remark, lines, (*view.hand, *view.pile, *view.opponent_has, *filter(None, [upcard])))
    return view


def as_view(position: View | str) -> View:
    """Return a position given as a `View` or as its text."""
    if isinstance(position, View):
        return position
    if not isinstance(position, str):
        raise GinError("position.not_a_position", text=type(position).__name__)
    return parse_position(position)


def format_position(view: View | str, lang: str = "zh") -> str:
    """Return the text that `parse_position` reads back as exactly this view."""
    view, chinese = as_view(view), lang == "zh"
    replayable = view.history is not None
    usual_threw = view.opponent_threw if replayable else alternated(view)
    values = {
        "hand": _written_hand(view),
        "pile": pretty(view.pile),
        "has": pretty(view.opponent_has),
        "threw": view.opponent_threw != usual_threw and (pretty(view.opponent_threw) or NOTHING[chinese]),
        "took": view.just_took and view.just_took.pretty,
        "stock": str(view.stock),
        **written_rules(view, lang),
        "score": any(view.scores) and "{}-{}".format(*view.scores),
        "dealer": (replayable or view.dealer == ME) and SEATS[view.dealer][chinese],
        "moves": view.history is not None and format_moves(view.history, chinese),
    }
    colon = "：" if chinese else ": "
    labels = {field: LABELS[field][chinese] for field in values}
    if not chinese and _could_be_on_top(view):
        labels["upcard"] = "first upcard"
    return "".join(f"{labels[field]}{colon}{value}\n" for field, value in values.items() if value)


def _written_hand(view: View) -> str:
    return pretty(sorted(view.hand, key=lambda card: ("shcd".index(card.suit), card.rank)))


def _blank(field: str, line: Line) -> bool:
    """Whether a line says nothing. An empty "oklahoma" is refused instead, since it may mean the mode."""
    return line.empty if field in ("score", "dealer") else not line.text and field != "oklahoma"


def _hand(lines: Lines) -> tuple[Card, ...]:
    """Return the hand, with the card just drawn if that is given on a line of its own."""
    hand = lines["hand"].without(_AFTER_DRAWING).cards()
    drawn = lines["drew"].card() if "drew" in lines else None
    if drawn and drawn not in hand:
        hand = (*hand, drawn)
    if len(hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise lines["hand"].refuse("hand_size", count=len(hand))
    if drawn and len(hand) == HAND_SIZE:
        raise lines["drew"].refuse("took_needs_eleven")
    return hand


def _check_one_place(lines: Lines, cards: dict[str, tuple[Card, ...]]) -> None:
    places: dict[Card, str] = {}
    for field, line in lines.items():
        place = "pile" if field == "top" else field
        for card in cards.get(place, ()):
            if places.setdefault(card, place) != place:
                first, second = (Message(f"position.place_{name}") for name in (places[card], place))
                raise line.refuse("two_places", card=card, first=first, second=second)


def _completed(view: View, lines: Lines, pile: Pile) -> View:
    """Fill in what a position without its moves leaves unsaid, and refuse what cannot happen."""
    if len(view.opponent_has) > HAND_SIZE:
        raise lines["has"].refuse("opponent_has_too_many", count=len(view.opponent_has))
    if view.just_took and view.just_took not in view.hand:
        raise lines["took"].refuse("took_not_in_hand", card=view.just_took)
    if view.just_took and view.phase != Phase.DISCARD:
        raise lines["took"].refuse("took_needs_eleven")
    for card in view.opponent_threw:
        if card not in view.pile and card != view.just_took:
            raise lines["threw"].refuse("threw_not_in_pile", card=card)
    view = replace(view, stock=_stock(view, lines, pile))
    if view.upcard and _is_opening(view):
        table = Table.opening(view.upcard, view.dealer)
        return View.of(
            table.after(PASS) if view.dealer == ME else table, ME, view.hand, view.variant, view.scores
        )
    view = _with_upcard_placed(view, lines)
    # With no pile given there is no known card to take.
    phase = Phase.STOCK_ONLY if view.phase == Phase.DRAW and not view.pile else view.phase
    return replace(view, phase=phase, opponent_threw=_threw(view, lines))


def _stock(view: View, lines: Lines, pile: Pile) -> int:
    # Only a draw from the stock can leave it at two cards with the deal still going.
    least = LAST_STOCK + (view.phase != Phase.DISCARD or view.just_took is not None)
    size = len(view.pile) if "stock" in lines else pile.size
    if size is None:
        raise lines["pile"].refuse("forgotten_needs_stock")
    most = min(FULL_STOCK, len(DECK) - HAND_SIZE - len(view.hand) - size)
    if most < least:
        raise lines["pile"].refuse("pile_too_long", count=size, most=size + most - least)
    stock = read_stock(lines["stock"]) if "stock" in lines else most
    if stock > most:
        raise lines["stock"].refuse("stock_too_big", count=stock, most=most)
    if stock < least:
        raise lines["stock"].refuse("stock_too_small", count=stock, least=least)
    return stock


def _is_opening(view: View) -> bool:
    """Whether nothing shows that anyone has done more than pass the first upcard."""
    untouched = view.stock == FULL_STOCK and not (view.opponent_has or view.opponent_threw)
    on_offer = view.pile in ((), (view.upcard,)) and view.upcard not in view.hand
    return untouched and on_offer and len(view.hand) == HAND_SIZE


def _could_be_on_top(view: View) -> bool:
    """Whether a plain "upcard" might mean the card now on offer: it is nowhere else, and sets no rule."""
    return bool(view.lost_upcard) and len(view.hand) == HAND_SIZE and not view.variant.uses_upcard


def _with_upcard_placed(view: View, lines: Lines) -> View:
    """A card that was face up is not in the stock. Out of sight, it is forgotten or the opponent has it."""
    upcard = view.lost_upcard
    if upcard is None:
        return view
    line = next(lines[field] for field in ("upcard", "knock card", "oklahoma") if field in lines)
    # Version 0.1 wrote a plain "upcard" for the first one, under a hand and a stock in just this form.
    copied = lines["hand"].text == _written_hand(view) and "stock" in lines and line.label == "upcard"
    if line.label in LOOSE_UPCARD and _could_be_on_top(view) and not copied:
        raise line.refuse("which_upcard", card=upcard)
    if view.forgotten:
        return view
    if not (view.pile or view.just_took or "stock" in lines):
        # Eleven cards and no more said: the first draw, with the upcard still lying there.
        return replace(view, pile=(upcard,), stock=view.stock - 1)
    if len(view.opponent_has) == HAND_SIZE:
        raise line.refuse("upcard_nowhere", card=upcard)
    return replace(view, opponent_has=tuple(sorted((*view.opponent_has, upcard))))


def _threw(view: View, lines: Lines) -> tuple[Card, ...]:
    """Return the opponent's discards: those named, those not the viewer's, or every other one."""
    mine = lines["mine"].cards() if "mine" in lines else ()
    for card in mine:
        if card not in (*view.pile, *view.opponent_has) or card in view.opponent_threw:
            raise lines["mine"].refuse("mine_not_in_pile", card=card)
    if "threw" in lines:
        return tuple(card for card in view.pile if card in view.opponent_threw)
    return tuple(card for card in discards_in(view) if card not in mine) if mine else alternated(view)


def discards_in(view: View) -> tuple[Card, ...]:
    """Return the pile without the first upcard, which nobody threw."""
    starts_with_upcard = view.pile[:1] == (view.upcard,) if view.upcard else not view.forgotten
    return view.pile[starts_with_upcard:]


def alternated(view: View) -> tuple[Card, ...]:
    """Return the opponent's discards if the players alternated; the top one is theirs unless it was taken."""
    return discards_in(view)[::-1][view.just_took is not None :: 2][::-1]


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
        "top": typed.pile[-1:] == view.pile[-1:],
        "mine": "mine" in lines and set(lines["mine"].cards()).isdisjoint(view.opponent_threw),
        "has": typed.opponent_has == view.opponent_has,
        "threw": set(typed.opponent_threw) == set(view.opponent_threw),
        "took": typed.just_took == view.just_took,
        "stock": "stock" in lines and read_stock(lines["stock"]) == view.stock,
    }
    for field, agrees in agreed.items():
        if field in lines and not agrees:
            raise lines[field].refuse("moves_disagree", moves=lines["moves"].number)
    return view
