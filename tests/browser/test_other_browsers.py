"""What other browsers lack or refuse, simulated in Chromium. benchmarks/browsers.py drives the real ones."""

import re
from base64 import b64decode
from pathlib import Path

import pytest
from harness import HAND, Server
from played import played_match
from playwright.sync_api import expect

from gin_core import parse_position
from gin_core.app.store.records import export_record
from gin_core.text import LANGUAGES, say
from gin_core.tutor.examples import EXAMPLES

WIDGETS = Path(__file__).parents[2] / "widgets"
WECHAT = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_7 like Mac OS X) Mobile/15E148 MicroMessenger/8.0.50"
BENCH = ".gin-bench:not(.gin-calculator)"

# What Chromium 105, Safari 16 or Firefox 121 lacks and that a script here might reach for.
AT_THE_FLOOR = """
delete AbortSignal.any; delete Promise.withResolvers; delete Promise.try; delete URL.canParse;
delete Object.groupBy; delete Map.groupBy; delete Array.fromAsync; delete window.requestIdleCallback;
for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
for (const name of ["union", "intersection", "difference", "isSubsetOf"]) delete Set.prototype[name];
for (const name of ["map", "filter", "find", "some", "forEach", "toArray"]) delete Iterator.prototype[name];
"""
# Safari on a link shared without HTTPS: there is no clipboard API, and copying works only within a click.
COPIES_ONLY_IN_A_CLICK = """{
  const clipboard = navigator.clipboard, command = document.execCommand.bind(document);
  window.paste = () => clipboard.readText();
  delete Navigator.prototype.clipboard;
  document.execCommand = (name) => !window.refusing && window.event?.type === "click" && command(name);
}"""
# The table's script takes three seconds to start.
SLOW_TABLE = """window.Blob = new Proxy(Blob, { construct(Blob, [parts, options]) {
  const slow = String(parts?.[0]).includes("class Table {");
  return new Blob(slow ? ["await new Promise((go) => setTimeout(go, 3000));", ...parts] : parts, options);
} })"""
TOO_OLD = {
    "Safari 15": "delete AbortSignal.timeout",
    "Firefox 115": "{ const has = CSS.supports; CSS.supports = (...x) => !/:has/.test(x) && has(...x); }",
}
SMALL_FIELDS = """() => [...document.querySelectorAll(".gin :is(input, select, textarea)")]
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16).map((field) => field.outerHTML)"""
FONTS_OF_SUITS = """() => [...new Set([...document.querySelectorAll(".gin *:not(style)")]
  .filter((each) => [each.value, ...[...each.childNodes].map((node) => node.data)].join().match(/[♠♥♣♦]/))
  .map((each) => getComputedStyle(each).fontFamily.split(",")[0]))]"""


def at_the_analyzer(visitor):
    """Open the analyzer on its first example."""
    page = visitor.open()
    page.click('.is-nav [data-option="analyze"]')
    return page


@pytest.mark.parametrize("lack", TOO_OLD.values(), ids=TOO_OLD)
def test_a_browser_that_is_too_old_is_told_so_in_both_languages(lack, visit, server):
    page = visit().context.new_page()
    page.add_init_script(lack)
    page.goto(server.url)

    for lang in LANGUAGES:
        expect(page.get_by_role("alert")).to_contain_text(say("page.too_old", lang))
    assert page.evaluate("window.ginTooOld")


@pytest.mark.full_only
def test_the_oldest_safari_on_a_tablet_copies_within_the_click_or_shows_the_text(visit):
    visitor = visit(width=1024, height=768, has_touch=True, permissions=["clipboard-read"])
    visitor.context.add_init_script(AT_THE_FLOOR + COPIES_ONLY_IN_A_CLICK)
    page, view = at_the_analyzer(visitor), next(iter(EXAMPLES.values())).view
    copy, copied = (
        page.get_by_role("button", name=say("analyzer.copy")),
        page.get_by_text(say("shell.copied")),
    )

    page.click(".gin-edit")
    page.evaluate("window.refusing = true")
    copy.click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(say("browser.copy_by_hand"))
    assert parse_position(page.evaluate("getSelection().toString()")) == view
    assert not copied.count()
    assert page.evaluate(SMALL_FIELDS) == []
    dialog.get_by_role("button", name=say("shell.close")).click()

    page.evaluate("window.refusing = false")
    copy.click()
    copied.wait_for()
    assert parse_position(page.evaluate("paste()")) == view

    assert page.evaluate(FONTS_OF_SUITS) == ['"Gin Suits"']
    assert (
        page.evaluate("document.fonts.load('16px \"Gin Suits\"', '♠♥♣♦').then((faces) => faces.length)") == 1
    )


@pytest.mark.full_only
def test_within_wechat_a_chart_and_a_record_are_shown_to_be_kept(visit):
    visitor = visit(width=390, height=720, user_agent=WECHAT, permissions=["clipboard-read"])
    saved = visitor.store.add_imported(played_match(138, deals=1), level="novice")
    page = at_the_analyzer(visitor)
    dialog = page.get_by_role("dialog")

    page.locator(f"{BENCH} .gin-chart img[src^='data:image/png']").first.wait_for()
    page.get_by_role("button", name=say("picture.make")).click()
    expect(dialog.locator("img[src^='data:image/png']")).to_have_count(2)
    dialog.get_by_role("button", name=say("shell.close")).click()
    page.locator(f"{BENCH} .gin-more:visible > button").click()
    for kind in ("png", "svg"):
        page.locator(BENCH).get_by_role("button", name=say(f"chart.save_{kind}")).first.click()
        expect(dialog).to_contain_text(say("browser.keep_picture"))
        picture = b64decode(dialog.locator("img").get_attribute("src").partition(",")[2])
        assert picture.startswith(b"\x89PNG") and len(picture) > 10_000
        with page.expect_download() as saving:
            dialog.get_by_role("button", name=say("browser.download_anyway")).click()
        assert saving.value.suggested_filename.endswith(kind)
        dialog.get_by_role("button", name=say("shell.close")).click()

    page.evaluate("id => location.hash = `review/${id}`", saved.id)
    page.get_by_role("button", name=say("review.export")).click()
    dialog.get_by_role("button", name=say("browser.copy")).click()
    page.get_by_text(say("shell.copied")).wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == export_record(saved)[1]
    assert page.evaluate(SMALL_FIELDS) == []


@pytest.mark.full_only
def test_in_jupyterlab_an_old_and_slow_browser_still_gets_its_table(visit, store):
    with Server(store.path.parent, "lab") as server:
        page = visit(server).context.new_page()
        page.add_init_script(f"delete AbortSignal.any; {SLOW_TABLE}")
        page.goto(server.url.replace("/?", "/doc/tree/app.ipynb?"))
        page.get_by_text("Python 3 | 空闲").wait_for()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("ControlOrMeta+Enter")

        expect(page.locator(HAND)).to_have_count(10)
        others = "new Promise((done) => (AbortSignal.timeout(2000).onabort = () => done('timed out')))"
        assert page.evaluate(others) == "timed out"
        page.goto("about:blank")


@pytest.mark.parametrize("path", sorted(WIDGETS.rglob("*.css")), ids=lambda path: path.name)
def test_a_style_sheet_needs_nothing_that_the_oldest_browsers_lack(path):
    css = re.sub(r"/\*.*?\*/|url\(\".*?\"\)", "", path.read_text(encoding="utf-8"), flags=re.S)
    rules = re.sub(r"@(media|container|keyframes)[^{]*\{", "", css)

    assert not re.findall(r"\{[^}]*\{", rules), "nesting"
    assert not re.findall(r"@media[^{]*[<>]", css), "a range in a media query"
    assert not re.findall(r":has\([^{]*:empty", css), "Safari does not notice when this changes"
    assert not re.findall(
        r"color-mix|light-dark|oklch|subgrid|@scope|@starting-style|\d(?:r?lh|[dsl]vh)\b", css
    )
    for name in ("user-select", "mask", "backdrop-filter"):
        assert re.findall(rf"[\s{{]{name}:([^;]*)", css) == re.findall(rf"-webkit-{name}:([^;]*)", css)
    for shown in re.findall(r'content: ("[^"]*") /', css):
        assert f"content: {shown};" in css, "alternative text, with nothing to fall back on"
