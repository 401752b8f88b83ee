"""How soon the table is usable after the page is opened, and how soon a click repaints it.

    uv run python benchmarks/table.py [--loads 5] [--deals 2] [--level expert] [--against CHECKOUT]

A real server and a headless Chromium, with motion and the side panels on, as on a first visit. The
figures are those in docs/measurements.md.

`--against` names another checkout, in which `uv sync` has been run. The two take turns at the same loads and
deals, so that whatever else the machine is doing slows both alike.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from harness import HAND, Server, Visitor, chromium

from gin_core import bot
from gin_core.app.store import Store
from gin_core.bots import LEVELS

PYTHON = ".venv/Scripts/python.exe" if os.name == "nt" else ".venv/bin/python"
# Run by each checkout, since an older one cannot read a store that a newer one has written.
PREPARE = """
import sys
from gin_core import STANDARD
from gin_core.app.compiling import compile_engine
from gin_core.app.store import Store
from gin_core.rules.match import Match
compile_engine("en")
Store(sys.argv[1]).start(Match.start(STANDARD, seed=1), level=sys.argv[2])
"""
SPARE_SECONDS = 10  # Between loads, for the server to have its next kernel ready.
PAUSE_SECONDS = (0.3, 1.5)  # Before each click: a quick player's, so that some land amid the analysis.
# The button is held as a finger holds it. An instant click always comes just after a frame, which rounds
# every time up to whole frames.
PRESS_MS = (60, 120)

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


class Side:
    """One checkout's server and page, and the milliseconds that each kind of action has taken there."""

    def __init__(self, stack, browser, checkout, python, level):
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        subprocess.run([python, "-c", PREPARE, folder, level], cwd=checkout, check=True)
        server = stack.enter_context(Server(folder, command=(python, "-m", "gin_core"), cwd=checkout))
        self.visitor = Visitor(browser, server, reduced_motion="no-preference")
        stack.callback(self.visitor.close)
        self.page, self.times = self.visitor.context.new_page(), defaultdict(list)
        self._player, self._pauses = bot("strong", seed=1), random.Random(1)

    def load(self):
        """Time the page from asking for it until the hand has been drawn, then leave it."""
        time.sleep(SPARE_SECONDS)
        start = time.perf_counter()
        self.visitor.open(self.page)
        self.times["Open the page"].append((time.perf_counter() - start) * 1000)
        self.page.goto("about:blank")

    def play_deal(self):
        """Play the next deal as `strong` would. The page then rests on its settlement, at no cost."""
        if self.page.url == "about:blank":
            self.visitor.open(self.page)
        elif self._match().winner is None:
            self._click("Make a move", '[data-action="next"]')
        while (deal := self._match().deal).result is None:
            move = self._player.choose(deal.view(0))
            if move.card:
                self._click("Select a card", f'{HAND}[data-card="{move.card}"]')
            self._click("Make a move", f'[data-action="{move.action}"]')

    def _match(self):
        self.page.locator(".gin-at-player .is-on-turn, .gin-sheet").wait_for()
        with tempfile.TemporaryDirectory() as copy:  # Reading the store itself would upgrade it.
            shutil.copy(self.visitor.store.path, copy)
            return Store(copy).current().match

    def _click(self, kind, selector):
        self.page.wait_for_timeout(self._pauses.uniform(*PAUSE_SECONDS) * 1000)
        self.page.evaluate(STOPWATCH)
        self.page.click(selector, delay=self._pauses.uniform(*PRESS_MS))
        self.times[kind].append(self.page.evaluate("window.repainted"))


def in_turns(sides, rounds):
    """Return each side once a round, with a different one going first each time."""
    return [side for number in range(rounds) for side in (sides[::-1] if number % 2 else sides)]


def row(name, times):
    high = statistics.quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]
    return f"| {name} | {len(times)} | {statistics.median(times):.0f} | {high:.0f} | {max(times):.0f} |"


def report(ours, theirs=None):
    print("| Action | Times measured | Median, ms | 95th percentile, ms | Slowest, ms |")
    print("|---|---|---|---|---|")
    for name, times in ours.times.items():
        print(row(name, times))
        if theirs:
            print(row(f"{name}, in the other checkout", theirs.times[name]))
    for name, times in ours.times.items() if theirs else ():
        ratio = statistics.median(times) / statistics.median(theirs.times[name])
        print(f"{name}: {ratio:.2f} of the other checkout's median")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--loads", type=int, default=5)
    parser.add_argument("--deals", type=int, default=2)
    parser.add_argument("--level", choices=LEVELS, default="expert")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    checkouts = [(Path(__file__).parents[1], sys.executable)]
    if options.against:
        checkouts.append((options.against, options.against.resolve() / PYTHON))
    with chromium() as browser, ExitStack() as stack:
        sides = [Side(stack, browser, *checkout, options.level) for checkout in checkouts]
        for side in in_turns(sides, options.loads):
            side.load()
        for side in in_turns(sides, options.deals):
            side.play_deal()
    report(*sides)


if __name__ == "__main__":
    main()
