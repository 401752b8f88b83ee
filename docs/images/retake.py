"""Retake the README's and the guide's pictures from the app: `uv run python docs/images/retake.py`."""

import io
import sys
import tempfile
from itertools import count
from pathlib import Path

DOCS = Path(__file__).parents[1]
sys.path.insert(0, str(DOCS.parent / "tests"))

from harness import HAND, Server, Visitor, chromium  # noqa: E402
from PIL import Image  # noqa: E402
from screens import at_rest, choose, go, speak  # noqa: E402

from gin_core import STANDARD, bot, knock_or_wait, play_match  # noqa: E402
from gin_core.app.next_step import LESSONS_DECLINED  # noqa: E402
from gin_core.app.store import Store, reviews  # noqa: E402
from gin_core.rules.match import Match  # noqa: E402
from gin_core.text import LANGUAGES, say  # noqa: E402

DESK = {"width": 1280, "height": 950}
PHONE = {"width": 390, "height": 720, "is_mobile": True, "has_touch": True, "device_scale_factor": 1.5}


def high_knock():
    """Return a match of `strong` against itself, stopped where a knock loses and waiting gains."""
    for seed in count():
        match, player = Match.start(STANDARD, seed=seed), bot("strong", seed=seed)
        while match.winner is None and len(match.deals) <= 3:
            view = match.deal.view(0)
            if all(match.scores) and view.can_knock and view.opponent_has and 7 <= len(view.pile) <= 11:
                plans = knock_or_wait(view, worlds=300, seed=1).plans
                if plans["knock_now"].points < -2 and plans["best_wait"].points > 4:
                    return match, knock_or_wait(view).plans["best_wait"].move.card
            deal = match.deal
            match = match.next_deal() if deal.result else match.play(player.choose(deal.view(deal.to_move)))


def add_history(store):
    """Give the profile two matches of `novice`'s, whose mistakes make a review and some habits."""
    for seed in range(2):
        match = play_match((bot("novice", seed=seed), bot("strong", seed=seed)), STANDARD, seed=seed)
        store.start(match, level="strong", replacing=store.current())


def save(page, path, lang, top=None, bottom=None):
    """Save the window, or else the strip of the page from the top of one part to the bottom of another."""
    speak(page, lang)
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
    at_rest(page, quiet=3)
    strip = {}
    if top:
        first, last = (page.locator(f"{part}:visible").first.bounding_box() for part in (top, bottom))
        y = max(0, first["y"] - 6)
        clip = {"x": 0, "y": y, "width": PHONE["width"], "height": last["y"] + last["height"] + 6 - y}
        strip = {"clip": clip, "full_page": True}
    picture = Image.open(io.BytesIO(page.screenshot(**strip))).convert("RGB")
    picture.quantize(128, kmeans=2, dither=Image.Dither.NONE).save(f"{path}-{lang}.png", optimize=True)


def open_review(page):
    go(page, "review")
    page.locator("button.gin-match:has(.is-lost)").first.click()
    page.locator(".gin-worst").first.wait_for()


def tour(page, match):
    """Go to each of the guide's pictures, and yield its name and the parts at its top and bottom."""
    page.click(f'{HAND}[data-card="{match.deal.view(0).plain_discard}"]', position={"x": 8, "y": 20})
    yield "table", ".gin-felt", ".gin-felt"
    page.click('[data-action="weigh"]')
    page.locator(".gin-chart img").first.wait_for()
    yield "knock", ".gin-side-card", ".gin-chart img"
    go(page, "learn")
    yield "learn", ".gin-bar", ".gin-felt"
    open_review(page)
    yield "review", ".gin-first", ".gin-first"
    choose(page, "progress")
    yield "habits", ".gin-review .is-tabs", ".gin-cases"
    page.evaluate("location.hash = 'review'")
    page.locator(".gin-history .gin-toolbar .is-primary").click()
    for card in match.deal.hands[0][:7]:
        page.click(f'.gin-entry-page .gin-grid button[data-card="{card}"]')
    yield "entry", ".gin-felt", ".gin-felt"
    go(page, "analyze")
    page.click(".gin-books")
    yield "workbook", ".gin-bar", ".gin-shelf li:nth-child(3)"
    go(page, "play")
    page.click(".is-settings")
    for switch in ("large_print", "large_cards"):
        page.locator(".gin-preferences").get_by_text(say(f"shell.{switch}", LANGUAGES[-1])).click()
    page.click(".gin-preferences .gin-escape")
    yield "large", ".gin-bar", ".gin-felt"


def retake(folder, match, card):
    with Server(folder) as server, chromium() as browser:
        visitor = Visitor(browser, server, **DESK)
        page = visitor.open()
        page.click(f'{HAND}[data-card="{card}"]')
        page.locator(".gin-chart img").first.wait_for()
        save(page, DOCS / "images" / "table", "zh")
        open_review(page)
        save(page, DOCS / "images" / "review", "en")
        visitor.close()

        visitor = Visitor(browser, server, **PHONE)
        page = visitor.open()
        for name, *parts in tour(page, match):
            for lang in LANGUAGES:
                save(page, DOCS / "guide" / "images" / name, lang, *parts)
        visitor.close()


def main():
    match, card = high_knock()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        store.set_setting(LESSONS_DECLINED, True)
        add_history(store)
        store.start(match, level="strong", replacing=store.current())
        list(reviews.catch_up(store))
        retake(folder, match, card)


if __name__ == "__main__":
    main()
