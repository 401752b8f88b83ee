"""Recounts a fact's cards and figures by brute force, for the move that it is about. Cards are text."""

from functools import lru_cache
from itertools import combinations

import brute_force
from brute_force import RANKS, is_meld, value

from gin_core.reasons.facts import Kind

DECK = frozenset(rank + suit for rank in RANKS for suit in "cdhs")


def text(cards):
    return frozenset(map(str, cards))


@lru_cache(maxsize=4096)
def leftovers(hand):
    """Return the loose cards of every way to lay out a hand. Cards in no meld of three skip the search."""
    used = frozenset(card for three in combinations(hand, 3) if is_meld(three) for card in three)
    return [left | (hand - used) for left in _leftovers(used)]


@lru_cache(maxsize=4096)
def _leftovers(cards):
    return [left for _, left in brute_force.spreads(cards)]


def deadwood(hand):
    return min(map(value, leftovers(hand)))


def best_leftovers(hand):
    least = deadwood(hand)
    return [left for left in leftovers(hand) if value(left) == least]


def on_drawing(hand, drawn):
    """Return the least deadwood after drawing a card and throwing another."""
    return min(value(left - {card}) for left in leftovers(hand | {drawn}) for card in left - {drawn})


class Table:
    """A position's cards."""

    def __init__(self, view):
        self.view, self.hand, self.pile, self.his = (
            view,
            *map(text, (view.hand, view.pile, view.opponent_has)),
        )
        self.unseen = DECK - self.hand - self.pile - self.his

    def after(self, thrown, taken=None):
        return (self.hand | text(filter(None, [taken]))) - {str(thrown)}

    def outs(self, hand):
        return {card for card in self.unseen if deadwood(hand | {card}) <= deadwood(hand)}

    def outs_to(self, most, hand):
        return {card for card in self.unseen if on_drawing(hand, card) <= most}

    def gin_outs(self, hand):
        return self.outs_to(0, hand) if deadwood(hand) else set()

    def waits(self, card):
        return {
            out for out in self.outs(self.hand) for mate in self.hand - {card} if is_meld((card, mate, out))
        }

    def ways(self, card):
        """Return the pairs that he could hold and meld with a card."""
        return [pair for pair in combinations(self.unseen | self.his, 2) if is_meld((card, *pair))]

    def is_lone(self, card):
        def mates(left):
            return any(is_meld((card, mate, out)) for mate in left - {card} for out in DECK - {card, mate})

        return any(card in left and not mates(left) for left in best_leftovers(self.hand))


def recount(ranking, fact):
    """Check a fact and those inside it."""
    table = Table(ranking.view)
    for part in fact.parts():
        assert part.facts["card"] == part.move.card
        CHECKS[part.kind](table, part, ranking)
        if "label" in part.facts:
            assert text(part.facts["outs"]) <= table.unseen
            named = part.facts["label"].facts.get("card")
            assert named in (None, *(part.facts.get(name) for name in ("card", "other", "thrown")))


def require(fact, **recounted):
    """Compare those of the recounted figures that the fact has."""
    said = {name: fact.facts[name] for name in recounted if name in fact.facts}
    said = {name: set(text(each)) if isinstance(each, tuple) else each for name, each in said.items()}
    assert said == {name: recounted[name] for name in said}, fact


def both(table, fact):
    return table.after(fact.move.card), table.after(fact.facts["other"])


def is_real_meld(meld, hand):
    return is_meld(text(meld)) and text(meld) <= hand


def less_deadwood(table, fact, ranking):
    low, high = map(deadwood, both(table, fact))
    assert low < high
    require(fact, low=low, high=high, gap=high - low)
    if fact.kind == Kind.BREAKS:
        assert is_real_meld(fact.facts["meld"], table.after(fact.move.card))
        assert fact.facts["other"] in fact.facts["meld"]
    if fact.form == "lone":
        assert table.is_lone(str(fact.move.card)) and table.is_lone(str(fact.facts["other"]))


def price(table, fact, ranking):
    high, low = map(deadwood, both(table, fact))
    require(fact, gap=high - low)
    assert not fact.facts["meld"] or is_real_meld(fact.facts["meld"], table.hand)


def gives_up(table, fact, ranking):
    count = table.gin_outs if fact.form.startswith("gin") else table.outs
    fewer, more = map(count, both(table, fact))
    require(fact, count=len(more) - len(fewer))
    assert fact.facts["count"] > 0
    assert "cards" not in fact.facts or str(fact.move.card) in text(fact.facts["cards"]) <= table.hand


def more_outs(table, fact, ranking):
    count = {
        Kind.GIN_OUTS: table.gin_outs,
        Kind.OUTS: table.outs,
        Kind.KNOCK_OUTS: lambda hand: table.outs_to(table.view.knock_limit, hand),
    }[fact.kind]
    more, fewer = map(count, both(table, fact))
    assert len(more) > len(fewer)
    require(fact, more=len(more), fewer=len(fewer))
    if fact.kind != Kind.OUTS:
        require(fact, outs=more)
    elif fact.form != "brief":
        require(fact, outs=more - fewer if fact.form else table.waits(str(fact.facts["other"])))
        assert text(fact.facts["outs"]) <= more
    if "loose" in fact.facts:
        assert text(fact.facts["loose"]) in best_leftovers(table.after(fact.move.card))


def likelier(table, fact, ranking):
    hands = both(table, fact)
    to_gin = all(map(table.gin_outs, hands))
    mine, theirs = map(table.gin_outs if to_gin else table.outs, hands)
    assert str(fact.facts["out"]) in theirs - mine
    require(fact, outs=mine if to_gin else mine - theirs)


def longer(table, fact, ranking):
    meld, out = fact.facts["meld"], fact.facts["out"]
    assert str(out) in table.unseen and {out, fact.facts["other"]} <= set(meld)
    assert is_real_meld(meld, table.after(fact.move.card) | {str(out)})


def partners(table, fact, ranking):
    def openings(card):
        return {mate for pair in table.ways(str(card)) if set(pair) <= table.unseen for mate in pair}

    require(fact, more=len(openings(fact.facts["other"])), fewer=len(openings(fact.move.card)))
    assert not text(fact.facts["gone"]) & table.unseen


def safety(table, fact, ranking):
    assert fact.facts["low"] < fact.facts["high"] and table.ways(str(fact.facts["other"]))
    if fact.form in ("sure", "blocked"):
        assert not table.ways(str(fact.move.card))


def use(table, fact, ranking):
    card, waits = str(fact.move.card), table.waits(str(fact.move.card))
    require(fact, count=len(waits))
    assert text(fact.facts.get("cards", ())) <= table.hand
    assert text(fact.facts.get("dead", ())) <= table.pile | table.his
    if fact.form == "lone":
        assert table.is_lone(card)
    if fact.form in ("free", "dead"):
        assert not waits


def spare(table, fact, ranking):
    if fact.form == "highest":
        dearest = [max(value([card]) for card in left) for left in best_leftovers(table.hand)]
        assert fact.move.card.points in dearest


def clue(table, fact, ranking):
    cards, ways = text(fact.facts.get("cards", ())), table.ways(str(fact.move.card))
    assert {
        "took": cards <= table.his & {card for pair in ways for card in pair},
        "threw": cards <= text(table.view.opponent_threw),
        "seen": cards <= table.hand | table.pile,
        "mine": cards <= table.hand,
        "blocked": not ways,
    }.get(fact.form, cards in map(frozenset, ways))


def after_taking(table, fact, ranking):
    view, facts = table.view, fact.facts
    if "then" not in facts:
        assert is_real_meld(facts["meld"], table.hand | {str(view.pile[-1])})
        require(fact, before=deadwood(table.hand), least=on_drawing(table.hand, str(view.pile[-1])))
        return
    assert facts["top"] == view.pile[-1] and facts["thrown"] == facts["then"].card
    then = table.after(facts["thrown"], facts["top"])
    require(fact, before=deadwood(table.hand), after=deadwood(then))
    if fact.kind == Kind.BUILDS:
        count = table.gin_outs if facts["label"].facts else table.outs
        more, fewer = count(then), count(table.hand)
        require(fact, lost=len(fewer - more))
        require(fact, more=len(more), fewer=len(fewer), outs=more if facts["label"].facts else more - fewer)
    elif fact.kind == Kind.FLAW:
        require(fact, fewer=len((table.gin_outs if fact.form == "costs_gin" else table.outs)(then)))
    elif fact.kind == Kind.MELDS:
        assert facts["top"] in facts["meld"] and is_real_meld(facts["meld"], then)
        assert facts["loose"] in map(len, best_leftovers(then))
        assert facts["was"] in map(len, best_leftovers(table.hand))
        require(fact, more=len(table.outs(then)))
    elif "better" in facts:
        require(fact, better=len(table.outs_to(deadwood(then) - 1, table.hand)), unseen=len(table.unseen))


def flaw(table, fact, ranking):
    top = str(table.view.pile[-1])
    if "meld" in fact.facts:
        assert is_real_meld(fact.facts["meld"], table.hand | {top})
        return "then" in fact.facts and after_taking(table, fact, ranking)
    assert not any(is_meld((top, *pair)) for pair in combinations(table.hand, 2))
    least, now = on_drawing(table.hand, top), deadwood(table.hand)
    require(fact, least=least, saved=(now - least) * bool(table.view.knock_limit))
    assert fact.form or least >= now
    assert fact.form != "saves" or least > table.view.knock_limit
    for near in text(fact.facts.get("near", ())):
        assert any(is_meld((top, near, out)) for out in table.unseen)
    return None


def stock(table, fact, ranking):
    hand = table.hand
    if fact.form == "lower":
        outs = table.outs_to(on_drawing(hand, str(table.view.pile[-1])) - 1, hand)
    elif fact.form == "knock":
        outs = table.outs_to(table.view.knock_limit, hand)
    else:
        outs = table.gin_outs(hand) or table.outs(hand)
    require(fact, outs=outs, count=len(outs), all=len(table.outs(hand)), unseen=len(table.unseen))


def knock(table, fact, ranking):
    kept, endings = table.after(fact.move.card), ranking.candidate(fact.move).outcomes
    undercut = fact.kind in (Kind.UNDERCUT, Kind.KNOCK_COST)
    assert deadwood(kept) <= table.view.knock_limit and (deadwood(kept) == 0) == (fact.kind == Kind.GIN)
    require(fact, deadwood=deadwood(kept), share=endings["lost_to_undercut" if undercut else "knock"])
    assert "meld" not in fact.facts or is_real_meld(fact.facts["meld"], kept)
    require(fact, took=table.his)


def wait(table, fact, ranking):
    kept, endings = table.after(fact.move.card), ranking.candidate(fact.move).outcomes
    if fact.kind == Kind.LOWER_LATER and fact.form == "short":
        require(fact, share=endings["knock"])
        return
    if fact.kind == Kind.LOWER_LATER:
        require(fact, count=len(table.outs_to(fact.facts["shown"] - 1, kept)), unseen=len(table.unseen))
        return
    outs = table.gin_outs(kept)
    if fact.kind == Kind.GIN_HOPE:
        assert fact.form not in ("", "later", "far") or bool(outs) == (fact.form == "")
        outs = outs or table.outs(kept)
    else:
        assert bool(outs) == bool(fact.form)
        others = table.hand - text(filter(None, [table.view.just_took]))
        assert all(len(table.gin_outs(table.after(card))) <= len(outs) for card in others)
    require(fact, outs=outs, count=len(outs), share=endings["gin"])


def ambush(table, fact, ranking):
    share = ranking.candidate(fact.move).outcomes["undercut"]
    require(fact, deadwood=deadwood(table.after(fact.move.card)), share=share)


def hold_gin(table, fact, ranking):
    assert fact.form == "brief" or (deadwood(table.after(fact.move.card)) > 0) == (fact.form == "broken")
    assert fact.form != "plain_pays" or deadwood(table.hand) == 0


def alike(table, fact, ranking):
    spare(table, fact, ranking)
    if fact.form != "void":
        require(fact, deadwood=deadwood(both(table, fact)[0]))
        require(fact, deadwood=deadwood(both(table, fact)[1]))
    assert fact.form not in ("", "highest") or all(
        table.is_lone(str(fact.facts[name])) for name in ("card", "other")
    )


def also(table, fact, ranking):
    require(fact, fewer=len(table.gin_outs(both(table, fact)[1])))


def two_lone_cards(table, fact, ranking):
    assert all(table.is_lone(str(fact.facts[name])) for name in ("card", "other"))


def near_a_taken_card(table, fact, ranking):
    assert text(fact.facts["took"]) <= table.his


def limit(table, fact, ranking):
    require(fact, limit=table.view.knock_limit)


def only_estimates(table, fact, ranking):
    """It lists and counts no cards."""
    assert not {"outs", "count", "more", "fewer", "gap", "cards"} & set(fact.facts)


CHECKS = {
    **dict.fromkeys(Kind, only_estimates),
    **dict.fromkeys((Kind.BREAKS, Kind.DEADWOOD, Kind.SHOWS_LESS), less_deadwood),
    **dict.fromkeys((Kind.GIN_OUTS, Kind.OUTS, Kind.KNOCK_OUTS), more_outs),
    **dict.fromkeys((Kind.MELDS, Kind.LOWERS, Kind.BUILDS), after_taking),
    **dict.fromkeys((Kind.GIN, Kind.SCORES, Kind.LESSER_EVIL, Kind.LAST_KNOCK), knock),
    **dict.fromkeys((Kind.UNDERCUT, Kind.KNOCK_COST, Kind.HIS_HAND), knock),
    **dict.fromkeys((Kind.GIN_HOPE, Kind.GIN_DISTANCE, Kind.LOWER_LATER), wait),
    Kind.PRICE: price,
    Kind.GIVES_UP: gives_up,
    Kind.LIKELIER: likelier,
    Kind.LONGER: longer,
    Kind.PARTNERS: partners,
    Kind.SAFETY: safety,
    Kind.EXIT: two_lone_cards,
    Kind.USE: use,
    Kind.SPARE: spare,
    Kind.CLUE: clue,
    Kind.NEAR_TAKEN: near_a_taken_card,
    Kind.LOOKS_RISKY: near_a_taken_card,
    Kind.FLAW: flaw,
    Kind.STOCK: stock,
    Kind.AMBUSH: ambush,
    Kind.HOLD_GIN: hold_gin,
    Kind.ALIKE: alike,
    Kind.ALSO: also,
    Kind.LIMIT: limit,
}
