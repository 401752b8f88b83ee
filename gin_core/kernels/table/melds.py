"""Melds and deadwood. Runs fall out of shifts; only sets that compete with a run need trying."""

import numpy as np

from gin_core.kernels.jit import kernel

from .bits import ALL_CARDS, RANK, SUIT, count, lowest, points, ranks_of, turned


@kernel
def cards_in_runs(hand: int) -> int:
    """Return the cards of `hand` that lie in a run of three or more."""
    # A suit fills 13 of its 16 bits; the empty three keep Q♣ K♣ A♦ from being a run.
    starts = hand & (hand >> 1) & (hand >> 2)
    return starts | (starts << 1) | (starts << 2)


@kernel
def set_ranks(hand: int) -> int:
    """Return the ranks held three or four times."""
    a, b, c, d = hand, hand >> 16, hand >> 32, hand >> 48
    return ((a & b & (c | d)) | (c & d & (a | b))) & SUIT


@kernel
def _beside_pairs(hand: int) -> int:
    """Return the cards whose rank `hand` holds in at least two other suits."""
    a, b, c = turned(hand, 1), turned(hand, 2), turned(hand, 3)
    return (a & b) | (c & (a | b))


@kernel
def meldable(hand: int) -> int:
    """Return the cards of `hand` that lie in some meld, whether or not the melds overlap."""
    return cards_in_runs(hand) | (hand & _beside_pairs(hand))


@kernel
def completing(hand: int) -> int:
    """Return the cards outside `hand` that would lie in some meld if added to it."""
    runs = (hand << 1) & (hand << 2 | hand >> 1) | (hand >> 1) & (hand >> 2)
    return (runs | _beside_pairs(hand)) & ALL_CARDS & ~hand


@kernel
def set_choices(hand: int, ranks: int) -> int:
    """Return how many ways there are to lay, or not lay, sets of these ranks."""
    ways = 1
    while ranks:
        ways *= 6 if count(hand & (RANK << lowest(ranks))) == 4 else 2
        ranks &= ranks - 1
    return ways


@kernel
def chosen_sets(hand: int, ranks: int, choice: int) -> int:
    """Return the cards laid as sets in way number `choice` of `set_choices`."""
    sets = 0
    while ranks:
        rank = lowest(ranks)
        ranks &= ranks - 1
        cards = hand & (RANK << rank)
        if count(cards) == 4:
            way, choice = choice % 6, choice // 6
        else:
            way, choice = choice & 1, choice >> 1
        if way == 1:
            sets |= cards
        elif way > 1:
            sets |= cards ^ (1 << (rank + 16 * (way - 2)))
    return sets


@kernel
def placed(cards: int, their_runs: int, their_fourths: int) -> int:
    """Return the `cards` that form runs, extend `their_runs` or are among `their_fourths`."""
    return (cards_in_runs(cards | their_runs) | their_fourths) & cards


@kernel
def best_sets(hand: int, their_runs: int, their_fourths: int) -> int:
    """Return the cards to lay as sets so that, with the rest `placed`, least deadwood is left."""
    every, in_runs = hand & _beside_pairs(hand), placed(hand, their_runs, their_fourths)
    ranks = ranks_of(every & in_runs)
    sure = every & ~(ranks * RANK)
    if count(every ^ sure) <= 3:  # Nearly always, one set at most is in doubt.
        saved = points(every | placed(hand ^ every, their_runs, their_fourths))
        return every if saved > points(sure | in_runs) else sure
    best, most = 0, -1
    for choice in range(set_choices(hand, ranks)):
        sets = sure | chosen_sets(hand, ranks, choice)
        saved = points(sets | placed(hand ^ sets, their_runs, their_fourths))
        if saved > most:
            best, most = sets, saved
    return best


@kernel
def loose_cards(hand: int) -> int:
    """Return the cards outside melds in a least-deadwood arrangement."""
    sets, runs = hand & _beside_pairs(hand), cards_in_runs(hand)
    if sets & runs == 0:
        return hand ^ sets ^ runs
    rest = hand ^ best_sets(hand, 0, 0)
    return rest ^ cards_in_runs(rest)


@kernel
def deadwood(hand: int) -> int:
    return points(loose_cards(hand))


@kernel
def least_discards(hand: int, allowed: int) -> tuple[int, int]:
    """Return the least deadwood left by discarding one of `allowed`, and all discards that leave it."""
    loose = loose_cards(hand)
    total = points(loose)
    least, discards = 999, 0
    rest = allowed
    while rest:
        bit = rest & -rest
        rest ^= bit
        # No discard saves more than its own points, and a loose one saves exactly that.
        left = total - points(bit)
        if left > least:
            continue
        if not bit & loose:
            left = deadwood(hand ^ bit)
        if left < least:
            least, discards = left, bit
        elif left == least:
            discards |= bit
    return least, discards


@kernel
def deadwood_batch(hands: np.ndarray, out: np.ndarray) -> None:
    """The first pass has no branches, so it vectorises; it leaves the few hands with a contested card."""
    for i in range(len(hands)):
        hand = hands[i]
        sets, runs = hand & (set_ranks(hand) * RANK), cards_in_runs(hand)
        out[i] = points(hand & ~(sets | runs)) | -int((sets & runs) != 0)
    for i in range(len(hands)):
        if out[i] < 0:
            out[i] = deadwood(hands[i])
