"""What is said of the opponent's hand, and of the risk in a card."""

from itertools import pairwise

from gin_core.analysis.clues import Clue, clues_to, likeliest, stands_out
from gin_core.analysis.reading import Danger, LayoffRisk, OpponentRead
from gin_core.message import Message
from gin_core.rules.melds import arrange

from .names import level_name

_BANDS = (0, 4, 11, 21, 31, 46)  # where each band of deadwood starts
_PROBABLY, _EITHER = 0.6, 0.25
_SAFE = 0.15  # Above this risk, the opponent's discards are no reason to call a card safe.


def reading_headline(read: OpponentRead) -> Message:
    """Return his likely deadwood. Where it is either low or high, a figure in between would mislead."""
    near, between, far = (sum(read.deadwood[start:stop]) for start, stop in pairwise((0, 11, 21, None)))
    if min(near, far) > max(between, _EITHER):
        return Message("clues.either", near=near, far=far)
    low, middle, high = (read.deadwood_at(share) for share in (0.1, 0.5, 0.9))
    return Message("analyzer.read_deadwood", low=low, middle=middle, high=high)


def likely_cards(read: OpponentRead) -> list[Message]:
    """Return the cards that he is likeliest to hold, each with its clue; or that none stands out."""
    clues = clues_to(read, [card for card in likeliest(read) if stands_out(read, card)])
    return [clue_line(read, clue) for clue in clues] or [Message("clues.nothing")]


def clue_line(read: OpponentRead, clue: Clue) -> Message:
    """Return some likely cards with their chances, and what points to them."""
    *others, cards = (Message("clues.chance", card=card, chance=read.holds[card]) for card in clue.cards)
    for other in reversed(others):
        cards = Message("clues.list", first=other, rest=cards)
    if not clue.took:
        return Message("clues.none", cards=cards)
    card = clue.took[0]
    if clue.in_a_set:
        meld, other = Message("clues.set", rank=card.rank_label), Message("clues.no_run")
    else:
        meld, other = Message(f"clues.run_{card.suit}"), Message("clues.no_set")
    so = Message("clues.probably" if clue.share >= _PROBABLY else "clues.perhaps", meld=meld)
    key = "clues.took_threw" if clue.threw else "clues.took_blocked" if clue.gone else "clues.took"
    return Message(key, cards=cards, took=clue.took, threw=clue.threw, gone=clue.gone, other=other, so=so)


def reading_notes(read: OpponentRead) -> tuple[Message, ...]:
    """Return the riskiest and the safest of the loose cards, if they differ enough to matter."""
    loose = set(arrange(read.view.hand).loose) - {read.view.just_took}
    dangers = [danger for danger in read.dangers if danger.card in loose]
    if len(dangers) < 2 or dangers[0].risk - dangers[-1].risk < 0.05:
        return ()
    risky, safe = dangers[0], dangers[-1]
    return (Message("analyzer.read_risks", risky=risky.card, high=risky.risk, safe=safe.card, low=safe.risk),)


def deadwood_bands(read: OpponentRead) -> list[tuple[Message, float]]:
    """Return the chance that the opponent's deadwood is in each of a few bands."""
    bands = [
        (Message("analyzer.band", low=low, high=high - 1), sum(read.deadwood[low:high]))
        for low, high in pairwise(_BANDS)
    ]
    return [*bands, (Message("analyzer.band_top", low=_BANDS[-1]), sum(read.deadwood[_BANDS[-1] :]))]


def reading_basis(read: OpponentRead) -> Message:
    return Message("analyzer.read_basis", level=level_name(read.opponent), hands=read.hands)


def layoff_chance(risk: LayoffRisk) -> Message:
    if not risk.cards:
        return Message("knock.layoff_closed")
    if risk.chance < 0.005:
        return Message("knock.layoff_unlikely")
    return Message("knock.layoff_open", chance=risk.chance, points=risk.points)


def danger_reason(danger: Danger) -> Message:
    """Return, as a short phrase, what makes a card risky or safe to discard."""
    if not danger.ways:
        return Message("why.risk_blocked")
    if danger.took:
        return Message("why.risk_took", cards=danger.took)
    if danger.threw and danger.risk < _SAFE:
        return Message("why.risk_threw", cards=danger.threw)
    return Message("why.risk_ways", cards=danger.likeliest, ways=danger.ways)
