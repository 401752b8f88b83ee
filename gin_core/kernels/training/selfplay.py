"""Self-play for training: play deals with a wavering policy and write down what the learner needs."""

import numpy as np

from gin_core.kernels.jit import kernel
from gin_core.kernels.policy.card_odds import learn, truth
from gin_core.kernels.policy.features import (
    CONTEXT_SIZE,
    HAND_SIZE,
    ITEM_SIZE,
    OUTLOOK_SIZE,
    SITUATION_SIZE,
    describe_hand,
    describe_situation,
    look_ahead,
)
from gin_core.kernels.policy.first_look import GLANCE_SIZE, imitate, regime
from gin_core.kernels.policy.learned import (
    EVERY,
    HEAD,
    ITEM,
    LIKELY,
    MOST_ITEMS,
    MOST_OPTIONS,
    MOVE,
    evident_move,
    own_limit,
    score_options,
)
from gin_core.kernels.policy.players import NOVICE, novice_move, pick
from gin_core.kernels.scratch import flag, floats, integers, put
from gin_core.kernels.table.bits import ALL_CARDS, NO_CARD, count, lowest, points, top_points
from gin_core.kernels.table.chance import below, shuffle_into
from gin_core.kernels.table.melds import deadwood, least_discards, loose_cards
from gin_core.kernels.table.showdown import best_spread
from gin_core.kernels.table.turn import (
    HAND,
    JUST_TOOK,
    LIMIT,
    MULTIPLIER,
    OFFER,
    OVER,
    PHASE,
    RANDOM,
    SEAT,
    STATE_SIZE,
    STOCK,
    STOCK_ONLY,
    TO_DISCARD,
    points_for,
    start,
    step,
    top_card,
)

CRITIC_SIZE = SITUATION_SIZE + 2 * (HAND_SIZE + NOVICE + 1 + 4) + 6

# Columns of a deal's row. The caller fills those before POINTS; players are by seat.
PLAYER, OKLAHOMA, NEEDS, DEALER, POINTS, DOUBLING = 0, 2, 3, 5, 6, 7
# Columns of a step's row, and of an option's.
STEP_DEAL, STEP_SEAT = range(2)
OPTION_STEP, OPTION_HEAD, OPTION_CHOSEN = range(3)

_UNLIKELY = 0.002  # options below this chance teach too little to be worth their time


@kernel
def _describe_side(state: np.ndarray, seat: int, hand: int, player: int, out: np.ndarray) -> int:
    belief = floats(3, 64)
    outlook, after = floats(OUTLOOK_SIZE), integers(64)
    truth(state, seat, belief)
    look_ahead(hand, belief, outlook)
    loose = loose_cards(hand)
    describe_hand(state, seat, hand, 0, loose, belief, outlook, after, out)
    for kind in range(NOVICE + 1):
        out[HAND_SIZE + kind] = kind == player
    return HAND_SIZE + NOVICE + 1


@kernel
def _describe_knock(state: np.ndarray, hand: int, other: int, out: np.ndarray, at: int) -> int:
    left = deadwood(hand)
    score = best_spread(hand, other, left)[0] if left <= 20 else 0
    legal = flag(left <= state[LIMIT])
    return put(out, at, (score / 25, legal * score / 25, legal * (score < 0), flag(left == 0)))


@kernel
def describe_for_critic(state: np.ndarray, players: np.ndarray, out: np.ndarray) -> None:
    """Describe both hands. Eleven cards are shown as ten, with a least-deadwood discard on offer."""
    seat = state[SEAT]
    mine, theirs, offered = state[HAND + seat], state[HAND + 1 - seat], top_card(state)
    taker = mine
    if state[PHASE] == TO_DISCARD:
        offered = lowest(least_discards(mine, mine & ~(1 << state[JUST_TOOK]))[1])
        mine, taker = mine ^ 1 << offered, theirs
    at = describe_situation(state, seat, out)
    at += _describe_side(state, seat, mine, players[seat], out[at:])
    at += _describe_side(state, 1 - seat, theirs, players[1 - seat], out[at:])
    at = _describe_knock(state, theirs, mine, out, _describe_knock(state, mine, theirs, out, at))
    before = loose_cards(taker)
    left = before if state[PHASE] == STOCK_ONLY or offered == NO_CARD else loose_cards(taker | 1 << offered)
    kept = points(before) if left == before else points(left) - top_points(left)
    sign = -1.0 if state[PHASE] == TO_DISCARD else 1.0
    melded = max(0, count(before) - count(left) + 1) * flag(left != before)
    at = put(out, at, (sign, flag(state[PHASE] == OFFER), sign * melded / 3, sign * (kept == 0)))
    put(out, at, (sign * (points(before) - kept) / 15, sign * (kept <= state[LIMIT])))


@kernel
def _teach_screen(
    state: np.ndarray,
    style: int,
    tables: np.ndarray,
    glances: np.ndarray,
    options: np.ndarray,
    chances: np.ndarray,
    rate: float,
) -> None:
    if state[PHASE] != TO_DISCARD:
        return
    by_item = floats(MOST_ITEMS)
    for item in range(MOST_ITEMS):
        by_item[item] = 0
    for i in range(len(options)):
        by_item[options[i, ITEM]] += chances[i]
    start = regime(state, loose_cards(state[HAND + state[SEAT]]), own_limit(state, style))
    imitate(tables, start, glances, by_item[: options[-1, ITEM] + 1], rate)


@kernel
def _try_policy(
    state: np.ndarray,
    style: int,
    net: np.ndarray,
    tables: np.ndarray,
    rate: float,
    at: int,
    inputs: np.ndarray,
    notes: np.ndarray,
) -> tuple[int, int]:
    """Return a sampled move and the number of options written down for step `at`."""
    context = floats(CONTEXT_SIZE)
    items = floats(MOST_ITEMS, ITEM_SIZE)
    options = integers(MOST_OPTIONS, 3)
    chances = floats(MOST_OPTIONS)
    glances, real = floats(MOST_ITEMS, GLANCE_SIZE), floats(3, 64)
    # Now and then every option gets its chance, and the card odds and the first look learn.
    thorough = below(state, 3) == 0
    margin = EVERY if thorough else 2 * LIKELY
    n = score_options(state, style, net, tables, margin, context, items, glances, options, chances)
    chosen, written = pick(state, chances, n, 1.0), 0
    if thorough:
        truth(state, state[SEAT], real)
        learn(state, tables, real, rate)
        _teach_screen(state, style, tables, glances, options[:n], chances, 5 * rate)
    for i in range(n):
        if chances[i] > _UNLIKELY or i == chosen:
            for j in range(CONTEXT_SIZE):
                inputs[written, j] = context[j]
            for j in range(ITEM_SIZE):
                inputs[written, CONTEXT_SIZE + j] = items[options[i, ITEM], j]
            notes[written, OPTION_STEP], notes[written, OPTION_HEAD] = at, options[i, HEAD]
            notes[written, OPTION_CHOSEN] = i == chosen
            written += 1
    return options[chosen, MOVE], written if written > 1 else 0


@kernel
def gather(
    deals: np.ndarray,
    seed: int,
    net: np.ndarray,
    tables: np.ndarray,
    rate: float,
    views: np.ndarray,
    steps: np.ndarray,
    inputs: np.ndarray,
    notes: np.ndarray,
) -> tuple[int, int, int]:
    """Play `deals` until the buffers are full; return how many deals, steps and options were finished.

    Each step gets a row of `views` and `steps`, each option a row of `inputs` and `notes`.
    The `tables` of the card odds and the first look learn on the way.
    """
    state, deck = integers(STATE_SIZE), integers(52)
    state[RANDOM] = seed
    at = written = 0
    for number in range(len(deals)):
        deal, finished = deals[number], (number, at, written)
        shuffle_into(deck, ALL_CARDS, state[RANDOM] + below(state, 2))
        start(state, deck, deal[DEALER], deal[OKLAHOMA], deal[NEEDS], deal[NEEDS + 1])
        while state[PHASE] != OVER:
            if at == len(steps) or written + MOST_OPTIONS > len(notes):
                return finished
            player = deal[PLAYER + state[SEAT]]
            move = novice_move(state) if player == NOVICE else evident_move(state)
            if move < 0:
                move, options = _try_policy(
                    state, player, net, tables, rate, at, inputs[written:], notes[written:]
                )
                written += options
            describe_for_critic(state, deal, views[at])
            steps[at, STEP_DEAL], steps[at, STEP_SEAT] = number, state[SEAT]
            at += 1
            step(state, move, deck[52 - state[STOCK]])
        deal[POINTS], deal[DOUBLING] = points_for(state, 0), state[MULTIPLIER]
    return len(deals), at, written


@kernel
def trace_returns(
    steps: np.ndarray, values: np.ndarray, rewards: np.ndarray, keep: float, out: np.ndarray
) -> None:
    """Write each step's λ-return (λ is `keep`), signed for its seat. `rewards` is by deal, for seat 0."""
    deal, ahead = -1, 0.0
    for at in range(len(steps) - 1, -1, -1):
        if steps[at, STEP_DEAL] != deal:
            deal = steps[at, STEP_DEAL]
            ahead = rewards[deal]
        sign = 1 - 2 * steps[at, STEP_SEAT]
        out[at] = sign * ahead
        ahead = keep * ahead + (1 - keep) * sign * values[at]
