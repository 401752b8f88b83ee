"""Deals played by the bots, as material for studies, drills and benchmarks."""

from collections.abc import Callable, Iterator

import numpy as np

from gin_core.analysis import weights
from gin_core.analysis.encoding import MOVE_BY_CODE, setup
from gin_core.analysis.opponents import Opponent
from gin_core.analysis.worlds import kernel_seed
from gin_core.bots import bot
from gin_core.kernels import matches
from gin_core.rules.cards import CARD_BY_BIT, DECK
from gin_core.rules.deal import Deal
from gin_core.rules.match import shuffled_deck
from gin_core.rules.moves import Move
from gin_core.rules.variants import Variant
from gin_core.rules.view import View

Player = Callable[[View], Move | str]


def self_play_deals(
    levels: tuple[Opponent, Opponent],
    variant: Variant,
    count: int,
    *,
    seed: int = 0,
    scores: tuple[int, int] = (0, 0),
) -> Iterator[Deal]:
    """Yield `count` finished deals between two players, by seat, all from one score. Dealers alternate."""
    state = setup(variant, levels, scores)
    traces = np.zeros((1, matches.TRACE_SIZE), np.int64)
    for number in range(count):
        if "expert" in levels:
            first, second = (bot(level, kernel_seed(seed, number, seat)) for seat, level in enumerate(levels))
            deal = Deal.from_deck(variant, shuffled_deck(seed, number), number % 2, scores)
            yield finish(deal, (first, second))
        else:
            matches.play_deals(state, kernel_seed(seed), number, weights.policy(), traces)
            yield traced_deal(traces[0], variant, scores)


def finish(deal: Deal, players: tuple[Player, Player]) -> Deal:
    """Play `deal` to its end, showing each player only its own view."""
    while not deal.result:
        deal = deal.play(players[deal.to_move](deal.view(deal.to_move)))
    return deal


def traced_deal(trace: np.ndarray, variant: Variant, scores: tuple[int, int]) -> Deal:
    """Replay a compiled deal through the rules."""
    deck = [CARD_BY_BIT[card] for card in trace[: len(DECK)]]
    return caught_up(Deal.from_deck(variant, deck, int(trace[matches.TRACE_DEALER]), scores), trace)


def caught_up(deal: Deal, trace: np.ndarray) -> Deal:
    """Return `deal` after those moves of its trace that it has not yet played."""
    for code in trace[matches.TRACE_MOVES :][len(deal.table.history) : trace[matches.TRACE_LENGTH]].tolist():
        deal = deal.play(MOVE_BY_CODE[code])
    return deal


def decisions(deal: Deal) -> Iterator[tuple[Deal, Move]]:
    """Yield each move of `deal`, with the deal as it stood before it."""
    before = deal.rewound()
    for move in deal.moves:
        yield before, move
        before = before.play(move)
