import pytest
from entering import taps
from harness import wait_until
from played import careless_move, played_match
from playwright.sync_api import expect
from screens import at_rest, go

DEAL = played_match(138, deals=1, person=careless_move).deal


def tap(page, some):
    """Every target is as large as a finger, and in view without scrolling."""
    felt = page.locator(".gin-entry-page .gin-felt")
    for action, card in some:
        target = felt.locator(
            f'.gin-grid button[data-card="{card}"]' if card else f'[data-action="{action}"]'
        )
        expect(target).to_be_in_viewport(ratio=1)
        box = wait_until(target.bounding_box)
        assert min(box["width"], box["height"]) >= 44
        before = felt.evaluate("felt => felt.innerHTML")
        target.click()
        page.wait_for_function(
            "([felt, before]) => felt.innerHTML !== before", arg=[felt.element_handle(), before]
        )


@pytest.mark.full_only
def test_a_deal_is_entered_left_corrected_and_reviewed_on_a_phone(visit):
    visitor = visit(width=390, height=720)
    visitor.store.set_setting("side_panels", False)
    page, right = visitor.open(), list(taps(DEAL))
    at, wrong = right.index(("draw", None)) + 1, DEAL.stock[-1]

    go(page, "review")
    page.get_by_role("button", name="录入牌局").click()
    tap(page, [*right[:at], ("pick", wrong), *right[at + 1 : at + 5]])
    page.reload()
    page.get_by_role("button", name="全部对局").click()
    page.get_by_role("button", name="继续录入").click()
    tap(page, right[at + 5 : -12])
    page.locator(".gin-entry-page .gin-grid span.gin-card").first.click()
    expect(page.locator(".gin-entry-page .is-refusal")).to_be_visible()
    tap(page, right[-12:])
    page.locator(".gin-entry-page .gin-step", has_text=f"弃 {wrong.pretty}").click()
    at_rest(page)
    tap(page, right[at - 1 : at + 1])
    page.get_by_label("对手的名字").fill("老王")
    expect(page.locator(".gin-entry-page .gin-sheet")).to_contain_text("老王")
    page.get_by_role("button", name="保存并复盘").click()

    expect(page.locator(".gin-worst").first).to_contain_text("大错")
    saved = visitor.store.load(visitor.store.history()[0].id)
    assert (saved.match.deal.moves, saved.match.deal.result) == (DEAL.moves, DEAL.result)

    page.get_by_role("button", name="从这里打下去").click()
    page.locator('.gin-play-on [data-action="draw"]').click()
    expect(page.locator('.gin-play-on [data-zone="hand"] [data-card]')).to_have_count(11)
