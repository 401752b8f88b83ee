"""Why the opponent probably holds a card: what the sampled hands that hold it have in common."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from gin_core.rules.cards import DECK, HAND_SIZE, Card, to_mask
from gin_core.rules.view import View

from .reading import OpponentRead, likely_hands
from .terms import adjoins, partners, ways_to_feed

LIKELIEST = 3
STANDS_OUT = 1.4  # times the chance that he would have of holding the card if his hand were random
MELDED = 0.2  # a take is a clue to a card if the two meld in this share of the hands that hold the card
RULED_OUT = 0.15  # the share of hands below which his discard has all but ruled a kind of meld out


@dataclass(frozen=True)
class Clue:
    """Some likely `cards`, and those that he `took` with which they meld. With none, there is no clue.

    `share` is the chance that what he took is in this kind of meld, a set or a run. The other kind may be
    unlikely because of what he `threw`, or impossible because cards that it needs are `gone`.
    """

    cards: tuple[Card, ...] = ()
    took: tuple[Card, ...] = ()
    in_a_set: bool = False
    share: float = 0.0
    threw: tuple[Card, ...] = ()
    gone: tuple[Card, ...] = ()


def likeliest(read: OpponentRead) -> tuple[Card, ...]:
    """Return the few unseen cards that he most often holds, the likeliest first."""
    return tuple(sorted(read.view.unseen, key=lambda card: -read.holds[card])[:LIKELIEST])


def stands_out(read: OpponentRead, card: Card) -> bool:
    view = read.view
    by_chance = (HAND_SIZE - len(view.opponent_has)) / len(view.unseen)
    # Late in a deal any card is likely, and halfway to certain is enough.
    return read.holds[card] > min(STANDS_OUT * by_chance, (1 + by_chance) / 2)


def clues_to(read: OpponentRead, cards: Iterable[Card]) -> list[Clue]:
    """Return the clues to these unseen cards. Each card is in one clue, and those with none come last."""
    hands, found = likely_hands(read.view, read.opponent), dict[Clue, list[Card]]()
    for card in cards:
        clue = _clue(read.view, card, hands) if stands_out(read, card) else Clue()
        found.setdefault(clue, []).append(card)
    clues = (replace(clue, cards=tuple(some)) for clue, some in found.items())
    return sorted(clues, key=lambda clue: not clue.took)


def _clue(view: View, card: Card, hands: np.ndarray) -> Clue:
    holding = hands[hands >> card.bit & 1 == 1]
    together = {
        taken: _share(holding, [pair for pair in ways_to_feed(view, card) if taken in pair])
        for taken in partners(view.opponent_has, card)
    }
    took = [taken for taken, share in together.items() if share >= MELDED]
    if not took:
        return Clue()
    in_a_set = max(took, key=together.__getitem__).rank == card.rank
    return _taken_for(view, [each for each in took if (each.rank == card.rank) == in_a_set], in_a_set, hands)


def _taken_for(view: View, took: list[Card], in_a_set: bool, hands: np.ndarray) -> Clue:
    """Return the clue in these takes, with whatever tells against the other kind of meld."""
    card, *others = took
    share = min(_share(hands, _ways(view, each, sets=in_a_set)) for each in took)
    clue = Clue(took=tuple(took), in_a_set=in_a_set, share=share)
    other_ways = _ways(view, card, sets=not in_a_set)
    if others or _share(hands, other_ways) > RULED_OUT:
        return clue
    rivals = [each for each in partners(DECK, card) if (each.rank == card.rank) != in_a_set]
    if threw := tuple(each for each in rivals if each in view.opponent_threw and adjoins(card, each)):
        return replace(clue, threw=threw)
    gone = [each for each in rivals if each in (*view.hand, *view.pile)]
    # A card two away matters only if the one between is free.
    needed = tuple(each for each in gone if not any(_between(card, other, each) for other in gone))
    return clue if other_ways else replace(clue, gone=needed)


def _between(one: Card, middle: Card, other: Card) -> bool:
    return one.rank < middle.rank < other.rank or other.rank < middle.rank < one.rank


def _ways(view: View, card: Card, *, sets: bool) -> list[tuple[Card, Card]]:
    return [pair for pair in ways_to_feed(view, card) if (pair[0].rank == card.rank) == sets]


def _share(hands: np.ndarray, pairs: Iterable[tuple[Card, Card]]) -> float:
    """Return the share of `hands` that hold both cards of any of `pairs`."""
    masks = np.array([to_mask(pair) for pair in pairs], np.int64)
    return float((masks & ~hands[:, None] == 0).any(axis=1).mean())
