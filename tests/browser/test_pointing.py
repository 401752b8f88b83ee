"""The cards that advice speaks of light up where they lie, for as long as it is on show."""

from harness import HAND
from playwright.sync_api import expect
from stacked import MAY_KNOCK, stacked_match

from gin_core.reasons.pointing import point_at
from gin_core.rules.notation import as_cards
from gin_widgets.kit.pen import Pen
from gin_widgets.panels.html.advice import pointing_html

NAMES = "cards => cards.map((card) => card.dataset.card ?? card.dataset.chip).sort()"


def under_way():
    """Alin holds the K♦, and the pile is Q♠ 6♥ 2♥."""
    match = stacked_match(MAY_KNOCK)
    for move in ("discard Kd", "take", "discard Qs", "draw", "discard 6h", "draw", "discard 2h", "draw"):
        match = match.play(move)
    return match


def lit(page, where):
    return page.locator(f".gin-play {where} .is-lit").evaluate_all(NAMES)


def test_each_card_is_lit_where_it_lies_until_the_advice_is_hidden(phone):
    match = under_way()
    page = phone.seat(match, lang="en")
    html = pointing_html(point_at(match.deal.view(0), as_cards("4c 4d Kd Qs 2h")), Pen("en"))

    advice = page.evaluate_handle(
        "document.querySelector('.gin-play').appendChild(document.createElement('p'))"
    )
    advice.evaluate("(advice, html) => (advice.innerHTML = html)", str(html))

    expect(page.get_by_role("button", name="4 of clubs, set, part of the reason")).to_be_visible()
    expect(page.get_by_role("img", name="among them the king of diamonds")).to_be_visible()
    expect(page.get_by_role("img", name="part of the reason: queen of spades")).to_be_visible()
    places = [f'[data-zone="{zone}"]' for zone in ("hand", "opponent", "pile")] + [".gin-dug"]
    assert [lit(page, place) for place in places] == [["4c", "4d"], ["Kd"], ["2h"], ["Qs"]]
    expect(page.locator(".gin-seen .is-lit")).to_have_count(3)

    advice.evaluate("advice => (advice.hidden = true)")
    expect(page.locator(".is-lit")).to_have_count(0)
    expect(page.locator('[data-zone="opponent"] .gin-back')).to_have_count(10)
    advice.evaluate("advice => advice.remove()")


def test_a_hint_lights_its_cards_and_unfolds_at_a_tap(phone):
    page = phone.seat(stacked_match(MAY_KNOCK))
    page.tap(f'{HAND}[data-card="Ts"]')

    page.tap('[data-action="hint"]')

    expect(page.locator(f'{HAND}[data-card="9s"].is-lit')).to_be_visible()
    assert lit(page, ".gin-felt") == sorted(page.get_attribute(".gin-slip gin-point", "data-cards").split())
    expect(page.locator(".gin-versus")).to_be_hidden()
    page.tap(".gin-slip summary")
    expect(page.locator(".gin-versus")).to_be_visible()

    page.get_by_role("button", name="知道了").tap()
    expect(page.locator(".is-lit")).to_have_count(0)
