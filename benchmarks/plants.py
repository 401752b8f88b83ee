"""Habits to plant in a player. Each is a rule of thumb that shares no test with the detector.

A rule is given the view and the move that the player would have made. It returns another move, or None.
"""

import random
from collections.abc import Callable, Iterable

from gin_core import Card, Move, View, bot, deadwood, read_opponent
from gin_core.rules.melds import arrange
from gin_core.rules.moves import DRAW, PASS, TAKE, Action, Phase

Rule = Callable[[View, Move], Move | None]


def spare(view: View) -> list[Card]:
    return [card for card in arrange(view.hand).loose if card != view.just_took]


def touch(card: Card, other: Card, reach: int = 1) -> bool:
    return card.suit == other.suit and 0 < abs(card.rank - other.rank) <= reach


def alike(card: Card, other: Card) -> bool:
    return card != other and card.rank == other.rank


def taking(wanted: Callable[[View, Card], bool]) -> Rule:
    def rule(view: View, usual: Move) -> Move | None:
        if view.phase not in (Phase.OFFER, Phase.DRAW):
            return None
        # Two players could otherwise hand one card back and forth for ever.
        again = any(event.seat == 0 and event.card == view.pile[-1] for event in view.history or ())
        return TAKE if not again and wanted(view, view.pile[-1]) else None

    return rule


def leaving(unseen: Callable[[View, Card], bool]) -> Rule:
    def rule(view: View, usual: Move) -> Move | None:
        if usual == TAKE and unseen(view, view.pile[-1]):
            return PASS if view.phase == Phase.OFFER else DRAW
        return None

    return rule


def throwing(choices: Callable[[View, Card], Iterable[Card]]) -> Rule:
    """Throw the highest of `choices`, which is given the card that would have gone."""

    def rule(view: View, usual: Move) -> Move | None:
        cards = list(choices(view, usual.card)) if usual.action == Action.DISCARD and usual.card else []
        return Move(Action.DISCARD, max(cards)) if cards and usual.card not in cards else None

    return rule


def knocking(when: Callable[[View], bool | None]) -> Rule:
    """Knock short of Gin if `when` says yes, and not if it says no."""
    always, never = bot("strong", 0, knock=10), bot("strong", 0, knock=0)

    def rule(view: View, usual: Move) -> Move | None:
        wish = when(view) if view.can_knock else None
        if wish is None or wish == (usual.action == Action.KNOCK):
            return None
        return (always if wish else never)(view)

    return rule


def paired(view: View, bond: Callable[[Card, Card], bool]) -> list[Card]:
    return [card for card in spare(view) if any(bond(card, other) for other in arrange(view.hand).loose)]


def unless_hopeful(view: View, usual: Card) -> list[Card]:
    hopes = paired(view, lambda card, other: alike(card, other) or touch(card, other, 2))
    return [card for card in spare(view) if card not in hopes] if usual in hopes and usual.rank >= 8 else []


def under_the_top(view: View, usual: Card) -> list[Card]:
    return [card for card in spare(view) if card.points < usual.points] if usual.rank >= 8 else []


def near_his(view: View, _: Card) -> list[Card]:
    return [c for c in spare(view) if any(alike(c, his) or touch(c, his) for his in view.opponent_has)]


def in_his_runs(view: View, _: Card) -> list[Card]:
    return [card for card in spare(view) if any(touch(card, his, 2) for his in view.opponent_has)]


def most_wanted(view: View, _: Card) -> list[Card]:
    reading = read_opponent(view)
    return [card for card in spare(view) if view.opponent_has and reading.danger(card).risk >= 0.4]


# By name: the habit that it should be called, and its rule.
PLANTS: dict[str, tuple[str, Rule]] = {
    "takes_low": (
        "idle_take",
        taking(lambda view, top: top.rank <= 4 and view.after_take().least_deadwood < deadwood(view.hand)),
    ),
    "never_takes": ("missed_take", leaving(lambda view, top: True)),
    "knocks_at_once": ("hasty_knock", knocking(lambda view: True)),
    "waits_for_gin": ("missed_knock", knocking(lambda view: False)),
    "keeps_tens": (
        "high_cards",
        throwing(lambda view, usual: [c for c in spare(view) if c.points < 10 <= usual.points]),
    ),
    "throws_highest": ("broken_combination", throwing(lambda view, _: sorted(spare(view))[-1:])),
    "throws_near_his": ("feeding", throwing(near_his)),
    "takes_neighbours": ("idle_take", taking(lambda view, top: any(touch(top, c) for c in spare(view)))),
    "sees_only_sets": ("missed_take", leaving(lambda view, top: sum(alike(top, c) for c in view.hand) < 2)),
    "keeps_high_hopes": ("high_cards", throwing(unless_hopeful)),
    "throws_lowest": ("high_cards", throwing(lambda view, _: sorted(spare(view))[:1])),
    "splits_neighbours": ("broken_combination", throwing(lambda view, _: paired(view, touch))),
    "throws_most_wanted": ("feeding", throwing(most_wanted)),
    "takes_a_twin": ("idle_take", taking(lambda view, top: any(alike(top, c) for c in spare(view)))),
    "leaves_high": ("missed_take", leaving(lambda view, top: top.rank >= 8)),
    "knocks_on_seven": ("hasty_knock", knocking(lambda view: view.least_deadwood <= 7 or None)),
    "waits_for_two": ("missed_knock", knocking(lambda view: None if view.least_deadwood <= 2 else False)),
    "keeps_faces": (
        "high_cards",
        throwing(lambda view, usual: [c for c in spare(view) if c.rank < 9 and usual.rank > 10]),
    ),
    "splits_pairs": ("broken_combination", throwing(lambda view, _: paired(view, alike))),
    "throws_his_suit": ("feeding", throwing(in_his_runs)),
}
# The detector was not tuned on these.
HELD_OUT: dict[str, tuple[str, Rule]] = {
    "throws_second_highest": ("high_cards", throwing(under_the_top)),
    "splits_gapped_runs": (
        "broken_combination",
        throwing(lambda view, _: paired(view, lambda card, other: touch(card, other, 2))),
    ),
    "throws_his_rank": (
        "feeding",
        throwing(lambda view, _: [c for c in spare(view) if any(alike(c, his) for his in view.opponent_has)]),
    ),
}


class Planted:
    """Plays as `level` does, but follows `rule` in a share `strength` of the turns where it applies."""

    def __init__(self, level: str, rule: Rule, strength: float, seed: int) -> None:
        self.usual, self.rule, self.strength = bot(level, seed), rule, strength
        self.luck, self.swayed = random.Random(seed), False

    def __call__(self, view: View) -> Move:
        usual = self.usual(view)
        move = (self.rule(view, usual) if self.luck.random() < self.strength else None) or usual
        self.swayed = move != usual
        return move
