"""Settling a knock: the spreads, the layoffs and the points."""

from dataclasses import dataclass
from enum import StrEnum

from gin_core.kernels.table import melds as meld_kernels
from gin_core.kernels.table import showdown as kernels
from gin_core.message import GinError

from .cards import HAND_SIZE, Card, from_mask, require_distinct, to_mask
from .drawn import Drawn
from .melds import Arrangement, Meld, arrange
from .moves import check_knock
from .notation import CardsLike, as_card, as_cards
from .variants import OKLAHOMA, STANDARD, Variant, house_rules


class Ending(StrEnum):
    GIN = "gin"
    KNOCK = "knock"
    UNDERCUT = "undercut"
    VOID = "void"


@dataclass(frozen=True)
class Scored:
    """An ending and its points, signed for the knocker."""

    ending: Ending
    points: int


@dataclass(frozen=True)
class Layoff:
    """A defender's card, and the index of the knocker's meld that takes it."""

    card: Card
    meld: int


@dataclass(frozen=True)
class Showdown(Drawn):
    """A settled knock. `points` is signed for the knocker and includes any doubling."""

    ending: Ending
    points: int
    knocker: Arrangement
    defender: Arrangement  # without the cards laid off
    layoffs: tuple[Layoff, ...]  # in an order in which they can be played
    multiplier: int
    least_deadwood: int  # the knocker's; below `knocker.deadwood` when another spread settles better
    bonus: int = 0  # for the Gin or the undercut, before doubling
    big_gin: bool = False  # the bonus is the one for eleven melded cards

    @property
    def scored(self) -> Scored:
        return Scored(self.ending, self.points)

    @property
    def knocker_with_layoffs(self) -> Arrangement:
        """The knocker's spread, with each card laid off in its place."""
        melds = [list(meld) for meld in self.knocker.melds]
        for layoff in self.layoffs:
            melds[layoff.meld].append(layoff.card)
        in_order = (tuple(sorted(meld, key=lambda card: card.rank)) for meld in melds)
        return Arrangement(tuple(in_order), self.knocker.loose)


def settle(
    knocker: CardsLike,
    defender: CardsLike,
    upcard: Card | str | None = None,
    *,
    variant: Variant | str | None = None,
) -> Showdown:
    """Settle a knock between two ten-card hands; the knocker may show eleven that all meld.

    Without a `variant`, giving the first upcard means Oklahoma.
    """
    mine, theirs = as_cards(knocker), as_cards(defender)
    eleven = len(mine) == HAND_SIZE + 1
    for count in (len(mine) - eleven, len(theirs)):
        if count != HAND_SIZE:
            raise GinError("rules.ten_cards", count=count)
    require_distinct(mine + theirs)
    if eleven and (loose := arrange(mine).deadwood):
        raise GinError("rules.eleven_cards", deadwood=loose)
    first = None if upcard is None else as_card(upcard)
    if variant is None:
        variant = STANDARD if first is None else OKLAHOMA
    return settle_hands(mine, theirs, first, house_rules(variant), all_meld=eleven)


def settle_knock(
    hand: tuple[Card, ...], thrown: Card | None, defender: tuple[Card, ...], upcard: Card, variant: Variant
) -> Showdown:
    """Settle the knock that throws one card of an eleven-card `hand`."""
    kept = tuple(card for card in hand if card != thrown)
    return settle_hands(kept, defender, upcard, variant, all_meld=not arrange(hand).loose)


def settle_hands(
    knocker: tuple[Card, ...],
    defender: tuple[Card, ...],
    upcard: Card | None,
    variant: Variant,
    *,
    all_meld: bool,
) -> Showdown:
    """Settle two hands that are known to be sound. `all_meld` says that the knocker's eleven cards did."""
    mine, theirs = to_mask(knocker), to_mask(defender)
    limit, multiplier = variant.knock_limit(upcard), variant.multiplier(upcard)
    least = meld_kernels.deadwood(mine)
    check_knock(least, limit)

    gin = least == 0
    big = gin and all_meld and variant.big_gin_bonus is not None
    gin_bonus = variant.bonus_for_gin(big=big)
    lead, sets, runs = kernels.best_spread(mine, theirs, limit)
    points = kernels.knock_score(lead, gin, gin_bonus, variant.undercut_bonus)
    shown = Arrangement.from_masks(sets, runs, mine ^ sets ^ runs)
    defended, laid = _defend(theirs, 0, 0) if gin else _defend(theirs, sets, runs)
    ending = Ending.GIN if gin else Ending.KNOCK if lead > 0 else Ending.UNDERCUT
    layoffs = _order_layoffs(laid, shown.melds)
    bonus = abs(points - lead)
    return Showdown(ending, points * multiplier, shown, defended, layoffs, multiplier, least, bonus, big)


def _defend(hand: int, their_sets: int, their_runs: int) -> tuple[Arrangement, tuple[Card, ...]]:
    """Return the defender's best arrangement, and the cards laid off."""
    slots = kernels.fourths(their_sets)
    sets = meld_kernels.best_sets(hand, their_runs, slots)
    runs = meld_kernels.cards_in_runs(hand ^ sets)
    placed = meld_kernels.placed(hand ^ sets, their_runs, slots)
    return Arrangement.from_masks(sets, runs, hand ^ sets ^ placed), from_mask(placed ^ runs)


def _order_layoffs(cards: tuple[Card, ...], melds: tuple[Meld, ...]) -> tuple[Layoff, ...]:
    grown = [list(meld) for meld in melds]
    waiting = list(cards)
    layoffs = []
    while waiting:
        # Runs first: a card that also fits a set may be the link that the next one needs.
        _, card, index = min(
            (meld[0].rank == meld[1].rank, card, index)
            for card in waiting
            for index, meld in enumerate(grown)
            if _extends(card, meld)
        )
        waiting.remove(card)
        grown[index].append(card)
        layoffs.append(Layoff(card, index))
    return tuple(layoffs)


def _extends(card: Card, meld: list[Card]) -> bool:
    if meld[0].rank == meld[1].rank:
        return card.rank == meld[0].rank
    return any(abs(card.bit - other.bit) == 1 for other in meld)
