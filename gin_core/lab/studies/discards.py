"""The advice on discarding. Each experiment finds, in a position, a card to throw and the one it is
preferred to. They choose by what the player can see, and never by how the deal turned out."""

from collections.abc import Iterator
from dataclasses import dataclass

from gin_core.analysis.terms import adjoins, feeding_clues, live_outs, partners
from gin_core.rules.cards import Card
from gin_core.rules.melds import arrange
from gin_core.rules.view import View

from .design import EARLY, STAGES, Case, band_of

# Two discards are rivals only if their points are this near; otherwise deadwood alone would decide.
NEAR = 2
MIDDLE = range(5, 10)


@dataclass(frozen=True)
class Rivals:
    advice: str
    advised: Card
    instead_of: Card
    cases: tuple[Case, ...]


class Deadwood:
    """A position's loose cards that may be thrown, dearest first, and the live outs each would leave."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.loose = arrange(view.hand).loose
        self.cards = [card for card in reversed(self.loose) if card != view.just_took]
        self.outs_left = {
            card: len(live_outs(view, [other for other in self.loose if other != card]))
            for card in self.cards
        }
        self.outs = len(live_outs(view, self.loose))

    def lone(self, card: Card) -> bool:
        return not partners(self.loose, card)

    def costs_outs(self, card: Card) -> bool:
        return self.outs_left[card] < self.outs

    def paired(self, card: Card) -> list[Card]:
        return [other for other in self.loose if other.rank == card.rank]


def more_outs(hand: Deadwood, within: int = NEAR) -> Iterator[Rivals]:
    """Keep at least two more live outs, rather than throw the dearest card."""
    dearest = [card for card in hand.cards if card.points == hand.cards[0].points]
    plain = min(dearest, key=hand.outs_left.__getitem__)
    near = [card for card in hand.cards if card.points >= plain.points - within]
    keeping = max(near, key=hand.outs_left.__getitem__)
    if hand.outs_left[keeping] >= hand.outs_left[plain] + 2:
        yield Rivals("outs", keeping, plain, (band_of(hand.view.turn, STAGES),))


def faces_first(hand: Deadwood) -> Iterator[Rivals]:
    """Early, throw a lone face card before any 5 to 9, and keep a middle connector over face cards."""
    if hand.view.turn not in EARLY:
        return
    middle = [card for card in hand.cards if card.rank in MIDDLE]
    connectors = [
        card for card in middle if hand.costs_outs(card) and any(abs(card.bit - b.bit) == 1 for b in middle)
    ]
    faces = [card for card in hand.cards if card.rank > 10]
    lone_faces = [card for card in faces if hand.lone(card)]
    lone_middle = [card for card in middle if hand.lone(card)]
    if lone_faces and connectors:
        yield Rivals("early", lone_faces[0], connectors[0], ("over_connector",))
    if lone_faces and lone_middle:
        yield Rivals("early", lone_faces[0], lone_middle[0], ("over_middle",))
    if faces and connectors and all(map(hand.costs_outs, faces)):
        yield Rivals("early", faces[0], connectors[0], ("connector_over_faces",))


def no_feeding(hand: Deadwood) -> Iterator[Rivals]:
    """Throw a safe card rather than one next to a card the opponent took, with as many outs left."""
    for risky in hand.cards:
        if taken := next((clue for clue in feeding_clues(hand.view, risky) if adjoins(clue, risky)), None):
            for safe in hand.cards:
                alike = (
                    abs(safe.points - risky.points) <= NEAR and hand.outs_left[safe] == hand.outs_left[risky]
                )
                if alike and not feeding_clues(hand.view, safe):
                    kind = "same_rank" if taken.rank == risky.rank else "same_suit"
                    yield Rivals("feeding", safe, risky, (kind, band_of(hand.view.turn, STAGES)))
                    return


def dead_pair_first(hand: Deadwood) -> Iterator[Rivals]:
    """Break a pair that can never become a set, rather than the live combination nearest to it in points."""
    for dead in hand.cards:
        pair = hand.paired(dead)
        rivals = [card for card in hand.cards if card not in pair and hand.costs_outs(card)]
        if rivals and len(pair) == 2 and not live_outs(hand.view, pair) and not hand.costs_outs(dead):
            live = min(rivals, key=lambda card: abs(card.points - dead.points))
            lead = dead.points - live.points
            kind = "dead_alike" if abs(lead) <= NEAR else "dead_dearer" if lead > 0 else "dead_cheaper"
            yield Rivals("dead_pair", dead, live, (kind,))
            return


def common_rivals(view: View) -> list[Rivals]:
    hand = Deadwood(view)
    experiments = (more_outs, faces_first, no_feeding) if hand.cards else ()
    return [rivals for experiment in experiments for rivals in experiment(hand)]


def holds_dead_pair(hand: tuple[Card, ...], pile: tuple[Card, ...]) -> bool:
    """Whether two cards of some rank are in the hand and the other two in the pile."""
    held, gone = ([card.rank for card in cards] for cards in (hand, pile))
    return any(held.count(rank) == 2 == gone.count(rank) for rank in held)


def dead_pair_rivals(view: View) -> list[Rivals]:
    return list(dead_pair_first(Deadwood(view)))


def gin_only_rivals(view: View) -> list[Rivals]:
    """After an ace there is no knock to decline, so aiming for Gin means outs before points."""
    hand = Deadwood(view)
    return list(more_outs(hand, within=10)) if hand.cards else []
