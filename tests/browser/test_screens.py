"""Every screen, read by the two audit scripts. At full size it also leaves screenshots in build/screens."""

import pytest
from sizes import quick_first

from gin_core.text import LANGUAGES

from .audit import AXE, EVERY_VIEW, audit, flaws_of, skim, too_small
from .places import PLACES, round_of
from .tour import near_the_end, tour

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
    page = visitor.open()

    if size(False, full=True):
        record_property("Screens in Voila", audit(page, tour(page), "voila"))
    else:
        skim(page, tour(page))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("who", PLACES)
@pytest.mark.full_only
def test_every_place_that_takes_other_people_or_fills_the_window(who, lang, at_school, record_property):
    """A dialog or a projector covers the language's button, so each language goes there by itself."""
    visitor = at_school(who, lang=lang)
    page = visitor.open()
    views = [view for view in EVERY_VIEW if lang in view]

    counted = audit(page, round_of(page, visitor.store, who), "voila", views)

    record_property(f"Screens of a {who}, {lang}", counted)


@pytest.mark.parametrize("path", quick_first(1, ["share", "guide/{lang}"]))
def test_the_pages_with_no_kernel(path, server, visit):
    found = []
    for lang, width in EVERY_VIEW:
        page = visit(lang=lang, width=width).context.new_page()
        page.goto(server.url.replace("/?", f"/{path}?".format(lang=lang)))
        page.evaluate(AXE)
        page.evaluate("document.body.className = 'gin'")  # The audits read what is inside that.
        found += flaws_of(page, lang) + too_small(page)

    # The Chinese guide names systems, programs and files.
    assert not [flaw for flaw in found if path == "share" or not flaw.startswith("stray language")]
