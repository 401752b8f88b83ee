"""What lies on the table during a step: a few cards, or a real deal stacked to reach a position."""

from dataclasses import dataclass
from functools import cached_property

from gin_core.rules.cards import HAND_SIZE, Card
from gin_core.rules.deal import Deal
from gin_core.rules.match import shuffled_deck
from gin_core.rules.moves import DRAW, Action, Move, Phase, as_move
from gin_core.rules.notation import as_card, as_cards
from gin_core.rules.table import Table
from gin_core.rules.variants import STANDARD, Variant
from gin_core.rules.view import ME, OPPONENT


@dataclass(frozen=True)
class Cards:
    """A row of cards with no deal behind it. `held` lies face up above the row."""

    row: str
    held: str = ""


@dataclass(frozen=True)
class Dealt:
    """A deal, told by the hands as they are now and by what has happened.

    In `history`, "pass", "take" and "draw" are those moves, a card is a discard, and "knock:Kd" is a knock.
    Whoever discards without having drawn has drawn that very card, or with "7h/Kd" the one before the
    stroke. A final "draw" brings the last card of `hand`. `stock` is the cards that come next; whatever is
    not named is shuffled in.
    """

    hand: str
    upcard: str
    history: str = ""
    opponent: str = ""
    stock: str = ""
    dealer: int = ME
    variant: Variant = STANDARD
    scores: tuple[int, int] = (0, 0)

    @cached_property
    def deal(self) -> Deal:
        table, drawn = self._replayed()
        hands, draws = [list(as_cards(self.hand)), list(as_cards(self.opponent))], list(drawn)
        for event in reversed(table.history):
            held = hands[event.seat]
            if event.action in (Action.DRAW, Action.TAKE):
                gained = event.card or draws.pop()
                held[:] = [card for card in held if card != gained]
            elif event.move.card:
                held.append(event.move.card)
        deal = Deal.from_deck(self.variant, self._deck(hands, drawn), self.dealer, self.scores)
        for event in table.history:
            deal = deal.play(event.move)
        return deal

    def _replayed(self) -> tuple[Table, list[Card]]:
        """Return the table after `history`, and the cards drawn from the stock."""
        table, drawn = Table.opening(as_card(self.upcard), self.dealer), []
        for token in self.history.split():
            draw, _, rest = token.rpartition("/")
            move = _read_move(rest)
            if move.action == Action.DRAW:
                drawn.append(as_cards(self.hand)[-1])
            elif move.card and table.phase != Phase.DISCARD:
                drawn.append(as_card(draw) if draw else move.card)
                table = table.after(DRAW)
            table = table.after(move)
        return table, drawn

    def _deck(self, dealt: list[list[Card]], drawn: list[Card]) -> list[Card]:
        rest = [as_card(self.upcard), *drawn, *as_cards(self.stock)]
        spare = [card for card in shuffled_deck(0) if card not in {*dealt[ME], *dealt[OPPONENT], *rest}]
        missing = HAND_SIZE - len(dealt[OPPONENT])
        hands = dealt[ME], dealt[OPPONENT] + spare[:missing]
        return hands[1 - self.dealer] + hands[self.dealer] + rest + spare[missing:]


Board = Cards | Dealt


def _read_move(token: str) -> Move:
    if token.partition(":")[0] in tuple(Action):
        return as_move(token.replace(":", " "))
    return Move(Action.DISCARD, as_card(token))
