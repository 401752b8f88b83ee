"""A fact that favours one move over another, and the choice of which facts to say."""

from collections.abc import Iterable
from dataclasses import dataclass

from gin_core.message import Message

# A fact goes unsaid if it is worth less than this share of the weightiest.
_WORTH_SAYING = 0.25


@dataclass(frozen=True)
class Fact:
    """`weight` is roughly what it is worth in points.

    It can be said as the `reason` for the move, as the move's `edge` when both are good, and as the
    `price` that the other move pays when that one is better.
    """

    weight: float
    reason: Message
    edge: Message | None = None
    price: Message | None = None


def weightiest(facts: Iterable[Fact], most: int) -> list[Fact]:
    ranked = sorted(facts, key=lambda fact: -fact.weight)[:most]
    return ranked[:1] + [fact for fact in ranked[1:] if fact.weight >= _WORTH_SAYING * ranked[0].weight]
