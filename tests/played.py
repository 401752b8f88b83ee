"""Matches played by a simple rule, for tests that need finished deals but no engine."""

import random
import re

from gin_core.formats.record import format_record, parse_record
from gin_core.rules.match import Match
from gin_core.rules.melds import best_discards, deadwood
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.variants import STANDARD


def greedy_move(view, rng):
    moves = view.legal_moves()
    if view.phase != Phase.DISCARD:
        helps = deadwood((*view.hand, view.pile[-1])) < deadwood(view.hand) - 6
        return moves[0] if helps else moves[-1]
    card = rng.choice(best_discards(view.hand, keep=view.just_took))
    knock = Move(Action.KNOCK, card)
    return knock if knock in moves else Move(Action.DISCARD, card)


def played_match(seed, variant=STANDARD, deals=None, person=greedy_move):
    """A match played to its end, or until `deals` deals are finished."""
    match, rng = Match.start(variant, seed=seed), random.Random(seed)
    while True:
        while not match.deal.result:
            seat = match.deal.to_move
            match = match.play((person, greedy_move)[seat](match.deal.view(seat), rng))
        if match.winner is not None or len(match.deals) == deals:
            return match
        match = match.next_deal()


def careless_move(view, rng):
    """Play greedily, except on the third turn: then discard whatever leaves most deadwood."""
    if view.phase != Phase.DISCARD or view.turn != 3:
        return greedy_move(view, rng)
    discards = [move for move in view.legal_moves() if move.action == Action.DISCARD]
    return max(discards, key=lambda move: deadwood([card for card in view.hand if card != move.card]))


def as_seen(record, *left_out):
    """A whole record as version 2 with each hand shown at the end, less the parts named."""
    patterns = {
        "hand B": r"hand B: .*\n",
        "stock": r"stock: .*\n",
        "score": r"score: .*\n",
        "draws": r"(?<=B: draw) \w\w",
        "knock": r"(?<=B: ....) ?\w?\w?, knock \w\w",
    }
    deals, parts = parse_record(record).match.deals, record.replace("record 1", "record 2").split("result:")
    shown = ["" if "shown" in left_out else f"shown B: {' '.join(map(str, d.hands[1]))}\n" for d in deals]
    text = "".join(f"{part}{line}result:" for part, line in zip(parts, shown, strict=False)) + parts[-1]
    for part in set(left_out) - {"shown"}:
        text = re.sub(patterns[part], lambda found: found[0][:-3] * (", knock" in found[0]), text)
    return text


def one_seat(match, players=("you", "老王"), shown=True):
    """The record that player A could write of a match."""
    hidden = ("hand B", "stock", "draws", "knock", *["shown"] * (not shown))
    return as_seen(format_record(match, players), *hidden)
