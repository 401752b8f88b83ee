"""How many points a deal `expert` gains over `strong`, when each sits down against the same opponent.

    uv run python benchmarks/expert.py [--deals N] [--opponent NAME] [--unread] [--seed N] [--workers N]

The expert plays whole deals. Wherever it overrules the policy, both moves are played out against the
opponent's true hand, over the same shuffles of the true stock. The differences in a deal add up, on
average, to exactly what the expert gains in it, and are far less noisy than the deal's score.
Before each deal he reads the opponent's style from 20 others, unless `--unread` has him assume `strong`.
"""

import argparse
import time
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from tqdm import tqdm

from gin_core import STANDARD, Deal, bot
from gin_core.analysis.encoding import styles_in
from gin_core.analysis.opponents import MODELS
from gin_core.analysis.worlds import Arm, Worlds, kernel_seed
from gin_core.kernels.policy.style import AWARE
from gin_core.kernels.rollouts import LUCK, POINTS
from gin_core.lab.executors import in_order, open_executor
from gin_core.lab.positions import self_play_deals
from gin_core.rules.cards import to_mask
from gin_core.rules.match import shuffled_deck

SHUFFLES, READ_DEALS = 256, 20


@dataclass
class Played:
    gain: float = 0.0
    overrules: int = 0
    seconds: list[float] = field(default_factory=list)  # for each of the expert's moves


def play(number: int, *, seed: int, opponent: str, threads: int | None, unread: bool) -> Played:
    deal, played = Deal.from_deck(STANDARD, shuffled_deck(seed, number), number % 2), Played()
    expert, strong = bot("expert", kernel_seed(seed, number), workers=threads), bot("strong")
    other = bot(opponent, kernel_seed(seed, number, "opponent"))
    if not unread:
        earlier = self_play_deals(("strong", opponent), STANDARD, READ_DEALS, seed=kernel_seed(seed, number))
        expert.size_up(list(earlier), seat=1)
    while not deal.result:
        view = deal.view(deal.to_move)
        if deal.to_move == 1:
            deal = deal.play(other.choose(view))
            continue
        started = time.perf_counter()
        move = expert.choose(view)
        played.seconds.append(time.perf_counter() - started)
        if move != (plain := strong.choose(view)):
            truth = np.full(SHUFFLES, to_mask(deal.hands[1])), np.full(SHUFFLES, to_mask(deal.stock))
            luck = kernel_seed(seed, number, len(deal.moves), "replay")
            worlds = Worlds(view, luck, opponent)
            styles_in(worlds.root)[0, AWARE] = False  # both moves are followed by `strong` itself
            notes = worlds.play([Arm(move), Arm(plain)], 0, *truth)
            searched, usual = (notes[..., POINTS] - notes[..., LUCK] / 100).mean(axis=0)
            played.gain += float(searched - usual)
            played.overrules += 1
        deal = deal.play(move)
    return played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--opponent", default="strong", choices=MODELS)
    parser.add_argument("--unread", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, help="deals at a time; with 1, each search has every core")
    options = parser.parse_args()
    threads = None if options.workers == 1 else 1
    job = partial(play, seed=options.seed, opponent=options.opponent, threads=threads, unread=options.unread)
    with open_executor(options.workers, kind="thread") as pool:
        deals = list(tqdm(in_order(pool, job, range(options.deals)), total=options.deals))
    gains, seconds = np.array([deal.gain for deal in deals]), np.concatenate([deal.seconds for deal in deals])
    error = 1.96 * gains.std(ddof=1) / len(gains) ** 0.5
    print(f"against {options.opponent}: {gains.mean():+.2f} ± {error:.2f} points a deal (95%)")
    print(f"overruled {sum(deal.overrules for deal in deals) / len(seconds):.1%} of {len(seconds)} moves")
    print(f"seconds a move: mean {seconds.mean():.2f}, 99th percentile {np.percentile(seconds, 99):.2f}")


if __name__ == "__main__":
    main()
