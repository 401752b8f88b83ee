"""A projector's keys, and homework between a teacher's browser and two phones."""

import pytest
from harness import Server
from playwright.sync_api import expect
from screens import play_move
from test_workbook_text import SAMPLE

from gin_core import parse_workbook
from gin_core.app.store.workbooks import add_workbook
from gin_core.rules.moves import as_move
from gin_core.text import say

from .audit import looks_right
from .tabs import PHONE
from .test_traffic import as_text, tapped


def test_a_projector_fills_the_window_and_is_stepped_through_by_keys(desk):
    page = desk.resume()
    page.evaluate("location.hash = 'ask/slides-0/8'")
    heading, answer = page.locator(".gin-asked"), page.locator(".gin-quiz .gin-feedback")
    expect(heading).to_contain_text("第 8 / 10 题")
    expect(page.locator(".gin-bar")).to_be_hidden()

    page.keyboard.press("ArrowRight")
    for part in (answer, page.locator(".gin-quiz .gin-felt"), page.locator(".gin-remote")):
        expect(part).to_be_in_viewport(ratio=1)
    page.keyboard.press("Space")
    expect(heading).to_contain_text("第 9 / 10 题")
    expect(answer).to_have_count(0)
    page.keyboard.press("Escape")

    expect(page.locator(".gin-bar")).to_be_visible()
    expect(heading).to_contain_text("第 9 / 10 题")
    page.get_by_role("button", name=say("ask.back")).click()
    expect(page.locator(".gin-shelf")).to_be_visible()
    page.wait_for_function("!document.fullscreenElement")
    page.click(".gin-books")


@pytest.mark.full_only
def test_a_teacher_watches_two_phones_which_hear_nothing_of_each_other(visit, store):
    book = parse_workbook(SAMPLE.replace("等 Gin", "再等").replace("Take the six?", "拿不拿"))
    saved = add_workbook(store, book)
    with Server(store.path.parent, "--host", "127.0.0.1") as server:
        teacher, heard = tapped(visit(server))
        teacher.goto(f"{server.url.replace('/?', '/share?')}&host={store.setting('host_key')}")
        teacher.locator("img").first.wait_for()
        teacher.goto(f"{server.url}#homework/book-{saved.id}")
        teacher.get_by_role("button", name=say("homework.set")).click()
        teacher.locator("[data-homework]").wait_for()

        pupils = {name: visit(server, **PHONE) for name in ("小王", "小李")}
        phones = {name: tapped(visitor) for name, visitor in pupils.items()}
        for name, (page, frames) in phones.items():
            pupils[name].open(page).get_by_role("button", name=say("homework.go")).tap()
            page.fill(".gin-door input", name)
            looks_right(page)
            if name == "小王":
                page.get_by_role("button", name=say("homework.begin")).tap()
            else:
                page.press(".gin-door input", "Enter")
            page.locator(".gin-asked .gin-lead").wait_for()
            assert not hears(frames, "先数一数")
            play_move(page, as_move("discard Kd"))
            expect(page.locator(".gin-feedback")).to_contain_text("先数一数")
            assert hears(frames, "先数一数")

        expect(teacher.locator(".gin-marks tfoot")).to_contain_text("弃 K♦（2 人）")
        looks_right(teacher)
        assert hears(heard, "小王") and not any(hears(heard, each.store.profile) for each in pupils.values())
        assert not hears(phones["小王"][1], "小李") and not hears(phones["小李"][1], "小王")
        assert "Traceback" not in server.output


def hears(frames, text):
    traffic = as_text(frames)
    return text in traffic or text.encode("unicode_escape").decode() in traffic
