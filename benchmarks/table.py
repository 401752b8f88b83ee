"""How soon the table is usable after the page is opened, and how soon a click repaints it.

    uv run python benchmarks/table.py [--loads 5] [--deals 2] [--level expert]

A real server and a headless Chromium, with motion and the side panels on, as on a first visit. The
figures are those in docs/measurements.md.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from harness import HAND, Server, Visitor, chromium

from gin_core import STANDARD, bot
from gin_core.app.compiling import compile_engine
from gin_core.bots import LEVELS
from gin_core.rules.match import Match

SPARE_SECONDS = 10  # Between loads, for the server to have its next kernel ready.
PAUSE_SECONDS = (0.3, 1.5)  # Before each click: a quick player's, so that some land amid the analysis.

# From the click's own time stamp to the end of the first frame that draws its change to the table.
STOPWATCH = """() => {
  window.repainted = new Promise((resolve) => {
    const start = (click) => {
      const watcher = new MutationObserver(() => {
        watcher.disconnect();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - click.timeStamp);
        requestAnimationFrame(() => port2.postMessage(null));
      });
      const felt = document.querySelector(".gin-felt");
      watcher.observe(felt, { subtree: true, childList: true, attributes: true });
    };
    document.addEventListener("click", start, { capture: true, once: true });
  });
}"""


def time_loads(visitor, count):
    """Return the milliseconds from asking for the page until the hand has been drawn."""
    page, times = visitor.context.new_page(), []
    for _ in range(count):
        page.goto("about:blank")
        time.sleep(SPARE_SECONDS)
        start = time.perf_counter()
        visitor.open(page)
        times.append((time.perf_counter() - start) * 1000)
    page.goto("about:blank")
    return times


def time_clicks(visitor, deals):
    """Play deals as `strong` would, and return the milliseconds that each kind of click took to show."""
    page, player, pauses, times = visitor.open(), bot("strong", seed=1), random.Random(1), defaultdict(list)

    def click(kind, selector):
        page.wait_for_timeout(pauses.uniform(*PAUSE_SECONDS) * 1000)
        page.evaluate(STOPWATCH)
        page.click(selector)
        times[kind].append(page.evaluate("window.repainted"))

    while True:
        page.locator(".gin-at-player .is-on-turn, .gin-sheet").wait_for()
        match = visitor.store.current().match
        if match.deal.result is None:
            move = player.choose(match.deal.view(0))
            if move.card:
                click("Select a card", f'{HAND}[data-card="{move.card}"]')
            click("Make a move", f'[data-action="{move.action}"]')
        elif len(match.deals) < deals and match.winner is None:
            click("Make a move", '[data-action="next"]')
        else:
            return times


def row(name, times):
    high = statistics.quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]
    return f"| {name} | {len(times)} | {statistics.median(times):.0f} | {high:.0f} | {max(times):.0f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--loads", type=int, default=5)
    parser.add_argument("--deals", type=int, default=2)
    parser.add_argument("--level", choices=LEVELS, default="expert")
    options = parser.parse_args()
    compile_engine("en")
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        visitor = Visitor(browser, server, reduced_motion="no-preference")
        visitor.store.start(Match.start(STANDARD, seed=1), level=options.level)
        times = {"Open the page": time_loads(visitor, options.loads), **time_clicks(visitor, options.deals)}
        visitor.close()
    print("| Action | Times measured | Median, ms | 95th percentile, ms | Slowest, ms |")
    print("|---|---|---|---|---|")
    print("\n".join(row(name, each) for name, each in times.items() if each))


if __name__ == "__main__":
    main()
