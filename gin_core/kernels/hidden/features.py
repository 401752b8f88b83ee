"""What the sampler's two networks are told. The viewer is `seat`; `held` is a guess at the other hand."""

import numpy as np

from gin_core.kernels.jit import inlined, kernel
from gin_core.kernels.policy.card_odds import lowest_thrown, thrown_points, unseen_cards
from gin_core.kernels.policy.features import RULES_SIZE, SITUATION_SIZE, describe_rules, describe_situation
from gin_core.kernels.policy.style import (
    EARLY,
    HABIT,
    LATE,
    SKILL,
    TRAITS,
    describe_style,
    holding_back,
    readiness,
    style_at,
)
from gin_core.kernels.scratch import flag, packer, put
from gin_core.kernels.table.bits import (
    NO_CARD,
    RANK,
    SUIT,
    beside,
    card_points,
    count,
    lowest,
    points,
    ranks_of,
    top_points,
)
from gin_core.kernels.table.melds import best_sets, cards_in_runs, completing, loose_cards, meldable
from gin_core.kernels.table.showdown import defence
from gin_core.kernels.table.turn import (
    DISCARDS,
    HAND,
    KNOWN,
    LIMIT,
    LOGGED,
    PILE,
    STOCK,
    THREW,
    TOOK,
    TYPED,
    logged,
)

SETTING_SIZE = SITUATION_SIZE + 12
TERMS_SIZE = RULES_SIZE + TRAITS + 5
# The contexts of the judge and of the proposer. Each ends with the terms.
SCENE_SIZE, PLACE_SIZE = SETTING_SIZE + TERMS_SIZE, SETTING_SIZE + 60 + TERMS_SIZE
PROGRESS_SIZE = 26
WHOLE_SIZE = 56
# progress_key((card, *facts)) is one number that tells apart all that `describe_progress` can write.
progress_key = packer((6, 4, 2, 2, 7, 4, 3, 6, 3, 4, 7, 4, 3, 1, 1, 1, 1, 1, 1, 1, 1))


@kernel
def hidden_count(state: np.ndarray, seat: int) -> int:
    return 10 - count(state[KNOWN + 1 - seat])


@kernel
def forgotten_count(state: np.ndarray, seat: int) -> int:
    return count(unseen_cards(state, seat)) - hidden_count(state, seat) - state[STOCK]


@kernel
def last_readiness(state: np.ndarray, seat: int) -> int:
    """Return the deadwood at which the opponent's habit would have knocked last turn, in hundredths."""
    return min(readiness(state[style_at(1 - seat) :], max(0, state[DISCARDS] - 1)), 100 * state[LIMIT])


@kernel
def describe_setting(state: np.ndarray, seat: int, out: np.ndarray) -> None:
    """Write what holds for every card: the deal so far, the style faced, and how much is remembered.

    The first SETTING_SIZE inputs and the last TERMS_SIZE of `out` are written.
    """
    other, forgotten, style = 1 - seat, forgotten_count(state, seat), state[style_at(1 - seat) :]
    habit, ready = style[HABIT] / 100, last_readiness(state, seat) / 1000
    at = describe_style(style, 1, out, describe_rules(state, out, len(out) - TERMS_SIZE))
    at = put(out, at, (habit * ready, habit * min(3 * ready, 1.0)))
    for loose in range(1, 4):
        at = put(out, at, (2 * habit * ready * holding_back(state, style, loose) / 100,))
    at = describe_situation(state, seat, out)
    # How far he resembles each of the three levels.
    hasty = habit * (style[EARLY] + style[LATE]) / 200
    at = put(out, at, (hasty * (1 - style[SKILL] / 100), hasty * style[SKILL] / 100, 1 - hasty))
    at = put(out, at, (state[TYPED], forgotten / 12, forgotten > 0))
    turns = state[LOGGED + other]
    at = put(out, at, (turns == 0, min(turns, 4) / 4, thrown_points(state, other, 2) / 10))
    put(
        out,
        at,
        (
            thrown_points(state, other, 3) / 10,
            logged(state, other, 1)[0] != NO_CARD,
            count(meldable(state[KNOWN + other])) / 3,
        ),
    )


@kernel
def describe_place(state: np.ndarray, seat: int, card: int, out: np.ndarray) -> None:
    """Write, after the setting, what the viewer has seen around one unseen card."""
    other, rank, bit = 1 - seat, card & 15, 1 << card
    shown, unseen = state[KNOWN + other], unseen_cards(state, seat)
    thrown = state[THREW + other] & ~shown
    passed = state[PILE] & ~thrown
    at, suit, same = SETTING_SIZE, SUIT << (card & 48), RANK << rank
    for each in range(13):
        at = put(out, at, (each == rank,))
    for cards in (unseen, thrown, passed, shown):
        near = cards & suit
        at = put(
            out, at, (near & bit >> 2 != 0, near & bit >> 1 != 0, near & bit << 1 != 0, near & bit << 2 != 0)
        )
        at = put(out, at, (count(cards & same) / 2, count(cards & beside(same) & ~suit) / 3))
        at = put(out, at, (count(cards & ranks_of(shown & beside(bit)) * RANK) / 2,))
    # Older discards say less, since the hand has changed since.
    same_rank = adjacent = near_by = passed_rank = passed_near = 0.0
    weight = 1.0
    for ago in range(min(max(state[LOGGED + other], state[LOGGED + seat]), 10)):
        theirs = 1 << logged(state, other, ago)[1]
        mine = (1 << logged(state, seat, ago)[1]) & passed
        same_rank, adjacent = (
            same_rank + weight * (theirs & same != 0),
            adjacent + weight * (theirs & beside(bit) != 0),
        )
        near_by += weight * (theirs & beside(beside(bit)) != 0)
        passed_rank += weight * (mine & same != 0)
        passed_near += weight * (mine & beside(beside(bit) | bit) != 0)
        weight *= 0.7
    at = put(out, at, (same_rank, adjacent, near_by, passed_rank, passed_near))
    worth, last, possible = card_points(card), thrown_points(state, other, 0), unseen | shown
    higher = 0
    for ago in range(min(state[LOGGED + other], 4)):
        higher += worth > thrown_points(state, other, ago)
    at = put(
        out,
        at,
        (
            worth > last,
            worth == last,
            max(0, worth - last) / 5,
            higher / 2,
            worth > lowest_thrown(state, other),
        ),
    )
    at = put(out, at, (completing(possible & same ^ bit) & bit != 0, cards_in_runs(possible) & bit != 0))
    at = put(out, at, (completing(shown) & bit != 0, count(possible & (RANK * ((1 << rank) - 1))) / 16))
    at = put(
        out, at, (count(beside(bit) & cards_in_runs(possible)) / 2, count(shown & ~meldable(possible)) / 2)
    )
    put(
        out,
        at,
        (count(state[HAND + seat] & same) / 2, completing(state[HAND + seat]) & bit != 0, count(unseen) / 30),
    )


@inlined
def progress(
    state: np.ndarray, seat: int, card: int, held: int, loose: int, undecided: int
) -> tuple[int, ...]:
    """Return how `card` fits the hand built so far. It is among the `undecided`, still to come."""
    bit, same, possible = 1 << card, RANK << (card & 15), held | undecided
    stranded = loose & ~meldable(possible)  # loose whatever comes
    doomed = loose & ~meldable(possible ^ bit) & ~stranded  # loose unless this card comes
    shown = state[KNOWN + 1 - seat]
    refused = (state[THREW + 1 - seat] | state[PILE]) & ~shown
    near = held >> card + 1 & 1, held >> card + 2 & 1, held << 1 >> card & 1, loose >> card + 1 & 1
    melds = completing(held) >> card & 1, completing(loose) >> card & 1, meldable(possible) >> card & 1
    sizes = 10 - count(held), count(held & same), count(loose & same), points(stranded), count(stranded)
    risks = count(doomed), points(doomed), count(doomed & shown), count(loose & shown)
    opened = count(completing(held | bit) & ~completing(held) & refused)
    rest = points(loose), count(loose), opened, cards_in_runs(possible) >> card & 1
    return sizes + risks + rest + near + melds


@kernel
def describe_progress(facts: tuple[int, ...], card: int, undecided: int, out: np.ndarray) -> None:
    """Write the inputs for what `progress` has returned."""
    need, held_alike, loose_alike, stranded_points, stranded, doomed, doomed_points, doomed_shown = facts[:8]
    loose_shown, loose_points, loose, refused, in_run = facts[8:13]
    left, to_come = count(undecided), count(undecided & RANK << (card & 15))
    at = put(out, 0, (need / 5, 2 * need / left, min(left / need, 8) / 4, min(left - need, 4) / 4))
    at = put(out, put(out, at, facts[13:17]), (held_alike / 2, loose_alike / 2, to_come / 2))
    at = put(
        out, put(out, at, facts[17:]), (stranded_points / 15, min(stranded_points, 11) / 11, stranded / 3)
    )
    at = put(out, at, (doomed / 2, doomed_points / 12, doomed_shown, loose_shown / 2))
    put(out, at, (loose_points / 20, loose / 4, (10 - need - loose) / 4, refused, in_run))


@kernel
def _swap(held: int, card: int) -> int:
    """Return the deadwood after taking `card` and throwing the highest loose card."""
    loose = loose_cards(held | 1 << card)
    return points(loose) - top_points(loose)


@kernel
def _describe_showdown(mine: int, held: int, left: int, out: np.ndarray, at: int) -> int:
    """Write how `held` would answer a knock. Told this, the judge gets the chance of an undercut right."""
    sets = best_sets(mine, 0, 0)
    runs = cards_in_runs(mine ^ sets)
    loose = mine ^ sets ^ runs
    shown, defended = points(loose) - top_points(loose) * (count(mine) - 10), defence(held, sets, runs)
    near, lead = flag(shown <= 10), defended - shown
    at = put(out, at, ((left - defended) / 8, defended < left, min(defended, 12) / 6, defended <= 3))
    return put(out, at, (near, 2 * near * (lead <= 0), near * (lead <= 3), near * min(lead, 30) / 15))


@kernel
def describe_whole(state: np.ndarray, seat: int, held: int, out: np.ndarray) -> None:
    """Write how well a whole hand explains what the opponent did, not knocking included."""
    other, loose, limit = 1 - seat, loose_cards(held), state[LIMIT]
    left, size, top, shown = points(loose), count(loose), top_points(loose), state[KNOWN + other]
    at = put(
        out,
        0,
        (left / 25, min(left, 20) / 10, min(left, 10) / 5, min(left, 5) / 3, min(left, 2) / 2, left == 0),
    )
    at = put(
        out,
        at,
        (flag(left <= limit) * 2, max(0, min(left - limit, 5)) / 5, top / 10, min(left - top, 12) / 8),
    )
    at = put(out, at, (size / 4, size <= 1, size <= 2, size <= 3, size <= 4, size <= 7))
    at = put(out, at, (count(shown & loose), points(shown & loose) / 6, count(shown & ~meldable(held))))
    at = put(
        out,
        at,
        (count(state[TOOK + other] & ~shown & completing(held)), count(cards_in_runs(held ^ loose)) / 6),
    )
    outs, live = completing(held), (unseen_cards(state, seat) | state[HAND + seat]) & ~held
    thrown = state[THREW + other] & ~held
    passed = state[PILE] & ~thrown
    at = put(
        out, at, (count(outs & thrown), count(outs & passed), count(completing(loose) & (thrown | passed)))
    )
    lone, rest, gin_outs = 0, loose, 0
    while rest:
        bit = rest & -rest
        rest ^= bit
        if completing(loose) & ~completing(loose ^ bit) & live == 0:
            lone |= bit
    rest = outs & live if size <= 3 else 0
    while rest:
        gin_outs += _swap(held, lowest(rest)) == 0
        rest &= rest - 1
    at = put(
        out,
        at,
        (count(completing(loose) & live) / 4, count(completing(held ^ loose) & live) / 3, gin_outs / 2),
    )
    at = put(
        out,
        at,
        (count(lone) / 3, points(lone) / 12, top_points(lone) / 10, top - lowest_thrown(state, other) > 0),
    )
    for ago in range(3):
        theirs, mine = logged(state, other, ago)[1], logged(state, seat, ago)[1]
        regret = missed = worth = 0
        if theirs != NO_CARD and thrown >> theirs & 1:
            regret, worth = left - _swap(held, theirs), card_points(theirs)
        if mine != NO_CARD and passed >> mine & 1:
            missed = outs >> mine & 1
        at = put(out, at, (min(regret, 10) / 5, regret > 0, 2 * missed, (top_points(lone) - worth) / 5))
    last = logged(state, other, 0)[1]
    beside_last = 0 if last == NO_CARD else count(loose & (RANK << (last & 15) | beside(1 << last)))
    mine = state[HAND + seat]
    at = put(out, at, (beside_last, count(completing(mine) & loose) / 2, count(held ^ loose) == 9))
    at = _describe_showdown(mine, held, left, out, at)
    style, spare = state[style_at(other) :], last_readiness(state, seat) / 100 - left
    habit = style[HABIT] / 100 * (1 - holding_back(state, style, size) / 100)
    put(out, at, (2 * habit * max(0.0, min(spare + 1, 1.0)), habit * max(0.0, min(spare + 5, 5.0)) / 5))
