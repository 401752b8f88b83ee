"""How soon a move shows on the other player's page.

    uv run python benchmarks/two_seats.py [--deals 4]

A real server on loopback and two Chromium contexts at phone width, with motion on. Each time runs from the
click on one page to the end of the first frame that draws the move on the other. Finished deals are graded in
the background meanwhile, as they are for real players.
"""

import argparse
import random
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from friends import meet
from harness import HAND, Server, Visitor, chromium
from table import PAUSE_SECONDS, PRESS_MS, row

from gin_core import STANDARD, bot
from gin_core.app.compiling import compile_engine
from gin_core.rules.match import Match

# Both pages tell the time by the computer's clock. Only a move changes what `state` reads.
STOPWATCH = """() => {
  const now = (stamp = performance.now()) => performance.timeOrigin + stamp;
  const felt = document.querySelector(".gin-felt");
  const parts = ".gin-at-piles, .gin-at-sheet, .gin-at-player .is-on-turn";
  const state = () => [...felt.querySelectorAll(parts)].map((part) => part.textContent).join();
  const before = state();
  const start = (click) => (window.clicked = now(click.timeStamp));
  document.addEventListener("click", start, { capture: true, once: true });
  window.repainted = new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (state() === before) return;
      watcher.disconnect();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(now());
      requestAnimationFrame(() => port2.postMessage(null));
    });
    watcher.observe(felt, { subtree: true, childList: true, attributes: true, characterData: true });
  });
}"""


def play_deal(game, pages, times, rng):
    player = bot("strong", seed=1)
    while (deal := game.saved.match.deal).result is None:
        mover, other = pages[deal.to_move], pages[1 - deal.to_move]
        move = player.choose(deal.view(deal.to_move))
        if move.card:
            mover.click(f'{HAND}[data-card="{move.card}"]', position={"x": 8, "y": 20})
        time.sleep(rng.uniform(*PAUSE_SECONDS))
        for page in pages:
            page.evaluate(STOPWATCH)
        mover.click(f'[data-action="{move.action}"]', delay=rng.uniform(*PRESS_MS))
        shown = {"On the other's page": other, "On one's own page": mover}
        for name, page in shown.items():
            times[name].append(page.evaluate("window.repainted") - mover.evaluate("window.clicked"))
        game.refresh()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=4)
    deals, times, rng = parser.parse_args().deals, defaultdict(list), random.Random(1)
    compile_engine("en")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, "--host", "127.0.0.1") as server,
        chromium() as browser,
    ):
        visitors = [
            Visitor(browser, server, width=390, height=720, reduced_motion="no-preference") for _ in range(2)
        ]
        game = meet(*(each.store for each in visitors), Match.start(STANDARD, seed=1))[0]
        pages = [each.open() for each in visitors]
        for number in range(deals):
            play_deal(game, pages, times, rng)
            if game.saved.winner is not None or number == deals - 1:
                break
            for page in pages:
                page.click('[data-action="next"]')
                page.locator(".gin-sheet").wait_for(state="detached")
            game.refresh()
        for each in visitors:
            each.close()
    print("| A move shows | Times measured | Median, ms | 95th percentile, ms | Slowest, ms |")
    print("|---|---|---|---|---|")
    for name, measured in times.items():
        print(row(name, measured))


if __name__ == "__main__":
    main()
