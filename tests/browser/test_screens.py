"""Every screen, read by the two audit scripts. At full size it also leaves screenshots in build/screens."""

import time
from dataclasses import replace
from importlib.resources import files
from itertools import product
from pathlib import Path

import pytest
from habitual import add_graded, matches
from harness import HAND, PATIENCE, Server
from played import one_seat, played_match
from screens import at_rest, choose, go, play_move, speak
from stacked import MAY_KNOCK, stacked_match

from gin_core.app.server.lab import set_preference
from gin_core.app.store.records import import_record
from gin_core.rules.moves import as_move
from gin_core.text import LANGUAGES
from gin_core.tutor.drills import Skill

AUDIT = Path(__file__).with_name("screen_audit.js").read_text(encoding="utf-8")
SIZES = Path(__file__).with_name("size_audit.js").read_text(encoding="utf-8")
AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
SHOTS = Path(__file__).parents[2] / "build" / "screens"
EVERY_VIEW = list(product(LANGUAGES, (1440, 390)))

# Chromium's own measure of layout that moves with no click to explain it. Up to 0.1 counts as steady.
MOST_SHIFT = 0.1
WATCH_SHIFTS = """() => {
  window.shifted = 0;
  const add = (shift) => (window.shifted += shift.hadRecentInput ? 0 : shift.value);
  new PerformanceObserver((list) => list.getEntries().forEach(add)).observe({ type: "layout-shift" });
}"""


def press(page, action):
    page.locator(f'[data-action="{action}"]:visible').click()


def topics(page, within):
    """Open each of the analysis topics in turn."""
    options = page.locator(f"{within} .gin-topics [data-option]")
    options.first.wait_for(state="attached")
    for topic in options.evaluate_all("all => all.map((each) => each.dataset.option)"):
        choose(page, topic, f"{within} .gin-topics")
        yield topic


def tour(page):
    """Go through the app from the last move of a match, and yield the name of each stop."""
    yield "table"
    choose(page, "friend", ".gin-settings")
    yield "invitation"
    page.locator(".gin-invitation .gin-row > .is-plain").click()
    page.click(".is-settings")
    choose(page, "custom", ".gin-settings")
    yield "settings"
    page.click(".gin-preferences .gin-escape")
    choose(page, "standard", ".gin-settings")
    choose(page, "real", ".gin-settings")
    page.locator(".gin-side").wait_for(state="hidden")
    yield "real-table"
    choose(page, "analysis", ".gin-settings")
    page.locator(".gin-side-card").wait_for()
    page.click('.gin-play [data-card="Ts"]')
    press(page, "why_not")
    page.click(".gin-slip summary")
    page.locator(".gin-versus").wait_for()
    yield "why-not"
    press(page, "hint")
    for topic in topics(page, ".gin-side"):
        yield f"table-{topic}"
    page.locator(".gin-play .gin-advice-answers button").last.click()
    press(page, "rules")
    yield "rules"
    page.locator(".gin-rules-page > button").first.click()
    play_move(page, as_move("knock Kd"))
    press(page, "deck")
    yield "settlement"
    press(page, "result")
    yield "match-over"
    go(page, "review")
    yield "history"
    page.locator(".gin-history .gin-toolbar .is-primary").click()
    page.click('.gin-entry-page [data-card="7h"]')
    yield "entry"
    page.locator(".gin-entry-page .gin-toolbar button").first.click()
    page.locator(".gin-match").first.click()
    yield "review"
    for tab in ("practice", "progress"):
        choose(page, tab)
        yield tab
    page.click('[data-key="mistakes"]')
    yield "every-mistake"
    page.locator('.gin-habit [data-key^="drill-"]').click()
    page.locator(".gin-practice [data-card]:visible").first.wait_for()
    yield "drill-habit"
    for skill in Skill:
        choose(page, skill, ".gin-practice")
        page.locator(".gin-practice [data-card]:visible").first.wait_for()
        yield f"drill-{skill}"
    choose(page, "rivals")
    yield "rivals"
    page.click('.gin-match[data-key^="rival-"]')
    page.locator("[data-forecast]").first.wait_for()
    page.locator(".gin-rival .is-fold").last.click()
    yield "rival"
    go(page, "learn")
    yield "first-lesson"
    page.locator(".gin-course .is-fold").last.click()
    page.locator(".is-lessons button").last.click()
    yield "last-lesson"
    go(page, "analyze")
    yield "analyze"
    page.click(".gin-books")
    press(page, "keep")
    choose(page, "discard 6h", ".gin-item-form")
    for title in (".gin-item-form input", ".gin-shelf input[type=text]"):
        page.fill(title, "007")  # What a person has written is in no language of ours.
        page.press(title, "Enter")
    page.locator("p.gin-disputed").wait_for()
    page.click(".gin-shelf-top > :last-child")
    yield "workbooks"
    choose(page, 0, ".gin-shelf-top")
    page.click(".gin-edit")
    page.click(".gin-bench .gin-more > .is-fold")
    for topic in topics(page, ".gin-bench"):
        yield f"analyze-{topic}"
    press(page, "play_on")
    page.locator(".gin-play-on table").wait_for()
    yield "play-on"
    press(page, "back")
    choose(page, "calculator")
    yield "calculator"
    page.evaluate("location.hash = 'ask/book-0/8'")
    page.locator(".gin-quiz [data-card]:visible").first.wait_for()
    yield "question"
    press(page, "take")
    page.locator(".gin-quiz .gin-feedback").wait_for()
    yield "answer"
    go(page, "strategy")
    yield "strategy"


def near_the_end(store):
    import_record(store, one_seat(played_match(4, deals=1), ("you", "007")).encode())
    *_, last = add_graded(store, matches(yields=True))
    match = stacked_match(MAY_KNOCK)
    store.start(match.with_deal(replace(match.deal, scores=(40, 80))), level="strong", replacing=last)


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


def audit(page, place, *, thorough, record):
    page.evaluate(AXE)
    page.evaluate(WATCH_SHIFTS)
    found, shifts = [], {}
    for number, stop in enumerate(tour(page)):
        if not thorough:
            # axe takes five times as long as our own checks.
            found += findings(page, stop, [EVERY_VIEW[number // 5 % len(EVERY_VIEW)]], axe=number % 4 == 0)
            continue
        at_rest(page, quiet=2)
        shifts[stop] = page.evaluate("shifted")
        # Reversed at every other stop, so that the way there is taken at both widths.
        found += findings(page, stop, EVERY_VIEW[:: -1 if number % 2 else 1], SHOTS / place)
        page.evaluate("shifted = 0")
    found += [f"{stop}: the layout jumps by {x:.2f}" for stop, x in shifts.items() if x > MOST_SHIFT]
    assert not found, "\n".join(found)
    record(
        f"Screens in {place}", f"{len(shifts)}, four ways each; worst shift {max([0, *shifts.values()]):.2f}"
    )


FLAWS = {
    "clipped": '<p style="width: 2em; overflow: hidden; white-space: nowrap">散牌不超过十点</p>',
    "overlap": '<p style="height: 0; margin: 0">敲牌</p><p style="margin: 0">弃牌</p>',
    "stray language": "<p>Knock</p>",
    "broken text": "<p>NaN 分</p>",
    "no glyph": "<p>\u0379</p>",
    "overflow": '<p style="width: 200vw">牌库</p>',
    "axe color-contrast": '<p style="color: #eee">弃牌堆里的牌</p>',
}


def test_the_audit_finds_each_kind_of_flaw(browser):
    with browser.new_page() as page:
        page.evaluate(AXE)
        for kind, html in {"": "<p>散牌</p>", **FLAWS}.items():
            page.evaluate("html => document.body.innerHTML = html", f'<main class="gin">{html}</main>')

            assert {finding.split(":")[0] for finding in flaws_of(page, "zh")} == {kind} - {""}


TOO_SMALL = {
    "small text": '<p style="font-size: 13.5px">散牌</p>',
    "small field": '<input style="font-size: 15px; height: 44px">',
    "small control": '<button style="font-size: 16px; width: 80px; height: 43px">敲牌</button>',
    "spills": '<button style="font-size: 16px; width: 44px; height: 44px">Deadwood</button>',
}


def test_the_audit_finds_each_thing_too_small(browser):
    with browser.new_page() as page:
        for kind, html in TOO_SMALL.items():
            page.set_content(f'<main class="gin">{html}</main>')

            assert [finding.split(":")[0] for finding in too_small(page)] == [kind]


def test_every_screen_in_voila(visit, size, record_property):
    visitor = visit()
    near_the_end(visitor.store)

    audit(visitor.open(), "voila", thorough=size(False, full=True), record=record_property)


def test_the_page_with_the_link_and_the_code(server, visit):
    found = []
    for lang, width in EVERY_VIEW:
        page = visit(lang=lang, width=width).context.new_page()
        page.goto(server.url.replace("/?", "/share?"))
        page.evaluate(AXE)
        page.evaluate("document.body.className = 'gin'")  # The audits read what is inside that.
        found += flaws_of(page, lang) + too_small(page)

    assert not found


@pytest.mark.parametrize("theme", ["Dark", "Light"])
@pytest.mark.full_only
def test_every_screen_in_jupyterlab(theme, visit, store, record_property):
    near_the_end(store)
    notebooks = store.path.parent / "notebooks"
    set_preference(notebooks, "apputils-extension/themes", {"theme": f"JupyterLab {theme}"})
    with Server(store.path.parent, "lab") as server:
        page = visit(server).context.new_page()
        page.goto(server.url.replace("/?", "/doc/tree/app.ipynb?"))
        page.get_by_text("Python 3 | 空闲").wait_for()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("ControlOrMeta+Enter")
        page.locator(HAND).first.wait_for()

        address = page.url
        go(page, "learn")
        go(page, "play")
        page.keyboard.press("r")
        page.locator(".gin-rules-page").wait_for()
        page.keyboard.press("Escape")
        press(page, "rules")
        page.locator(".gin-rules-page").wait_for()
        page.keyboard.press("Escape")
        page.locator(".gin-felt:focus").wait_for()
        assert page.url == address

        audit(page, f"lab-{theme.lower()}", thorough=True, record=record_property)

        kernels = server.kernels()
        page.goto("about:blank")
        assert server.stop() == 0
        assert kernels and not [kernel for kernel in kernels if kernel.is_running()]
