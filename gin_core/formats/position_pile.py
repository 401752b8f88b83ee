"""The pile and the stock of a position, from as much of them as somebody remembers."""

from dataclasses import replace
from itertools import zip_longest

from gin_core.rules.cards import DECK, HAND_SIZE, Card, read_cards
from gin_core.rules.moves import Phase
from gin_core.rules.table import FULL_STOCK, LAST_STOCK
from gin_core.rules.view import ME, View
from gin_core.typed.lines import Lines


def cards_at(lines: Lines, label: str) -> tuple[Card, ...]:
    return read_cards(lines[label].text) if label in lines else ()


def with_pile_and_stock(view: View, lines: Lines) -> View:
    """With no "pile" line, the pile is what each player is said to have thrown."""
    if "pile" not in lines and (view.opponent_threw or cards_at(lines, "i threw")):
        view = _with_discards_piled(view, lines)
    for card in view.opponent_threw:
        if card not in view.pile and card != view.just_took:
            raise lines["opponent threw"].refuse("threw_not_in_pile", card=card)
    return replace(view, stock=_stock(view, lines))


def _with_discards_piled(view: View, lines: Lines) -> View:
    """The players took turns, and the last discard was his. What either then took is no longer there."""
    top, mine = view.pile, cards_at(lines, "i threw")
    his = view.opponent_threw
    if view.just_took:
        his, mine = _ending_with(his, (view.just_took,)), _ending_with(mine, top)
    else:
        his = _ending_with(his, top)
    if not his and view.phase == Phase.DRAW:
        raise lines["i threw"].refuse("top_unknown")
    if his and his[-1] != view.just_took and his[-1] in (*view.hand, *view.opponent_has):
        raise lines["opponent threw"].refuse("last_discard_held", card=his[-1])
    thrown = [card for turn in zip_longest(his[::-1], mine[::-1]) for card in turn if card][::-1]
    pile = tuple(card for card in dict.fromkeys(thrown) if card not in (*view.hand, *view.opponent_has))
    # Every discard, named or not, followed a draw from the stock or a card taken.
    discards = max(2 * len(his) - 1, 2 * len(mine))
    taken = len(view.opponent_has) + sum(card in view.hand for card in his)
    stock = FULL_STOCK - discards + taken - (view.phase == Phase.DISCARD)
    return replace(view, pile=pile, opponent_threw=tuple(card for card in pile if card in his), stock=stock)


def _ending_with(cards: tuple[Card, ...], last: tuple[Card, ...]) -> tuple[Card, ...]:
    return (*(card for card in cards if card not in last), *last)


def _stock(view: View, lines: Lines) -> int:
    """Return the stock as given, or else by the turn, or else all that the pile leaves."""
    # Only a draw from the stock can leave it at two cards with the deal still going.
    least = LAST_STOCK + (view.phase != Phase.DISCARD or view.just_took is not None)
    size = len(view.pile) + (0 if "stock" in lines else _forgotten(lines))
    most = min(FULL_STOCK, len(DECK) - HAND_SIZE - len(view.hand) - size)
    if most < least:
        line = lines.get("pile") or lines.get("opponent threw") or lines["i threw"]
        raise line.refuse("pile_too_long", count=size, most=size + most - least)
    if "stock" not in lines:
        return (
            _stock_by_turn(view, lines, least, most) if "turn" in lines else max(least, min(most, view.stock))
        )
    stock = int(lines["stock"].text)
    if stock > most:
        raise lines["stock"].refuse("stock_too_big", count=stock, most=most)
    if stock < least:
        raise lines["stock"].refuse("stock_too_small", count=stock, least=least)
    return stock


def _forgotten(lines: Lines) -> int:
    count = lines["forgotten"].text if "forgotten" in lines else "0"
    if count == "some" and "turn" not in lines:
        raise lines["forgotten"].refuse("forgotten_needs_stock")
    return 0 if count == "some" else int(count)


def _stock_by_turn(view: View, lines: Lines, least: int, most: int) -> int:
    """Two stocks fit a turn. The smaller is the dealer's, who moves second."""
    turns = {stock: replace(view, stock=stock).turn for stock in range(most, least - 1, -1)}
    turn = int(lines["turn"].text)
    if fitting := [stock for stock in turns if turns[stock] == turn]:
        return fitting[-1] if view.dealer == ME and most not in fitting else fitting[0]
    raise lines["turn"].refuse("impossible_turn", turn=turn, least=turns[most], most=turns[least])


def thrown_by_him(view: View, lines: Lines) -> tuple[Card, ...]:
    """Return the opponent's discards: those named, those not the viewer's, or every other one."""
    mine = cards_at(lines, "i threw")
    for card in mine:
        if card not in (*view.pile, *view.opponent_has) or card in view.opponent_threw:
            raise lines["i threw"].refuse("mine_not_in_pile", card=card)
    if "opponent threw" in lines or view.opponent_threw:
        return tuple(card for card in view.pile if card in view.opponent_threw)
    return tuple(card for card in discards_in(view) if card not in mine) if mine else alternated(view)


def discards_in(view: View) -> tuple[Card, ...]:
    """Return the pile without the first upcard, which nobody threw."""
    starts_with_upcard = view.pile[:1] == (view.upcard,) if view.upcard else not view.forgotten
    return view.pile[starts_with_upcard:]


def alternated(view: View) -> tuple[Card, ...]:
    """Return the opponent's discards if the players alternated; the top one is theirs unless it was taken."""
    return discards_in(view)[::-1][view.just_took is not None :: 2][::-1]
