"""What the policy network is told about a position, a hand and a discard. Inputs lie roughly in 0..1."""

import numpy as np

from gin_core.kernels.jit import inlined, kernel
from gin_core.kernels.scratch import flag, put, total
from gin_core.kernels.table.bits import (
    NO_CARD,
    RANK,
    beside,
    card_points,
    count,
    highest,
    lowest,
    points,
    ranks_of,
    same_rank,
    top_points,
)
from gin_core.kernels.table.melds import cards_in_runs, completing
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
from .melding import describe_outs
from .style import AWARE, TRAITS, describe_style, style_at

SITUATION_SIZE, RULES_SIZE = 30, 6
CONTEXT_SIZE = SITUATION_SIZE + 4 + RULES_SIZE + TRAITS + 5
HAND_SIZE, _DISCARD_SIZE = 49, 9
ITEM_SIZE = HAND_SIZE + _DISCARD_SIZE + 12
LONGEST_MATCH = 150  # a seat that needs more points plays as if it needed this many

# An outlook: for each number of points, the stock cards worth at most that, and the points saved by
# swapping such a card for a lower draw; then for each held card, its chance of a meld from scratch;
# for each card, the points that he may be expected to lay off with it; and the stock cards of each rank.
_AT_MOST, _SAVING, ALONE, _EXPOSED, _OF_RANK, OUTLOOK_SIZE = 0, 11, 24, 88, 152, 168

# By card, as floats, so that sums over all cards vectorise.
_POINTS = np.minimum(np.arange(64) % 16 + 1, 10).astype(np.float32)
_NO_BIT = -1 << NO_CARD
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
    put(out, at, (melded / 3 - 1, left / 20 - 2, outs / 2 - 1, low / 2 - 1, threat - 1))


@kernel
def in_rank(values: np.ndarray, card: int) -> float:
    rank = card & 15
    return (values[rank] + values[rank + 16]) + (values[rank + 32] + values[rank + 48])


@kernel
def either_side(values: np.ndarray, card: int) -> float:
    """Add up the values of a card's neighbours. Those of the places beyond ace and king must be 0."""
    return values[(card - 1) & 63] + values[(card + 1) & 63]


@inlined
def look_ahead(hand: int, belief: np.ndarray, outlook: np.ndarray) -> None:
    """Fill `outlook` with what every discard from `hand` has in common."""
    stock = belief[IN_STOCK]
    outlook[_AT_MOST] = outlook[_SAVING] = 0
    for card in range(64):
        outlook[_EXPOSED + card] = belief[HELD, card] * _POINTS[card]
    for rank in range(16):
        outlook[_OF_RANK + rank] = in_rank(stock, rank)
    for worth in range(1, 11):
        outlook[_AT_MOST + worth] = outlook[_AT_MOST + worth - 1] + outlook[_OF_RANK + worth - 1]
        outlook[_SAVING + worth] = outlook[_SAVING + worth - 1] + outlook[_AT_MOST + worth - 1]
    while hand:
        card = lowest(hand) & 63
        hand &= hand - 1
        down, up = stock[(card - 1) & 63], stock[(card + 1) & 63]
        runs = down * (stock[(card - 2) & 63] + up) + up * stock[(card + 2) & 63]
        a, b, c = stock[card ^ 16], stock[card ^ 32], stock[card ^ 48]
        outlook[ALONE + card] = runs + a * b + c * (a + b)


@inlined
def _describe_loose(
    loose: int, unseen: int, belief: np.ndarray, outlook: np.ndarray, out: np.ndarray, at: int
) -> int:
    """Write the prospects and the danger of the loose cards."""
    lone, top, rest, stock = 0, top_points(loose), loose, belief[IN_STOCK]
    covered = backed = alone = lone_alone = alone_points = wanted = wanted_points = np.float32(0)
    safest = np.float32(1)
    while rest:
        bit, card = rest & -rest, lowest(rest) & 63
        rest ^= bit
        # Loose cards hold no run, so a card has at most one out above it and one below.
        up, down, rank = loose & bit << 1, loose & bit >> 1, RANK << (card & 15)
        above, below = (
            up << 1 | loose >> 1 & bit << 1 | down << 2,
            down >> 1 | loose << 1 & bit >> 1 | up >> 2,
        )
        paired, worth, risk = loose & rank != bit, _POINTS[card], belief[WANTED, card]
        live = stock[lowest(above | _NO_BIT)] + stock[lowest(below | _NO_BIT)]
        live += flag(paired) * outlook[_OF_RANK + (card & 15)]
        covered, backed = covered + min(live, np.float32(1.5)), backed + live * worth
        alone, alone_points = alone + outlook[ALONE + card], alone_points + outlook[ALONE + card] * worth
        is_lone = (above | below | rank * paired) & unseen == 0
        lone, lone_alone = lone | bit * is_lone, lone_alone + flag(is_lone) * outlook[ALONE + card]
        wanted, wanted_points, safest = wanted + risk, wanted_points + risk * worth, min(safest, risk)
    top_wanted = flag(loose != 0) * belief[WANTED, highest(loose & ~(RANK * (((1 << top) - 1) >> 1))) & 63]
    partners = (same_rank(loose) | beside(beside(loose) | loose)) & unseen
    at = put(out, at, (count(lone) / 3, points(lone) / 15, top_points(lone) / 10, covered / 4, backed / 30))
    at = put(out, at, (alone / 6, lone_alone / 3, alone_points / 40, count(partners) / 12))
    return put(out, at, (wanted, wanted_points / 6, safest * 2, top_wanted * 2))


@inlined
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
    at = describe_outs(state, seat, hand, thrown, loose, belief, after, out)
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
    layoffs = completing(melded) & ~hand
    exposed, chances = total(outlook[_EXPOSED:], layoffs), total(belief[HELD], layoffs)
    put(
        out,
        at,
        (exposed / 8, chances, count(cards_in_runs(melded)) / 6, count(state[KNOWN + seat] & loose) / 2),
    )


@inlined
def describe_discard(state: np.ndarray, seat: int, card: int, belief: np.ndarray, out: np.ndarray) -> None:
    """Write the inputs after the hand's: what the discard offers. NO_CARD stands for drawing instead."""
    if card == NO_CARD:
        put(out, HAND_SIZE, (1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0))
        return
    shown, wanted = state[KNOWN + 1 - seat], belief[WANTED, card]
    possible = completing(shown | unseen_cards(state, seat)) >> card & 1
    at = put(out, HAND_SIZE, (0.0, card_points(card) / 10, wanted * 4, wanted * card_points(card) / 2))
    at = put(out, at, (float(completing(shown) >> card & 1), float(possible), abs((card & 15) - 6) / 6))
    put(out, at, (in_rank(belief[HELD], card), either_side(belief[HELD], card)))


@inlined
def describe_leftovers(
    state: np.ndarray, hand: int, card: int, loose: int, taken: int, belief: np.ndarray, out: np.ndarray
) -> None:
    """Write the last inputs, for the `hand` left by throwing `card`. `taken` is the bit on offer, or 0."""
    harm, least_harm, rest = np.float32(0), np.float32(1), loose
    while rest:
        each = belief[HARM, lowest(rest) & 63]
        rest &= rest - 1
        harm, least_harm = harm + each, min(least_harm, each)
    tops = loose & RANK << highest(ranks_of(loose))
    lower = loose ^ tops & -tops
    at = put(out, HAND_SIZE + _DISCARD_SIZE, (flag(loose & taken != 0), points(loose & taken) / 10))
    layoffs = points(loose & completing(state[KNOWN + 1 - state[SEAT]]))
    at = put(out, at, (layoffs / 8, min(points(lower) - top_points(lower), 12) / 8))
    feeding = flag(taken >> card & 1 == 0) * belief[HARM, card]
    at = put(out, at, (8 * feeding, 3 * harm, 6 * min(least_harm, harm)))
    outs, extensions = completing(loose), completing(hand ^ loose)
    fed, fed_onward = total(belief[SPARE], outs), total(belief[SPARE], extensions & ~outs)
    # Cards that would pair a loose card, or that one would join once a meld had grown towards it.
    partners = total(belief[IN_STOCK], (same_rank(loose) | beside(loose)) & ~outs)
    bridges = total(belief[IN_STOCK], completing(hand) & ~outs & (beside(loose) | same_rank(loose)))
    put(out, at, (fed, min(fed, 1.0) * flag(count(loose) <= 4), fed_onward, partners / 8, bridges))
