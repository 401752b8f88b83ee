"""Self-play for training: play deals with a wavering policy and write down what the learner needs."""

import numpy as np

from gin_core.kernels.jit import kernel
from gin_core.kernels.luck import draw_luck
from gin_core.kernels.matches import Policy
from gin_core.kernels.policy.card_odds import BELIEFS, learn, truth
from gin_core.kernels.policy.features import (
    CONTEXT_SIZE,
    HAND_SIZE,
    ITEM_SIZE,
    OUTLOOK_SIZE,
    RULES_SIZE,
    SITUATION_SIZE,
    describe_hand,
    describe_rules,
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
from gin_core.kernels.policy.plain import plain_move
from gin_core.kernels.policy.players import pick, policy_move
from gin_core.kernels.policy.style import AWARE, SLIPS, TRAITS, describe_style, draw_manner, style_at
from gin_core.kernels.scratch import flag, floats, integers, put
from gin_core.kernels.stakes import MOST_RESULT, point_worth, result_of, settle_up, worth
from gin_core.kernels.table.bits import ALL_CARDS, NO_CARD, count, lowest, points, top_points
from gin_core.kernels.table.chance import below, mix, shuffle_into
from gin_core.kernels.table.melds import deadwood, least_discards, loose_cards
from gin_core.kernels.table.showdown import best_spread, knock_score
from gin_core.kernels.table.turn import (
    BOX_BONUS,
    DEALER,
    DRAW,
    GAME_BONUS,
    GIN_BONUS,
    HAND,
    JUST_TOOK,
    LIMIT,
    MULTIPLIER,
    OFFER,
    OVER,
    PHASE,
    RANDOM,
    SEAT,
    STOCK,
    STOCK_ONLY,
    TO_DISCARD,
    UNDERCUT_BONUS,
    start,
    step,
    top_card,
)

CRITIC_SIZE = SITUATION_SIZE + RULES_SIZE + 2 * (HAND_SIZE + TRAITS + 1 + 4) + 6

# Columns of a step's row, and of an option's. Luck is in hundredths of a point, undoubled.
STEP_DEAL, STEP_SEAT, STEP_LUCK = range(3)
OPTION_STEP, OPTION_HEAD, OPTION_CHOSEN = range(3)

_UNLIKELY = 0.002  # options below this chance teach too little to be worth their time


@kernel
def _describe_side(state: np.ndarray, seat: int, hand: int, out: np.ndarray) -> int:
    belief = floats(BELIEFS, 64)
    outlook, after = floats(OUTLOOK_SIZE), integers(2, 64)
    truth(state, seat, belief)
    look_ahead(hand, belief, outlook)
    loose = loose_cards(hand)
    describe_hand(state, seat, hand, 0, loose, belief, outlook, after, out)
    style = state[style_at(seat) :]
    return put(out, describe_style(style, 1, out, HAND_SIZE), (style[AWARE],))


@kernel
def _describe_knock(state: np.ndarray, hand: int, other: int, out: np.ndarray, at: int) -> int:
    left = deadwood(hand)
    score = 0
    if left <= 20:
        score = knock_score(
            best_spread(hand, other, left)[0], left == 0, state[GIN_BONUS], state[UNDERCUT_BONUS]
        )
    legal = flag(left <= state[LIMIT])
    return put(out, at, (score / 25, legal * score / 25, legal * (score < 0), flag(left == 0)))


@kernel
def describe_for_critic(state: np.ndarray, out: np.ndarray) -> None:
    """Describe both hands. Eleven cards are shown as ten, with a least-deadwood discard on offer."""
    seat = state[SEAT]
    mine, theirs, offered = state[HAND + seat], state[HAND + 1 - seat], top_card(state)
    taker = mine
    if state[PHASE] == TO_DISCARD:
        offered = lowest(least_discards(mine, mine & ~(1 << state[JUST_TOOK]))[1])
        mine, taker = mine ^ 1 << offered, theirs
    at = describe_rules(state, out, describe_situation(state, seat, out))
    at += _describe_side(state, seat, mine, out[at:])
    at += _describe_side(state, 1 - seat, theirs, out[at:])
    at = _describe_knock(state, theirs, mine, out, _describe_knock(state, mine, theirs, out, at))
    before = loose_cards(taker)
    left = before if state[PHASE] == STOCK_ONLY or offered == NO_CARD else loose_cards(taker | 1 << offered)
    kept = points(before) if left == before else points(left) - top_points(left)
    sign = -1.0 if state[PHASE] == TO_DISCARD else 1.0
    melded = max(0, count(before) - count(left) + 1) * flag(left != before)
    at = put(out, at, (sign, flag(state[PHASE] == OFFER), sign * melded / 3, sign * (kept == 0)))
    put(out, at, (sign * (points(before) - kept) / 15, sign * (kept <= state[LIMIT])))


@kernel
def _teach_first_look(
    state: np.ndarray,
    aim: int,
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
    start = regime(state, loose_cards(state[HAND + state[SEAT]]), own_limit(state, aim))
    imitate(tables, start, glances, by_item[: options[-1, ITEM] + 1], rate)


@kernel
def _try_policy(
    state: np.ndarray,
    aim: int,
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
    glances = floats(MOST_ITEMS, GLANCE_SIZE)
    # Now and then every option gets its chance, and the card odds and the first look learn.
    thorough = below(state, 3) == 0
    margin = EVERY if thorough else LIKELY
    n = score_options(state, aim, net, tables, margin, context, items, glances, options, chances)
    chosen, written = pick(state, chances, n, 1.0), 0
    if thorough:
        learn(state, tables, rate)
        _teach_first_look(state, aim, tables, glances, options[:n], chances, 5 * rate)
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
    frozen: np.ndarray,
    seed: int,
    policies: tuple[Policy, Policy],
    rate: float,
    views: np.ndarray,
    steps: np.ndarray,
    inputs: np.ndarray,
    notes: np.ndarray,
) -> tuple[int, int, int]:
    """Play the states in `deals` until the buffers are full; return the deals, steps and options finished.

    The first policy learns, and its tables do so on the way. The second plays seat 1 of the `frozen` deals.
    Each step gets a row of `views` and `steps`, each option a row of `inputs` and `notes`.
    """
    deck, (net, tables) = integers(52), policies[0]
    at = written = 0
    for number in range(len(deals)):
        state, finished = deals[number], (number, at, written)
        state[RANDOM] = mix(seed, 2 * number)
        shuffle_into(deck, ALL_CARDS, mix(seed, 2 * number + 1))
        start(state, deck)
        while state[PHASE] != OVER:
            if at == len(steps) or written + MOST_OPTIONS > len(notes):
                return finished
            seat, card = state[SEAT], deck[52 - state[STOCK]]
            aim, skilled = draw_manner(state)
            if not skilled:
                move = plain_move(state, own_limit(state, aim))
            elif state[style_at(seat) + SLIPS] or (seat and frozen[number]):
                rival = policies[frozen[number]]
                move = policy_move(state, aim, rival[0], rival[1])
            else:
                move = evident_move(state, tables)
            if move < 0:
                move, options = _try_policy(
                    state, aim, net, tables, rate, at, inputs[written:], notes[written:]
                )
                written += options
            describe_for_critic(state, views[at])
            luck = draw_luck(state, card) / state[MULTIPLIER] if move == DRAW else 0.0
            put(steps[at], 0, (number, seat, round(100 * luck)))
            at += 1
            step(state, move, card)
    return len(deals), at, written


@kernel
def reward(
    deals: np.ndarray, kinds: np.ndarray, tables: np.ndarray, counts: np.ndarray, out: np.ndarray
) -> None:
    """Write what each finished deal gained, in points' worth undoubled, then count it and settle up.

    `kinds` gives each deal's place in `tables` and `counts`.
    """
    for number in range(len(deals)):
        state, table, result = deals[number], tables[kinds[number]], result_of(deals[number])
        by_margin = state[BOX_BONUS] + state[GAME_BONUS] > 0
        gain = worth(table, state, by_margin, result) - worth(table, state, by_margin, 0)
        out[number] = gain / point_worth(table, state, by_margin) / state[MULTIPLIER]
        counts[kinds[number], state[DEALER], MOST_RESULT + result] += 1
        settle_up(state)


@kernel
def trace_returns(
    steps: np.ndarray, values: np.ndarray, rewards: np.ndarray, keep: float, unit: float, out: np.ndarray
) -> None:
    """Write each step's λ-return (λ is `keep`) less its luck, signed for its seat.

    `rewards` is by deal, for seat 0, and `unit` is the points' worth of a reward of 1.
    """
    deal, ahead = -1, 0.0
    for at in range(len(steps) - 1, -1, -1):
        if steps[at, STEP_DEAL] != deal:
            deal = steps[at, STEP_DEAL]
            ahead = rewards[deal]
        sign = 1 - 2 * steps[at, STEP_SEAT]
        ahead -= steps[at, STEP_LUCK] / 100 / unit
        out[at] = sign * ahead
        ahead = keep * ahead + (1 - keep) * sign * values[at]
