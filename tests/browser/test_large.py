"""Large print and large cards on a phone, where there is least room for them."""

from playwright.sync_api import expect
from stacked import MAY_KNOCK, stacked_match


def test_a_long_hint_leaves_the_piles_in_view_and_alins_shown_hand_is_as_large_as_ours(phone):
    page = phone.seat(stacked_match(MAY_KNOCK), lang="en")
    page.evaluate("document.documentElement.dataset.ginEffects = 'large_print large_cards'")

    page.click('[data-action="hint"]')
    page.locator(".gin-advice-answers .is-primary").wait_for()

    expect(page.locator(".gin-advice .gin-lead")).to_be_in_viewport(ratio=1)
    score, pile = (page.locator(part).bounding_box() for part in (".gin-score", '[data-zone="pile"]'))
    assert 0 <= score["y"] <= pile["y"] - score["height"]

    page.locator('[data-zone="hand"] [data-card="Kd"].is-selected').wait_for()
    page.click('[data-action="knock"]')
    page.locator(".gin-sheet").wait_for()

    his, ours = (page.locator(f'[data-zone="{zone}"] .gin-index').first for zone in ("opponent", "hand"))
    size = "index => index.getScreenCTM().a"
    assert his.evaluate(size) >= 0.95 * ours.evaluate(size)
