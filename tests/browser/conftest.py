import os
from contextlib import contextmanager

import pytest
from harness import Server, Visitor, chromium, find_chromium

from gin_core.analysis import budget
from gin_core.app.compiling import compile_engine

from .tabs import DESK, PHONE, Tab


# Not session-scoped: while Playwright is open it holds this thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def browser(pytestconfig):
    if find_chromium() is None:
        reason = "no Chromium or Chrome on the PATH; install one, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("CI") or pytestconfig.getoption("full") else pytest.skip)(reason)
    compile_engine("en")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """One server for all tests. It is shared, so that each visitor starts with an empty profile."""
    with Server(tmp_path_factory.mktemp("served"), "--host", "127.0.0.1") as server:
        yield server


@contextmanager
def _visitors(browser, server):
    visitors = []

    def visit(to=server, **options):
        visitors.append(Visitor(browser, to, **options))
        return visitors[-1]

    yield visit
    problems = [problem for visitor in visitors for problem in visitor.problems]
    for visitor in visitors:
        visitor.close()
    assert not problems


@pytest.fixture
def visit(browser, server):
    """Makes visitors: `visit(lang="en").open()`. A script error or an outside request fails the test."""
    with _visitors(browser, server) as visit:
        yield visit


@pytest.fixture
def at_school(browser, store, monkeypatch):
    """Makes the "teacher" or a "pupil". The server is the test's own, since homework reaches every visitor.

    Its searches are small even at full size: what these two see is on trial, not what the engine decides.
    """
    monkeypatch.setenv(budget.VARIABLE, "96")
    with Server(store.path.parent, "--host", "127.0.0.1") as school, _visitors(browser, school) as visit:
        yield lambda who, **options: visit(owner=who == "teacher", **options)
        assert "Traceback" not in school.output, school.output


@pytest.fixture(scope="package")
def open_tabs(server):
    tabs = {}
    yield tabs
    for tab in tabs.values():
        tab.visitor.close()


@pytest.fixture
def borrow(request, browser, server, open_tabs, size):
    """Lends the tab of a device. One on which a test failed is closed, and so is each one at full size."""
    failures, lent = request.session.testsfailed, []

    def borrow(name, device):
        if name not in open_tabs:
            open_tabs[name] = Tab(Visitor(browser, server, **device))
        lent.append(name)
        return open_tabs[name]

    yield borrow
    problems = [problem for name in lent for problem in open_tabs[name].visitor.problems]
    if problems or request.session.testsfailed > failures or size(False, full=True):
        for name in lent:
            open_tabs.pop(name).visitor.close()
    assert not problems


@pytest.fixture
def desk(borrow):
    """The shared tab with a mouse: `page = desk.seat(match)`. A test of a first visit needs `visit`."""
    return borrow("desk", DESK)


@pytest.fixture
def phone(borrow):
    """The shared tab with a touch screen."""
    return borrow("phone", PHONE)
