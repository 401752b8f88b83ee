"""The table on a phone: what a new profile sees, a turn without scrolling, and fingers."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from harness import HAND
from playwright.sync_api import expect
from screens import at_rest, speak
from stacked import MAY_KNOCK, stacked_match

from gin_core.rules.variants import OKLAHOMA
from gin_core.text import LANGUAGES

from .tabs import PHONE

CASES = Path(__file__).parents[1] / "cases"

OFF_SCREEN = """() => [...document.querySelectorAll(".gin-felt :is(button, .gin-score, p)")]
  .filter((element) => element.checkVisibility())
  .filter((element) => {
    const { left, right, bottom } = element.getBoundingClientRect();
    return left < 0 || right > innerWidth || bottom + scrollY > innerHeight;
  })
  .map((element) => element.dataset.key ?? element.textContent)"""


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, end, steps=8):
    """Move a finger. Unlike a mouse, it scrolls the page unless the page says otherwise."""
    screen = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def card(name):
    return f'{HAND}[data-card="{name}"]'


def test_a_new_profile_has_the_table_alone_and_the_analysis_one_tap_away(visit):
    visitor = visit(**PHONE)
    visitor.store.start(stacked_match(MAY_KNOCK), level="novice")
    page = visitor.open()
    at_rest(page)
    expect(page.locator(".gin-side-card")).to_be_hidden()
    assert page.locator(".gin-verdict").count() == 0
    assert page.evaluate("document.documentElement.scrollHeight") < 1200

    opener = page.get_by_text("看看这手牌的分析")
    expect(opener).to_be_in_viewport(ratio=1)
    opener.tap()

    expect(page.locator(".gin-verdict")).to_be_in_viewport()
    expect(page.locator(HAND).first).to_be_in_viewport(ratio=1)


def test_a_turn_needs_no_scrolling_at_any_size_in_either_language(phone):
    """With the fullest table there is: every badge, both questions, and a long line on Alin's move."""
    match = stacked_match(MAY_KNOCK.replace("6h", "6s"), OKLAHOMA, alin="5d 7d 9d Jh Tc Qs Ks 4s Kh 2h")
    match = match.play("discard Kd").play("take").play("discard Tc")
    page, found = phone.seat(match.with_deal(replace(match.deal, scores=(140, 108))), marks={"hint"}), []
    expect(page.locator(".gin-badge")).to_have_count(3)

    for due in ("draw", "discard"):
        page.locator(f'[data-action="{due}"]').wait_for()
        for lang in LANGUAGES:
            speak(page, lang)
            at_rest(page, 0.2)
            looks = ("", "large_print", "large_cards", "large_print large_cards")
            for (width, height), effects in product([(844, 390), (390, 720)], looks):
                page.set_viewport_size({"width": width, "height": height})
                page.evaluate("effects => document.documentElement.dataset.ginEffects = effects", effects)
                found += [f"{due}, {lang}, {width}, {effects}: {each}" for each in page.evaluate(OFF_SCREEN)]
        page.keyboard.press("s")

    assert not found, "\n".join(found)


@pytest.mark.full_only
def test_a_finger_orders_large_cards_and_discards_either_size_without_scrolling_the_page(visit):
    visitor = visit(**PHONE)
    visitor.store.set_setting("preferences", json.loads((CASES / "preferences-1.json").read_text("utf-8")))
    visitor.store.start(stacked_match(MAY_KNOCK), level="novice")
    page = visitor.open()
    at_rest(page)
    assert min(each.bounding_box()["width"] for each in page.locator(HAND).all()) >= 44

    x, y = centre(page, card("2c"))
    swipe(page, centre(page, card("Js")), (x - 10, y))
    expect(page.locator(HAND).nth(1)).to_have_attribute("data-card", "Js")
    swipe(page, centre(page, card("Kd")), centre(page, '[data-zone="pile"]'))
    expect(page.locator(card("Kd"))).to_have_count(0)
    assert page.evaluate("scrollY") == 0

    page.evaluate("document.documentElement.dataset.ginEffects = ''")
    page.locator('[data-action="draw"]:not([aria-disabled])').tap()
    page.locator('[data-action="discard"]').wait_for()
    swipe(page, centre(page, card("Ts")), centre(page, '[data-zone="pile"]'))
    expect(page.locator(card("Ts"))).to_have_count(0)
    assert page.evaluate("scrollY") == 0

    swipe(page, (40, 220), (40, 60))
    page.wait_for_function("scrollY > 0")
