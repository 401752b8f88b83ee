"""The cards that a reason speaks of, by where they lie, for a table to light up."""

from collections.abc import Iterable
from dataclasses import dataclass

from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.view import View

from .facts import Fact, Kind


class WithOuts(Message):
    """What is `said`, then its `outs` under any `label`. A page draws them as small cards."""


@dataclass(frozen=True)
class Pointed:
    """All of these cards are in the viewer's sight, but for `outs`, which are still to come."""

    hand: tuple[Card, ...] = ()
    taken: tuple[Card, ...] = ()  # by the opponent, who still holds them
    dead: tuple[Card, ...] = ()  # in the pile, out of reach
    offered: tuple[Card, ...] = ()  # the face-up card, while it may be taken
    outs: tuple[Card, ...] = ()
    outs_label: Message | None = None  # what `outs` would do, such as "能 Gin 的牌"

    @property
    def outs_line(self) -> list[Message]:
        """Return the outs as a sentence, for where there are no small cards to draw."""
        return [Message("why.outs_line", label=self.outs_label, cards=self.outs)] if self.outs else []


def point_at(
    view: View, cards: Iterable[Card], outs: tuple[Card, ...] = (), label: Message | None = None
) -> Pointed:
    """Sort `cards` by where they lie. Any that the viewer cannot see are left out."""
    named = sorted(set(cards))
    offered = view.pile[-1:] if view.plain_discard is None else ()
    places = view.hand, view.opponent_has, set(view.pile) - set(offered), offered
    hand, taken, dead, top = (tuple(card for card in named if card in place) for place in places)
    return Pointed(hand, taken, dead, top, outs, label if outs else None)


def pointed_by(view: View, facts: Iterable[Fact], reason: Fact) -> Pointed:
    """Return the cards that `facts` speak of, and the outs that `reason` counts."""
    shown = next((part.facts for part in reason.parts() if part.facts.get("outs")), {})
    cards = (card for fact in facts for card in fact.cards)
    return point_at(view, cards, shown.get("outs", ()), shown.get("label"))


def with_outs(view: View, said: Message) -> Message:
    """Return a sentence followed by any outs that it counts, for where nothing is pointed at."""
    if not isinstance(said, Fact) or said.kind == Kind.BUT:
        return said
    shown = pointed_by(view, (), said)
    return (
        WithOuts("why.with_outs", said=said, label=shown.outs_label, outs=shown.outs) if shown.outs else said
    )
