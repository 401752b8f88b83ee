"""The app inside JupyterLab, in both of its themes: the keys, every screen, and shutting down."""

import pytest
from harness import Server
from screens import go, press

from gin_core.app.server.lab import set_preference

from .audit import audit
from .tour import near_the_end, run_in_jupyterlab, tour


@pytest.mark.parametrize("theme", ["Dark", "Light"])
@pytest.mark.full_only
def test_every_screen_in_jupyterlab(theme, visit, store, record_property):
    near_the_end(store)
    notebooks = store.path.parent / "notebooks"
    set_preference(notebooks, "apputils-extension/themes", {"theme": f"JupyterLab {theme}"})
    with Server(store.path.parent, "lab") as server:
        page = run_in_jupyterlab(visit(server))

        address = page.url
        go(page, "learn")
        go(page, "play")
        page.keyboard.press("r")
        page.locator(".gin-rules-page").wait_for()
        page.keyboard.press("Escape")
        press(page, "rules")
        page.locator(".gin-rules-page").wait_for()
        page.keyboard.press("Escape")
        page.locator(".gin-felt:focus").wait_for()
        assert page.url == address

        record_property(f"Screens in JupyterLab {theme}", audit(page, tour(page), f"lab-{theme.lower()}"))

        kernels = server.kernels()
        page.goto("about:blank")
        assert server.stop() == 0
        assert kernels and not [kernel for kernel in kernels if kernel.is_running()]
