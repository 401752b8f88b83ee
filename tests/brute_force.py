"""A slow scorer that tries everything. Cards are text, and it shares no code with the product."""

from itertools import combinations

RANKS = "A23456789TJQK"


def value(cards):
    return sum(min(RANKS.index(card[0]) + 1, 10) for card in cards)


def is_meld(cards):
    ranks = sorted(RANKS.index(card[0]) for card in cards)
    same_suit = len({card[1] for card in cards}) == 1
    return len(cards) >= 3 and (
        ranks[0] == ranks[-1] or (same_suit and ranks[-1] - ranks[0] == len(cards) - 1)
    )


def spreads(hand):
    """Yield every list of melds that share no card, with the cards left over."""
    melds = [frozenset(c) for n in range(3, len(hand) + 1) for c in combinations(hand, n) if is_meld(c)]

    def extend(start, chosen, left):
        yield chosen, left
        for i in range(start, len(melds)):
            if melds[i] <= left:
                yield from extend(i + 1, [*chosen, melds[i]], left - melds[i])

    return extend(0, [], frozenset(hand))


def least_deadwood(hand):
    return min(value(left) for _, left in spreads(hand))


def after_layoffs(loose, melds):
    best = value(loose)
    for card in loose:
        for i, meld in enumerate(melds):
            if is_meld(meld | {card}):
                best = min(best, after_layoffs(loose - {card}, [*melds[:i], meld | {card}, *melds[i + 1 :]]))
    return best


def score(knocker, defender, limit=10, gin=25, undercut=25):
    """Return the knocker's points and the deadwood shown, or None if the knock is illegal."""
    options = []
    defences = [left for _, left in spreads(defender)]
    for melds, left in spreads(knocker):
        k = value(left)
        if k == 0:
            options.append((gin + min(map(value, defences)), 0))
        elif k <= limit:
            d = min(after_layoffs(loose, melds) for loose in defences)
            options.append((d - k if d > k else d - k - undercut, k))
    return max(options, key=lambda option: (option[0], -option[1]), default=None)


def outcome(eleven, thrown, defender, upcard, rules):
    """Return whether the knocker wins and his points, under rules given as a dict; None if illegal."""
    limit = rules["limit"]
    if rules["upcard_rules"]:
        limit = 0 if upcard[0] == "A" else value([upcard])
    big = rules["big_gin_bonus"] is not None and least_deadwood(eleven) == 0
    kept = [card for card in eleven if card != thrown]
    gin = rules["big_gin_bonus" if big else "gin_bonus"]
    scored = score(kept, defender, limit, gin, rules["undercut_bonus"])
    if scored is None:
        return None
    points, shown = scored
    return shown == 0 or points > 0, points * (2 if rules["spades_double"] and upcard[1] == "s" else 1)


def account(deals, rules):
    """Return the dealers and the final totals, from each deal's (winner, points). Seat 0 deals first."""
    dealers, points, totals = [0], [0, 0], [0, 0]
    for winner, won in deals:
        assert max(points) < rules["target"]
        if winner is None:
            dealers.append(dealers[-1])
            continue
        dealers.append(
            {"winner": winner, "loser": 1 - winner, "alternate": 1 - dealers[-1]}[rules["next_dealer"]]
        )
        points[winner] += won
        totals[winner] += won + rules["box_bonus"]
    assert points[winner] >= rules["target"]
    totals[winner] += rules["game_bonus"]
    return dealers[:-1], totals
