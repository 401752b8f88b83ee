"""The remedies that the launcher applies to Voila, each seen from a browser."""

import http.client

import pytest
from harness import HAND, Server, wait_until
from playwright.sync_api import expect

from gin_core.text import say

TROUBLE = "#gin-trouble"


def hand(page):
    return sorted(page.locator(HAND).evaluate_all("cards => cards.map(card => card.dataset.card)"))


def status(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET", path, headers=headers)
    code = connection.getresponse().status
    connection.close()
    return code


def test_a_shared_server_turns_away_a_visitor_without_the_token(server, browser):
    assert [status(server, path) for path in ("/", "/?token=mistyped")] == [403, 403]
    with browser.new_page() as page:
        page.goto(server.origin)
        expect(page.locator("body")).to_contain_text(say("server.need_link", "zh"))


@pytest.mark.parametrize("path", ["/app.ipynb", "/voila/files/app.ipynb", "/api/kernels"])
def test_nothing_but_the_page_is_served(server, path):
    assert status(server, path + server.url.removeprefix(f"{server.origin}/")) in (403, 404)


def test_each_browser_gets_a_profile_of_its_own_and_keeps_it(visit):
    first, second = visit(), visit()
    first.context.clear_cookies()
    page = first.open()
    dealt = hand(page)

    assert hand(second.open()) != dealt
    assert hand(first.open(page)) == dealt
    assert second.store.count() == 1


def test_a_reload_and_a_closed_tab_each_free_their_kernel(server, visit):
    visitor = visit()
    page = visitor.open()
    before_reload = server.kernel_of(page)
    after_reload = server.kernel_of(visitor.open(page))
    wait_until(lambda: not before_reload.is_running())
    assert after_reload.is_running()

    page.close()
    wait_until(lambda: not after_reload.is_running())


def test_a_dead_kernel_says_so_and_reconnects_to_the_same_hand(server, visit):
    page = visit(lang="en").open()
    dealt = hand(page)

    server.kernel_of(page).kill()

    expect(page.locator(TROUBLE)).to_contain_text(say("page.lost", "en"))
    with page.expect_navigation(wait_until="commit"):
        page.locator(f"{TROUBLE} button").click()
    page.locator(HAND).first.wait_for()
    assert hand(page) == dealt


def test_a_stalled_load_says_so_and_offers_to_reconnect(server, visit):
    page = visit().context.new_page()
    page.clock.install()
    page.route("**/voila.js", lambda route: route.abort())
    page.goto(server.url)
    expect(page.locator("#gin-loading")).to_contain_text(say("page.loading"))

    page.clock.fast_forward("01:00")

    expect(page.locator(TROUBLE)).to_contain_text(say("page.stalled"))
    expect(page.locator(f"{TROUBLE} button")).to_have_text(say("page.reconnect"))


def test_on_loopback_from_a_damaged_store_to_ctrl_c(visit, store, tmp_path, monkeypatch):
    """One server start serves several checks, because a start is slow."""
    store.path.write_bytes(b"not a database" * 100)
    rival = tmp_path / "kernels" / "python3"
    rival.mkdir(parents=True)
    (rival / "kernel.json").write_text('{"argv": ["no-such-python"], "language": "python"}', encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))

    with Server(store.path.parent, "--lang", "en") as server:
        assert server.url == f"http://127.0.0.1:{server.port}/"
        assert status(server, "/", Host="another-site.test") == 403

        page = visit(server).open()
        [aside] = store.path.parent.glob("*.damaged-*")
        assert aside.name in server.output
        expect(page.locator(TROUBLE)).to_contain_text(say("store.damaged", "en", path=str(aside)))
        page.locator(f"{TROUBLE} button").click()
        assert hand(page) == sorted(map(str, store.current().match.deal.hands[0]))

        kernels = server.kernels()
        assert server.stop() == 0
        assert kernels and not [kernel for kernel in kernels if kernel.is_running()]
        assert "Traceback" not in server.output
        expect(page.locator(TROUBLE)).to_contain_text(say("page.offline", "en"))
