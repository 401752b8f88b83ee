"""What a first screen shows: few controls on a desktop, and on a phone the thing that matters next."""

import pytest
from harness import HAND
from playwright.sync_api import expect
from screens import at_rest, choose, go, play_move
from stacked import MAY_KNOCK, stacked_match

from gin_core.rules.match import Match
from gin_core.rules.moves import as_move
from gin_core.rules.variants import STANDARD
from gin_core.text import LANGUAGES

MOST_CONTROLS = 26
VERDICT = ".gin-verdict:not(.is-rough) .gin-lead"
LARGE = "document.documentElement.dataset.ginEffects = 'large_print large_cards'"

# Dimmed controls count, and so does the stock. Only cards that are face up do not.
CONTROLS = """() => [...document.querySelectorAll(`button, a[href], input, select, textarea, summary,
    [role=button], [role=tab], [role=link], [role=switch]`)]
  .filter((control) => !control.matches("[data-card]") && control.checkVisibility())
  .filter((control) => control.getBoundingClientRect().top < innerHeight)
  .map((control) => control.ariaLabel ?? control.textContent)"""


def first_example(page):
    """Open 分析 as a newcomer finds it, whatever an earlier test has left there."""
    go(page, "analyze")
    if page.locator(".gin-editor").is_visible():
        page.click(".gin-edit")
    choose(page, "late", ".gin-modes")
    choose(page, "knock", ".gin-bench")
    page.locator(f".gin-bench {VERDICT}").wait_for()
    at_rest(page)


def test_the_first_screen_of_the_table_and_of_the_analyzer_has_few_controls(desk, record_property):
    page = desk.resume(Match.start(STANDARD, seed=13).play("pass"), panels=True, width=1366, height=900)
    choose(page, "standard", ".gin-settings")  # An earlier test may have left the house rules open.
    at_rest(page)
    at_table = page.evaluate(CONTROLS)
    for part in (page.locator(".gin-play").get_by_text(name) for name in ("规则模式", "阿林手里确定有")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator(".gin-side .gin-lead:visible")).to_be_in_viewport(ratio=1)

    first_example(page)
    on_analyzer = page.evaluate(CONTROLS)

    expect(page.locator(".gin-chart img:visible")).to_be_in_viewport(ratio=1)
    for controls in (at_table, on_analyzer):
        assert "对局" in controls and len(controls) <= MOST_CONTROLS, controls
    record_property("Controls on a first screen", f"对局 {len(at_table)}, 分析 {len(on_analyzer)}")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_on_a_phone_the_analyzers_verdict_needs_no_scrolling(desk, lang):
    page = desk.resume(lang=lang, width=390, height=720)
    first_example(page)
    verdict = page.locator(f".gin-bench {VERDICT}")

    expect(verdict).to_be_in_viewport(ratio=1)
    page.evaluate(LARGE)
    expect(verdict).to_be_in_viewport(ratio=1)


def test_with_large_print_and_cards_the_dealer_the_next_deal_and_its_cards_are_in_view(phone):
    page = phone.seat(stacked_match(MAY_KNOCK))
    page.evaluate(LARGE)
    expect(page.locator(".gin-play .gin-dealer")).to_be_in_viewport(ratio=1)

    play_move(page, as_move("knock Kd"))
    onward = page.locator('[data-action="next"]')
    expect(onward).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0

    page.evaluate("scrollTo(0, 400)")
    onward.tap()
    expect(page.locator(".gin-play .gin-sheet")).to_have_count(0)
    for part in (".gin-score", HAND):
        expect(page.locator(f".gin-play {part}").last).to_be_in_viewport(ratio=1)
