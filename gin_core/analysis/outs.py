"""Outs: the cards that would complete or extend a meld, where they are, and the chance of drawing one."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Literal

import numpy as np

from gin_core.kernels.table import melds as kernels
from gin_core.rules.cards import HAND_SIZE, Card, from_mask, spelled, to_mask
from gin_core.rules.drawn import Drawn
from gin_core.rules.melds import arrange, deadwood
from gin_core.rules.moves import Phase
from gin_core.rules.notation import CardsLike
from gin_core.rules.table import LAST_STOCK
from gin_core.rules.view import View

from .frames import frame
from .hands import discard_from, view_of_hand
from .opponents import YARDSTICK, Opponent, style_of
from .reading import is_readable, likely_hands
from .terms import deadwood_on_drawing, live_outs, outs_of, outs_to

if TYPE_CHECKING:
    from pandas import DataFrame

SOON = 3  # draws

# "top": on top of the pile, and the viewer may take it now.
Place = Literal["live", "top", "pile", "opponent"]
# "borrow": the meld would take a card out of another.
Kind = Literal["three", "pair", "connector", "gap", "meld", "borrow"]
Cards = tuple[Card, ...]


@dataclass(frozen=True)
class Out:
    """A helpful card. `saves` is the deadwood shed by drawing it and then discarding for least deadwood."""

    card: Card
    place: Place
    saves: int


@dataclass(frozen=True)
class Chance:
    """Some outs, and the chance of drawing one from the stock next turn, or within `Outs.draws` draws."""

    outs: tuple[Out, ...]
    next_turn: float
    soon: float

    @property
    def live(self) -> Cards:
        return tuple(out.card for out in self.outs if out.place == "live")

    @property
    def dead(self) -> bool:
        """Whether every out is buried in the pile or known to be with the opponent."""
        return all(out.place in ("pile", "opponent") for out in self.outs)


@dataclass(frozen=True)
class Combination:
    kind: Kind
    cards: Cards
    chance: Chance


@dataclass(frozen=True)
class Outs(Drawn):
    """With eleven cards, everything is for the ten left by `discard`.

    With fewer than ten, as in a worked example, nothing is discarded and there is no knock or Gin to reach.
    """

    view: View
    discard: Card | None
    deadwood: int
    draws: int  # `SOON`, or fewer if the stock runs out first
    combinations: tuple[Combination, ...]  # most promising first
    to_meld: Chance
    to_knock: Chance | None  # None if the hand is already within the limit, or only Gin is allowed
    to_gin: Chance | None
    sampled: bool  # False if every unseen card was taken to be as likely

    @property
    def dead(self) -> tuple[Combination, ...]:
        """The two-card combinations to break first: no out is left, and they have a card to spare."""
        twos = (each for each in self.combinations if len(each.cards) == 2 and each.kind != "borrow")
        return tuple(each for each in twos if each.chance.dead and self.spare(each))

    def spare(self, combination: Combination) -> Cards:
        """Return the cards of a combination that no live one needs."""
        live = (each for each in self.combinations if each.kind != "three" and not each.chance.dead)
        needed = {card for each in live for card in each.cards}
        return tuple(card for card in combination.cards if card not in needed)

    def to_frame(self) -> "DataFrame":
        """Return a row a combination: its outs, how many are live, and the chances of drawing one."""
        rows = []
        for each in self.combinations:
            chance = each.chance
            outs = spelled([out.card for out in chance.outs]), spelled(chance.live), len(chance.live)
            rows.append((spelled(each.cards), each.kind, *outs, chance.next_turn, chance.soon))
        return frame(rows, ("cards", "kind", "out_cards", "live_cards", "outs", "next_turn", "soon"))


def find_outs(
    position: View | CardsLike, *, opponent: Opponent | None = YARDSTICK, discard: Card | str | None = None
) -> Outs:
    """Return the outs of a position's hand, or of a few cards.

    Chances allow for what `opponent` probably holds, if he can be read; with None, they are plain counting.
    Of eleven cards, `discard` goes; by default, one that leaves least deadwood.
    """
    view = view_of_hand(position)
    discard = discard_from(view, discard)
    if opponent is not None:
        style_of(opponent)
    hands = likely_hands(view, opponent) if opponent is not None and is_readable(view) else None
    kept = view.without(discard)
    now = deadwood(kept)
    found = [
        Combination(kind, cards, _chance(view, kept, outs, hands))
        for kind, cards, outs in held_combinations(kept)
    ]
    found.sort(key=lambda each: (each.kind == "meld", -len(each.chance.live), -each.chance.soon))

    def reaching(most: int) -> Chance | None:
        return _chance(view, kept, outs_to(most, kept), hands) if len(kept) == HAND_SIZE else None

    to_knock = reaching(view.knock_limit) if 0 < view.knock_limit < now else None
    to_meld = _chance(view, kept, outs_of(kept), hands)
    draws = min(SOON, draws_left(view))
    return Outs(view, discard, now, draws, tuple(found), to_meld, to_knock, reaching(0), hands is not None)


def count_outs(position: View | CardsLike, *, discard: Card | str | None = None) -> int:
    """Return how many live outs `find_outs` would list, quickly enough for a bot to ask of every discard."""
    view = view_of_hand(position)
    return len(live_outs(view, view.without(discard_from(view, discard))))


def draws_left(view: View) -> int:
    """Return how many more cards the viewer can draw if both players draw from the stock."""
    draws_first = view.my_turn == (view.phase != Phase.DISCARD)
    return (view.stock - LAST_STOCK + draws_first) // 2


def held_combinations(hand: Cards) -> Iterator[tuple[Kind, Cards, Cards]]:
    """Yield each combination in a hand as its kind, its cards and its outs outside the hand."""
    arrangement = arrange(hand)
    twos = {two: outs for two in combinations(arrangement.loose, 2) if (outs := _completing(two, hand))}
    threes = {tuple(sorted({*one, *other})) for one, other in combinations(twos, 2) if set(one) & set(other)}
    for three in sorted(threes):
        outs = _completing(three, hand)
        # A third card that adds no out leaves it a two-card combination.
        if outs not in (twos.get(two) for two in combinations(three, 2)):
            yield "three", three, outs
    for (low, high), outs in twos.items():
        yield ("pair", "connector", "gap")[high.rank - low.rank], (low, high), outs  # type: ignore[misc]
    listed = {card for outs in twos.values() for card in outs}
    for meld in arrangement.melds:
        if outs := _completing(meld, hand):
            listed.update(outs)
            yield "meld", meld, outs
    borrowed: dict[Cards, list[Card]] = {}
    for out in (card for card in outs_of(hand) if card not in listed):
        for meld in (meld for meld in arrange((*hand, out)).melds if out in meld):
            borrowed.setdefault(tuple(card for card in meld if card != out), []).append(out)
    for cards, cards_outs in borrowed.items():
        yield "borrow", cards, tuple(cards_outs)


def _completing(cards: Collection[Card], hand: Collection[Card]) -> Cards:
    return from_mask(kernels.completing(to_mask(cards)) & ~to_mask(hand))


def _place(view: View, card: Card) -> Place:
    if view.my_turn and view.phase in (Phase.OFFER, Phase.DRAW) and view.pile[-1:] == (card,):
        return "top"
    if card in view.opponent_has:
        return "opponent"
    # A card of the hand can only be the one about to be discarded. A first upcard out of sight
    # is likeliest among the forgotten discards.
    return "pile" if card in (*view.pile, *view.hand, view.upcard) else "live"


def _chance(view: View, kept: Collection[Card], cards: Cards, hands: np.ndarray | None) -> Chance:
    hand = to_mask(kept)
    now = kernels.deadwood(hand)
    outs = tuple(
        Out(card, _place(view, card), max(0, now - deadwood_on_drawing(hand, card))) for card in cards
    )
    live = to_mask(out.card for out in outs if out.place == "live")
    if hands is None:
        counts, pool = np.array([live.bit_count()]), len(view.unseen)
    else:
        counts, pool = np.bitwise_count(live & ~hands).astype(int), view.stock + view.forgotten
    hits, missed = [0.0], np.ones(len(counts))
    for drawn in range(min(SOON, draws_left(view))):
        missed *= np.maximum(0, 1 - counts / (pool - drawn))
        hits.append(float(1 - missed.mean()))
    return Chance(outs, hits[:2][-1], hits[-1])
