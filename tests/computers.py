"""Simulated computers for the launchers, with stand-ins for uv, its installer and the app."""

import shutil
import subprocess
from pathlib import Path

from harness import PATIENCE

ROOT = Path(__file__).parents[1]
LAUNCHERS = sorted(path for kind in ("start", "share") for path in ROOT.glob(f"{kind}-*.*"))


class Shell:
    """A computer with nothing installed. The stand-ins note their calls, and the one named by FAIL fails.

    With FAIL=network, or FAIL=cache, uv can install only with `--offline`, or only without.
    """

    start, share = "start-mac.command", "share-mac.command"
    stand_ins = (
        ("bin/curl", """echo download >>"$LOG"; [ "$FAIL" != download ] && echo 'sh "$KIT/install"'"""),
        ("bin/wget", "exit 1"),
        ("install", 'mkdir -p "$UV_UNMANAGED_INSTALL" && cp "$KIT/uv" "$UV_UNMANAGED_INSTALL"'),
        (
            "uv",
            """echo "uv $1 [$UV_DEFAULT_INDEX] [$UV_PYTHON_INSTALL_MIRROR]" >>"$LOG"
            [ "$FAIL" != "$1" ] || exit 2
            case "$FAIL $*" in cache*--offline*) exit 2;; *--offline*) ;; network*) exit 2;; esac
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
        self.extract()
        self.furnish()

    def extract(self):
        for path in (*LAUNCHERS, ROOT / "mirrors.txt", ROOT / "pyproject.toml"):
            shutil.copy(path, self.folder)

    def upgrade(self):
        """Throw the folder away, and extract a new zip elsewhere."""
        shutil.rmtree(self.folder)
        self.folder = self.folder.with_name(f"新的 {self.folder.name}")
        self.folder.mkdir()
        self.extract()

    def name_mirror(self, address):
        text = (ROOT / "mirrors.txt").read_text(encoding="utf-8").replace("=\n", f"={address}\n")
        (self.folder / "mirrors.txt").write_text(text, encoding="utf-8")

    def furnish(self):
        for name in ("chmod", "cp", "dirname", "mkdir", "rm", "sed", "sh", "tail", "tr"):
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
    """Windows. A file `32-bit` in its home makes its Python so, and CHIP=x86 the whole system."""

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
            if "%FAIL% %3"=="cache --offline" exit /b 2
            if "%FAIL%"=="network" if not "%3"=="--offline" exit /b 2
            if "%1"=="pip" if exist "%LOCALAPPDATA%\32-bit" exit /b 2
            if "%1"=="pip" exit /b 0
            if "%6"=="cpython-3.13-windows-x86_64" del "%LOCALAPPDATA%\32-bit" 2>nul
            mkdir "%~7\Scripts"
            copy "%KIT%\python.bat" "%~7\Scripts" >nul
            exit /b 0""",
        ),
        (
            "python.bat",
            r"""if "%1"=="-c" if exist "%LOCALAPPDATA%\32-bit" exit /b 1
            if "%1"=="-c" exit /b 0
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
        click = '@set "LOCALAPPDATA=%USER_FOLDER%"\n'
        click += '@if defined CHIP set "PROCESSOR_ARCHITECTURE=%CHIP%"\n@"%LAUNCHER%"\n'
        (self.kit / "click.bat").write_text(click, encoding="utf-8", newline="\r\n")
        on_windows = {name: "Z:" + str(path).replace("/", "\\") for name, path in places.items()}
        return ["wine", "cmd", "/c", on_windows["KIT"] + r"\click.bat"], {**self.environment, **on_windows}
