"""From the command to the cards and to the first analysis, with no compiled code and with all of it.

    uv run python benchmarks/start.py [--times 3] [--against CHECKOUT]

Each start has a new data folder and a browser with an empty cache. The figures are in docs/measurements.md.

`--against` names another checkout, in which `uv sync` has been run. The two take turns.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from harness import Server, Visitor, chromium
from screens import choose, play_move

from gin_core.rules.moves import as_move

PYTHON = ".venv/Scripts/python.exe" if os.name == "nt" else ".venv/bin/python"
# Run by each checkout, since an older one cannot read a store that a newer one has written.
DEAL = """
import sys
sys.path.append("tests")
from stacked import MAY_KNOCK, stacked_match
from gin_core.app.store import Store
Store(sys.argv[1]).start(stacked_match(MAY_KNOCK), level="novice")
"""
FINISH = "from gin_core.app.compiling import compile_engine; compile_engine('en')"
ANSWER = ".gin-bench .gin-analysis:not(.is-stale) .gin-answer:visible"


def time_start(browser, checkout, python, cache):
    """Yield each milestone of one start, with the seconds since the command."""
    where = {"cwd": checkout, "env": {**os.environ, "XDG_CACHE_HOME": cache}}
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([python, "-c", DEAL, folder], cwd=checkout, check=True)
        began = time.perf_counter()
        with Server(folder, command=(python, "-m", "gin_core"), **where) as server:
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
            page.wait_for_function("document.querySelector('.gin-board')", polling=100, timeout=600_000)
            yield "分析 is shown", time.perf_counter() - began
            page.locator(ANSWER).first.wait_for()
            yield "分析 has answered", time.perf_counter() - began
            subprocess.run([python, "-c", FINISH], check=True, capture_output=True, **where)
            visitor.close()


def report(sides):
    heads = ["Nothing compiled", "Later"]
    heads += [f"{head}, in the other checkout" for head in heads] * (len(sides) - 1)
    print("| Median seconds until |", " | ".join(heads), "|\n" + "|---" * (len(heads) + 1) + "|")
    for milestone in sides[0]:
        medians = [statistics.median(times) for side in sides for times in side[milestone]]
        print(f"| {milestone} |", " | ".join(f"{median:.1f}" for median in medians), "|")
    if len(sides) > 1:
        print(f"With nothing compiled, 分析 answers {medians[2] / medians[0]:.2f} times as fast here.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--times", type=int, default=3)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    checkouts = [(Path(__file__).parents[1], sys.executable)]
    if options.against:
        checkouts.append((options.against, options.against.resolve() / PYTHON))
    seconds = {checkout: defaultdict(lambda: ([], [])) for checkout in checkouts}
    with chromium() as browser:
        for number in range(options.times):
            for checkout in checkouts[::-1] if number % 2 else checkouts:
                with tempfile.TemporaryDirectory() as cache:
                    for column in range(2):
                        for milestone, taken in time_start(browser, *checkout, cache):
                            seconds[checkout][milestone][column].append(taken)
    report(list(seconds.values()))


if __name__ == "__main__":
    main()
