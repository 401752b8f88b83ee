from played import careless_move, played_match
from playwright.sync_api import expect

from gin_core.rules.record import format_record


def test_a_record_is_imported_reviewed_tried_again_and_exported(page):
    record = format_record(played_match(138, deals=1, person=careless_move))
    page.click('[data-option="review"]')
    screen = page.locator(".gin-review")

    for text in (record.replace("dealer: A", "dealer: C"), record):
        with page.expect_file_chooser() as chooser:
            screen.get_by_role("button", name="导入牌谱").click()
        chooser.value.set_files({"name": "牌谱.txt", "mimeType": "text/plain", "buffer": text.encode()})
        if text != record:
            expect(screen.get_by_role("alert")).to_contain_text("第 7 行")

    screen.locator(".gin-worst").get_by_role("button", name="再试一次").first.click()
    expect(screen.locator(".gin-felt:visible")).to_contain_text("这里该怎么打")
    with page.expect_download() as download:
        screen.get_by_role("button", name="导出牌谱").click()
    assert download.value.path().read_text(encoding="utf-8") == record
