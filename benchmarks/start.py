"""From the command to the cards, with no compiled code and with all of it.

    uv run python benchmarks/start.py [--times 3]

Each start has a new data folder and a browser with an empty cache. The figures are in docs/measurements.md.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from harness import Server, Visitor, chromium
from screens import choose, play_move
from stacked import MAY_KNOCK, stacked_match

from gin_core.app.store import Store
from gin_core.rules.moves import as_move


def time_start(browser, cache):
    """Yield each milestone of one start, with the seconds since the command."""
    with tempfile.TemporaryDirectory() as folder:
        Store(folder).start(stacked_match(MAY_KNOCK), level="novice")
        began = time.perf_counter()
        with Server(folder, env={**os.environ, "XDG_CACHE_HOME": cache}) as server:
            visitor = Visitor(browser, server)
            page = visitor.open()
            yield "The cards are shown", time.perf_counter() - began
            play_move(page, as_move("discard Kd"))
            page.locator('[data-action="draw"]:not([aria-disabled]), .gin-sheet').wait_for()
            yield "入门 has answered a move", time.perf_counter() - began
            choose(page, "learn", ".is-nav")
            page.locator(".gin-learn [data-card]").first.wait_for()
            yield "The first lesson is shown", time.perf_counter() - began
            choose(page, "analyze", ".is-nav")
            page.locator(".gin-board").wait_for(timeout=600_000)
            yield "分析 is shown", time.perf_counter() - began
            visitor.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--times", type=int, default=3)
    seconds = defaultdict(lambda: ([], []))
    with chromium() as browser:
        for _ in range(parser.parse_args().times):
            with tempfile.TemporaryDirectory() as cache:
                for column in range(2):
                    for milestone, taken in time_start(browser, cache):
                        seconds[milestone][column].append(taken)
    print("| Median seconds until | Nothing compiled | Later |\n|---|---|---|")
    for milestone, (cold, warm) in seconds.items():
        print(f"| {milestone} | {statistics.median(cold):.1f} | {statistics.median(warm):.1f} |")


if __name__ == "__main__":
    main()
