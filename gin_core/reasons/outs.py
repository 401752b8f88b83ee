"""Outs in words."""

from gin_core.analysis.outs import Chance, Outs
from gin_core.message import Message


def outs_headline(outs: Outs) -> Message:
    if not outs.draws:
        return Message("analyzer.outs_no_draw")
    if outs.to_gin and not outs.deadwood:
        return Message("analyzer.outs_gin_already")
    if not outs.to_meld.live:
        return Message("analyzer.outs_none")
    return Message("analyzer.outs_count", count=len(outs.to_meld.live), chance=outs.to_meld.next_turn)


def outs_notes(outs: Outs) -> tuple[Message, ...]:
    """Return an out on top of the pile, and the dead combinations."""
    notes = [
        Message("analyzer.outs_on_top", card=out.card) for out in outs.to_meld.outs if out.place == "top"
    ]
    for dead in outs.dead:
        spare = outs.spare(dead)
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
