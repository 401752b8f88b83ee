"""Keeps every test, and every process that one starts, away from the user's own data."""

import gc
import os
import tempfile

import pytest
from hypothesis import settings

from gin_core.app import session
from gin_core.app.store import Store
from gin_widgets.kit.context import Context

# No deadline, because a first call may compile.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the reliability tests at their full counts")


def pytest_configure(config):
    """Cover collection and the wider-scoped fixtures, which run before `data_dir`."""
    folder = tempfile.TemporaryDirectory(prefix="gin-tutor-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ.update(session.Session(folder.name).environment())


def pytest_collection_finish():
    """Numba and the widgets leave millions of objects, which the collector need not go over so often."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def data_dir(tmp_path_factory, monkeypatch):
    """An empty data folder, which `Session.current()` names for the length of one test."""
    folder = tmp_path_factory.mktemp("data")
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
    """`size(2, full=50)` is 2, or 50 under benchmarks/reliability.py."""
    return lambda quick, *, full: full if pytestconfig.getoption("full") else quick
