"""Install the last commit each supported way, and use each installation from outside the checkout.

Run through `reliability.py installs`. It needs git and uv, and for the third way micromamba, mamba or conda.
"""

import json
import os
import shutil
import stat
import subprocess
import time
from pathlib import Path

from harness import Server, Visitor
from screens import SCREENS, go

ROOT = Path(__file__).parents[1]
POSITION = ROOT / "tests/cases/positions/late-high.txt"
SCRIPT = "Scripts/gin-tutor.exe" if os.name == "nt" else "bin/gin-tutor"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(clone, home):
    run("uv", "build", "--wheel", "--out-dir", home.parent, clone)
    run("uv", "venv", home)
    # Copied rather than linked, so that making it read-only leaves uv's cache alone.
    run("uv", "pip", "install", "--link-mode=copy", "--python", home, *home.parent.glob("*.whl"))
    set_writable(home, False)
    # Root ignores permissions unless it gives up the right to.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if is_root else []
    return [*unprivileged, home / SCRIPT]


def from_git(clone, home):
    folders = {"UV_TOOL_DIR": str(home), "UV_TOOL_BIN_DIR": str(home / "bin")}
    run("uv", "tool", "install", f"git+{clone.as_uri()}", env={**os.environ, **folders})
    return [shutil.which("gin-tutor", path=home / "bin")]


def from_conda(clone, home):
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))))
    run(conda, "env", "create", "--yes", "--prefix", home, "--file", "environment.yml", cwd=clone)
    return [home / SCRIPT]


def set_writable(folder, writable):
    for path in [folder, *folder.rglob("*")]:
        if not path.is_symlink():
            mode = path.stat().st_mode
            path.chmod(mode | stat.S_IWUSR if writable else mode & ~0o222)


def use(command, folder, browser):
    """Open every screen, then analyze a position. Return how long the server took to start."""
    command = list(map(str, command))
    options = {"cwd": folder, "env": {**os.environ, "XDG_CACHE_HOME": str(folder / "缓存")}}
    began = time.perf_counter()
    with Server(folder / "我的 存档", command=command, **options) as server:
        seconds = time.perf_counter() - began
        visitor = Visitor(browser, server)
        page = visitor.open()
        for screen in SCREENS:
            go(page, screen)
        visitor.close()
        assert not visitor.problems and "Traceback" not in server.output, (visitor.problems, server.output)
        assert "100%" in server.output, "the compile was not shown as progress"
    position, chart = shutil.copy(POSITION, folder / "局面 一.txt"), folder / "图 表.png"
    chart.unlink(missing_ok=True)
    answer = json.loads(run(*command, "analyze", position, "--json", "--chart", chart, **options))
    assert answer["candidates"] and chart.read_bytes().startswith(b"\x89PNG")
    return seconds


def installs(browser, scratch):
    folder = scratch / "金拉米 教练"
    clone = folder / "源 代码"
    run("git", "clone", ROOT, clone)
    ways = {
        "a wheel, read-only, nothing compiled": (from_wheel, folder / "wheel"),
        "a git URL, compiled code reused": (from_git, folder / "git"),
        # Conda itself does not support spaces in an environment's path.
        "environment.yml, nothing compiled": (from_conda, scratch / "conda"),
    }
    try:
        for name, (install, home) in ways.items():
            seconds = use(install(clone, home), folder, browser)
            yield f"from {name}: app and analyze work; ready {seconds:.0f} s after the command"
    finally:
        if (folder / "wheel").exists():
            set_writable(folder / "wheel", True)
