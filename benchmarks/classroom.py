"""A class on one computer: the memory of each tab, and how soon a click shows while five others analyse.

    uv run python benchmarks/classroom.py [--tabs 30] [--clicks 40] [--together]

The browsers run on the same machine. A class brings its own devices, so once the tabs are open the app is
held to one half of the cores and the browsers to the other, which needs Linux; `--together` skips that.
The figures are in docs/measurements.md.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browser.tabs import hurry
from harness import HAND, Server, Visitor, chromium
from screens import go
from stacked import MAY_KNOCK, stacked_match
from table import PRESS_MS, STOPWATCH, row

from gin_core.app.compiling import compile_engine
from gin_widgets.shell import SCREENS

ANALYSING = 5
PAUSE_MS = (200, 400)  # Before each discard, so that the searches have resumed since the last click.

# Plays on as soon as the panels have answered, so that the tab's kernel is always searching.
KEEP_ANALYSING = """() => setInterval(() => {
  const find = (selector) => [...document.querySelectorAll(`.gin-play ${selector}`)].at(-1);
  const order = ["again", "result", "next", "gin", "discard", "draw", "pass"];
  const button = order.map((id) => find(`[data-action="${id}"]:not([aria-disabled])`)).find(Boolean);
  document.querySelector(".gin-dialog button")?.click();
  if (find(".is-stale") && find(".gin-at-player .is-on-turn")) return;
  if (button) button.click();
  else if (find('[data-action="discard"]')) find('[data-zone="hand"] [data-card]:not(.is-selected)').click();
}, 250)"""


def megabytes(processes):
    usage = [process.memory_full_info() for process in processes]
    resident, private = statistics.mean(x.rss for x in usage), statistics.mean(x.uss for x in usage)
    return f"{resident / 1e6:.0f} MB resident, {private / 1e6:.0f} MB private"


def time_clicks(pages, count):
    """Discard in tabs picked at random, and return the milliseconds that each discard took to show."""
    times, picks = [], random.Random(1)
    for _ in range(count):
        page = picks.choice(pages)
        page.locator(f'{HAND}[data-card="Kd"]').click(position={"x": 8, "y": 20})
        page.wait_for_timeout(picks.uniform(*PAUSE_MS))
        page.evaluate(STOPWATCH)
        page.click('[data-action="discard"]', delay=picks.uniform(*PRESS_MS))
        times.append(page.evaluate("window.repainted"))
        page.locator('[data-action="draw"]:not([aria-disabled])').wait_for()
        page.click('[data-action="undo"]:not([aria-disabled])')
        page.locator(f'{HAND}[data-card="Kd"]').wait_for()
    return times


def divide_cores(server):
    cores = sorted(os.sched_getaffinity(0))
    half, app = len(cores) // 2, [server.process, *server.process.children(recursive=True)]
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            for thread in process.threads():
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(thread.id, cores[:half] if process in app else cores[half:])


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tabs", type=int, default=30)
    parser.add_argument("--clicks", type=int, default=40)
    parser.add_argument("--together", action="store_true")
    options = parser.parse_args()
    compile_engine("en")
    shared = ("share", "--host", "127.0.0.1", "--max-tabs", str(options.tabs))
    with tempfile.TemporaryDirectory() as folder, Server(folder, *shared) as server, chromium() as browser:
        visitors = [Visitor(browser, server) for _ in range(options.tabs)]
        for number, visitor in enumerate(visitors):
            visitor.store.start(stacked_match(MAY_KNOCK), level="novice")
            visitor.store.set_setting("side_panels", number < ANALYSING)
            if number >= ANALYSING:
                hurry(visitor.store)
        pages, began = [visitor.context.new_page() for visitor in visitors], time.perf_counter()
        for page in pages:
            page.goto(server.url, wait_until="commit")
        for page in pages:
            page.locator(HAND).first.wait_for(timeout=600_000)
        print(f"{len(pages)} tabs opened at once were all dealt after {time.perf_counter() - began:.0f} s")
        kernels = [server.kernel_of(page) for page in pages]
        print("A tab at the table:", megabytes(kernels[ANALYSING:]))

        if not options.together:
            divide_cores(server)
        quiet = time_clicks(pages[ANALYSING:], options.clicks)
        for page in pages[:ANALYSING]:
            page.evaluate(KEEP_ANALYSING)
        used, began = cpu_seconds(kernels[:ANALYSING]), time.perf_counter()
        busy = time_clicks(pages[ANALYSING:], options.clicks)
        cores = (cpu_seconds(kernels[:ANALYSING]) - used) / (time.perf_counter() - began)
        print(f"A tab that analyses: {megabytes(kernels[:ANALYSING])}; together they used {cores:.1f} cores")
        for visitor in visitors[:ANALYSING]:
            visitor.close()
        for screen in SCREENS:
            go(pages[-1], screen)
        print("A tab after every screen:", megabytes(kernels[-1:]))
        print("The server:", megabytes([server.process]))
        print("| A discard | Times measured | Median, ms | 95th percentile, ms | Slowest, ms |")
        print("|---|---|---|---|---|", row("Alone", quiet), row("While five analyse", busy), sep="\n")
        print(f"The medians' ratio is {statistics.median(busy) / statistics.median(quiet):.2f}")


if __name__ == "__main__":
    main()
