"""Open, play a deal, chart, copy and download, in each browser engine. Run through reliability.py.

The clipboard is read by another program, and downloads from the disk. Screenshots go to build/browsers.
"""

from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import HAND, Server, wait_until
from matplotlib.image import imread
from webdriver import DRIVERS, window

from gin_core import parse_position
from gin_core.app.store import Store
from gin_core.app.store.records import export_record
from gin_core.bots import bot
from gin_core.rules.match import Match
from gin_core.rules.variants import STANDARD
from gin_core.text import say

PICTURES = Path(__file__).parents[1] / "build" / "browsers"
SIZES = {"desktop": (1440, 900), "phone": (390, 760)}
BENCH = ".gin-bench:not(.gin-calculator)"
STILL = "return document.getAnimations().every((each) => each.playState !== 'running')"
# What a browser shows or hides differently once it is made to work out every style afresh.
STALE = """const all = [...document.querySelectorAll(".gin *")];
const displays = () => all.map((element) => getComputedStyle(element).display);
const before = displays(), sheets = [...document.styleSheets].filter((sheet) => !sheet.disabled);
for (const disabled of [true, false]) {
  for (const sheet of sheets) sheet.disabled = disabled;
  displays();
}
return displays().flatMap((display, at) => (display === before[at] ? [] : [all[at].outerHTML]));"""
NOTE_ERRORS = """window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));"""


def next_move(deal):
    return bot("novice", seed=0).choose(deal.view(0))


def play_a_move(browser, store):
    """Click the move that 入门 would make, and wait for the next turn or the deal's end."""
    deal = store.current().match.deal
    move = next_move(deal)
    if move.card:
        browser.wait_for('.gin-play [data-action="discard"]')
        browser.click(f'.gin-play {HAND}[data-card="{move.card}"]')
    browser.click(f'.gin-play [data-action="{move.action}"]:not([aria-disabled])')

    def answered():
        now = store.current().match.deal
        return now != deal and (now.result or now.table.seat == 0) and now

    now = wait_until(answered)
    if not now.result:
        cards = "return [...document.querySelectorAll(arguments[0])].map((card) => card.dataset.card).sort()"
        wait_until(lambda: browser.run(cards, f".gin-play {HAND}") == sorted(map(str, now.hands[0])))
        browser.wait_for(".gin-play .gin-at-player .is-on-turn")
    return now


@pytest.mark.parametrize("device", SIZES)
@pytest.mark.parametrize("name", DRIVERS)
def test_the_core_flow(name, device, tmp_path, record_property):
    store = Store(tmp_path / "data")
    store.set_setting("side_panels", True)
    store.start(Match.start(STANDARD, seed=13), level="novice")
    PICTURES.mkdir(parents=True, exist_ok=True)

    with Server(tmp_path / "data", "--lang", "zh") as server, window(name, tmp_path / "home") as browser:

        def look(moment):
            wait_until(lambda: browser.run(STILL))
            assert abs(browser.run("return innerWidth") - SIZES[device][0]) < 20, moment
            assert browser.run("return document.documentElement.scrollWidth <= innerWidth"), moment
            browser.screenshot(PICTURES / f"{name}-{device}-{moment}.png")
            assert browser.run(STALE) == [], moment

        browser.call("/url", url=server.url)
        browser.wait_for(HAND)
        browser.run(NOTE_ERRORS)
        browser.resize(*SIZES[device])
        browser.wait_for(".gin-play .gin-at-player .is-on-turn")
        while next_move(deal := play_a_move(browser, store)).action not in ("knock", "gin"):
            pass
        look("table")

        browser.click(".gin-side button", say("analyzer.open_screen"))
        browser.wait_for(f"{BENCH} .gin-verdict:not(.is-rough)")
        browser.click(".gin-edit")
        browser.click(f"{BENCH} .gin-copy button")
        browser.wait_for(".gin-notice", say("shell.copied"))
        assert parse_position(browser.clipboard()) == deal.view(0)
        look("copied")

        chart = browser.wait_for(f"{BENCH} .gin-chart img")
        wait_until(lambda: browser.run("return arguments[0].naturalWidth", chart))
        browser.click(f"{BENCH} .gin-more > button")
        browser.click(f"{BENCH} .gin-saving button", say("chart.save_png"))
        assert imread(BytesIO(browser.saved(".png"))).std() > 0
        browser.click(f"{BENCH} .gin-saving button", say("chart.save_svg"))
        assert ElementTree.fromstring(browser.saved(".svg")).tag.endswith("svg")
        look("chart")

        browser.click('.is-nav [data-option="play"]')
        while not (deal := play_a_move(browser, store)).result:
            pass
        browser.wait_for(".gin-sheet", f"得 {abs(deal.result.points_for(0))} 分")
        browser.wait_for(".gin-side .gin-status", "打完了")
        look("showdown")

        browser.click('.gin-play [data-action="review"]')
        browser.click(".gin-review button", say("review.export"))
        assert browser.saved(".txt").decode() == export_record(store.current(), store)[1]
        look("review")

        assert browser.run("return errors") == []
        width = browser.run("return innerWidth")
        record_property(f"Core flow, {device}", f"{name} {browser.version} at {width} px")
