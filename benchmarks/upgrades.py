"""Upgrade from each released commit to the last one, by wheel and by launcher, and find the data kept.

Run through reliability.py. It needs git with the whole history, unzip and uv.
"""

import os
import shutil
import socket
import subprocess
import tomllib
from functools import partial
from pathlib import Path

import pytest
from harness import Server, Visitor, chromium
from installs import ROOT, extract, run
from playwright.sync_api import expect
from screens import hand
from stored_rows import contents

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
# A data folder that each release wrote. Here that release plays on in it before it is upgraded.
RELEASES = {"5f60358": "tests/cases/released/data", "cad0460": "tests/cases/released/cad0460/data"}
OPEN = """
from gin_core.app.game import Game
from gin_core.app.session import Session
store = Session.current().store()
game = Game(store, seed=1)
"""
PLAY = """
game.new_match()
while len(game.deal.moves) < 6 or game.opponent_to_move:
    move = game.deal.view(game.deal.to_move).legal_moves()[0]
    game.play_opponent(move) if game.opponent_to_move else game.play(move)
"""
SHOW = """
print(*sorted(map(str, game.view.hand)))
for line in store.history():
    deals = store.load(line.id).match.deals
    print(line.id, line.status, line.scores, [list(map(str, deal.moves)) for deal in deals])
"""


class Player:
    """A user with a home of their own, who cannot download uv. Only uv's downloads are shared with ours."""

    def __init__(self, home):
        self.home, self.data = home, home / ".local/share/gin-tutor"
        blocked = home / "blocked"
        blocked.mkdir(parents=True)
        for name in ("curl", "wget"):
            (blocked / name).symlink_to(shutil.which("false"))
        path = [str(blocked), *(each for each in os.get_exec_path() if not Path(each, "uv").exists())]
        ours = ("GIN_TUTOR_", "XDG_", "VIRTUAL_ENV")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment |= {
            "HOME": str(home),
            "PATH": os.pathsep.join(path),
            "UV_CACHE_DIR": run("uv", "cache", "dir").strip(),
            "UV_PYTHON_INSTALL_DIR": run("uv", "python", "dir").strip(),
        }

    def run(self, *command, **variables):
        return run(*command, env=self.environment | variables, cwd=self.home, stdin=subprocess.DEVNULL)


def wheel(commit, place):
    folder = extract(commit, place / commit)
    run("uv", "build", "--wheel", folder)
    return next(folder.glob("dist/*.whl"))


def by_wheel(player, commit):
    """Yield the old release's Python, then the new one's. It is pip that passes over an equal version."""
    python = player.home / "env/bin/python"
    run("uv", "venv", "--seed", player.home / "env")
    run("uv", "pip", "install", "--python", python, wheel(commit, player.home))
    yield python
    player.run(python, "-m", "pip", "install", wheel("HEAD", player.home))
    yield python


def by_launcher(player, commit):
    """The same by the route for mainland China, with uv and a mirror in the old folder alone."""
    app, old = player.home / ".local/share/gin-tutor-app", extract(commit, player.home / "旧的 教练")
    new = extract("HEAD", player.home / "新的 教练")
    start = partial(player.run, new / "start-mac.command", "--version")
    if had_launcher := (old / "start-mac.command").exists():
        shutil.copy(shutil.which("uv"), old)
        player.run(old / "start-mac.command", "--version")
        with (old / "mirrors.txt").open("a", encoding="utf-8") as mirrors:
            mirrors.write(f"UV_PYTHON_INSTALL_MIRROR={player.home.as_uri()}\n")
        yield app / "env/bin/python"
    else:
        run("uv", "sync", "--no-dev", cwd=old)
        yield old / ".venv/bin/python"
        shutil.copy(shutil.which("uv"), new)

    assert start().split()[-1] == VERSION
    assert (app / "uv/mirrors.txt").read_bytes() == (
        (old if had_launcher else new) / "mirrors.txt"
    ).read_bytes()
    shutil.rmtree(old)
    (new / "uv").unlink(missing_ok=True)
    moved = new.rename(player.home / "桌面")
    with socket.socket() as nobody:  # As a proxy that does not listen, it cuts off the network.
        nobody.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{nobody.getsockname()[1]}"
        cut = {"ALL_PROXY": proxy, "HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "NO_PROXY": ""}
        assert player.run(moved / "start-mac.command", "--version", **cut).strip() == VERSION
    yield app / "env/bin/python"


@pytest.mark.parametrize("way", [by_wheel, by_launcher])
@pytest.mark.parametrize("commit", RELEASES)
def test_an_upgrade_brings_the_new_version_and_keeps_the_data(commit, way, tmp_path):
    player = Player(tmp_path / "张 阿姨")
    shutil.copytree(ROOT / RELEASES[commit], player.data)
    steps = way(player, commit)
    old = next(steps)
    assert player.run(old, "-c", "import importlib.metadata as m; print(m.version('gin-tutor'))") == "0.1.0\n"
    shown, rows = player.run(old, "-c", OPEN + PLAY + SHOW), contents(player.data)

    new = next(steps)

    # With our cache, which has the engine compiled already.
    cache = {"XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache"))}
    assert player.run(new, "-c", OPEN + SHOW, **cache) == shown
    assert all(rows.values()) and contents(player.data, like=rows) == rows
    options = {"command": [str(new.with_name("gin-tutor"))], "env": player.environment | cache}
    with Server(player.data, cwd=player.home, **options) as server, chromium() as browser:
        visitor = Visitor(browser, server)
        page = visitor.open()
        assert hand(page) == shown.splitlines()[0].split()
        page.locator(".gin-bar .is-settings").click()
        expect(page.locator(".gin-preferences")).to_contain_text(f"版本 {VERSION}")
        visitor.close()
        assert not visitor.problems and "Traceback" not in server.output, (visitor.problems, server.output)
