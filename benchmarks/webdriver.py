"""Chromium, Firefox and WebKit as Debian ships them, each in a real window on a screen of its own.

Playwright drives only its own builds of the last two, so these are driven by W3C WebDriver.
"""

import json
import os
import shutil
import socket
import subprocess
from base64 import b64decode
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from harness import PATIENCE, wait_until

DRIVERS = {"Chromium": "chromedriver", "Firefox": "geckodriver", "WebKit": "WebKitWebDriver"}
TOOLS = ("Xvfb", "xclip", "xdotool")
_HOME_FILES = {
    ".config/user-dirs.dirs": 'XDG_DOWNLOAD_DIR="$HOME/Downloads"\n',
    # Toolbars would keep a window wider than a phone.
    "profile/chrome/userChrome.css": "* { min-width: 0 !important } #navigator-toolbox { display: none }",
    ".config/gtk-3.0/gtk.css": "button, entry { min-width: 0; padding: 0; margin: 0 }",
}
_FIND = """return [...document.querySelectorAll(arguments[0])]
  .find((element) => element.getClientRects().length && element.textContent.includes(arguments[1]))"""


class Refused(Exception):
    """An error that the driver answered with."""


class Window:
    """One browser's window. What it saves lands in `downloads`."""

    def __init__(self, name: str, port: int, downloads: Path, environment: dict[str, str]) -> None:
        self.name, self.downloads, self._environment = name, downloads, environment
        self._address = f"http://127.0.0.1:{port}/session"
        wanted = {"timeouts": {"script": PATIENCE * 1000}, **_capabilities(name, downloads)}
        session = self.call("", capabilities={"alwaysMatch": wanted})
        self._address += f"/{session['sessionId']}"
        self.version = session["capabilities"]["browserVersion"]

    def call(self, path: str, method: str = "POST", **body: Any) -> Any:
        request = Request(self._address + path, json.dumps(body).encode() if method == "POST" else None)
        request.method = method
        request.add_header("Content-Type", "application/json")
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=2 * PATIENCE) as answer:
                return json.load(answer)["value"]
        except HTTPError as error:
            raise Refused(json.load(error)["value"]) from None

    def run(self, script: str, *arguments: Any) -> Any:
        return self.call("/execute/sync", script=script, args=arguments)

    def find(self, selector: str, text: str = "") -> dict[str, str] | None:
        """Return the first element on show that matches and holds this text."""
        return self.run(_FIND, selector, text)

    def wait_for(self, selector: str, text: str = "") -> dict[str, str]:
        return wait_until(lambda: self.find(selector, text))

    def click(self, selector: str, text: str = "") -> None:
        """Click with the pointer, as soon as there is such an element."""

        def clicked() -> bool:
            element = self.wait_for(selector, text)
            try:
                self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
                self.call(f"/element/{next(iter(element.values()))}/click")
            except Refused as refusal:
                if refusal.args[0]["error"] != "stale element reference":
                    raise
                return False
            return True

        wait_until(clicked)

    def resize(self, width: int, height: int) -> None:
        """Give the page this much room. With no window manager, nothing holds a window to its least size."""
        window = self._tool(
            "xdotool", "search", "--onlyvisible", "--name", "金拉米教练|Gin Tutor|MiniBrowser"
        ).split()[0]
        self._tool("xdotool", "windowmove", window, "0", "0", "windowfocus", window)
        self._tool("xdotool", "windowsize", window, str(width), str(height + 90))
        wait_until(lambda: abs(self.run("return innerWidth") - width) < 20)

    def screenshot(self, path: Path) -> None:
        path.write_bytes(b64decode(self.call("/screenshot", "GET")))

    def clipboard(self) -> str:
        """Return what another program would paste."""
        return self._tool("xclip", "-out", "-selection", "clipboard")

    def saved(self, suffix: str) -> bytes:
        """Wait for the download of a file of this kind, and return what is on the disk."""

        def whole() -> list[Path]:
            files = list(self.downloads.iterdir())
            busy = any(file.suffix in (".part", ".crdownload", ".wkdownload") for file in files)
            return [] if busy else [file for file in files if file.suffix == suffix and file.stat().st_size]

        return wait_until(whole)[0].read_bytes()

    def _tool(self, *command: str) -> str:
        done = subprocess.run(command, env=self._environment, capture_output=True, timeout=PATIENCE)
        return done.stdout.decode()


def _capabilities(name: str, downloads: Path) -> dict[str, Any]:
    if name == "Chromium":
        arguments = ["--disable-gpu", "--disable-quic", "--disable-component-update"]
        arguments += ["--no-sandbox"] if os.geteuid() == 0 else []
        preferences = {
            "download.default_directory": str(downloads),
            "profile.default_content_setting_values.automatic_downloads": 1,
        }
        return {"goog:chromeOptions": {"args": arguments, "prefs": preferences}}
    if name == "Firefox":
        binary = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
        preferences = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(downloads),
            "browser.download.alwaysOpenPanel": False,
            "toolkit.legacyUserProfileCustomizations.stylesheets": True,
        }
        options = {"binary": os.path.realpath(binary or "firefox"), "prefs": preferences}
        return {"moz:firefoxOptions": {**options, "args": ["-profile", str(downloads.with_name("profile"))]}}
    return {}


@contextmanager
def _running(*command: str, **options: Any) -> Iterator[psutil.Popen]:
    process = psutil.Popen(command, stderr=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        family = [*process.children(recursive=True), process]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.terminate()
        psutil.wait_procs(family, timeout=10)


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def window(name: str, home: Path) -> Iterator[Window]:
    """Open one of `DRIVERS`, with `home` as the folder for all that it writes, and a last screenshot."""
    missing = [program for program in (DRIVERS[name], *TOOLS) if not shutil.which(program)]
    assert not missing, f"{name} cannot be driven without {', '.join(missing)} on the PATH"
    (downloads := home / "Downloads").mkdir(parents=True)
    for path, text in _HOME_FILES.items():
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        (home / path).write_text(text, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        screen = stack.enter_context(
            _running("Xvfb", "-displayfd", "1", "-screen", "0", "1600x1100x24", stdout=subprocess.PIPE)
        )
        display = f":{int(screen.stdout.readline())}"
        environment = {"PATH": os.environ["PATH"], "DISPLAY": display, "HOME": str(home), "LANG": "C.UTF-8"}
        stack.enter_context(
            _running(DRIVERS[name], f"--port={port}", env=environment, stdout=subprocess.DEVNULL)
        )
        wait_until(lambda: _listens(port))
        opened = Window(name, port, downloads, environment)
        stack.callback(opened.call, "", "DELETE")
        stack.callback(opened.screenshot, home / "last.png")
        yield opened
