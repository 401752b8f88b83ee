"""A position made playable, with the hidden cards drawn from the sampler."""

import random

from gin_core.formats.position import as_view
from gin_core.kernels.hidden.sampler import BLOCK
from gin_core.message import GinError
from gin_core.rules.cards import DECK, Card, from_mask
from gin_core.rules.deal import Deal, replayed
from gin_core.rules.moves import Action, Phase
from gin_core.rules.resumed import ResumedDeal
from gin_core.rules.view import View

from .opponents import YARDSTICK, Opponent
from .worlds import kernel_seed, sample_worlds

Cards = tuple[Card, ...]


def deal_from(view: View | str, seed: int = 0, *, opponent: Opponent = YARDSTICK) -> Deal:
    """Return a playable deal in which seat 0 sees `view`, against a hand likely for `opponent` to hold."""
    view = as_view(view)
    if view.phase == Phase.OVER:
        raise GinError("rules.wrong_in_over")
    luck = random.Random(kernel_seed(seed, "deal"))
    hands, stocks = sample_worlds(view, BLOCK, seed=kernel_seed(seed, "hands"), opponent=opponent)
    world = luck.randrange(BLOCK)
    theirs, stock = from_mask(int(hands[world])), list(from_mask(int(stocks[world])))
    # In mid-turn he holds one card more than the sampler gives him.
    spare = [card for card in view.unseen if card not in theirs and card not in stock]
    theirs += tuple(luck.sample(spare, view.opponent_cards - len(theirs)))
    luck.shuffle(stock)
    if view.history is None:
        return ResumedDeal.at(view, theirs, tuple(stock))
    return _dealt_to_fit(view, theirs, tuple(stock), luck)


def with_whole_deck(deal: Deal, seed: int = 0) -> Deal:
    """Return a deal whose hands are both known, with the unseen cards of its stock shuffled into place."""
    unseen = [card for card in DECK if card not in deal.deck]
    random.Random(kernel_seed(seed, "deal")).shuffle(unseen)
    deck = [card or unseen.pop() for card in deal.deck]
    return replayed(Deal.from_deck(deal.variant, deck, deal.dealer, deal.scores), deal.moves)


def _dealt_to_fit(view: View, theirs: Cards, stock: Cards, luck: random.Random) -> Deal:
    """Undo the moves to find a deck that leads here. A draw can be any card that had not yet been face up."""
    history, hands, drawn = view.history or (), (list(view.hand), list(theirs)), []
    for at, event in reversed(list(enumerate(history))):
        hand = hands[event.seat]
        if event.action == Action.DRAW:
            public = {view.upcard, *(earlier.card for earlier in history[:at])}
            drawn.append(luck.choice([card for card in hand if card not in public]))
            hand.remove(drawn[-1])
        elif event.card and event.action != Action.PASS:
            (hand.remove if event.action == Action.TAKE else hand.append)(event.card)
    assert view.upcard
    deck = (*hands[1 - view.dealer], *hands[view.dealer], view.upcard, *drawn[::-1], *stock)
    start = Deal.from_deck(view.variant, deck, view.dealer, view.scores)
    return replayed(start, (event.move for event in history))
