"""The sentences that sum up a position's melds, outs, dangers and moves, for the page and the terminal."""

from itertools import pairwise

from gin_core.analysis.arrangements import MeldChoice, Rival
from gin_core.analysis.outs import Chance, Outs
from gin_core.analysis.reading import LayoffRisk, OpponentRead
from gin_core.analysis.results import Analysis, Candidate
from gin_core.rules.cards import Card
from gin_core.rules.melds import Arrangement, Meld, arrange
from gin_core.rules.message import Message
from gin_core.rules.view import View

from .explain import as_good, move_name, score_note, why_best, why_better
from .verdict import level_name

_BANDS = (0, 4, 11, 21, 31, 46)  # where each band of deadwood starts


def position_facts(view: View) -> tuple[Message, ...]:
    """Return the short labels that go with a position's cards, the score last."""
    limit = Message("table.limit", limit=view.knock_limit)
    names = {"me": Message("table.you"), "them": Message("table.lin")}
    labels = (
        limit if view.knock_limit else Message("table.gin_only"),
        view.multiplier > 1 and Message("table.doubled"),
        Message("analyzer.turn", turn=view.turn),
        Message("analyzer.stock_left", count=view.stock),
        Message(
            "table.score", mine=view.scores[0], theirs=view.scores[1], target=view.variant.target, **names
        ),
    )
    return tuple(label for label in labels if label)


def melds_headline(choice: MeldChoice) -> Message:
    low = choice.best.deadwood
    if not choice.rivals:
        return Message("analyzer.melds_only" if choice.best.melds else "analyzer.melds_none", low=low)
    rival = choice.rivals[0]
    card = rival.contested[0]
    if not rival.extra:
        return Message("analyzer.melds_equal", card=card, low=low)
    return Message(
        "analyzer.melds_best",
        card=card,
        meld=_meld_of(card, choice.best),
        other=_meld_of(card, rival.arrangement),
        low=low,
        high=rival.arrangement.deadwood,
    )


def melds_notes(choice: MeldChoice) -> tuple[Message, ...]:
    return (Message("analyzer.after_discard", card=choice.discard),) if choice.discard else ()


def rival_difference(choice: MeldChoice, rival: Rival) -> Message:
    """Return which cards a rival arrangement leaves loose instead, and what that costs."""
    best, other = choice.best.loose, rival.arrangement.loose
    freed = tuple(card for card in other if card not in best)
    melded = tuple(card for card in best if card not in other)
    if not freed:
        return Message("analyzer.rival_same")
    points = {"more": sum(card.points for card in freed), "less": sum(card.points for card in melded)}
    return Message(
        "analyzer.rival_swaps" if melded else "analyzer.rival_frees", freed=freed, melded=melded, **points
    )


def outs_headline(outs: Outs) -> Message:
    if not outs.draws:
        return Message("analyzer.outs_no_draw")
    if outs.to_gin and not outs.deadwood:
        return Message("analyzer.outs_gin_already")
    if not outs.to_meld.live:
        return Message("analyzer.outs_none")
    return Message("analyzer.outs_count", count=len(outs.to_meld.live), chance=outs.to_meld.next_turn)


def outs_notes(outs: Outs) -> tuple[Message, ...]:
    """Return the discard that the totals assume, an out on top of the pile, and the dead combinations."""
    notes = [Message("analyzer.after_discard", card=outs.discard)] if outs.discard else []
    notes += [
        Message("analyzer.outs_on_top", card=out.card) for out in outs.to_meld.outs if out.place == "top"
    ]
    # A dead pair is not worth breaking if both its cards also serve a live combination.
    useful = {
        card
        for each in outs.combinations
        if len(each.cards) == 2 and not each.chance.dead
        for card in each.cards
    }
    for dead in outs.dead:
        if spare := [card for card in dead.cards if card not in useful]:
            key = "analyzer.outs_dead" if len(spare) > 1 else "analyzer.outs_half_dead"
            notes.append(Message(key, cards=dead.cards, card=spare[0]))
    return tuple(notes)


def outs_goals(outs: Outs) -> list[tuple[Message, Chance]]:
    """Return the outs to a meld, to a knock and to Gin, by name."""
    goals = {"meld": outs.to_meld, "knock": outs.to_knock, "gin": outs.to_gin if outs.deadwood else None}
    return [(Message(f"analyzer.goal_{name}"), chance) for name, chance in goals.items() if chance]


def chance_of(chance: Chance, draws: int) -> Message:
    if not draws:
        return Message("analyzer.chance_no_draw")
    if not chance.outs:
        return Message("analyzer.chance_far")
    if not chance.live:
        return Message("analyzer.chance_none" if chance.dead else "analyzer.chance_top")
    key = "analyzer.chance" if draws > 1 else "analyzer.chance_last"
    return Message(key, count=len(chance.live), next=chance.next_turn, soon=chance.soon, draws=draws)


def reading_headline(read: OpponentRead) -> Message:
    low, middle, high = (read.deadwood_at(share) for share in (0.1, 0.5, 0.9))
    return Message("analyzer.read_deadwood", low=low, middle=middle, high=high)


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


def moves_headline(analysis: Analysis) -> Message:
    best, *others = analysis.candidates
    name = move_name(analysis.view, best.move)
    if others and as_good(analysis, others[0]):
        return Message("analyzer.moves_close", move=name, other=move_name(analysis.view, others[0].move))
    return Message("analyzer.moves_best", move=name)


def move_reasons(analysis: Analysis) -> list[tuple[Message, ...]]:
    """Return, for each candidate, why it stands where it does. A close one needs no reason."""
    best, *others = analysis.candidates
    return [why_best(analysis)] + [
        () if as_good(analysis, other) else why_better(analysis.view, best, other, opponent=analysis.opponent)
        for other in others
    ]


def moves_notes(analysis: Analysis, reasons: tuple[Message, ...]) -> tuple[Message, ...]:
    """Return the best move's `reasons`, a word on the score if it changes the choice, and its worth."""
    notes = list(reasons)
    if (note := score_note(analysis)) and all(reason.key != note.key for reason in reasons):
        notes.append(note)
    best = analysis.best
    key = "analyzer.moves_gain" if best.points >= 0 else "analyzer.moves_lose"
    name, chance = move_name(analysis.view, best.move), min(0.99, max(0.01, best.match_win))
    return *notes, Message(key, move=name, points=abs(best.points), chance=chance)


def moves_basis(analysis: Analysis) -> Message:
    return Message("analyzer.moves_basis", level=level_name(analysis.opponent), worlds=analysis.worlds)


def move_loss(analysis: Analysis, candidate: Candidate) -> Message:
    if candidate is analysis.best:
        return Message("analyzer.loss_best")
    if as_good(analysis, candidate):
        return Message("analyzer.loss_close")
    return Message("analyzer.loss", loss=candidate.loss, noise=2 * candidate.loss_error)


def _meld_of(card: Card, arrangement: Arrangement) -> Meld:
    return next(meld for meld in arrangement.melds if card in meld)
