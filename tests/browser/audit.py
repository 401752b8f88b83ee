"""Reading a screen with the two audit scripts."""

import time
from importlib.resources import files
from itertools import chain, product
from pathlib import Path

from harness import PATIENCE
from screens import at_rest, speak

from gin_core.text import LANGUAGES

AUDIT = Path(__file__).with_name("screen_audit.js").read_text(encoding="utf-8")
SIZES = Path(__file__).with_name("size_audit.js").read_text(encoding="utf-8")
AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
SHOTS = Path(__file__).parents[2] / "build" / "screens"
EVERY_VIEW = list(product(LANGUAGES, (1440, 390)))


def flaws_of(page, lang, axe=True):
    return page.evaluate(AUDIT, {"lang": lang, "withAxe": axe})


def lasting_flaws(page, lang, axe):
    """A chart keeps its old language until it is drawn again, so look until the page has had its time."""
    deadline = time.monotonic() + PATIENCE / 3
    while True:
        at_rest(page)
        if not (flaws := flaws_of(page, lang, axe)) or time.monotonic() > deadline:
            return flaws


def findings(page, stop, views, shots=None, axe=True):
    """Return what is wrong with the screen on show, in each language and width."""
    found = []
    for lang, width in views:
        speak(page, lang)
        page.set_viewport_size({"width": width, "height": 900})
        found += [f"{stop}, {lang}, {width} px: {flaw}" for flaw in lasting_flaws(page, lang, axe)]
        if shots:
            page.screenshot(path=shots / f"{stop}-{lang}-{width}.png", full_page=True)
    # JupyterLab's own bars leave 280 px of the 390, where no seven cards in a row can be a finger wide.
    spared = "small control" if page.locator(".jp-LabShell").count() else ()
    return found + [f"{stop}, on a phone: {flaw}" for flaw in too_small(page) if not flaw.startswith(spared)]


def too_small(page):
    before = page.viewport_size
    page.set_viewport_size({"width": 390, "height": 720})
    found = page.evaluate(SIZES)
    page.set_viewport_size(before)
    return found


def looks_right(page, lang="zh"):
    at_rest(page)
    page.evaluate(AXE)
    assert not flaws_of(page, lang) + too_small(page)


def skim(page, stops):
    """Read each stop in one of the views."""
    page.evaluate(AXE)
    found = []
    for number, stop in enumerate(stops):
        # axe takes five times as long as our own checks.
        found += findings(page, stop, [EVERY_VIEW[number // 5 % len(EVERY_VIEW)]], axe=number % 4 == 0)
    assert not found, "\n".join(found)


def audit(page, stops, folder, views=EVERY_VIEW):
    """Read each stop in every view, and leave screenshots in build/screens. Return the count, in words."""
    page.evaluate(AXE)
    # Reversed at every other stop, so that the way there is taken at both widths.
    found = [
        findings(page, stop, views[:: -1 if number % 2 else 1], SHOTS / folder)
        for number, stop in enumerate(stops)
    ]
    assert not any(found), "\n".join(chain(*found))
    return f"{len(found)}, in {len(views)} views each"
