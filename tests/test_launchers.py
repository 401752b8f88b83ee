"""The double-click launchers, on simulated computers. Windows' runs under Wine."""

import os
import shutil
import subprocess
import sys

import pytest
from computers import LAUNCHERS, Shell, Wine
from harness import PATIENCE, wait_until

MIRROR = "http://127.0.0.1/mirror/simple"

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are started from sh")


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    if not shutil.which("wine"):
        pytest.skip("needs Wine")
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "WINEDEBUG": "-all"}
    environment |= {"WINEPREFIX": tmp_path_factory.mktemp("wine"), "WINEDLLOVERRIDES": "mscoree=;mshtml="}
    subprocess.run(["wine", "wineboot"], env=environment, check=True)
    yield environment
    subprocess.run(["wineserver", "--wait"], env=environment, check=True)


def pytest_generate_tests(metafunc):
    if "computer" in metafunc.fixturenames:
        windows = ["cmd"] * metafunc.config.getoption("full")
        metafunc.parametrize("computer", ["sh", *windows], indirect=True)


@pytest.fixture
def computer(request, tmp_path):
    return Shell(tmp_path) if request.param == "sh" else Wine(tmp_path, request.getfixturevalue("wine"))


def test_the_first_start_installs_everything_and_the_next_only_checks(computer):
    started = ["uv pip [] []", "python -m gin_core"]

    assert computer.run(computer.start) == (0, ["download", "uv venv [] []", *started])
    assert computer.says("第一次", "first start")
    assert computer.run(computer.start) == (0, started)
    assert "first start" not in computer.screen()


def test_the_sharing_launcher_shares(computer):
    status, calls = computer.run(computer.share)

    assert (status, calls[-1]) == (0, "python -m gin_core share")


@pytest.mark.parametrize(
    ("step", "chinese", "english"),
    [
        ("download", "没能下载", "Could not download uv"),
        ("venv", "镜像地址", "mirror in mirrors.txt"),
        ("pip", "镜像地址", "mirror in mirrors.txt"),
        ("app", "出错退出", "stopped with an error"),
    ],
)
def test_a_failure_stays_on_screen_in_both_languages_and_the_next_start_recovers(
    computer, step, chinese, english
):
    process = computer.open(computer.start, stdin=subprocess.PIPE, FAIL=step)
    wait_until(lambda: "to close" in computer.screen())

    assert process.poll() is None and computer.says(chinese, english)
    process.communicate(b"\n", PATIENCE)
    assert process.returncode == 1
    assert computer.run(computer.start)[0] == 0


def test_a_launcher_opened_inside_a_zip_says_to_extract_it(computer):
    (computer.folder / "pyproject.toml").unlink()

    assert computer.run(computer.start) == (1, [])
    assert computer.says("解压", "Extract")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk"])
def test_mirrors_are_read_as_notepad_saves_them(computer, encoding):
    path = computer.folder / "mirrors.txt"
    text = path.read_text(encoding="utf-8").replace("INDEX=", f"INDEX = {MIRROR} ")
    path.write_text(text.replace("MIRROR=", f'MIRROR="{MIRROR}"'), encoding=encoding, newline="\r\n")

    assert f"uv venv [{MIRROR}] [{MIRROR}]" in computer.run(computer.start)[1]


def test_an_empty_mirror_leaves_the_computers_own_setting(computer):
    assert f"uv pip [{MIRROR}] []" in computer.run(computer.start, UV_DEFAULT_INDEX=MIRROR)[1]


def test_a_uv_put_beside_the_launcher_needs_no_download(computer):
    shutil.copy(next(computer.kit.glob("uv*")), computer.folder)

    status, calls = computer.run(computer.start)

    assert (status, calls[0]) == (0, "uv venv [] []")


def test_uv_and_the_mirrors_outlive_the_folder_that_they_were_put_in(computer):
    shutil.copy(next(computer.kit.glob("uv*")), computer.folder)
    computer.name_mirror(MIRROR)
    computer.run(computer.start, FAIL="download")

    for _ in range(2):
        computer.upgrade()
        calls = [f"uv pip [{MIRROR}] [{MIRROR}]", "python -m gin_core"]
        assert computer.run(computer.start, FAIL="download") == (0, calls)


def test_a_mirror_named_later_takes_the_place_of_the_one_remembered(computer):
    for address in ("", MIRROR, f"{MIRROR}/2"):
        computer.name_mirror(address)
        assert f"uv pip [{address}] [{address}]" in computer.run(computer.start)[1]


def test_a_folder_that_has_moved_starts_with_no_network(computer):
    computer.run(computer.start)
    computer.folder = computer.folder.rename(computer.home / "桌面")

    assert computer.run(computer.start, FAIL="network") == (0, ["uv pip [] []", "python -m gin_core"])


def test_an_upgrade_that_needs_a_new_library_goes_to_the_network(computer):
    computer.run(computer.start)
    computer.upgrade()

    assert computer.run(computer.start, FAIL="cache") == (0, [*["uv pip [] []"] * 2, "python -m gin_core"])


def mac(place, macos="15.1", apple_silicon=True, developer_tools=False):
    computer = Shell(place)
    computer.add("bin/sw_vers", f"echo {macos}")
    computer.add("bin/sysctl", "echo 1" if apple_silicon else "exit 1")
    computer.add("bin/xcode-select", f"exit {0 if developer_tools else 2}")
    return computer


def test_a_new_mac_is_told_before_uv_runs_that_cancel_is_fine(tmp_path):
    computer = mac(tmp_path)

    assert computer.run(computer.start, FAIL="download") == (1, ["download"])
    assert computer.says("点“取消”就行", "Cancel is fine")


def test_no_other_start_speaks_of_the_developer_tools(tmp_path):
    installed = mac(tmp_path / "installed")
    installed.run(installed.start)

    for computer in (installed, mac(tmp_path / "tools", developer_tools=True), Shell(tmp_path / "linux")):
        assert computer.run(computer.start)[0] == 0 and "Cancel" not in computer.screen()


def test_apple_silicon_on_macos_11_is_told_to_upgrade_and_not_to_check_the_network(tmp_path):
    computer = mac(tmp_path, "11.7.10")

    assert computer.run(computer.start) == (1, [])
    assert computer.says("需要 macOS 12", "macOS 12 or later") and "network" not in computer.screen()


@pytest.mark.parametrize(("macos", "apple_silicon"), [("12.0", True), ("11.7.10", False)])
def test_a_mac_that_has_wheels_starts(tmp_path, macos, apple_silicon):
    computer = mac(tmp_path, macos, apple_silicon)

    assert computer.run(computer.start)[0] == 0


def test_a_32_bit_system_is_told_so_and_not_to_check_the_network(computer):
    computer.add("bin/getconf", "echo 32")

    assert computer.run(computer.start, CHIP="x86") == (1, [])
    assert computer.says("64 位", "needs a 64-bit") and "network" not in computer.screen()


@pytest.mark.full_only
def test_windows_passes_over_a_32_bit_python_and_replaces_an_environment_made_from_one(tmp_path, wine):
    computer = Wine(tmp_path, wine)

    for _ in ("no environment yet", "one is there"):
        (computer.home / "32-bit").touch()
        status, calls = computer.run(computer.start)
        assert (status, calls[-3:]) == (0, ["uv venv [] []", "uv pip [] []", "python -m gin_core"])


@pytest.mark.full_only
def test_windows_fetches_uv_and_the_mirrors_from_the_folder_of_the_last_release(tmp_path, wine):
    """Wine has no Python, so this one runs the launcher's line. benchmarks/upgrades.py does sh's for real."""
    computer, old = Wine(tmp_path, wine), tmp_path / "0.1.0"
    kept = computer.home / "gin-tutor-app/uv"
    computer.run(computer.start)
    (kept / "mirrors.txt").unlink()
    (old / "gin_core").mkdir(parents=True)
    for name in ("gin_core/__init__.py", "mirrors.txt", "uv.exe"):
        (old / name).write_bytes(b"# old")

    _, line, _, folder, _ = computer.run(computer.start)[1][0].split('"')
    subprocess.run([sys.executable, "-S", "-c", line, kept], cwd=old, check=True)

    assert folder.endswith(r"gin-tutor-app\uv")
    assert [(kept / name).read_bytes() for name in ("mirrors.txt", "uv.exe")] == [b"# old"] * 2


def test_a_linux_desktop_gets_a_terminal_window(tmp_path):
    computer = Shell(tmp_path)
    computer.add("bin/konsole", 'echo "konsole $*" >>"$LOG"')

    calls = computer.run("start-linux.sh", DISPLAY=":stand-in")[1]

    assert calls == [f"konsole -e sh {computer.folder / 'start-linux.sh'}"]


@pytest.mark.parametrize("path", LAUNCHERS, ids=lambda path: path.name)
def test_a_launcher_has_the_line_ends_and_characters_that_its_system_reads(path):
    lines = path.read_bytes().splitlines(keepends=True)

    assert {line.endswith(b"\r\n") for line in lines} == {path.suffix == ".bat"}
    if path.suffix == ".bat":
        assert all(line.isascii() for line in lines if not line.startswith(b"::"))
    else:
        assert lines[0] == b"#!/bin/sh\n" and os.access(path, os.X_OK)
