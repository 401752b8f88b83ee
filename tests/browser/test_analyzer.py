"""The analyzer through Voila: from the table to the screen, changing the position, and taking things away."""

from playwright.sync_api import expect
from stacked import MAY_KNOCK, stacked_match

from gin_core import parse_position

FINAL = ".gin-verdict:not(.is-rough)"
GIN = "手牌：黑桃A234 7♣7♦7♥ 9d 10d Jd Kc"


def test_a_knock_is_weighed_at_the_table_then_changed_saved_and_copied_on_the_screen(desk):
    match = stacked_match(MAY_KNOCK)
    page = desk.resume(match, panels=True)

    side, screen = page.locator(".gin-side"), page.locator(".gin-bench:not(.gin-calculator)")
    expect(side.locator(FINAL)).to_contain_text("K♦")
    expect(side.get_by_role("img", name="每种打法平均得几分")).to_be_visible()
    expect(side.locator(".gin-by-style")).to_have_count(0)  # He is known to be 入门.
    verdict = side.locator(FINAL).inner_text()

    side.get_by_role("button", name="存成图片").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("img[src^='data:image/png']")).to_have_count(2)
    dialog.get_by_role("button", name="关闭").click()

    side.get_by_role("button", name="去分析页").click()
    expect(screen.locator(FINAL)).to_have_text(verdict, use_inner_text=True)
    page.get_by_role("button", name="改局面").click()
    screen.get_by_role("button", name="复制为文字").click()
    page.get_by_text("已复制").wait_for()
    assert parse_position(page.evaluate("navigator.clipboard.readText()")) == match.deal.view(0)

    screen.get_by_role("button", name="输入文字").click()
    screen.get_by_role("textbox").fill("手牌：7♣ 7♣")
    expect(screen.locator(".gin-echo")).to_contain_text("7♣ 出现了两次")
    expect(screen.locator(".gin-verdict")).to_be_hidden()

    screen.get_by_role("textbox").fill(GIN)
    expect(screen.locator(FINAL)).to_contain_text("已经 Gin 了")
    expect(screen.locator(".gin-chart img:visible")).to_have_count(1)
    screen.get_by_role("button", name="存成图片").click()
    with page.expect_download() as saving:
        dialog.get_by_role("button", name="下载这张").last.click()
    assert saving.value.suggested_filename == "局面-答案.png"
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
    dialog.get_by_role("button", name="关闭").click()
    screen.locator(".gin-more:visible > button").click()
    with page.expect_download() as saving:
        screen.get_by_role("button", name="存为 PNG").first.click()
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
    screen.locator(".gin-more:visible > button").click()

    screen.get_by_role("button", name="点选", exact=True).click()
    screen.locator('.gin-grid [data-card="7h"]').click()
    screen.locator('.gin-grid [data-card="Qh"]').click()
    expect(screen.locator(FINAL)).to_contain_text("散牌还有 24 点")
    screen.get_by_role("slider", name="牌库").fill("12")
    expect(screen.locator(".gin-board")).to_contain_text("牌库 12")
    screen.get_by_role("combobox", name="敲牌上限").select_option(label="俄州：仅可 Gin")
    expect(screen.locator(FINAL)).to_contain_text("只能奔 Gin")
