"""The guide, opened from the app's page."""

from playwright.sync_api import expect

from .test_server import status


def test_the_settings_open_the_guide_with_its_pictures_in_the_pages_language(phone, server):
    page = phone.resume(lang="en")
    page.click(".is-settings")
    with page.expect_popup() as opened:
        page.tap(".gin-preferences .gin-guide")
    page.click(".gin-preferences .gin-escape")

    with opened.value as guide:
        for title, twin in (("player's guide", "zh"), ("使用指南", "en")):
            expect(guide.locator("h1")).to_contain_text(title)
            guide.wait_for_load_state()
            assert guide.evaluate(
                "document.images.length && [...document.images].every((x) => x.naturalWidth)"
            )
            assert guide.evaluate("document.documentElement.scrollWidth") == 390
            assert server.origin + guide.get_attribute("nav .button", "href") == server.url
            guide.click(f'[hreflang="{twin}"]')


def test_anyone_may_read_the_guide_but_is_not_told_the_token(server, visit):
    page = visit().context.request.get(f"{server.origin}/guide/zh").text()

    assert "给爸妈用" in page and server.url.partition("token=")[2] not in page
    assert status(server, "/guide/fr") in (403, 404)
