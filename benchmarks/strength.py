"""Matches between the levels, and of `strong` against players with a fixed way of knocking.

uv run python benchmarks/strength.py [--matches N] [--seed N]
"""

import argparse

import numpy as np

from gin_core import OKLAHOMA, STANDARD
from gin_core.analysis import weights
from gin_core.kernels import matches
from gin_core.kernels.policy import learned
from gin_core.kernels.table.chance import mix
from gin_core.lab.arena import arena
from gin_core.rules.variants import Variant

PAIRS = (("strong", "novice"), ("casual", "novice"), ("strong", "casual"))
STYLES = {
    "knocks at once": learned.EAGER,
    "waits for 3": learned.WAIT_FOR_LOW,
    "Gin only": learned.WAIT_FOR_GIN,
}


def against_style(style: int, variant: Variant, count: int, seed: int) -> tuple[float, float]:
    """Return `strong`'s share of matches against its own network held to `style`, and the 95% error."""
    traces, rules = np.zeros((1, matches.TRACE_SIZE), np.int64), (int(variant.upcard_rules), variant.target)
    won = np.zeros((count // 2, 2))
    for pair, side in np.ndindex(won.shape):
        luck = mix(seed, pair), side
        won[pair, side] = (
            matches.play_match((learned.FREE, style), *rules, *luck, *weights.policy(), traces)[0] == 0
        )
    return won.mean(), 1.96 * won.mean(axis=1).std(ddof=1) / len(won) ** 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for name, variant in (("Standard", STANDARD), ("Oklahoma", OKLAHOMA)):
        for a, b in PAIRS:
            result = arena(a, b, matches=options.matches, variant=variant, seed=options.seed)
            low, high = result.interval
            print(
                f"{name}: {a} against {b}: {result.win_rate:.1%} ({low:.1%} to {high:.1%}), "
                f"{result.points_per_deal:+.1f} points a deal",
                flush=True,
            )
        for label, style in STYLES.items():
            share, error = against_style(style, variant, options.matches, options.seed)
            print(f"{name}: strong against '{label}': {share:.1%} ± {error:.1%}", flush=True)


if __name__ == "__main__":
    main()
