"""Are the engine's chances true? Its predictions against what happens with the real hidden cards.

    uv run python benchmarks/calibration.py [--positions N] [--seed N] [--told full|typed|forgotten]

`strong` plays fresh deals against each opponent, and every turn on which it may knock is a position.
Knocking is settled against the true hand. Waiting is the policy's discard and then free play, against
the true hand over shuffles of the true stock. Errors are 95%, with each deal's positions as one cluster.
`--told typed` withholds the order of moves, and `forgotten` all of the pile but its last two cards too.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
from tqdm import tqdm

from gin_core import OKLAHOMA, STANDARD, Deal
from gin_core.analysis.ranking import move_scores
from gin_core.analysis.results import OUTCOMES
from gin_core.analysis.worlds import kernel_seed, play_out, sample_worlds
from gin_core.lab.executors import in_order, open_executor
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.rules.cards import to_mask
from gin_core.rules.melds import best_discards
from gin_core.rules.moves import Action, Move
from gin_core.rules.variants import Variant
from gin_core.rules.view import View

KNOCK_WORLDS, WAIT_WORLDS, BINS = 128, 16, 10
BANDS = {"1-6": (1, 6), "7-10": (7, 10), "11+": (11, 99)}
UNDERCUT = OUTCOMES.index("lost_to_undercut")
MEASURES = ("undercut chance", "points of knocking", "points of waiting")


def positions(opponent: str, variant: Variant, seed: int) -> Iterator[tuple[int, Deal]]:
    """Yield, with its deal's number, each turn on which seat 0 may knock and does not have Gin."""
    for number, deal in enumerate(self_play_deals(("strong", opponent), variant, 10**9, seed=seed)):
        for before, move in decisions(deal):
            gin = move.action == Action.KNOCK and deal.result and deal.result.ending == "gin"
            if (
                before.to_move == 0
                and not gin
                and any(m.action == Action.KNOCK for m in before.legal_moves())
            ):
                yield number, before


def as_told(view: View, told: str) -> View:
    if told == "full":
        return view
    pile = view.pile if told == "typed" else view.pile[-2:]
    threw = tuple(card for card in view.opponent_threw if card in pile)
    return replace(view, history=None, pile=pile, opponent_threw=threw)


def measure(position: tuple[int, Deal], *, opponent: str, told: str) -> list[float]:
    """Return the deal's number, the turn, then the three measures predicted, then the three real."""
    number, deal = position
    real, seed = deal.view(0), kernel_seed(number, len(deal.moves))
    knock = Move(Action.KNOCK, best_discards(real.hand, keep=real.just_took)[0])
    wait = next(move for move in move_scores(real) if move.action == Action.DISCARD)

    def outlook(view: View, hands: np.ndarray, stocks: np.ndarray) -> list[float]:
        points, outcomes = play_out(view, knock, hands, stocks, seed=seed, opponent=opponent)
        waited = play_out(
            view, wait, hands[:WAIT_WORLDS], stocks[:WAIT_WORLDS], seed=seed, opponent=opponent
        )[0]
        return [np.mean(outcomes == UNDERCUT), points.mean(), waited.mean()]

    view = as_told(real, told)
    predicted = outlook(view, *sample_worlds(view, KNOCK_WORLDS, seed=seed, opponent=opponent))
    truth = (np.full(WAIT_WORLDS, to_mask(cards)) for cards in (deal.hands[1], deal.stock))
    return [number, real.turn, *predicted, *outlook(real, *truth)]


def calibration_error(predicted: np.ndarray, real: np.ndarray) -> float:
    """Return the mean gap between predicted and real rates over equally wide bins, weighted by size."""
    bins = np.minimum((predicted * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, predicted - real)).sum() / len(real))


def bias(deals: np.ndarray, misses: np.ndarray) -> str:
    spread = np.sqrt(np.sum(np.bincount(deals.astype(int), misses - misses.mean()) ** 2))
    return f"{misses.mean():+.3f} ± {1.96 * spread / len(misses):.3f}"


def report(opponent: str, rows: np.ndarray) -> None:
    deals, turns, predicted, real = rows[:, 0], rows[:, 1], rows[:, 2:5], rows[:, 5:]
    error = calibration_error(predicted[:, 0], real[:, 0])
    print(f"against {opponent}, {len(rows)} positions: calibration error {error:.4f}")
    for name, (first, last) in BANDS.items():
        band = (first <= turns) & (turns <= last)
        if band.any():
            print(f"  turns {name}: {band.sum()} positions, {real[band, 0].mean():.1%} undercut")
            for label, misses in zip(MEASURES, (predicted - real)[band].T, strict=True):
                print(f"    {label}, predicted minus real: {bias(deals[band], misses)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--positions", type=int, default=20_000)
    parser.add_argument("--opponents", nargs="+", default=["strong", "novice"])
    parser.add_argument("--told", default="full", choices=("full", "typed", "forgotten"))
    parser.add_argument("--oklahoma", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for opponent in options.opponents:
        found = positions(opponent, OKLAHOMA if options.oklahoma else STANDARD, options.seed)
        job = partial(measure, opponent=opponent, told=options.told)
        with open_executor(kind="thread") as pool:
            rows = list(tqdm(in_order(pool, job, islice(found, options.positions)), total=options.positions))
        report(opponent, np.array(rows))


if __name__ == "__main__":
    main()
