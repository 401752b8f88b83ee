"""`gin-tutor share`: the link, previews of it, a full house, and carrying a profile."""

import http.client
import json
import os
import re
import socket
import sys
from html import unescape
from urllib.parse import urlencode

import pytest
import segno
from harness import HAND, PATIENCE, Server, wait_until
from playwright.sync_api import expect
from screens import hand
from stacked import MAY_KNOCK, stacked_match

from gin_core.app.server.sharing import WRONG_CODES_A_MINUTE
from gin_core.app.store import Store, codes
from gin_core.text import say

SHARE = ("share", "--host", "127.0.0.1", "--max-tabs", "1")
GONE = "12345678-1234-1234-1234-123456789abc"  # a kernel


@pytest.fixture(scope="module")
def shared(browser, tmp_path_factory):
    """Room for one tab. The browser that it opens only writes down its address."""
    folder = tmp_path_factory.mktemp("shared")
    note = "import pathlib, sys; pathlib.Path(sys.argv[1]).write_text(sys.argv[2])"
    env = {**os.environ, "BROWSER": f"'{sys.executable}' -c '{note}' '{folder / 'opened'}' %s"}
    with Server(folder, *SHARE, opens_browser=True, env={**env, "PYTHONUTF8": "1"}) as server:
        yield server


def fetch(server, path, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    query = "" if "?" in path else f"?{server.url.partition('?')[2]}"
    connection.request(method, path + query, body, headers)
    answer = connection.getresponse()
    content = answer.read()
    connection.close()
    return answer, content


def carry(page, code):
    page.fill("#typed", code)
    page.click("form button")


def test_the_link_is_printed_with_its_qr_code_and_kept_for_the_next_start(shared, capsys):
    segno.make_qr(shared.url, error="l").terminal(border=2, compact=True)

    assert capsys.readouterr().out in shared.output
    assert shared.url.endswith(f"?token={Store(shared.data_dir).setting('share_token')}")


@pytest.mark.parametrize("path", ["/", "/share"])
def test_a_preview_of_the_link_starts_no_kernel_and_stores_nothing(shared, path):
    stored = Store(shared.data_dir).path.read_bytes()

    # With room for one tab, a kernel for any of these would have the next one turned away.
    previews = [fetch(shared, path) for _ in range(3)]
    prefetch, _ = fetch(shared, path, Cookie="gin-tutor-browser=1", **{"Sec-Purpose": "prefetch;prerender"})

    for answer, content in previews:
        assert answer.status == 200 and say("server.about") in content.decode()
        assert "gin-tutor-profile" not in str(answer.headers) and b"kernelId" not in content
    assert prefetch.status == 503
    assert Store(shared.data_dir).path.read_bytes() == stored


def test_the_home_screens_icon_opens_the_link(shared):
    manifest = json.loads(fetch(shared, "/manifest.json")[1])

    assert shared.origin + manifest["start_url"] == shared.url
    assert fetch(shared, manifest["icons"][0]["src"])[1].startswith(b"\x89PNG")


def test_the_icon_finds_its_profile_without_the_browsers_cookies(shared):
    mine, other, fresh = (
        f"gin-tutor-profile={'a' * 32}",
        f"gin-tutor-profile={'b' * 32}",
        "gin-tutor-browser=1",
    )
    page = fetch(shared, "/share", Cookie=mine)[1].decode()
    manifest = unescape(re.search('rel="manifest" href="(.*?)"', page)[1])
    icon = json.loads(fetch(shared, manifest)[1])["start_url"]

    preview, opened, with_a_code_typed = (fetch(shared, icon, Cookie=each)[0] for each in ("", fresh, other))

    assert mine in str(opened.headers) and shared.origin + opened.headers["Location"] == shared.url
    assert "gin-tutor-profile" not in f"{preview.headers}{with_a_code_typed.headers}"


def test_the_sharing_page_has_the_firewalls_steps_and_a_qr_code_that_wechat_can_save(shared):
    page = unescape(fetch(shared, "/share", Cookie="gin-tutor-browser=1")[1].decode())

    assert all(say(f"share.{step}") in page for step in ("windows_private", "windows_allow", "mac_allow"))
    assert '<img src="data:image/png' in page


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        (f"/api/kernels/{GONE}/channels", {"Upgrade": "websocket"}),
        (f"/api/kernels/{GONE}/channels?token=from-the-last-start", {"Upgrade": "websocket"}),
        ("/voila/labextensions/anywidget/static/of-the-last-release.js", {}),
        ("/voila/templates/", {}),
        ("/voila/templates/lab/index.html.j2", {}),
        ("/voila/templates/lab/static/", {}),
    ],
)
def test_what_a_tab_left_open_over_a_restart_asks_for_prints_nothing(shared, path, headers):
    before = shared.output

    assert fetch(shared, path, **headers)[0].status in (403, 404)
    assert shared.output == before


@pytest.mark.full_only
def test_a_connection_that_a_browser_keeps_idle_is_closed(shared):
    with socket.create_connection(("127.0.0.1", shared.port), PATIENCE) as idle:
        assert idle.recv(1) == b""


@pytest.mark.full_only
def test_a_visitor_past_the_cap_waits_politely_and_gets_the_next_free_place(shared, visit):
    seated, late = visit(shared).open(), visit(shared)
    waiting = late.context.new_page()

    waiting.goto(shared.url)

    expect(waiting.locator("h1").first).to_have_text(say("server.full_title"))
    assert (len(shared.kernels()), late.store.count()) == (1, 0)
    seated.goto("about:blank")
    waiting.locator(HAND).first.wait_for()


@pytest.mark.full_only
def test_a_code_carries_a_profile_to_another_browser(visit, server):
    old, new = visit(), visit()
    old.store.start(stacked_match(MAY_KNOCK), level="novice")
    first = old.open()
    dealt = hand(first)
    first.click(".is-settings")
    first.click(".gin-share")
    code = first.locator(".code").inner_text()
    second = new.context.new_page()
    second.goto(first.url)

    carry(second, '"><b>12')
    expect(second.get_by_role("alert")).to_have_text(say("share.not_a_code", digits=8))
    expect(second.locator("#typed")).to_have_value('"><b>12')
    carry(second, code)

    second.locator(HAND).first.wait_for()
    assert (hand(second), second.url) == (dealt, server.url)


def test_the_hosts_browser_has_the_computers_own_profile_and_so_has_its_code(shared, visit):
    own, opened = Store(shared.data_dir), shared.data_dir / "opened"
    host, phone = (visit(shared).context.new_page() for _ in range(2))

    host.goto(wait_until(lambda: opened.exists() and opened.read_text(encoding="utf-8")))
    expect(host.locator(".code")).to_have_text(codes.code_of(own))
    expect(host.locator(".code")).to_be_hidden()
    assert "host=" not in host.url
    phone.goto(f"{host.url}&host=guessed")
    expect(phone.locator(".code")).not_to_have_text(codes.code_of(own))
    form = {"_xsrf": phone.input_value("[name=_xsrf]"), "code": codes.code_of(own)}
    assert phone.request.post(host.url, form=form, max_redirects=0).status == 303
    phone.reload()

    expect(phone.locator(".code")).to_have_text(codes.code_of(own))


def test_codes_cannot_be_tried_one_after_another(shared):
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    guesses = [urlencode({"code": f"{n:08}"}) for n in range(WRONG_CODES_A_MINUTE + 1)]

    first, *_, last = (fetch(shared, "/share", "POST", guess, **kind)[1].decode() for guess in guesses)

    assert say("share.no_such_code") in first and say("share.too_many_tries") in last
