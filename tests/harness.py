"""A real `gin-tutor` process and a real Chromium, for the browser tests, the benchmarks and screenshots.

with Server(folder) as server, chromium() as browser:
    page = Visitor(browser, server, width=390, lang="en").open()
    page.screenshot(path="table.png", full_page=True)
"""

import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect, sync_playwright

from gin_core.app.store import LOCAL_PROFILE, Store

HAND = '[data-zone="hand"] [data-card]'
PATIENCE = 90  # Seconds. Nothing is timed against it: it only ends a test that has hung.
COMMAND = (sys.executable, "-m", "gin_core")


def wait_until(condition, seconds=PATIENCE):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.1)
    return value


class Server:
    """`gin-tutor ARGUMENTS` on a free port, from the moment that it prints its link."""

    def __init__(self, data_dir, *arguments, port=0, command=COMMAND, opens_browser=False, **popen):
        self.data_dir = Path(data_dir)
        self.shared = "--host" in arguments
        descriptor, self._log = tempfile.mkstemp(prefix="gin-tutor-", suffix=".log")
        options = ["--port", str(port), "--data-dir", str(data_dir), *["--no-browser"] * (not opens_browser)]
        self.process = psutil.Popen(
            [*command, *arguments, *options],
            stdin=subprocess.DEVNULL,
            stdout=descriptor,
            stderr=descriptor,
            **popen,
        )
        os.close(descriptor)
        try:
            self.url = wait_until(self._link)[0]
        except BaseException:
            self.__exit__()
            raise
        self.port = urlsplit(self.url).port
        self.origin = f"http://{urlsplit(self.url).netloc}"

    def _link(self):
        assert self.process.poll() is None, self.output
        return re.search(r"http://\S+(?=\s)", self.output)

    @property
    def output(self):
        """All that the server and its kernels have printed."""
        return Path(self._log).read_text(encoding="utf-8", errors="replace")

    def kernels(self):
        """Return the kernels' processes, the spare one included."""
        found = []
        for child in self.process.children(recursive=True):
            with suppress(psutil.Error):
                found += [child] if "ipykernel_launcher" in child.cmdline() else []
        return found

    def kernel_of(self, page):
        """Return the process behind a Voila page."""
        kernel_id = page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text).kernelId")
        return next(kernel for kernel in self.kernels() if kernel_id in " ".join(kernel.cmdline()))

    def stop(self):
        """Press Ctrl-C, and return the exit status."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        return self.process.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        except psutil.TimeoutExpired:
            self.process.kill()
            raise
        finally:
            Path(self._log).unlink(missing_ok=True)


def find_chromium():
    """Prefer the build without a window, which opens a page in half the processor time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
        )
        try:
            yield browser
        finally:
            browser.close()


class Visitor:
    """One person's browser. On a shared server they have a new profile, whose `store` a test may fill first.

    The computer's `owner` has its own profile there too.
    `problems` collects uncaught JavaScript errors, and requests for any host but the server.
    """

    def __init__(self, browser, server, *, width=1440, height=900, lang=None, owner=False, **context_options):
        self.server = server
        self.problems = []
        options = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"}
        self.context = browser.new_context(**{**options, **context_options})
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.on("weberror", lambda event: self.problems.append(f"JavaScript: {event.error}"))
        self.context.on("request", self._check_request)
        profile = secrets.token_hex(16) if server.shared and not owner else LOCAL_PROFILE
        self.store = Store(server.data_dir, profile)
        if server.shared:
            key = self.store.setting("host_key") if owner else profile
            self.context.add_cookies([{"name": "gin-tutor-profile", "value": key, "url": server.origin}])
        if lang:
            self.store.set_setting("language", lang)

    def _check_request(self, request):
        if urlsplit(request.url).scheme in ("http", "https") and not request.url.startswith(
            self.server.origin
        ):
            self.problems.append(f"request: {request.url}")

    def open(self, page=None):
        """Open the app in a new tab, or again in `page`, and return once the hand is on the table."""
        page = page or self.context.new_page()
        page.goto(self.server.url, wait_until="commit")
        page.locator(HAND).first.wait_for()
        return page

    def close(self):
        """Leave each page as a person would, which frees its kernel, then close the browser's window."""
        for page in self.context.pages:
            page.goto("about:blank")
        self.context.close()
