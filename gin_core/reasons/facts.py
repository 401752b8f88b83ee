"""A fact: something true of one move, with what it is worth and the cards that it points at."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.moves import Move


class Kind(StrEnum):
    """What a fact is about. The value is the catalog key of its plain form."""

    # One discard against an `other`.
    BREAKS = "discard.breaks"
    DEADWOOD = "discard.deadwood"
    GIN_OUTS = "discard.gin"
    OUTS = "discard.outs"
    LIKELIER = "discard.likelier"
    LONGER = "discard.longer"
    SAFETY = "discard.safety"
    NEAR_TAKEN = "discard.near_taken"
    HARM = "discard.harm"
    GIFT = "discard.gift"
    KNOCK_OUTS = "discard.knock"
    PARTNERS = "discard.partners"
    EXIT = "discard.exit"
    PRICE = "discard.price"
    GIVES_UP = "discard.gives_up"
    # One discard by itself.
    SPARE = "discard.spare"
    USE = "discard.use"
    CLUE = "discard.clue"
    RISK = "discard.risk"
    LOOKS_RISKY = "discard.looks_risky"
    # The face-up card.
    MELDS = "draw.melds"
    LOWERS = "draw.lowers"
    BUILDS = "draw.builds"
    DENIES = "draw.denies"
    LEAVE = "draw.leave"
    FLAW = "draw.flaw"
    STOCK = "draw.stock"
    # Going out, or waiting.
    GIN = "timing.gin"
    HOLD_GIN = "timing.hold"
    SCORES = "timing.scores"
    LESSER_EVIL = "timing.lesser_evil"
    GIN_DISTANCE = "timing.distance"
    WAIT_COST = "timing.cost"
    GIN_HOPE = "timing.hope"
    LOWER_LATER = "timing.lower"
    UNDERCUT = "timing.undercut"
    HIS_HAND = "timing.his"
    KNOCK_COST = "timing.instead"
    AMBUSH = "timing.ambush"
    LAST_KNOCK = "timing.last"
    VOID = "timing.void"
    SHOWS_LESS = "timing.shows_less"
    LAYOFFS = "timing.layoffs"
    MAY_LOSE = "timing.may_lose"
    AVERAGES = "timing.averages"
    # Any move.
    SCORE = "why.score"
    ENDINGS = "why.endings"
    ALIKE = "why.alike"
    LIMIT = "why.limit"
    BOTH = "why.both"
    ALSO = "why.also"
    BUT = "why.but"


@dataclass(frozen=True, init=False)
class Fact(Message):
    """A sentence or a clause about `move`, whose card alone fills the slot `card`.

    `weight` is roughly what it is worth in points, and `form` picks one of its kind's wordings. A figure may
    itself be a fact, about the same move or another. The figure `outs` comes with a `label`.
    """

    kind: Kind
    move: Move
    weight: float
    form: str

    def __init__(
        self, kind: Kind, move: Move, weight: float = 0.0, /, *, form: str = "", **figures: Any
    ) -> None:
        super().__init__(f"{kind}_{form}" if form else str(kind), card=move.card, **figures)
        for name, value in {"kind": kind, "move": move, "weight": weight, "form": form}.items():
            object.__setattr__(self, name, value)

    @property
    def brief(self) -> "Fact":
        """The same merit as a clause, without its cause."""
        figures = {name: each for name, each in self._figures.items() if not isinstance(each, Fact)}
        return Fact(self.kind, self.move, self.weight, form="brief", **figures)

    def weighing(self, weight: float) -> "Fact":
        return Fact(self.kind, self.move, weight, form=self.form, **self._figures)

    @property
    def _figures(self) -> dict[str, Any]:
        return {name: each for name, each in self.facts.items() if name != "card"}

    def parts(self) -> Iterator["Fact"]:
        """Yield this fact and all those inside it."""
        yield self
        for figure in self.facts.values():
            if isinstance(figure, Fact):
                yield from figure.parts()

    @property
    def cards(self) -> set[Card]:
        figures = (figure for part in self.parts() for figure in part.facts.values())
        named = (each for figure in figures for each in (figure if isinstance(figure, tuple) else [figure]))
        return {each for each in named if isinstance(each, Card)}


def by_weight(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: -fact.weight)


def listed(outs: tuple[Card, ...], label: str, **figures: Any) -> dict[str, Any]:
    """Return the figures of a fact that shows `outs` under the caption with this key."""
    return {"outs": outs, "label": Message(label, **figures)}
