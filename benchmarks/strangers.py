"""Opponents that no network was trained on. Each has its own way of drawing, discarding and knocking.

None is a point among the styles that the engine can simulate. A style's `holds` and `whim` answer
to the kinds of knocking that Reckoner and Worrier show, so the others are the sterner test. The last four
were written without sight of the engine, after it was trained.
"""

import random
from collections.abc import Iterator

from gin_core.kernels.table.bits import RANK, card_points, points
from gin_core.kernels.table.melds import completing, deadwood, loose_cards
from gin_core.rules.cards import CARD_BY_BIT, to_mask
from gin_core.rules.moves import DRAW, PASS, TAKE, Action, Move, Phase
from gin_core.rules.view import View


def each(cards: int) -> Iterator[int]:
    return (card for card in CARD_BY_BIT if cards >> card & 1)


def partners(card: int) -> int:
    """Return the other cards of its rank, and its neighbours in the suit."""
    return (RANK << (card & 15) | 2 << card | 1 << card >> 1) ^ 1 << card


def melds(hand: int, top: int) -> bool:
    """Return whether `top` fits a meld without costing more than it saves."""
    return not loose_cards(hand | 1 << top) >> top & 1 and deadwood(hand | 1 << top) <= deadwood(hand)


class Stranger:
    def __init__(self, seed: int) -> None:
        self.luck = random.Random(seed)

    def takes(self, view: View, hand: int, top: int) -> bool:
        raise NotImplementedError

    def regret(self, view: View, kept: int, card: int) -> float:
        """Return how little he likes throwing `card` to keep `kept`."""
        raise NotImplementedError

    def knocks(self, view: View, left: int) -> bool:
        raise NotImplementedError

    def __call__(self, view: View) -> Move:
        hand = to_mask(view.hand)
        if view.phase != Phase.DISCARD:
            again = any(
                e.seat == 0 and e.action == Action.TAKE and e.card == view.pile[-1]
                for e in view.history or ()
            )
            if view.phase != Phase.STOCK_ONLY and not again and self.takes(view, hand, view.pile[-1].bit):
                return TAKE
            return PASS if view.phase == Phase.OFFER else DRAW
        if view.can_knock and (view.least_deadwood == 0 or self.knocks(view, view.least_deadwood)):
            return Move(Action.KNOCK, view.plain_discard)
        choices = [card for card in view.hand if card != view.just_took]
        self.luck.shuffle(choices)
        return Move(
            Action.DISCARD, min(choices, key=lambda card: self.regret(view, hand ^ 1 << card.bit, card.bit))
        )


class Collector(Stranger):
    """Takes cards to pair them early on, throws his highest lone card, and grows wary after turn 7."""

    def takes(self, view: View, hand: int, top: int) -> bool:
        pairs = (partners(top) & loose_cards(hand)).bit_count()
        return bool(completing(hand) >> top & 1) or (view.turn <= 4 and pairs >= 2)

    def regret(self, view: View, kept: int, card: int) -> float:
        loose = loose_cards(kept)
        return 30 * loose.bit_count() + 12 * bool(partners(card) & loose) - card_points(card)

    def knocks(self, view: View, left: int) -> bool:
        return view.turn <= 7 or left <= 5


class Miser(Stranger):
    """Takes whatever saves four points, keeps no hopes, and knocks with 6 or less."""

    def takes(self, view: View, hand: int, top: int) -> bool:
        return deadwood(hand) - min(deadwood(hand ^ 1 << card | 1 << top) for card in each(hand)) >= 4

    def regret(self, view: View, kept: int, card: int) -> float:
        return deadwood(kept) - abs((card & 15) - 6) / 10

    def knocks(self, view: View, left: int) -> bool:
        return left <= 6


class Reckoner(Stranger):
    """Looks one draw ahead over the unseen cards, and knocks unless he is one card from Gin."""

    def outlook(self, view: View, hand: int) -> float:
        unseen = [card.bit for card in view.unseen]
        after = (loose_cards(hand | 1 << card) for card in unseen)
        return sum(points(loose) - max(map(card_points, each(loose)), default=0) for loose in after) / len(
            unseen
        )

    def takes(self, view: View, hand: int, top: int) -> bool:
        return (
            min(deadwood(hand ^ 1 << card | 1 << top) for card in each(hand)) < self.outlook(view, hand) - 1
        )

    def regret(self, view: View, kept: int, card: int) -> float:
        return self.outlook(view, kept) if deadwood(kept) <= view.least_deadwood + 9 else 100

    def knocks(self, view: View, left: int) -> bool:
        return loose_cards(to_mask(view.without(view.plain_discard))).bit_count() > 1 or view.stock <= 8


class Worrier(Stranger):
    """Takes only for a new meld, follows the opponent's discards, and knocks when the mood takes him."""

    def takes(self, view: View, hand: int, top: int) -> bool:
        return bool(completing(loose_cards(hand)) >> top & 1)

    def regret(self, view: View, kept: int, card: int) -> float:
        near = [(partners(card) & to_mask(cards)).bit_count() for cards in (view.opponent_has, view.pile)]
        return (
            deadwood(kept)
            + 5 * near[0]
            - 1.5 * near[1]
            - 1.5 * (completing(loose_cards(kept)) & to_mask(view.unseen)).bit_count()
        )

    def knocks(self, view: View, left: int) -> bool:
        return left <= 2 or self.luck.random() < 0.5


class Gambler(Stranger):
    """Counts cards rather than points, and plays for Gin until the stock runs low."""

    def takes(self, view: View, hand: int, top: int) -> bool:
        return loose_cards(hand | 1 << top).bit_count() <= loose_cards(hand).bit_count()

    def regret(self, view: View, kept: int, card: int) -> float:
        loose = loose_cards(kept)
        return (
            10 * loose.bit_count()
            - (completing(loose) & to_mask(view.unseen)).bit_count()
            + points(loose) / 50
        )

    def knocks(self, view: View, left: int) -> bool:
        return view.stock <= 10


class Runner(Stranger):
    """Prefers runs to sets, takes any ace or deuce, and wants a point less for a knock every other turn."""

    def takes(self, view: View, hand: int, top: int) -> bool:
        return deadwood(hand | 1 << top) < deadwood(hand) or card_points(top) <= 2

    def regret(self, view: View, kept: int, card: int) -> float:
        loose = loose_cards(kept)
        return deadwood(kept) - 6 * (loose & loose >> 1).bit_count() - 3 * (loose & loose >> 2).bit_count()

    def knocks(self, view: View, left: int) -> bool:
        return left <= 11 - view.turn // 2


class Angler(Stranger):
    """Takes middle cards on spec, baits with the rank he needs, and delays a knock while 4 cards help."""

    def takes(self, view: View, hand: int, top: int) -> bool:
        loose = loose_cards(hand)
        middle = 4 <= card_points(top) <= 8 and loose & (2 << top | 1 << top >> 1)
        return melds(hand, top) or (bool(middle) and loose.bit_count() >= 6)

    def regret(self, view: View, kept: int, card: int) -> float:
        loose = loose_cards(kept)
        wanted = completing(loose) & ~to_mask(view.pile) & ~(1 << card)
        bait = wanted & RANK << (card & 15) and not partners(card) & loose
        return deadwood(kept) - 2 * wanted.bit_count() - 5 * bool(bait)

    def knocks(self, view: View, left: int) -> bool:
        outs = completing(to_mask(view.without(view.plain_discard))) & to_mask(view.unseen)
        return outs.bit_count() < 4 or view.turn >= 10


class Chatter(Stranger):
    """Misses one upcard in six, clings to pairs, recalls three discards, and overlooks knocks on 8 to 10."""

    def takes(self, view: View, hand: int, top: int) -> bool:
        return melds(hand, top) and self.luck.random() >= 1 / 6

    def regret(self, view: View, kept: int, card: int) -> float:
        loose, rank = loose_cards(kept), RANK << (card & 15)
        pair = loose & rank and not to_mask(view.pile[-3:]) & rank
        touching = loose & partners(card) & ~rank
        return deadwood(kept) + 7 * bool(pair) + 2 * bool(touching) + self.luck.gauss(0, 1.5)

    def knocks(self, view: View, left: int) -> bool:
        return left <= 7 or self.luck.random() < 0.3


class Lurker(Stranger):
    """Shuns the pile early, keeps layoffs, and waits to undercut once the opponent has taken two cards."""

    def takes(self, view: View, hand: int, top: int) -> bool:
        saved = deadwood(hand) - deadwood(hand | 1 << top)
        return melds(hand, top) and (view.turn > 4 or saved >= 14)

    def regret(self, view: View, kept: int, card: int) -> float:
        theirs = to_mask(view.opponent_has)
        layoff = completing(theirs) >> card & 1
        hopes = (partners(card) & loose_cards(kept)).bit_count() * max(0, 7 - view.turn)
        return deadwood(kept) + hopes + 9 * layoff + 3 * bool(partners(card) & theirs)

    def knocks(self, view: View, left: int) -> bool:
        return len(view.opponent_has) < 2 or view.stock <= 6


class Sprinter(Stranger):
    """Sheds court cards, paired or not, takes low cards once he has two melds, and knocks at once."""

    def takes(self, view: View, hand: int, top: int) -> bool:
        loose = loose_cards(hand)
        highest = max(map(card_points, each(loose)), default=0)
        return melds(hand, top) or (loose.bit_count() <= 4 and card_points(top) <= min(4, highest - 2))

    def regret(self, view: View, kept: int, card: int) -> float:
        if not loose_cards(kept | 1 << card) >> card & 1:
            return 100 + deadwood(kept)
        if card & 15 >= 10:
            return -20 - (card & 15)
        return 3.5 * (partners(card) & loose_cards(kept)).bit_count() - card_points(card)

    def knocks(self, view: View, left: int) -> bool:
        return True


KINDS = Collector, Miser, Reckoner, Worrier, Gambler, Runner, Angler, Chatter, Lurker, Sprinter
STRANGERS = {kind.__name__.lower(): kind for kind in KINDS}
