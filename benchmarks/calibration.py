"""Are the engine's chances true? Its predictions against what happens with the real hidden cards.

    uv run python benchmarks/calibration.py [--positions N] [--opponents NAME...] [--rules NAME]
                                            [--told full|typed|forgotten] [--seed N]

`strong` plays fresh deals against each opponent, and every turn on which it may knock is a position.
Knocking is settled against the true hand. Waiting is the policy's discard and then free play, against
the true hand over shuffles of the true stock. Errors are 95%, with each deal's positions as one cluster.

The engine is told a level or a named style. Of those in strangers.py (`--opponents strangers` is all of them)
it knows only what it reads from their latest 20 deals; `--unread` has it assume `strong` instead.
`--told typed` withholds the order of moves, and `forgotten` all of the pile but its last two cards too.
In straight gin a position is a turn with 10 deadwood or less, and the chance checked is that of going Gin.
"""

import argparse
import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice

import numpy as np
from strangers import STRANGERS
from tqdm import tqdm

from gin_core import Deal, bot, read_style
from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.analysis.ranking import move_scores
from gin_core.analysis.results import OUTCOMES
from gin_core.analysis.worlds import kernel_seed, play_out, sample_worlds
from gin_core.lab.executors import in_order, open_executor
from gin_core.lab.positions import decisions, finish, self_play_deals
from gin_core.rules.cards import to_mask
from gin_core.rules.match import shuffled_deck
from gin_core.rules.moves import Action, Move
from gin_core.rules.variants import CLASSIC, OKLAHOMA, STANDARD, STRAIGHT, Variant
from gin_core.rules.view import View

KNOCK_WORLDS, WAIT_WORLDS, GIN_WORLDS, BINS = 128, 16, 192, 10
READ_DEALS, REPLAYS = 20, 3  # a stranger plays in Python, so the true hand is played out fewer times
BANDS = {"all": (1, 99), "1-6": (1, 6), "7-10": (7, 10), "11+": (11, 99)}
RULES = {variant.name: variant for variant in (STANDARD, OKLAHOMA, CLASSIC, STRAIGHT)}
GIN, UNDERCUT = OUTCOMES.index("gin"), OUTCOMES.index("lost_to_undercut")
MEASURES = ("chance", "knocking", "waiting", "knocking minus waiting")


@dataclass(frozen=True)
class Position:
    number: int  # of its deal
    deal: Deal
    assumed: Opponent


def deals(opponent: str, variant: Variant, seed: int) -> Iterator[tuple[Deal, Opponent]]:
    """Yield finished deals, each with what the engine knew of the opponent beforehand."""
    if opponent not in STRANGERS:
        yield from (
            (deal, opponent) for deal in self_play_deals((YARDSTICK, opponent), variant, 10**9, seed=seed)
        )
    seen: deque[Deal] = deque(maxlen=READ_DEALS)
    players = bot(YARDSTICK), STRANGERS[opponent](seed)
    for number in count():
        deal = finish(Deal.from_deck(variant, shuffled_deck(seed, number), number % 2), players)
        if len(seen) == READ_DEALS:
            yield deal, read_style(seen, seat=1)
        seen.append(deal)


def positions(opponent: str, variant: Variant, seed: int) -> Iterator[Position]:
    """Yield each turn on which seat 0 may knock and does not have Gin."""
    for number, (deal, assumed) in enumerate(deals(opponent, variant, seed)):
        for before, move in decisions(deal):
            if before.to_move == 0 and move.card:
                view = before.view(0)
                if 0 < view.least_deadwood <= (view.knock_limit if variant.limit else 10):
                    yield Position(number, before, assumed)


def as_told(view: View, told: str) -> View:
    if told == "full":
        return view
    pile = view.pile if told == "typed" else view.pile[-2:]
    threw = tuple(card for card in view.opponent_threw if card in pile)
    return replace(view, history=None, pile=pile, opponent_threw=threw)


def measure(position: Position, *, opponent: str, told: str) -> list[float]:
    """Return the deal's number, the turn, then the measures predicted, then the real ones."""
    deal = position.deal
    real, seed = deal.view(0), kernel_seed(position.number, len(deal.moves))
    knock = Move(Action.KNOCK, real.plain_discard)
    wait = next(move for move in move_scores(real) if move.action == Action.DISCARD)

    def outlook(view: View, assumed: Opponent, hands: np.ndarray, stocks: np.ndarray) -> list[float]:
        play = partial(play_out, view, seed=seed, opponent=assumed)
        if not real.can_knock:
            waited, outcomes = play(wait, hands, stocks)
            return [np.mean(outcomes == GIN), 0, waited.mean()]
        points, outcomes = play(knock, hands, stocks)
        spaced = slice(None, None, len(hands) // WAIT_WORLDS)
        return [
            np.mean(outcomes == UNDERCUT),
            points.mean(),
            play(wait, hands[spaced], stocks[spaced])[0].mean(),
        ]

    view, worlds = as_told(real, told), KNOCK_WORLDS if real.can_knock else GIN_WORLDS
    predicted = outlook(
        view, position.assumed, *sample_worlds(view, worlds, seed=seed, opponent=position.assumed)
    )
    if opponent in STRANGERS:
        showdown = deal.play(knock).result
        assert showdown
        found = [
            showdown.ending == "undercut",
            showdown.points_for(0),
            replayed(deal.play(wait), opponent, seed),
        ]
    else:
        found = outlook(
            real, opponent, *(np.full(WAIT_WORLDS, to_mask(cards)) for cards in (deal.hands[1], deal.stock))
        )
    return [position.number, real.turn, *predicted, predicted[1] - predicted[2], *found, found[1] - found[2]]


def replayed(deal: Deal, stranger: str, seed: int) -> float:
    """Return seat 0's mean points when the stranger himself plays on, over shuffles of the stock."""
    luck, players, points = random.Random(seed), (bot(YARDSTICK), STRANGERS[stranger](seed)), []
    for _ in range(REPLAYS):
        deck = (*deal.deck[: -len(deal.stock)], *luck.sample(deal.stock, len(deal.stock)))
        result = finish(replace(deal, deck=deck), players).result
        assert result
        points.append(result.points_for(0))
    return float(np.mean(points))


def calibration_error(predicted: np.ndarray, real: np.ndarray) -> float:
    """Return the mean gap between predicted and real rates over equally wide bins, weighted by size."""
    bins = np.minimum((predicted * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, predicted - real)).sum() / len(real))


def bias(deals: np.ndarray, misses: np.ndarray) -> str:
    spread = np.sqrt(np.sum(np.bincount(deals.astype(int), misses - misses.mean()) ** 2))
    return f"{misses.mean():+.3f} ± {1.96 * spread / len(misses):.3f}"


def report(opponent: str, rows: np.ndarray) -> None:
    deals, turns, (predicted, real) = rows[:, 0], rows[:, 1], np.hsplit(rows[:, 2:], 2)
    error = calibration_error(predicted[:, 0], real[:, 0])
    print(f"against {opponent}: calibration error {error:.4f}. Predicted minus real:", *MEASURES, sep=" | ")
    for name, (first, last) in BANDS.items():
        band = (first <= turns) & (turns <= last)
        if band.any():
            biases = (bias(deals[band], misses) for misses in (predicted - real)[band].T)
            print(
                f"  turns {name}, {band.sum()} positions, really {real[band, 0].mean():.1%}",
                *biases,
                sep=" | ",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--positions", type=int, default=10_000)
    parser.add_argument("--opponents", nargs="+", default=["strong", "novice"])
    parser.add_argument("--told", default="full", choices=("full", "typed", "forgotten"))
    parser.add_argument("--rules", default="standard", choices=RULES)
    parser.add_argument("--unread", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for opponent in STRANGERS if options.opponents == ["strangers"] else options.opponents:
        found = islice(positions(opponent, RULES[options.rules], options.seed), options.positions)
        told = (replace(each, assumed=YARDSTICK) if options.unread else each for each in found)
        with open_executor(kind="thread") as pool:
            rows = in_order(pool, partial(measure, opponent=opponent, told=options.told), told)
            report(opponent, np.array(list(tqdm(rows, total=options.positions, disable=None))))


if __name__ == "__main__":
    main()
