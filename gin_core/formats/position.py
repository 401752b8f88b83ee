"""A position as labelled lines of text. Nothing here runs a kernel, so a refusal is immediate."""

import re
from dataclasses import replace

from gin_core.rules.card_words import excerpt
from gin_core.rules.cards import DECK, HAND_SIZE, Card
from gin_core.rules.message import GinError, Message
from gin_core.rules.moves import Phase
from gin_core.rules.table import FULL_STOCK, LAST_STOCK
from gin_core.rules.variants import Variant
from gin_core.rules.view import ME, OPPONENT, View

from .position_lines import CARD_LISTS, LABELS, NOTHING, SEATS, Line, split_lines
from .position_moves import format_moves, hand_size, replay
from .position_rules import read_rules, written_rules

Lines = dict[str, Line]

_STOCK = re.compile(
    r"(?:还剩|剩余|剩下|还有|剩)? ?([0-9]{1,4}) ?(?:张牌?|張牌?|cards?)?(?: left)?", re.IGNORECASE
)
_ME, _THEM = (f"(?: ?(?:{'|'.join(SEATS[seat])}) ?)?" for seat in (ME, OPPONENT))
# The players may be named, as the table names them, but only in this order.
_SCORE = re.compile(
    rf"{_ME}([0-9]{{1,4}}) ?分? ?(?:[-:比/,~ ]|to|vs) ?{_THEM}([0-9]{{1,4}}) ?分?{_THEM}", re.IGNORECASE
)


def parse_position(text: str) -> View:
    """Return the position that `text` describes, or raise a `ValueError` that names the line and the cause.

    >>> parse_position("hand: 5-6-7♥ K♣ K♦ K♠ 8♠ 8♦ 8♣ 3♦ Q♥\\nstock: 14").turn
    9
    """
    lines = split_lines(text)
    if "hand" not in lines:
        raise GinError("position.no_hand")
    cards = {field: line.cards() for field, line in lines.items() if field in CARD_LISTS}
    if len(cards["hand"]) not in (HAND_SIZE, HAND_SIZE + 1):
        raise lines["hand"].refuse("hand_size", count=len(cards["hand"]))
    _check_one_place(lines, cards)
    lines = {field: line for field, line in lines.items() if field == "moves" or not _blank(field, line)}
    variant, upcard = read_rules(lines)
    view = View(
        hand=tuple(sorted(cards["hand"])),
        phase=Phase.DISCARD if len(cards["hand"]) > HAND_SIZE else Phase.DRAW,
        stock=FULL_STOCK,
        pile=cards.get("pile", ()),
        variant=variant,
        upcard=upcard,
        opponent_has=tuple(sorted(cards.get("has", ()))),
        opponent_threw=cards.get("threw", ()),
        just_took=lines["took"].card() if "took" in lines else None,
        scores=_scores(lines["score"], variant) if "score" in lines else (0, 0),
        dealer=_seat(lines["dealer"]) if "dealer" in lines else OPPONENT,
    )
    return _replayed(view, lines) if "moves" in lines else _completed(view, lines)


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
    usual_threw = view.opponent_threw if replayable else _alternated(view)
    values = {
        "hand": _pretty(sorted(view.hand, key=lambda card: ("shcd".index(card.suit), card.rank))),
        "pile": _pretty(view.pile),
        "has": _pretty(view.opponent_has),
        "threw": view.opponent_threw != usual_threw and (_pretty(view.opponent_threw) or NOTHING[chinese]),
        "took": view.just_took and view.just_took.pretty,
        "stock": str(view.stock),
        **written_rules(view, lang),
        "score": any(view.scores) and "{}-{}".format(*view.scores),
        "dealer": (replayable or view.dealer == ME) and SEATS[view.dealer][chinese],
        "moves": view.history is not None and format_moves(view.history, chinese),
    }
    colon = "：" if chinese else ": "
    return "".join(f"{LABELS[field][chinese]}{colon}{value}\n" for field, value in values.items() if value)


def _pretty(cards: tuple[Card, ...] | list[Card]) -> str:
    return " ".join(card.pretty for card in cards)


def _blank(field: str, line: Line) -> bool:
    """Whether a line says nothing. An empty "oklahoma" is refused instead, since it may mean the mode."""
    return not line.text and field != "oklahoma"


def _check_one_place(lines: Lines, cards: dict[str, tuple[Card, ...]]) -> None:
    places: dict[Card, str] = {}
    for field in filter(("hand", "pile", "has").__contains__, lines):
        for card in cards[field]:
            if card in places:
                first, second = (Message(f"position.place_{name}") for name in (places[card], field))
                raise lines[field].refuse("two_places", card=card, first=first, second=second)
            places[card] = field


def _scores(line: Line, variant: Variant) -> tuple[int, int]:
    match = _SCORE.fullmatch(line.text)
    if not match:
        raise line.refuse("bad_score", text=excerpt(line.text))
    scores = int(match[1]), int(match[2])
    if max(scores) >= variant.target:
        raise line.refuse("match_over", score=max(scores), target=variant.target)
    return scores


def _seat(line: Line) -> int:
    for seat, names in SEATS.items():
        if line.text.lower() in names:
            return seat
    raise line.refuse("bad_dealer", text=excerpt(line.text))


def _stock(line: Line) -> int:
    match = _STOCK.fullmatch(line.text)
    if not match:
        raise line.refuse("bad_stock", text=excerpt(line.text))
    return int(match[1])


def _completed(view: View, lines: Lines) -> View:
    """Fill in what a position without its moves leaves unsaid, and refuse what cannot happen."""
    if len(view.opponent_has) > HAND_SIZE:
        raise lines["has"].refuse("opponent_has_too_many", count=len(view.opponent_has))
    if view.just_took and view.just_took not in view.hand:
        raise lines["took"].refuse("took_not_in_hand", card=view.just_took)
    if view.just_took and view.phase != Phase.DISCARD:
        raise lines["took"].refuse("took_needs_eleven")
    # Only a draw from the stock can leave it at two cards with the deal still going.
    least = LAST_STOCK + (view.phase != Phase.DISCARD or view.just_took is not None)
    most = min(FULL_STOCK, len(DECK) - HAND_SIZE - len(view.hand) - len(view.pile))
    if most < least:
        raise lines["pile"].refuse("pile_too_long", count=len(view.pile), most=len(view.pile) + most - least)
    stock = _stock(lines["stock"]) if "stock" in lines else most
    if stock > most:
        raise lines["stock"].refuse("stock_too_big", count=stock, most=most)
    if stock < least:
        raise lines["stock"].refuse("stock_too_small", count=stock, least=least)
    for card in view.opponent_threw:
        if card not in view.pile and card != view.just_took:
            raise lines["threw"].refuse("threw_not_in_pile", card=card)
    # With no pile given there is no known card to take.
    phase = Phase.STOCK_ONLY if view.phase == Phase.DRAW and not view.pile else view.phase
    view = replace(view, stock=stock, phase=phase)
    threw = view.opponent_threw if "threw" in lines else _alternated(view)
    return replace(view, opponent_threw=tuple(card for card in view.pile if card in threw))


def _alternated(view: View) -> tuple[Card, ...]:
    """Return the opponent's discards if the players alternated; the top one is theirs unless it was taken."""
    starts_with_upcard = view.pile[:1] == (view.upcard,) if view.upcard else not view.forgotten
    discards = view.pile[starts_with_upcard:]
    return discards[::-1][view.just_took is not None :: 2][::-1]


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
        "has": typed.opponent_has == view.opponent_has,
        "threw": set(typed.opponent_threw) == set(view.opponent_threw),
        "took": typed.just_took == view.just_took,
        "stock": "stock" in lines and _stock(lines["stock"]) == view.stock,
    }
    for field, agrees in agreed.items():
        if field in lines and not agrees:
            raise lines[field].refuse("moves_disagree", moves=lines["moves"].number)
    return view
