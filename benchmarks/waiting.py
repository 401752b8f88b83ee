"""On a phone: how soon the review and 进步 open after a match, and whether grading meanwhile slows a click.

    uv run python benchmarks/waiting.py [--played N] [--clicks 30]

A match against `casual` is played through the page at a quick player's pace, and its review is asked for as
soon as the result shows. With `--played`, only its last N deals are played there; the earlier ones are in
the store, ungraded, when the page opens. The figures are in docs/measurements.md.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from itertools import count
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browser.tabs import PHONE, hurry
from classroom import cpu_seconds, time_clicks
from harness import Server, Visitor, chromium, wait_until
from played import played_match
from screens import play_move
from stacked import MAY_KNOCK, stacked_match
from table import PAUSE_SECONDS, row

from gin_core import STANDARD, bot
from gin_core.app.compiling import compile_engine
from gin_core.app.game import Game
from gin_core.app.store import Store
from gin_core.app.store.backlog import ungraded
from gin_core.app.store.records import delete_match
from gin_core.rules.match import Match

LEVEL, SEED = "casual", 1
ROUNDS = 3  # of clicks with and without grading, which take turns

# From the next click's own time stamp to the end of the frame in which `selector` first shows.
UNTIL_SHOWN = """(selector) => {
  window.shown = new Promise((resolve) => document.addEventListener("click", (click) => {
    const look = () => [...document.querySelectorAll(selector)].some((each) => each.offsetParent)
      ? setTimeout(() => resolve(performance.now() - click.timeStamp)) : requestAnimationFrame(look);
    look();
  }, { capture: true, once: true }));
}"""


def choice(view):
    return bot(LEVEL, seed=len(view.history)).choose(view)


def all_but_the_last(deals):
    """Return the match as it will stand when that many deals are still to be played."""
    with tempfile.TemporaryDirectory() as folder:
        Store(folder).start(Match.start(STANDARD, seed=SEED), level=LEVEL)
        game = Game(Store(folder))
        while game.match.winner is None:
            if game.deal.result:
                game.next_deal()
            game.play_opponent() if game.opponent_to_move else game.play(choice(game.view))
    *earlier, first = game.match.deals[: max(1, len(game.match.deals) - deals + 1)]
    return replace(game.match, deals=(*earlier, first.rewound()))


def play_to_the_end(page, store):
    pauses = random.Random(1)
    while True:
        page.locator(".gin-at-player .is-on-turn, .gin-sheet").wait_for()
        page.wait_for_timeout(pauses.uniform(*PAUSE_SECONDS) * 1000)
        match = store.current().match
        if match.winner is not None:
            return match
        if match.deal.result:
            page.click('[data-action="next"]')
        elif match.deal.to_move == 0:
            play_move(page, choice(match.deal.view(0)))
        wait_until(lambda before=match: store.current().match != before)


def time_opening(page, button, selector):
    page.evaluate(UNTIL_SHOWN, selector)
    page.click(button)
    return page.evaluate("window.shown")


def time_pages(visitor, played):
    visitor.store.start(all_but_the_last(played), level=LEVEL)
    page = visitor.open()
    match = play_to_the_end(page, visitor.store)
    page.click('[data-action="result"]')
    review = time_opening(page, '[data-action="review_match"]', ".gin-tally")
    lacking = sum(each.deals for each in ungraded(visitor.store))
    page.wait_for_timeout(1000)
    progress = time_opening(page, '.gin-review [data-option="progress"]', ".gin-progress")
    print(f"After a match of {len(match.deals)} deals, the review had all its grades in {review:.0f} ms")
    print(f"进步 opened in {progress:.0f} ms, with {lacking} deals still to grade")


def time_discards(visitor, clicks):
    store, seeds = visitor.store, count()
    store.start(stacked_match(MAY_KNOCK), level="novice")
    hurry(store)
    page = visitor.open()
    kernel, idle, busy, cores = [visitor.server.kernel_of(page)], [], [], []
    time_clicks([page], 2)
    for _ in range(ROUNDS):
        idle += time_clicks([page], clicks // ROUNDS)
        backlog = [store.add_imported(played_match(next(seeds)), level=LEVEL, own=True) for _ in range(3)]
        wait_until(lambda: list(store.path.parent.glob("*.grading-*")))
        used, began = cpu_seconds(kernel), time.perf_counter()
        busy += time_clicks([page], clicks // ROUNDS)
        cores.append((cpu_seconds(kernel) - used) / (time.perf_counter() - began))
        assert ungraded(store), "the grading ended before the clicks did"
        for saved in backlog:
            delete_match(store, saved.id)
        wait_until(lambda: not list(store.path.parent.glob("*.grading-*")))
    print("| A discard | Times measured | Median, ms | 95th percentile, ms | Slowest, ms |")
    print("|---|---|---|---|---|", row("With nothing to grade", idle), row("While grading", busy), sep="\n")
    print(f"While grading, the kernel used {statistics.mean(cores):.1f} cores")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--played", type=int, default=1000, metavar="N")
    parser.add_argument("--clicks", type=int, default=30)
    options = parser.parse_args()
    compile_engine("en")
    shared = "share", "--host", "127.0.0.1"
    with tempfile.TemporaryDirectory() as folder, Server(folder, *shared) as server, chromium() as browser:
        for measure, size in ((time_pages, options.played), (time_discards, options.clicks)):
            if size:
                visitor = Visitor(browser, server, **PHONE)
                measure(visitor, size)
                visitor.close()


if __name__ == "__main__":
    main()
