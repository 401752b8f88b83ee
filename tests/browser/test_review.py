from harness import HAND
from played import careless_move, played_match
from playwright.sync_api import expect
from screens import choose
from stacked import MAY_KNOCK, stacked_match

from gin_core.formats.record import format_record


def test_a_record_is_imported_reviewed_tried_again_and_exported(desk):
    page = desk.resume()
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


def test_on_a_phone_one_row_chooses_a_drill_and_its_buttons_are_on_the_first_screen(desk):
    page = desk.resume(width=390, height=720, lang="en")
    choose(page, "review", ".is-nav")
    choose(page, "practice")

    for theme, action in (("daily", "leave"), ("guess", "check"), ("count", "leave")):
        choose(page, theme, ".gin-practice")
        expect(page.locator(f'.gin-practice [data-action="{action}"]:visible')).to_be_visible()
        for button in page.locator(".gin-practice .gin-action:visible").all():
            expect(button).to_be_in_viewport(ratio=1)
        expect(page.locator(".gin-bar")).to_be_in_viewport(ratio=1)
    assert page.locator(".gin-drill-kinds").bounding_box()["height"] < 60
    choose(page, "matches")


def on_a_phone(desk):
    page = desk.seat(stacked_match(MAY_KNOCK), level="strong", coach=True, width=390, height=720)
    page.click(f'{HAND}[data-card="Ts"]')
    page.click('[data-action="discard"]')
    return page


def test_the_coach_stops_a_costly_move_until_the_person_insists(desk):
    page = on_a_phone(desk)

    page.get_by_role("button", name="看建议").click()
    expect(page.locator(".gin-advice")).to_contain_text("9♠ 10♠ J♠")
    assert len(desk.store.current().match.deal.hands[0]) == 11
    page.get_by_role("button", name="还是弃 10♠").click()

    expect(page.locator(f'{HAND}[data-card="Ts"]')).to_have_count(0)
    assert desk.store.current().marks == {"coach"}


def test_on_a_phone_the_stop_is_in_view_covers_nothing_takes_the_focus_and_yields_to_escape(desk):
    page = on_a_phone(desk)
    stop = page.locator(".gin-advice")

    expect(page.get_by_role("button", name="再想想")).to_be_focused()
    expect(stop).to_be_in_viewport(ratio=1)
    expect(page.locator(".gin-score")).to_be_in_viewport(ratio=1)
    felt = page.locator(".gin-felt").bounding_box()
    assert stop.bounding_box()["y"] >= felt["y"] + felt["height"] and not page.locator(".gin-notice").count()

    page.keyboard.press("Escape")

    expect(stop).to_have_count(0)
    expect(page.locator(".gin-felt")).to_be_focused()
    expect(page.locator(f"{HAND}.is-selected")).to_have_attribute("data-card", "Ts")
