"""Do grades mean something? The four levels each answer the same positions, and are graded as a person is.

uv run python benchmarks/grades.py [--positions N] [--seed N]
"""

import argparse
import random
import time
from itertools import islice, pairwise
from statistics import fmean, median, stdev

from tqdm import tqdm

from gin_core.analysis.assess import assess, forget
from gin_core.analysis.opponents import YARDSTICK
from gin_core.app.compiling import compile_engine
from gin_core.bots import LEVELS, bot
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.rules.match import Match
from gin_core.rules.variants import OKLAHOMA, STANDARD
from gin_core.tutor.advice import prepare
from gin_core.tutor.grading import grade, is_decision, shortfall
from gin_core.tutor.review import review_deal
from gin_core.tutor.version import grader_version

SHARE_TAKEN = 0.1  # of a deal's decisions, so that positions are all but independent
TIMED_DEALS = 30


def positions(seed):
    """Yield decisions met by each of the three quick levels, in both modes, against `strong`."""
    rng = random.Random(seed)
    while True:
        level, variant = rng.choice(LEVELS[:3]), rng.choice((STANDARD, OKLAHOMA))
        for deal in self_play_deals((level, YARDSTICK), variant, 2, seed=rng.getrandbits(31)):
            views = (before.view(0) for before, _ in decisions(deal))
            yield from (view for view in views if is_decision(view) and rng.random() < SHARE_TAKEN)


def grade_levels(count, seed):
    """Return each level's judgements, and for each mistake whether another seed finds it best."""
    bots = {level: bot(level, seed) for level in LEVELS}
    graded, overturned = {level: [] for level in LEVELS}, []
    for view in tqdm(islice(positions(seed), count), total=count, disable=None):
        moves = {level: player.choose(view) for level, player in bots.items()}
        judged = {move: grade(view, move) for move in set(moves.values())}
        for level, move in moves.items():
            graded[level].append(judged[move])
        if costly := [move for move, judgement in judged.items() if judgement.costly]:
            best = assess(view, seed=1000 + seed).best
            overturned += [move == best for move in costly]
    return graded, overturned


def review_seconds(seed, level, *, just_played=False):
    """Time reviews of deals against `level`. The panels have assessed each position of one `just_played`."""
    for deal in self_play_deals(("casual", level), STANDARD, TIMED_DEALS, seed=seed):
        forget()
        shortfall.cache_clear()
        for before, _ in decisions(deal):
            if just_played and is_decision(view := before.view(0)):
                list(prepare(view, level))
        start = time.perf_counter()
        *_, review = review_deal(Match(0, (deal,)), 0, 0, level)
        yield time.perf_counter() - start, review.total


def interval(values):
    return f"{fmean(values):.3f} ± {1.96 * stdev(values) / len(values) ** 0.5:.3f}"


def report(graded, overturned):
    losses = {level: [judgement.loss for judgement in graded[level]] for level in LEVELS}
    print(f"{'level':8}{'loss per decision':20}mistake or worse")
    for level, judgements in graded.items():
        costly, count = sum(judgement.costly for judgement in judgements), len(judgements)
        print(f"{level:8}{interval(losses[level]):20}{costly}/{count} = {costly / count:.1%}")
    for weaker, stronger in pairwise(LEVELS):
        gaps = [first - second for first, second in zip(losses[weaker], losses[stronger], strict=True)]
        print(f"{weaker} minus {stronger}, paired: {interval(gaps)}")
    if any(losses["strong"]):
        print(f"novice over strong: {sum(losses['novice']) / sum(losses['strong']):.1f} times")
    print(f"mistakes or worse that another seed finds best: {sum(overturned)}/{len(overturned)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=700, help="0 times the reviews only")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    compile_engine("en")
    print(f"grader {grader_version()}, seed {args.seed}; intervals are 95%")
    if args.positions > 1:
        report(*grade_levels(args.positions, args.seed))
    else:
        assess(next(positions(args.seed)))  # loads the kernels
    for level, just_played in ((YARDSTICK, False), ("novice", False), ("novice", True)):
        timings = list(review_seconds(args.seed, level, just_played=just_played))
        slowest, count = max(timings)
        typical = median(seconds for seconds, _ in timings)
        name = f"review against {level}{', just played' * just_played}"
        print(f"{name}: median {typical:.1f} s, slowest {slowest:.1f} s ({count} decisions)")
    print(f"{time.process_time():.0f} CPU seconds in all")


if __name__ == "__main__":
    main()
