"""The laboratory's speed: `simulate`, `compare`, and the environment's steps beside RLCard's.

    uv run --group benchmarks python benchmarks/laboratory.py [deals] [steps]

Everything runs on one core and is timed in the process's own CPU time, the median of three runs.
"""

import random
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np

from gin_core import bot, compare, simulate
from gin_core.env import env

RUNS, STEPS = 3, 20_000
POSITION = "hand: 5d 6d 6s Tc Jc Qc 9h 9s Ah 3c Kh\npile: Kd 9c Qh 4d Ks\nopponent has: 7d"


def seconds(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def deals() -> None:
    strong = bot("strong")
    jobs = {
        "simulate, novice": (100_000, partial(simulate, "novice", "novice")),
        "simulate, strong": (10_000, partial(simulate, "strong", "strong")),
        "simulate, from a position": (2000, partial(simulate, position=POSITION)),
        "compare, a knock rule": (2000, partial(compare, bot("strong", knock=5), "strong")),
        "compare, a function": (2000, partial(compare, lambda view: strong.choose(view), "strong")),
    }
    for name, (count, job) in jobs.items():
        job(deals=2, progress=False)  # loads the compiled code
        took = median(seconds(partial(job, deals=count, workers=1, progress=False)) for _ in range(RUNS))
        print(f"{name}: {count:,} deals in {took:.1f} s", flush=True)


def our_steps() -> None:
    table, generator = env(), random.Random(1)
    table.reset(seed=1)
    for _ in range(STEPS):
        seen, _reward, over, _truncated, _info = table.last()
        if over:
            table.reset()
            seen = table.last()[0]
        table.step(generator.choice(np.flatnonzero(seen["action_mask"]).tolist()))


def their_steps() -> None:
    import rlcard

    table, generator = rlcard.make("gin-rummy", config={"seed": 1}), random.Random(1)
    seen, _ = table.reset()
    for _ in range(STEPS):
        if table.is_over():
            seen, _ = table.reset()
        seen, _ = table.step(generator.choice(list(seen["legal_actions"])))


def steps() -> None:
    """Both play random legal actions, and make an observation and the legal actions at every step."""
    runs = [(seconds(our_steps), seconds(their_steps)) for _ in range(RUNS + 1)][1:]  # the first warms up
    ours, theirs = (STEPS / median(times) for times in zip(*runs, strict=True))
    print(f"environment steps: {ours:,.0f}/s against RLCard's {theirs:,.0f}/s, {ours / theirs:.1f}×")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (deals, steps)}
    for name in sys.argv[1:] or parts:
        parts[name]()
