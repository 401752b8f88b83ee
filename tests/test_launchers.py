"""The double-click launchers, with stand-ins for uv, its installer and the app. Windows' runs under Wine."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import PATIENCE, wait_until

ROOT = Path(__file__).parents[1]
LAUNCHERS = sorted(path for kind in ("start", "share") for path in ROOT.glob(f"{kind}-*.*"))
MIRROR = "http://127.0.0.1/mirror/simple"

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are started from sh")


class Shell:
    """A computer with nothing installed. The stand-ins note their calls, and the one named by FAIL fails."""

    start, share = "start-mac.command", "share-mac.command"
    stand_ins = (
        ("bin/curl", """echo download >>"$LOG"; [ "$FAIL" != download ] && echo 'sh "$KIT/install"'"""),
        ("bin/wget", "exit 1"),
        ("install", 'mkdir -p "$UV_UNMANAGED_INSTALL" && cp "$KIT/uv" "$UV_UNMANAGED_INSTALL"'),
        (
            "uv",
            """echo "uv $1 [$UV_DEFAULT_INDEX] [$UV_PYTHON_INSTALL_MIRROR]" >>"$LOG"
            [ "$FAIL" != "$1" ] || exit 2
            [ "$1" = pip ] && { [ -f pyproject.toml ]; exit; }
            for env; do :; done; mkdir -p "$env/bin" && cp "$KIT/python" "$env/bin" """,
        ),
        ("python", 'echo "python $*" >>"$LOG"; [ "$FAIL" != app ]'),
    )

    def __init__(self, place):
        self.kit, self.log = place / "kit", place / "log"
        self.home, self.folder = place / "张 阿姨", place / "金拉米 教练 (1) & more!"
        for folder in (self.kit / "bin", self.home, self.folder):
            folder.mkdir(parents=True)
        for path in (*LAUNCHERS, ROOT / "mirrors.txt", ROOT / "pyproject.toml"):
            shutil.copy(path, self.folder)
        self.furnish()

    def furnish(self):
        for name in ("cp", "dirname", "mkdir", "sed", "sh", "tail", "tr"):
            (self.kit / "bin" / name).symlink_to(shutil.which(name))
        for name, text in self.stand_ins:
            self.add(name, text)

    def add(self, name, text):
        (self.kit / name).write_text(f"#!/bin/sh\n{text}\n", encoding="utf-8")
        (self.kit / name).chmod(0o755)

    def command(self, launcher):
        places = {"HOME": self.home, "PATH": self.kit / "bin", "KIT": self.kit, "LOG": self.log}
        return [self.folder / launcher], places

    def open(self, launcher, stdin=subprocess.DEVNULL, **variables):
        self.log.write_bytes(b"")
        command, environment = self.command(launcher)
        with (self.kit / "screen").open("wb") as screen:
            streams = {"stdin": stdin, "stdout": screen, "stderr": screen}
            return subprocess.Popen(command, env={**environment, **variables}, cwd=self.home, **streams)

    def run(self, launcher, **variables):
        """Return the exit status and the calls made."""
        status = self.open(launcher, **variables).wait(PATIENCE)
        return status, [line.strip() for line in self.log.read_text(encoding="utf-8").splitlines()]

    def screen(self):
        return (self.kit / "screen").read_text(encoding="utf-8", errors="replace")

    def says(self, chinese, english):
        return chinese in self.screen() and english in self.screen()


class Wine(Shell):
    start, share = "start-windows.bat", "share-windows.bat"
    stand_ins = (
        (
            "bin/powershell.bat",
            r"""echo download>>"%LOG%"
            if "%FAIL%"=="download" exit /b 1
            mkdir "%UV_UNMANAGED_INSTALL%"
            copy "%KIT%\uv.bat" "%UV_UNMANAGED_INSTALL%" >nul""",
        ),
        (
            "uv.bat",
            r"""if "%1"=="--version" exit /b 0
            echo uv %1 [%UV_DEFAULT_INDEX%] [%UV_PYTHON_INSTALL_MIRROR%]>>"%LOG%"
            if "%FAIL%"=="%1" exit /b 2
            if not exist pyproject.toml exit /b 2
            if "%1"=="pip" exit /b 0
            mkdir "%~7\Scripts"
            copy "%KIT%\python.bat" "%~7\Scripts" >nul
            exit /b 0""",
        ),
        (
            "python.bat",
            """if "%1"=="-V" exit /b 0
            echo python %*>>"%LOG%"
            if "%FAIL%"=="app" exit /b 2
            exit /b 0""",
        ),
    )

    def __init__(self, place, environment):
        super().__init__(place)
        self.environment = environment

    def furnish(self):
        for name, text in self.stand_ins:
            (self.kit / name).write_text(f"@echo off\n{text}\n", encoding="utf-8", newline="\r\n")

    def says(self, chinese, english):
        # Wine reads the lines as Latin-1 whatever chcp says, so its Chinese is there but garbled.
        return english in self.screen() and not self.screen().isascii()

    def command(self, launcher):
        places = {"WINEPATH": self.kit / "bin", "KIT": self.kit, "LOG": self.log, "USER_FOLDER": self.home}
        places |= {"LAUNCHER": self.folder / launcher}
        click = '@set "LOCALAPPDATA=%USER_FOLDER%"\n@"%LAUNCHER%"\n'
        (self.kit / "click.bat").write_text(click, encoding="utf-8", newline="\r\n")
        on_windows = {name: "Z:" + str(path).replace("/", "\\") for name, path in places.items()}
        return ["wine", "cmd", "/c", on_windows["KIT"] + r"\click.bat"], {**self.environment, **on_windows}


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
