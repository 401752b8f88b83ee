"""The remedies that the launcher applies to Voila, each seen from a browser."""

import http.client

import pytest
from harness import HAND, PATIENCE, Server, wait_until
from played import played_match
from playwright.sync_api import expect
from screens import hand, play_move
from stacked import MAY_KNOCK, stacked_match

from gin_core.app.store.records import export_record
from gin_core.rules.moves import as_move
from gin_core.text import say

TROUBLE = "#gin-trouble"

# Asks the page's kernel to run some code, then for its version. It answers in order.
RUN_CODE = """(code) => new Promise((resolve, reject) => {
  const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").text);
  const socket = new WebSocket(`ws://${location.host}/api/kernels/${kernelId}/channels?session_id=test`);
  const send = (msg_type, content) => {
    const header = { msg_type, msg_id: msg_type, session: "test", username: "", version: "5.2" };
    socket.send(JSON.stringify({ channel: "shell", header, parent_header: {}, metadata: {}, content }));
  };
  socket.onopen = () => [send("execute_request", { code, silent: false }), send("kernel_info_request", {})];
  socket.onmessage = ({ data }) => /"kernel_info_reply"/.test(data) && resolve();
  socket.onclose = reject;
})"""

# Holds the browser up for three seconds just as it loads the first widget's script.
SLOW_START = """{
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    URL.createObjectURL = create;
    for (const began = performance.now(); performance.now() - began < 3000; );
    return create(blob);
  };
}"""

# The first connection to the kernel fails, as on a poor Wi-Fi.
FALSE_START = """window.WebSocket = new Proxy(WebSocket, { construct(Socket, [url, protocols]) {
  return (window.socket = new Socket(window.socket ? url : url.replace("channels", "lost"), protocols));
} })"""

HEAR_PRESS = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    window.pressed ||= new TextDecoder().decode(data).includes('"press"');
    if (window.pressed) WebSocket.prototype.send = send;
    send.call(this, data);
  };
}"""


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


def test_a_second_tab_follows_the_first_and_neither_can_run_code(desk, tmp_path):
    first, second = desk.seat(stacked_match(MAY_KNOCK)), desk.visitor.open()

    play_move(first, as_move("discard Kd"))
    expect(second.locator(HAND)).to_have_count(10)
    assert hand(second) == hand(first)

    second.evaluate(RUN_CODE, f"__import__('os').mkdir({str(tmp_path / 'ran')!r})")
    assert not (tmp_path / "ran").exists()
    second.goto("about:blank")
    second.close()


def test_a_kernel_hears_of_a_touch_before_it_becomes_a_click(desk):
    page = desk.seat()
    page.evaluate(HEAR_PRESS)

    page.locator(".gin-brand").click()

    page.wait_for_function("window.pressed")


def test_a_kernel_that_hangs_says_so_and_a_reload_frees_it_and_keeps_the_profile(server, visit):
    visitor = visit()
    visitor.context.clear_cookies()
    visitor.context.clock.install()
    page = visitor.open()
    dealt, kernel = hand(page), server.kernel_of(page)

    kernel.suspend()
    page.clock.run_for("00:15")

    expect(page.locator(".gin-lost")).to_contain_text(say("shell.lost"))
    with page.expect_navigation(wait_until="commit"):
        page.locator(".gin-lost button").click()
    page.locator(HAND).first.wait_for()
    assert hand(page) == dealt
    wait_until(lambda: not kernel.is_running())


@pytest.mark.full_only
def test_tabs_opened_at_once_all_play_apart_and_their_kernels_go_with_them(server, visit):
    visitors = [visit() for _ in range(10)]
    pages = [visitor.context.new_page() for visitor in visitors]
    for page in pages:
        page.goto(server.url, wait_until="commit")
    for page in pages:
        page.locator(HAND).first.wait_for(timeout=len(pages) * PATIENCE * 1000)

    for page in pages:
        page.locator(":is([data-action=pass], [data-action=draw]):not([aria-disabled])").click()
    for visitor in visitors:
        wait_until(
            lambda store=visitor.store: 0 in [x.seat for x in store.current().match.deal.table.history]
        )
    assert len({tuple(hand(page)) for page in pages}) == len(pages)
    assert {visitor.store.count() for visitor in visitors} == {1}

    kernels = [server.kernel_of(page) for page in pages]
    for page in pages:
        with page.expect_event("close"):
            page.close(run_before_unload=True)
    wait_until(lambda: not any(kernel.is_running() for kernel in kernels))


@pytest.mark.full_only
def test_a_browser_that_is_slow_to_start_the_widgets_still_gets_its_table(visit):
    visitor = visit()
    visitor.context.add_init_script(SLOW_START)

    expect(visitor.open().locator(HAND)).to_have_count(10)


@pytest.mark.full_only
def test_a_page_whose_first_connection_failed_can_save_a_file_without_hanging_the_server(visit):
    visitor = visit()
    saved = visitor.store.add_imported(played_match(138, deals=1), level="novice")
    visitor.context.add_init_script(FALSE_START)
    page = visitor.open()
    assert page.evaluate("window.socket.protocol") == ""

    page.evaluate("id => location.hash = `review/${id}`", saved.id)
    with page.expect_download() as saving:
        page.get_by_role("button", name=say("review.export")).click()

    assert saving.value.path().read_text(encoding="utf-8") == export_record(saved)[1]


@pytest.mark.full_only
@pytest.mark.parametrize("options", [(), ("--host", "127.0.0.1")], ids=["alone", "shared"])
def test_a_tab_left_open_over_a_restart_prints_no_traceback(visit, data_dir, options):
    with Server(data_dir, *options) as server:
        visitor = visit(server)
        page = visitor.open()
    with Server(data_dir, *options, port=server.port) as again:
        with page.expect_event("websocket") as opening:
            pass
        wait_until(lambda: page.wait_for_timeout(100) or opening.value.is_closed())

        assert "Traceback" not in again.output
    visitor.problems[:] = [each for each in visitor.problems if each != "JavaScript: Cannot send"]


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
