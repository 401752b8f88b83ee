"""Kill the kernel or the server while the page plays at full speed. What it showed is there on return."""

import random
from contextlib import ExitStack, suppress

import psutil
import pytest
from harness import HAND, Server, wait_until
from playwright.sync_api import expect
from screens import PLAY_ON

from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD
from gin_core.text import say

TROUBLE = "#gin-trouble"

SHOWN = """() => {
  const felt = document.querySelector(".gin-felt");
  const numbers = (selector) => felt.querySelector(selector).textContent.match(/\\d+/g).map(Number);
  const scores = numbers(".gin-score").slice(0, 2);
  if (felt.querySelector(".gin-sheet")) return { scores };
  return {
    scores,
    hand: [...felt.querySelectorAll('[data-zone="hand"] [data-card]')].map((x) => x.dataset.card).sort(),
    stock: numbers('[data-zone="stock"] .gin-stack-label')[0],
    pile: numbers('[data-zone="pile"] .gin-stack-label')[0],
    mine: Boolean(felt.querySelector(".gin-at-player .is-on-turn")),
  };
}"""


def positions(match):
    """Return what `SHOWN` would read at each step of a match."""
    found = []
    for number, last in enumerate(match.deals):
        for deal in (last.rewound(moves) for moves in range(len(last.moves) + 1)):
            view, scores = deal.view(0), list(Match(0, (*match.deals[:number], deal)).scores)
            cards = {"hand": sorted(map(str, view.hand)), "stock": view.stock, "pile": len(view.pile)}
            found.append({"scores": scores, **({} if deal.result else {**cards, "mine": view.my_turn})})
    return found


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.full_only
def test_every_move_shown_is_there_after_a_kill(visit, store, record_property):
    rng, runs = random.Random(1), 50
    store.start(Match.start(STANDARD, seed=1), level="novice")
    with ExitStack() as servers:
        server = servers.enter_context(Server(store.path.parent))
        visitor = visit(server)
        page = visitor.open()
        for run in range(runs):
            page.evaluate(f"setInterval({PLAY_ON}, 40)")
            page.wait_for_timeout(rng.uniform(500, 6000))
            kernels, trouble = server.kernels(), ("lost", "offline")[run % 2]
            (server.kernel_of(page) if trouble == "lost" else server.process).kill()
            expect(page.locator(TROUBLE)).to_contain_text(say(f"page.{trouble}"))
            shown = page.evaluate(SHOWN)

            if trouble == "offline":
                wait_until(lambda: all(map(has_ended, kernels)))  # noqa: B023
                server = servers.enter_context(Server(store.path.parent, port=server.port))
            with page.expect_navigation(wait_until="commit"):
                page.locator(f"{TROUBLE} button").click()
            page.locator(HAND).first.wait_for()

            on_return, saved = page.evaluate(SHOWN), store.current()
            stored = positions(saved.match)
            assert on_return in stored[stored.index(shown) :]
            if saved.match.winner is not None:
                store.start(Match.start(STANDARD, seed=run), level="novice", replacing=saved)
                page.locator('[data-action="pass"]').wait_for()
    matches = [store.load(line.id).match for line in store.history(limit=runs + 1)]
    moves = sum(len(deal.moves) for match in matches for deal in match.deals)
    assert moves
    # JupyterLab's client throws this at each click that has no kernel to go to.
    visitor.problems[:] = [each for each in visitor.problems if each != "JavaScript: Cannot send"]
    record_property(
        "Kills under a page", f"{runs}, half of them of the server, over {moves} moves; none lost"
    )
