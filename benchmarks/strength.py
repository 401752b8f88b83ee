"""Matches between the levels and styles, and of `strong` against the `strong` of the first release.

    uv run python benchmarks/strength.py [--matches N] [--seed N]

The first release is its weights, which make the same moves today as they did then (tests/test_weights.py).
"""

import argparse
from pathlib import Path

import numpy as np

from gin_core import OKLAHOMA, STANDARD, arena
from gin_core.analysis import weights
from gin_core.analysis.encoding import setup
from gin_core.analysis.opponents import STYLES
from gin_core.kernels import matches
from gin_core.kernels.table.chance import mix
from gin_core.rules.variants import CLASSIC, STRAIGHT, Variant

PAIRS = (
    ("strong", "novice"),
    ("casual", "novice"),
    ("strong", "casual"),
    *(("strong", each) for each in STYLES),
)
RELEASED = Path(__file__).parents[1] / "tests" / "cases" / "weights-1" / "policy.npz"


def against_released(variant: Variant, count: int, seed: int) -> tuple[float, float]:
    """Return today's share of the matches, and the 95% error."""
    released, traces = weights.read(RELEASED), np.zeros((1, matches.TRACE_SIZE), np.int64)
    policies, won = (weights.policy(), (released["policy"], released["reader"])), np.zeros((count // 2, 2))
    for pair, side in np.ndindex(won.shape):
        won[pair, side] = matches.play_match(setup(variant), mix(seed, pair), side, policies, traces)[0] == 0
    return won.mean(), 1.96 * won.mean(axis=1).std(ddof=1) / len(won) ** 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for variant in (STANDARD, OKLAHOMA, CLASSIC, STRAIGHT):
        share, error = against_released(variant, options.matches, options.seed)
        print(f"{variant.name}: strong against the released strong: {share:.1%} ± {error:.1%}", flush=True)
        for a, b in PAIRS if variant in (STANDARD, OKLAHOMA) else ():
            result = arena(a, b, matches=options.matches, variant=variant, seed=options.seed)
            low, high = result.interval
            print(
                f"{variant.name}: {a} against {b}: {result.win_rate:.1%} ({low:.1%} to {high:.1%}), "
                f"{result.points_per_deal:+.1f} points a deal",
                flush=True,
            )


if __name__ == "__main__":
    main()
