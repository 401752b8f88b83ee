"""The JupyterHub configuration that the manual ships, with two players and no compiled code.

It installs the last commit, the hub and its proxy, so it needs uv and npm, and runs only at full size.
"""

import os
import secrets
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from harness import HAND, PATIENCE, wait_until
from playwright.sync_api import expect
from screens import PLAY_ON, at_rest, go, hand

from gin_core.app.store import Store

pytestmark = pytest.mark.full_only

ROOT = Path(__file__).parents[2]
PLAYERS = ("first", "second")
# A browser that is old, and that takes longer to start a widget than anywidget waits.
OLD_AND_SLOW = """
  delete AbortSignal.any;
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    URL.createObjectURL = create;
    for (const began = performance.now(); performance.now() - began < 3000; );
    return create(blob);
  };
"""


def free_ports(count):
    with ExitStack() as held:
        return [
            held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


@pytest.fixture
def hub(tmp_path):
    """The shipped file, but for its ports and the manual's trial settings, which need no accounts."""
    env, clone, password = tmp_path / "env", tmp_path / "clone", secrets.token_hex(16)
    subprocess.run(["uv", "venv", "--quiet", env], check=True, cwd=ROOT)
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", env, clone, "jupyterhub"], check=True)
    subprocess.run(
        ["npm", "install", "--silent", "--prefix", tmp_path, "configurable-http-proxy"], check=True
    )
    public, inner, proxy = free_ports(3)
    options = [
        f"--config={ROOT / 'docs/jupyterhub_config.py'}",
        f"--JupyterHub.bind_url=http://127.0.0.1:{public}",
        f"--JupyterHub.hub_port={inner}",
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{proxy}",
        "--JupyterHub.authenticator_class=shared-password",
        f"--SharedPasswordAuthenticator.user_password={password}",
        *(f"--Authenticator.allowed_users={name}" for name in PLAYERS),
        "--JupyterHub.spawner_class=simple",
        f"--SimpleLocalProcessSpawner.home_dir_template={tmp_path}/{{username}}",
    ]
    if os.geteuid() == 0:
        options += ["--Spawner.cmd=jupyterhub-singleuser", "--Spawner.cmd=--allow-root"]
    path = os.pathsep.join([str(env / "bin"), str(tmp_path / "node_modules/.bin"), os.environ["PATH"]])
    log = tmp_path / "hub.log"
    with log.open("wb") as output:
        process = psutil.Popen(
            [env / "bin/jupyterhub", *options], cwd=tmp_path, env={"PATH": path}, stdout=output, stderr=output
        )
    try:
        wait_until(lambda: process.poll() is not None or b"is now running" in log.read_bytes())
        assert process.poll() is None, log.read_text(encoding="utf-8")
        yield SimpleNamespace(url=f"http://127.0.0.1:{public}", password=password, homes=tmp_path)
    finally:
        started = process.children(recursive=True)
        process.terminate()
        for left in psutil.wait_procs([process, *started], timeout=20)[1]:
            left.kill()


def sign_in(browser, hub, name, problems, script="", **options):
    context = browser.new_context(reduced_motion="reduce", **options)
    context.set_default_timeout(PATIENCE * 1000)
    context.add_init_script(script)
    context.on("weberror", lambda event: problems.append(str(event.error)))
    # A route sees only what the page's own policy has let through.
    context.route(
        lambda url: url.startswith("http") and not url.startswith(hub.url),
        lambda route: (problems.append(route.request.url), route.abort()),
    )
    page = context.new_page()
    page.goto(hub.url)
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(hub.password)
    page.locator("#login_submit").click()
    page.locator(HAND).first.wait_for()
    return page


def test_two_players_each_get_a_table_and_their_own_matches(browser, hub, record_property):
    stores = [Store(hub.homes / name / ".local/share/gin-tutor") for name in PLAYERS]
    problems = []
    began = time.perf_counter()
    first = sign_in(browser, hub, PLAYERS[0], problems)
    dealt = time.perf_counter() - began
    assert not list(hub.homes.glob("*/.cache/gin-tutor/kernels/*/receipt")), "cards come before the compile"
    phone = {"viewport": {"width": 390, "height": 844}, "is_mobile": True}
    second = sign_in(browser, hub, PLAYERS[1], problems, OLD_AND_SLOW, **phone)
    assert hand(first) != hand(second) and second.evaluate("innerWidth") == 390

    for name, page, store in zip(PLAYERS, (first, second), stores, strict=True):
        wait_until(lambda name=name: list(hub.homes.glob(f"{name}/.cache/gin-tutor/kernels/*/receipt")), 900)
        before = set(hand(page))
        wait_until(lambda page=page, before=before: page.evaluate(PLAY_ON) or set(hand(page)) - before)
        at_rest(page)
        saved = store.current().match.deals[-1].view(0).hand
        assert hand(page) == sorted(map(str, saved)) and store.count() == 1
        page.screenshot(path=ROOT / f"build/screens/hub-{name}.png")

    held = hand(first)
    first.reload()
    first.locator(HAND).first.wait_for()
    assert hand(first) == held
    go(first, "analyze")
    expect(first.locator(".gin-chart:visible").first).to_be_visible()

    refused = first.goto(f"{hub.url}/user/{PLAYERS[1]}/voila/render/app.ipynb")
    assert refused.status == 403
    for page in (first, second):
        page.context.close()

    assert not problems
    record_property("JupyterHub, from signing in to cards with no compiled code", f"{dealt:.0f} s")
