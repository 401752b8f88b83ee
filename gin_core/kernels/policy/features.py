"""What the policy network is told about a position, a hand and a discard. Inputs lie roughly in 0..1."""

import numpy as np

from gin_core.kernels.jit import kernel
from gin_core.kernels.scratch import flag, put, total
from gin_core.kernels.table.bits import (
    NO_CARD,
    RANK,
    beside,
    card_points,
    count,
    lowest,
    points,
    ranks_of,
    top_points,
)
from gin_core.kernels.table.melds import cards_in_runs, completing, loose_cards
from gin_core.kernels.table.turn import (
    BIG_GIN_BONUS,
    BOX_BONUS,
    DEALER,
    DISCARDS,
    GAME_BONUS,
    GIN_BONUS,
    KNOWN,
    LIMIT,
    LOGGED,
    MULTIPLIER,
    NEED,
    OFFER,
    PHASE,
    SEAT,
    STOCK,
    THREW,
    TO_DISCARD,
    TOOK,
    UNDERCUT_BONUS,
    logged,
)

from .card_odds import HARM, HELD, IN_STOCK, SPARE, WANTED, lowest_thrown, thrown_points, unseen_cards
from .style import AWARE, TRAITS, describe_style, style_at

SITUATION_SIZE, RULES_SIZE = 30, 6
CONTEXT_SIZE = SITUATION_SIZE + 4 + RULES_SIZE + TRAITS + 5
HAND_SIZE, _DISCARD_SIZE = 49, 9
ITEM_SIZE = HAND_SIZE + _DISCARD_SIZE + 12
LONGEST_MATCH = 150  # a seat that needs more points plays as if it needed this many

# An outlook: for each number of points, the stock cards worth at most that, and the points saved by
# swapping such a card for a lower draw; then for each held card, its chance of a meld from scratch.
_AT_MOST, _SAVING, ALONE, OUTLOOK_SIZE = 0, 11, 22, 86

# By card, as floats, so that sums over all cards vectorise.
_POINTS = np.minimum(np.arange(64) % 16 + 1, 10).astype(np.float32)
_LOW = (_POINTS <= 3).astype(np.float32)


@kernel
def describe_situation(state: np.ndarray, seat: int, out: np.ndarray) -> int:
    """Write the stage of the deal, the stakes and the opponent's public record."""
    other, stock = 1 - seat, state[STOCK]
    at = put(out, 0, (1.0, stock / 16 - 1, min(state[DISCARDS], 40) / 16, max(0, stock - 24) / 7))
    at = put(out, at, (flag(stock <= 2), flag(stock <= 3), flag(stock <= 4), max(0, 10 - stock) / 8))
    at = put(out, at, (1 - state[LIMIT] / 10, flag(state[LIMIT] == 0), state[MULTIPLIER] - 1.0))
    for player in (seat, other):
        need = min(state[NEED + player], LONGEST_MATCH) / state[MULTIPLIER]
        at = put(out, at, (need / 100, max(0, 1 - need / 60), max(0, 1 - need / 30), max(0, 1 - need / 12)))
    rises = 0
    for ago in range(min(state[LOGGED + other] - 1, 6)):
        rises += thrown_points(state, other, ago) > thrown_points(state, other, ago + 1)
    threw, shown = state[THREW + other], state[KNOWN + other]
    at = put(out, at, (count(shown) / 3, count(state[TOOK + other] & ~shown) / 2, points(shown) / 20))
    at = put(out, at, (thrown_points(state, other, 0) / 10, thrown_points(state, other, 1) / 10))
    at = put(out, at, (1 - lowest_thrown(state, other) / 10, count(threw & 0xF * RANK) / 3, rises / 3))
    at = put(
        out, at, (flag(logged(state, other, 0)[0] != NO_CARD), points(threw) / max(count(threw), 1) / 10)
    )
    return put(out, at, (count(state[KNOWN + seat]) / 3,))


@kernel
def describe_rules(state: np.ndarray, out: np.ndarray, at: int) -> int:
    """Write the scoring, which is all 0 for the guide's."""
    gin, box, game = state[GIN_BONUS], state[BOX_BONUS], state[GAME_BONUS]
    at = put(out, at, (gin / 25 - 1, state[UNDERCUT_BONUS] / 25 - 1, (state[BIG_GIN_BONUS] - gin) / 75))
    return put(out, at, (min(box / state[MULTIPLIER], 50) / 25, min(game, 200) / 100, flag(box + game > 0)))


@kernel
def describe_context(
    state: np.ndarray, seat: int, own_limit: int, eager: bool, belief: np.ndarray, out: np.ndarray
) -> None:
    at = describe_situation(state, seat, out)
    first_offer = flag(state[PHASE] == OFFER) * (1 if seat == state[DEALER] else -1)
    at = put(out, at, (1 - own_limit / 10, flag(eager), flag(state[PHASE] != TO_DISCARD), first_offer))
    at = describe_rules(state, out, at)
    at = describe_style(state[style_at(1 - seat) :], state[style_at(seat) + AWARE], out, at)
    # How far along the opponent seems: his melded cards, deadwood, outs, lowest cards and threat.
    melded = left = outs = low = threat = np.float32(0)
    for card in range(64):
        held, wanted = belief[HELD, card], belief[WANTED, card]
        melded, left = melded + held * wanted, left + (held - held * wanted) * _POINTS[card]
        outs, low = outs + belief[IN_STOCK, card] * wanted, low + held * _LOW[card]
        threat += belief[IN_STOCK, card] * belief[HARM, card]
    put(out, at, (melded / 3 - 1, left / 20 - 2, outs / 2 - 1, low / 2 - 1, threat - 1))  # type: ignore[arg-type]


@kernel
def look_ahead(hand: int, belief: np.ndarray, outlook: np.ndarray) -> None:
    """Fill `outlook` with what every discard from `hand` has in common."""
    stock = belief[IN_STOCK]
    outlook[_AT_MOST] = outlook[_SAVING] = 0
    for worth in range(1, 11):
        cards = stock[worth - 1] + stock[worth + 15] + stock[worth + 31] + stock[worth + 47]
        outlook[_AT_MOST + worth] = outlook[_AT_MOST + worth - 1] + cards
        outlook[_SAVING + worth] = outlook[_SAVING + worth - 1] + outlook[_AT_MOST + worth - 1]
    while hand:
        card = lowest(hand) & 63
        hand &= hand - 1
        down, up = stock[(card - 1) & 63], stock[(card + 1) & 63]
        runs = down * (stock[(card - 2) & 63] + up) + up * stock[(card + 2) & 63]
        a, b, c = stock[card ^ 16], stock[card ^ 32], stock[card ^ 48]
        outlook[ALONE + card] = runs + a * b + c * (a + b)


@kernel
def _describe_outs(
    state: np.ndarray,
    seat: int,
    hand: int,
    thrown: int,
    loose: int,
    belief: np.ndarray,
    after: np.ndarray,
    out: np.ndarray,
) -> int:
    """Write what the cards that meld with `hand` would do for it.

    `after[card]` holds the loose cards of `hand | thrown` with that card added.
    """
    unseen, limit, before = unseen_cards(state, seat), state[LIMIT], points(loose)
    # The opponent lets go of cards like those we threw, and keeps those near the ones we took.
    threw, shown = state[THREW + seat] | thrown, state[KNOWN + seat] & hand
    baited, feared = ranks_of(threw) * RANK | beside(threw), ranks_of(shown) * RANK | beside(shown)
    melds = extensions = saved = gin = knock = low = near = onward = others = 0.0
    fed_melds = fed_saved = fed_gin = fed_knock = bait = fear = 0.0
    rest = completing(hand) & unseen
    while rest:
        card = lowest(rest) & 63
        rest &= rest - 1
        left = after[card] ^ thrown if after[card] & thrown else loose_cards(hand | 1 << card)
        if left >> card & 1:
            continue
        kept, fewer = points(left) - top_points(left), count(loose) - count(left)
        drawn = belief[IN_STOCK, card]
        fed = (belief[HELD, card] + drawn) * (1 - belief[WANTED, card])
        new = flag(fewer >= 2)
        melds, extensions = melds + drawn * new, extensions + drawn * (1 - new)
        saved, gin = saved + drawn * (before - kept), gin + drawn * (kept == 0)
        knock, low = knock + drawn * (kept <= limit), low + drawn * (kept <= 3)
        near += drawn * (count(left) == 2)
        onward += drawn * new * count(completing((hand | 1 << card) ^ left) & unseen)
        others += drawn * new * count(completing(left) & unseen)
        fed_melds, fed_saved = fed_melds + fed * new, fed_saved + fed * (before - kept)
        fed_gin, fed_knock = fed_gin + fed * (kept == 0), fed_knock + fed * (kept <= limit)
        bait, fear = bait + fed * (baited >> card & 1), fear + fed * (feared >> card & 1)
    at = put(out, 0, (melds / 2, extensions / 2, saved / 40, gin / 2, knock / 2, low / 2, near / 2))
    at = put(out, at, (onward / 8, others / 6, fed_melds / 2, fed_saved / 40, fed_gin / 2, fed_knock / 2))
    return put(out, at, (bait / 2, fear / 2, min(gin, 1.0), min(melds, 1.0)))


@kernel
def _describe_loose(
    loose: int, unseen: int, belief: np.ndarray, outlook: np.ndarray, out: np.ndarray, at: int
) -> int:
    """Write the prospects and the danger of the loose cards."""
    lone, top, rest = 0, top_points(loose), loose
    covered = backed = alone = lone_alone = alone_points = wanted = wanted_points = top_wanted = 0.0
    safest = 1.0
    while rest:
        bit, card = rest & -rest, lowest(rest) & 63
        rest ^= bit
        window, worth = beside(beside(bit) | bit) | bit, card_points(card)
        outs = completing(loose & RANK << (card & 15)) | (completing(loose & window) & window)
        live, risk = total(belief[IN_STOCK], outs & unseen), belief[WANTED, card]
        covered, backed = covered + min(live, 1.5), backed + live * worth
        alone, alone_points = alone + outlook[ALONE + card], alone_points + outlook[ALONE + card] * worth
        if outs & unseen == 0:
            lone |= bit
            lone_alone += outlook[ALONE + card]
        wanted, wanted_points, safest = wanted + risk, wanted_points + risk * worth, min(safest, risk)
        if worth == top:
            top_wanted = risk
    partners = (ranks_of(loose) * RANK | beside(beside(loose) | loose)) & unseen
    at = put(out, at, (count(lone) / 3, points(lone) / 15, top_points(lone) / 10, covered / 4, backed / 30))
    at = put(out, at, (alone / 6, lone_alone / 3, alone_points / 40, count(partners) / 12))
    return put(out, at, (wanted, wanted_points / 6, safest * 2, top_wanted * 2))


@kernel
def describe_hand(
    state: np.ndarray,
    seat: int,
    hand: int,
    thrown: int,
    loose: int,
    belief: np.ndarray,
    outlook: np.ndarray,
    after: np.ndarray,
    out: np.ndarray,
) -> None:
    """Write HAND_SIZE inputs for the ten cards `hand`, kept by discarding the bit `thrown` (or 0)."""
    unseen = unseen_cards(state, seat)
    at = _describe_outs(state, seat, hand, thrown, loose, belief, after, out)
    at = _describe_loose(loose, unseen, belief, outlook, out, at)
    left, top, size, limit = points(loose), top_points(loose), count(loose), state[LIMIT]
    at = put(out, at, (left / 20 - 1, min(left, 20) / 10 - 1, min(left, 10) / 5 - 1, min(left, 4) / 4))
    at = put(
        out, at, (flag(left <= limit), max(0, min(left - limit, 8)) / 8, top / 10, min(left - top, 12) / 8)
    )
    at = put(out, at, (size / 4 - 1, flag(size <= 1), flag(size <= 2), flag(size <= 3), flag(size <= 4)))
    to_knock = outlook[_AT_MOST + max(0, min(limit - left + top, 10))]
    at = put(out, at, (outlook[_SAVING + top] / 40, to_knock / 8))
    melded = hand ^ loose
    layoffs, exposed, rest = completing(melded) & ~hand, 0.0, completing(melded) & ~hand
    while rest:
        exposed += belief[HELD, lowest(rest) & 63] * card_points(lowest(rest))
        rest &= rest - 1
    chances = total(belief[HELD], layoffs)
    put(
        out,
        at,
        (exposed / 8, chances, count(cards_in_runs(melded)) / 6, count(state[KNOWN + seat] & loose) / 2),
    )


@kernel
def describe_discard(state: np.ndarray, seat: int, card: int, belief: np.ndarray, out: np.ndarray) -> None:
    """Write the inputs after the hand's: what the discard offers. NO_CARD stands for drawing instead."""
    if card == NO_CARD:
        put(out, HAND_SIZE, (1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0))
        return
    shown, wanted = state[KNOWN + 1 - seat], belief[WANTED, card]
    possible = completing(shown | unseen_cards(state, seat)) >> card & 1
    at = put(out, HAND_SIZE, (0.0, card_points(card) / 10, wanted * 4, wanted * card_points(card) / 2))
    at = put(out, at, (float(completing(shown) >> card & 1), float(possible), abs((card & 15) - 6) / 6))
    put(out, at, (total(belief[HELD], RANK << (card & 15)), total(belief[HELD], beside(1 << card))))


@kernel
def describe_leftovers(
    state: np.ndarray, hand: int, card: int, loose: int, taken: int, belief: np.ndarray, out: np.ndarray
) -> None:
    """Write the last inputs, for the `hand` left by throwing `card`. `taken` is the bit on offer, or 0."""
    top, lower, harm, least_harm = top_points(loose), loose, 0.0, 1.0
    rest = loose
    while rest:
        each = lowest(rest) & 63
        rest &= rest - 1
        harm, least_harm = harm + belief[HARM, each], min(least_harm, belief[HARM, each])
        if card_points(each) == top:
            lower = loose ^ 1 << each
    at = put(out, HAND_SIZE + _DISCARD_SIZE, (flag(loose & taken != 0), points(loose & taken) / 10))
    layoffs = points(loose & completing(state[KNOWN + 1 - state[SEAT]]))
    at = put(out, at, (layoffs / 8, min(points(lower) - top_points(lower), 12) / 8))
    feeding = 0.0 if taken >> card & 1 else belief[HARM, card]
    at = put(out, at, (8 * feeding, 3 * harm, 6 * min(least_harm, harm)))
    outs, extensions = completing(loose), completing(hand ^ loose)
    fed, fed_onward = total(belief[SPARE], outs), total(belief[SPARE], extensions & ~outs)
    # Cards that would pair a loose card, or that one would join once a meld had grown towards it.
    partners = total(belief[IN_STOCK], (ranks_of(loose) * RANK | beside(loose)) & ~outs)
    bridges = total(belief[IN_STOCK], completing(hand) & ~outs & (beside(loose) | ranks_of(loose) * RANK))
    put(out, at, (fed, min(fed, 1.0) * flag(count(loose) <= 4), fed_onward, partners / 8, bridges))
