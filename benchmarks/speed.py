"""The engine's speed beside OpenSpiel's, the wait for an answer, and memory as work grows.

    uv run --group benchmarks python benchmarks/speed.py [throughput] [advice] [latency] [memory]

Run it on an idle machine. Throughput is on one core, the median of five alternating runs.
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from statistics import median

import numpy as np
import psutil
from calibration import positions
from grades import positions as decisions

from gin_core import STANDARD
from gin_core.analysis import weights
from gin_core.analysis.assess import assess, assess_progressively, forget
from gin_core.analysis.encoding import setup
from gin_core.analysis.queries import compare_plans
from gin_core.kernels.matches import TRACE_SIZE, play_deals
from gin_core.kernels.table.melds import deadwood_batch
from gin_core.rules.view import View
from gin_core.tutor.advice import hint, prepare
from gin_core.tutor.grading import cleared

RUNS, POSITIONS, MOST_WORLDS = 5, 40, 100_000
POSITION = "hand: Js Qs Ks 8c 8d 8h Ac 2s 3h 4d 9s\npile: Kd Qc 8s"
JOBS = {
    "matches": (1000, "from gin_core.lab.arena import arena; arena('strong', 'novice', matches={})"),
    "worlds": (10_000, f"import gin_core as g; g.knock_or_wait(g.parse_position({POSITION!r}), worlds={{}})"),
}


def rate(job: Callable[[], object], count: int) -> float:
    started = time.perf_counter()
    job()
    return count / (time.perf_counter() - started)


def compare(name: str, ours: Callable[[], float], theirs: Callable[[], float]) -> None:
    ours()  # loads the compiled code
    mine, other = map(median, zip(*((ours(), theirs()) for _ in range(RUNS)), strict=True))
    print(f"{name}: {mine:,.0f}/s against {other:,.0f}/s, {mine / other:.0f}×", flush=True)


def throughput() -> None:
    import pyspiel

    generator, game = random.Random(1), pyspiel.load_game("gin_rummy")
    hands = [generator.sample(range(52), 10) for _ in range(100_000)]
    masks = np.array([sum(1 << card // 13 * 16 + card % 13 for card in hand) for hand in hands])
    solve, some, out = (
        pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood,
        hands[:20_000],
        np.zeros_like(masks),
    )
    compare(
        "deadwood of random hands",
        partial(rate, lambda: deadwood_batch(masks, out), len(masks)),
        partial(rate, lambda: [solve(hand) for hand in some], len(some)),
    )
    assert out[: len(some)].tolist() == [solve(hand) for hand in some]

    root = game.new_initial_state()
    bots = [pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), seat) for seat in (0, 1)]
    theirs = partial(rate, lambda: [pyspiel.evaluate_bots(root.clone(), bots, i) for i in range(500)], 500)
    for level, count in (("novice", 100_000), ("strong", 10_000)):
        traces, state = np.zeros((count, TRACE_SIZE), np.int64), setup(STANDARD, (level, level))
        job = partial(play_deals, state, 1, 0, weights.policy(), traces)
        compare(f"{level} self-play deals", partial(rate, job, count), theirs)


def advice() -> None:
    """Time each step from a new position to its advice, at the default level, which needs a second search."""
    knocks = (each.deal.view(0) for each in islice(positions("strong", STANDARD, seed=2), 0, None, 5))
    for name, views in (("any decision", decisions(seed=2)), ("a knock is legal", knocks)):
        rows = [advice_seconds(view) for view in islice(views, 2 * POSITIONS + 1)][1:]  # the first warms up
        for step in rows[0]:
            seconds = [row[step] for row in rows]
            print(
                f"{name}, {step}: median {median(seconds):.3f} s, slowest of {len(rows)} {max(seconds):.3f} s"
            )


def advice_seconds(view: View) -> dict[str, float]:
    forget()
    started, steps = time.perf_counter(), assess_progressively(view)
    next(steps)
    seconds = {"first answer": time.perf_counter() - started}
    list(steps)
    seconds["full assessment"] = time.perf_counter() - started
    list(prepare(view, "novice"))
    seconds["and its note on novice"] = time.perf_counter() - started
    seconds["a hint after that"] = 1 / rate(partial(hint, view, "novice"), 1)
    good = [
        each.move
        for level in ("strong", "novice")
        for each in assess(view, opponent=level).candidates
        if each.close
    ]
    started = time.perf_counter()
    next(moves for moves in cleared(view, "novice") if moves >= set(good))
    seconds["the coach clears every close move after that"] = time.perf_counter() - started
    return seconds


def latency() -> None:
    """Time the answer that has knocking minus waiting within ±0.5 points at 95%."""
    seconds = []
    for position in islice(positions("strong", STANDARD, seed=1), 0, 5 * POSITIONS + 1, 5):
        started = time.perf_counter()
        for answer in islice(compare_plans(position.deal.view(0), worlds=MOST_WORLDS), 1, None):
            if 1.96 * answer.points_gap_error <= 0.5:
                break
        seconds.append(time.perf_counter() - started)
    seconds = seconds[1:]  # the first warms up
    print(f"±0.5 points: median {median(seconds):.3f} s, slowest of {len(seconds)} {max(seconds):.3f} s")


def peak_megabytes(code: str) -> float:
    with subprocess.Popen([sys.executable, "-c", code]) as child:
        process, peak = psutil.Process(child.pid), 0
        while child.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    assert child.returncode == 0
    return peak / 2**20


def memory() -> None:
    for name, (count, code) in JOBS.items():
        print(
            *(f"{n:,} {name}: {peak_megabytes(code.format(n)):.0f} MB" for n in (count, 10 * count)), sep="; "
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (throughput, advice, latency, memory)}
    for name in sys.argv[1:] or parts:
        parts[name]()
