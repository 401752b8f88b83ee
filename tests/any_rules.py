"""Seeded house rules, and matches played under them without the engine."""

import random

from gin_core import STANDARD, house_rules
from gin_core.rules.match import Match
from gin_core.rules.melds import deadwood
from gin_core.rules.moves import Action, Move


def any_rules(seed):
    generator = random.Random(seed)
    choices = {
        "target": (30, 60, 100, 150),
        "upcard_rules": (False, False, True),
        "spades_double": (False, True),
        "limit": (0, 3, 7, 10, 10),
        "gin_bonus": (0, 20, 25, 50),
        "undercut_bonus": (0, 10, 25, 50),
        "big_gin_bonus": (None, None, 0, 31, 100),
        "box_bonus": (0, 0, 20),
        "game_bonus": (0, 0, 100),
        "next_dealer": ("winner", "loser", "alternate"),
    }
    return house_rules(STANDARD, **{name: generator.choice(values) for name, values in choices.items()})


def plain_match(rules, seed):
    """Return a whole match between two players who cut their deadwood and knock when they can."""
    match = Match.start(rules, seed=seed)
    while match.winner is None:
        deal = match.deal
        match = match.next_deal() if deal.result else match.play(_plain_move(deal.view(deal.to_move)))
    return match


def _plain_move(view):
    if view.plain_discard:
        return Move(Action.KNOCK if view.can_knock else Action.DISCARD, view.plain_discard)
    moves = {move.action: move for move in view.legal_moves()}
    if Action.TAKE in moves and deadwood((*view.hand, view.pile[-1])) < view.least_deadwood - 4:
        return moves[Action.TAKE]
    return moves.get(Action.DRAW) or moves[Action.PASS]
