"""The learned policy: list the sensible moves, describe the hand each leaves, and score them."""

import numpy as np

from gin_core.kernels.jit import inlined, kernel
from gin_core.kernels.network import OUTPUTS, evaluate_all
from gin_core.kernels.scratch import floats, integers, put
from gin_core.kernels.table.bits import NO_CARD, card_points, count, lowest, points, top_points
from gin_core.kernels.table.melds import completing, least_discards, loose_cards
from gin_core.kernels.table.turn import (
    DISCARD,
    DRAW,
    HAND,
    JUST_TOOK,
    KNOCK,
    LIMIT,
    OFFER,
    PASS,
    PHASE,
    SEAT,
    STOCK,
    STOCK_ONLY,
    TAKE,
    TO_DISCARD,
    TOOK,
    top_card,
)

from .card_odds import BELIEFS, read, unseen_cards
from .features import (
    CONTEXT_SIZE,
    ITEM_SIZE,
    OUTLOOK_SIZE,
    describe_context,
    describe_discard,
    describe_hand,
    describe_leftovers,
    look_ahead,
)
from .first_look import GLANCE_SIZE, SECOND_FORM, glance, impression, regime
from .melding import add_outs
from .style import FREE

# An option is a move, the item that describes it, and the network output that scores it.
MOVE, ITEM, HEAD = range(3)
DISCARD_HEAD, KNOCK_HEAD, TAKE_HEAD, DRAW_HEAD = range(OUTPUTS)
MOST_ITEMS, MOST_OPTIONS = 12, 24
# Margins for the first look: in play, and when every option is wanted.
LIKELY, EVERY = 4.0, 1e6


@kernel
def own_limit(state: np.ndarray, aim: int) -> int:
    return state[LIMIT] if aim == FREE else min(state[LIMIT], aim)


@kernel
def decline(state: np.ndarray) -> int:
    """Return the move that leaves the top of the pile alone."""
    return PASS if state[PHASE] == OFFER else DRAW


@kernel
def evident_move(state: np.ndarray, tables: np.ndarray) -> int:
    """Return the move if it needs no thought (Gin, a new meld, or a useless top card), else -1."""
    seat = state[SEAT]
    hand = state[HAND + seat]
    if state[PHASE] == STOCK_ONLY:
        return DRAW
    if state[PHASE] == TO_DISCARD:
        if count(loose_cards(hand)) > 1:
            return -1
        least, discards = least_discards(hand, hand & ~(1 << state[JUST_TOOK]))
        return KNOCK + lowest(discards) if least == 0 else -1
    top = top_card(state)
    # Never taking a card twice rules out endless swapping.
    if state[TOOK + seat] >> top & 1:
        return decline(state)
    loose = loose_cards(hand)
    if completing(hand) >> top & 1:
        if tables[SECOND_FORM] and count(loose_cards(hand | 1 << top)) <= count(loose) - 2:
            return TAKE
        return TAKE if count(loose) <= 4 and least_discards(hand | 1 << top, hand)[0] == 0 else -1
    if state[STOCK] <= 4 or state[PHASE] == OFFER:
        return -1
    saved = top_points(loose) - card_points(top)
    if saved > 0 and (card_points(top) <= 3 or points(loose) - saved <= state[LIMIT]):
        return -1
    return -1 if tables[SECOND_FORM] and _opens_outs(state, hand, loose, top) else DRAW


@kernel
def _opens_outs(state: np.ndarray, hand: int, loose: int, top: int) -> bool:
    """Whether a card that does not meld adds enough outs to be worth a look. Fewer do when Gin is the aim."""
    added = completing(loose | 1 << top) & ~completing(hand) & ~hand & unseen_cards(state, state[SEAT])
    return count(added) >= (2 if count(loose) <= 4 or state[LIMIT] <= 3 else 3)


@inlined
def _try_discards(hand: int, loose: int, allowed: int, lefts: np.ndarray, costs: np.ndarray) -> int:
    """Note, by card, the loose cards and the deadwood that each discard leaves. Return the least."""
    least, whole, rest = 999, points(loose), allowed & loose
    while rest:
        card = lowest(rest) & 63
        rest &= rest - 1
        lefts[card], costs[card] = loose ^ 1 << card, whole - card_points(card)
        least = min(least, costs[card])
    rest = allowed & ~loose
    while rest:
        card = lowest(rest) & 63
        rest &= rest - 1
        lefts[card] = loose_cards(hand ^ 1 << card)
        costs[card] = points(lefts[card])
        least = min(least, costs[card])
    return least


@inlined
def _shortlist(
    state: np.ndarray,
    hand: int,
    kept: int,
    limit: int,
    eager: bool,
    tables: np.ndarray,
    margin: float,
    belief: np.ndarray,
    outlook: np.ndarray,
    discards: np.ndarray,
    glances: np.ndarray,
) -> int:
    """Fill `discards` with each card worth a look and the loose cards it leaves; return how many."""
    loose, rest, looks = loose_cards(hand), hand & ~(1 << kept), floats(MOST_ITEMS)
    lefts, costs = integers(64), integers(64)
    least, start = _try_discards(hand, loose, rest, lefts, costs), regime(state, loose, limit)
    # Beyond this a discard breaks a meld for nothing, unless the deal is nearly void and safety is all.
    most = limit if eager and least <= limit else max(least, points(loose)) + (4 if state[STOCK] > 6 else 40)
    # These lists grow by adding a condition, since a branch on it would be mispredicted.
    n, listed, best = 0, 0, -1e9
    while rest:
        discards[n, 0] = card = lowest(rest) & 63
        rest &= rest - 1
        n += costs[card] <= most
    for i in range(n):
        card = discards[i, 0] & 63
        glance(hand, card, lefts[card], costs[card] - least, limit, belief, outlook, glances[i])
    for i in range(n):
        looks[i] = impression(tables, start, glances[i])
        best = max(best, looks[i])
    for i in range(n):
        card = discards[i, 0] & 63
        discards[listed, 0], discards[listed, 1] = card, lefts[card]
        listed += (looks[i] >= best - margin) | (costs[card] == least) & (least <= limit)
    return listed


@inlined
def _list_options(
    state: np.ndarray, discards: np.ndarray, limit: int, eager: bool, options: np.ndarray
) -> int:
    n = 0
    for item in range(len(discards)):
        card, may_knock = discards[item, 0], points(discards[item, 1]) <= limit
        if state[PHASE] != TO_DISCARD:
            move, head = (decline(state), DRAW_HEAD) if card == top_card(state) else (TAKE, TAKE_HEAD)
            n = put(options, 3 * n, (move, item, head)) // 3
            continue
        if not (eager and may_knock):
            n = put(options, 3 * n, (DISCARD + card, item, DISCARD_HEAD)) // 3
        if may_knock:
            n = put(options, 3 * n, (KNOCK + card, item, KNOCK_HEAD)) // 3
    return n


@kernel
def score_options(
    state: np.ndarray,
    aim: int,
    net: np.ndarray,
    tables: np.ndarray,
    margin: float,
    context: np.ndarray,
    items: np.ndarray,
    glances: np.ndarray,
    options: np.ndarray,
    scores: np.ndarray,
) -> int:
    """Fill `options` and `scores` (log-odds) for the seat on turn, and return how many there are.

    Discards that the first look puts more than `margin` behind its favourite are left out.
    """
    belief, outlook, after = floats(BELIEFS, 64), floats(OUTLOOK_SIZE), integers(2, 64)
    discards, out = integers(MOST_ITEMS, 2), floats(MOST_ITEMS, OUTPUTS)
    seat, drawing, limit, eager = (
        state[SEAT],
        state[PHASE] != TO_DISCARD,
        own_limit(state, aim),
        aim != FREE,
    )
    kept = top_card(state) if drawing else state[JUST_TOOK]
    hand = state[HAND + seat] | (1 << kept if drawing else 0)
    read(state, tables, belief)
    look_ahead(hand, belief, outlook)
    size = _shortlist(
        state,
        hand,
        kept,
        limit,
        eager,
        tables,
        0.0 if drawing else margin,
        belief,
        outlook,
        discards,
        glances,
    )
    if drawing:
        # Taking is judged by one likely discard, and drawing by the hand as it stands.
        discards[1, 0], discards[1, 1], size = kept, loose_cards(state[HAND + seat]), 2
    n = _list_options(state, discards[:size], limit, eager, options)
    scores[0] = 0
    if n == 1:
        return n
    add_outs(hand, unseen_cards(state, seat), after)
    describe_context(state, seat, limit, eager, belief, context)
    for item in range(size):
        card, left = discards[item, 0], discards[item, 1]
        describe_hand(state, seat, hand ^ 1 << card, 1 << card, left, belief, outlook, after, items[item])
        describe_discard(state, seat, NO_CARD if card == kept else card, belief, items[item])
        describe_leftovers(state, hand ^ 1 << card, card, left, drawing << kept, belief, items[item])
    evaluate_all(net, context, items[:size], out)
    for i in range(n):
        scores[i] = out[options[i, ITEM], options[i, HEAD]]
    return n


@kernel
def rank_moves(
    state: np.ndarray,
    aim: int,
    net: np.ndarray,
    tables: np.ndarray,
    margin: float,
    options: np.ndarray,
    scores: np.ndarray,
) -> int:
    """`score_options` for callers that have no use for the networks' inputs."""
    context, items = floats(CONTEXT_SIZE), floats(MOST_ITEMS, ITEM_SIZE)
    glances = floats(MOST_ITEMS, GLANCE_SIZE)
    return score_options(state, aim, net, tables, margin, context, items, glances, options, scores)
