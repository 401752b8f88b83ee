import os

import pytest
from harness import Server, Visitor, chromium, find_chromium

from gin_core.app.compiling import compile_engine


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


@pytest.fixture
def visit(browser, server):
    """Makes visitors: `visit(lang="en").open()`. A script error or an outside request fails the test."""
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
def page(visit):
    """A first visit, in Chinese at 1440 px, with the hand on the table."""
    return visit().open()
