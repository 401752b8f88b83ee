"""Install the last commit each supported way, and use each installation from outside the checkout.

For the systems that are not at hand, check that every package has a wheel.
Run through reliability.py. It needs git, unzip and uv, and for the conda route micromamba, mamba or conda.
"""

import json
import os
import re
import shutil
import stat
import subprocess
import time
from pathlib import Path

import pytest
from harness import Server, Visitor, chromium, wait_until
from screens import go

from gin_core.text import say
from gin_widgets.shell import SCREENS

ROOT = Path(__file__).parents[1]
POSITION = ROOT / "tests/cases/positions/late-high.txt"
SCRIPT = "Scripts/gin-tutor.exe" if os.name == "nt" else "bin/gin-tutor"
# The oldest and newest Python that Numba has a wheel for, and the one that the launchers fetch.
PYTHONS = {
    "x86_64-pc-windows-msvc": ("3.11", "3.13", "3.15"),
    "aarch64-pc-windows-msvc": ("3.13", "3.14"),
    "x86_64-apple-darwin": ("3.11", "3.13"),
    "aarch64-apple-darwin": ("3.11", "3.13", "3.15"),
    "x86_64-manylinux_2_28": ("3.11", "3.13", "3.15"),
    "aarch64-manylinux_2_28": ("3.11", "3.13", "3.15"),
}


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def extract(commit, folder, clone=ROOT):
    run("git", "archive", "--output", folder.with_suffix(".zip"), commit, cwd=clone)
    run("unzip", "-q", folder.with_suffix(".zip"), "-d", folder)
    return folder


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


def from_zip(clone, home):
    """As a player does it: extract the zip and open the launcher, which needs the network only once."""
    extract("HEAD", home, clone)
    environment = {**os.environ, "XDG_DATA_HOME": str(home / "用户 数据")}
    for variables in (environment, {**environment, "UV_OFFLINE": "1", "UV_NO_CACHE": "1"}):
        run(home / "start-mac.command", "--version", env=variables, stdin=subprocess.DEVNULL)
    installed = home / "用户 数据/gin-tutor-app/env"
    assert "playwright" not in run("uv", "pip", "list", "--python", installed)
    return [installed / SCRIPT]


def set_writable(folder, writable):
    for path in [folder, *folder.rglob("*")]:
        if not path.is_symlink():
            mode = path.stat().st_mode
            path.chmod(mode | stat.S_IWUSR if writable else mode & ~0o222)


def start(command, folder, options):
    """Open every screen and the guide. Return how long the server took to start, and what it printed."""
    began = time.perf_counter()
    with (
        Server(folder / "我的 存档", command=list(map(str, command)), **options) as server,
        chromium() as browser,
    ):
        seconds = time.perf_counter() - began
        visitor = Visitor(browser, server)
        page = visitor.open()
        wait_until(lambda: list(Path(options["env"]["XDG_CACHE_HOME"]).rglob("receipt")), 900)
        for screen in SCREENS:
            go(page, screen)
        page.goto(f"{server.origin}/guide/zh")
        shown = page.evaluate("[...document.images].map((image) => image.naturalWidth)")
        assert shown and all(shown), "the guide's pictures are installed too"
        visitor.close()
        assert not visitor.problems and "Traceback" not in server.output, (visitor.problems, server.output)
        return seconds, server.output


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installs") / "金拉米 教练"
    run("git", "clone", ROOT, folder / "源 代码")
    yield folder
    if (folder / "wheel").exists():
        set_writable(folder / "wheel", True)


@pytest.mark.parametrize("install", [from_wheel, from_git, from_conda, from_zip])
def test_an_install_serves_every_screen_and_analyzes_a_position(install, folder, record_property):
    way = install.__name__.removeprefix("from_")
    # Conda itself does not support spaces in an environment's path.
    command = install(folder / "源 代码", (folder.parent if way == "conda" else folder) / way)
    cache = folder / f"缓存 {way}"
    options = {"cwd": folder, "env": {**os.environ, "XDG_CACHE_HOME": str(cache)}}

    first, printed = start(command, folder, options)
    later, printed_later = start(command, folder, options)
    assert say("server.compiling_behind") in printed and say("server.compiling_behind") not in printed_later

    position, chart = shutil.copy(POSITION, folder / "局面 一.txt"), folder / f"图 {way}.png"
    answer = json.loads(run(*command, "analyze", position, "--json", "--chart", chart, **options))
    assert answer["candidates"] and chart.read_bytes().startswith(b"\x89PNG")
    record_property(f"Installed from {way}", f"ready in {first:.0f} s at first, then in {later:.1f} s")


@pytest.fixture(scope="module")
def pins(tmp_path_factory):
    """What `uv run` would install today. It picks one release for many systems, with a wheel or without."""
    folder = tmp_path_factory.mktemp("pins")
    shutil.copy(ROOT / "pyproject.toml", folder)
    run("uv", "export", "--no-emit-project", "--no-hashes", "--output-file", "pins.txt", cwd=folder)
    return folder / "pins.txt"


@pytest.mark.parametrize(("system", "python"), [(name, each) for name in PYTHONS for each in PYTHONS[name]])
def test_every_package_has_a_wheel(system, python, pins):
    target = ["--python-platform", system, "--python-version", python, "--no-python-downloads"]

    chosen = run("uv", "pip", "compile", pins, "--only-binary", ":all:", *target)

    assert "numba==" in chosen and ("numba==0.62" in chosen) == (system == "x86_64-apple-darwin")


@pytest.mark.parametrize(("chip", "macos"), [("aarch64", "12.0"), ("x86_64", "11.0")])
def test_the_oldest_macs_that_the_launcher_lets_in_have_wheels(chip, macos):
    target = [
        "--python-platform",
        f"{chip}-apple-darwin",
        "--python-version",
        "3.13",
        "--no-python-downloads",
    ]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": macos}

    chosen = run(
        "uv", "pip", "compile", ROOT / "pyproject.toml", "--only-binary", ":all:", *target, env=environment
    )

    assert "numba==" in chosen


def test_uv_takes_the_windows_launchers_python_to_be_a_64_bit_one():
    request = re.search(r"uv venv .*--python (\S+)", (ROOT / "start-windows.bat").read_text("utf-8"))[1]
    everywhere = ["--only-downloads", "--all-platforms", "--all-arches", "--offline"]

    found = json.loads(run("uv", "python", "list", *everywhere, "--output-format", "json", request))

    assert {(each["os"], each["arch"]) for each in found} == {("windows", "x86_64")}
