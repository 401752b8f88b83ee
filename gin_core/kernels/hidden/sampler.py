"""Sampling the hidden cards.

One network walks the unseen cards from king to ace and decides each in the light of the hand so far.
A second, the judge, has learned to tell real hands from those proposals, and its odds pick among them.
"""

import numpy as np

from gin_core.kernels.jit import inlined, kernel
from gin_core.kernels.memo import recall, remember
from gin_core.kernels.network import OUTPUTS, WIDE, evaluate, prepare
from gin_core.kernels.policy.card_odds import unseen_cards
from gin_core.kernels.policy.style import HABIT, HOLDS, WHIM, style_at
from gin_core.kernels.scratch import floats, integers
from gin_core.kernels.table.bits import NO_CARD, RANK, count, highest, lowest, ranks_of
from gin_core.kernels.table.chance import below, uniform
from gin_core.kernels.table.melds import completing, deadwood, loose_cards
from gin_core.kernels.table.turn import DISCARDS, HAND, KNOWN, LOGGED

from .features import (
    PLACE_SIZE,
    PROGRESS_SIZE,
    SCENE_SIZE,
    WHOLE_SIZE,
    describe_place,
    describe_progress,
    describe_setting,
    describe_whole,
    forgotten_count,
    last_readiness,
    progress,
    progress_key,
)

BLOCK = 32  # worlds drawn from one pool of proposals
PROPOSALS = 6 * BLOCK
FORGOTTEN_KINDS = 13 * 4
_CERTAIN = 1 << 24

Nets = tuple[np.ndarray, np.ndarray, np.ndarray]  # the proposer, the judge, and the odds by forgotten kind


@kernel
def next_card(undecided: int) -> int:
    """Return the card that the walk decides next."""
    return min(lowest(undecided & RANK << highest(ranks_of(undecided))), NO_CARD)


@kernel
def prepare_places(state: np.ndarray, seat: int, proposer: np.ndarray, places: np.ndarray) -> None:
    """Run the proposer's context for every unseen card; `places` has a row a card."""
    inputs = floats(PLACE_SIZE)
    describe_setting(state, seat, inputs)
    rest = unseen_cards(state, seat)
    while rest:
        describe_place(state, seat, lowest(rest), inputs)
        prepare(proposer, inputs, places[lowest(rest)])
        rest &= rest - 1


@inlined
def propose(state: np.ndarray, seat: int, proposer: np.ndarray, places: np.ndarray, memo: np.ndarray) -> int:
    """Return a hand. Nine steps in ten have been met before, and the `memo` has the network's answer."""
    inputs, out = floats(PROGRESS_SIZE), floats(OUTPUTS)
    held, undecided = state[KNOWN + 1 - seat], unseen_cards(state, seat)
    loose = loose_cards(held)
    while count(held) < 10 < count(held | undecided):
        card = next_card(undecided)
        facts = progress(state, seat, card, held, loose, undecided)
        key = progress_key((card, *facts))
        chance = recall(memo, key)
        if chance < 0:
            describe_progress(facts, card, undecided, inputs)
            evaluate(proposer, places[card], inputs, out)
            chance = int(np.ceil(_CERTAIN / (1 + np.exp(-out[0]))))
            remember(memo, key, chance)
        undecided ^= 1 << card
        if below(state, _CERTAIN) < chance:
            held |= 1 << card
            loose = loose_cards(held)
    return held if count(held) == 10 else held | undecided


@kernel
def forgotten_kind(card: int, mine: int, theirs: int) -> int:
    """Players throw high cards and take those that meld, which sets a card's odds of being in the pile."""
    return (card & 15) * 4 + 2 * (completing(mine) >> card & 1) + (completing(theirs) >> card & 1)


@kernel
def _draw_stock(state: np.ndarray, seat: int, held: int, pile_odds: np.ndarray) -> int:
    """Return the stock: the unseen cards, less `held` and a guess at any forgotten discards."""
    stock, weights = unseen_cards(state, seat) & ~held, floats(64)
    for _ in range(forgotten_count(state, seat)):
        total, card = 0.0, 0
        for card in range(64):
            if stock >> card & 1:
                total += pile_odds[forgotten_kind(card, state[HAND + seat], held)]
            weights[card] = total
        spot, card = np.float32(uniform(state) * 0.999999 * total), 0
        while weights[card] <= spot:
            card += 1
        stock ^= 1 << card
    return stock


@kernel
def _would_have_knocked(state: np.ndarray, seat: int, held: int) -> bool:
    """Everyone goes Gin, and whoever always follows a habit knocks when it says so."""
    has_played = state[LOGGED + 1 - seat] > 0 or state[DISCARDS] > 1
    style = state[style_at(1 - seat) :]
    always = style[HABIT] == 100 and style[HOLDS] == style[WHIM] == 0
    sure = last_readiness(state, seat) // 100 if always else 0
    return has_played and deadwood(held) <= sure


@kernel
def sample_block(
    state: np.ndarray, seat: int, nets: Nets, memo: np.ndarray, hands: np.ndarray, stocks: np.ndarray
) -> None:
    """Fill `hands` and `stocks` with BLOCK worlds, using and advancing the state's random generator."""
    proposer, judge, pile_odds = nets
    places, setting, prepared = floats(64, WIDE), floats(SCENE_SIZE), floats(WIDE)
    inputs, out = floats(WHOLE_SIZE), floats(OUTPUTS)
    pool, reach = integers(PROPOSALS), floats(PROPOSALS)
    prepare_places(state, seat, proposer, places)
    describe_setting(state, seat, setting)
    prepare(judge, setting, prepared)
    total = 0.0
    for i in range(PROPOSALS):
        pool[i] = propose(state, seat, proposer, places, memo)
        describe_whole(state, seat, pool[i], inputs)
        evaluate(judge, prepared, inputs, out)
        # The cap keeps one freak proposal from filling the block.
        odds = max(-20.0, min(out[0], 3.0))
        total += np.exp(odds - 30 * _would_have_knocked(state, seat, pool[i]))
        reach[i] = total
    # Evenly spaced picks repeat a proposal only when it outweighs a whole space.
    offset, i = uniform(state), 0
    for world in range(BLOCK):
        while i < PROPOSALS - 1 and reach[i] < (world + offset) * total / BLOCK:
            i += 1
        hands[world] = pool[i]
        stocks[world] = _draw_stock(state, seat, pool[i], pile_odds)
