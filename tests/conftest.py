"""Keeps every test, and every process that one starts, away from the user's own data; and sizes the run."""

import gc
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from gin_core.analysis import budget
from gin_core.app import session
from gin_core.app.store import Store
from gin_widgets.kit.context import Context

FEW_WORLDS = 96  # Two rounds, so that a page still gets a rough answer and then a final one.
PAGES = {"context", "browser"}


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run every test, at full counts and with all worlds")


def pytest_configure(config):
    examples = 400 if config.getoption("full") else 50
    # Nothing is timed: a first call may compile, and the machine may be busy.
    untimed = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
    settings.register_profile("seeded", max_examples=examples, derandomize=True, database=None, **untimed)
    settings.load_profile("seeded")
    # For collection and the wider-scoped fixtures, which run before `data_dir`.
    folder = tempfile.TemporaryDirectory(prefix="gin-tutor-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ.update(session.Session(folder.name).environment())
    os.environ.pop(budget.VARIABLE, None)
    # Each of the many Pythons that the tests start would compile every library again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    config.addinivalue_line("markers", "full_only: too slow for the quick run")
    config.addinivalue_line("markers", "few_worlds: any answer of the engine's will do, as for a page")
    config.addinivalue_line("markers", "all_worlds: what the engine decides matters, though there is a page")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("full_only") and not config.getoption("full"):
            item.add_marker(pytest.mark.skip(reason="runs with --full"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Give a test of plumbing, with its fixtures and the processes that it starts, only small searches."""
    plumbing = item.get_closest_marker("few_worlds") or PAGES.intersection(item.fixturenames)
    with pytest.MonkeyPatch.context() as patch:
        if plumbing and not (item.get_closest_marker("all_worlds") or item.config.getoption("full")):
            patch.setenv(budget.VARIABLE, str(FEW_WORLDS))
        return (yield)


def pytest_collection_finish():
    """Numba and the widgets leave millions of objects, which the collector need not go over so often."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def data_dir(tmp_path_factory, monkeypatch):
    """An empty data folder, which `Session.current()` names for the length of one test."""
    # `mktemp` lists all the earlier folders to number the next.
    folder = Path(tempfile.mkdtemp(prefix="data", dir=tmp_path_factory.getbasetemp()))
    for name, value in session.Session(folder).environment().items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("gin_widgets.kit.language._chosen", None)
    return folder


@pytest.fixture
def context(store):
    """A page in English. Any failure in a handler or a background job fails the test."""
    context = Context(store, "en")
    yield context
    context.wait()
    assert context.page.notice.get("tone") != "bad", context.page.notice


@pytest.fixture
def store(data_dir):
    return Store(data_dir)


@pytest.fixture(scope="session")
def size(pytestconfig):
    """`size(2, full=50)` is 2, or 50 with `--full`."""
    return lambda quick, *, full: full if pytestconfig.getoption("full") else quick
