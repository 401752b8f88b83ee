import pytest
from played import careless_move, played_match

from gin_core.tutor import choosing, grading
from gin_widgets.context import Context


@pytest.fixture(autouse=True)
def few_worlds(monkeypatch):
    """The mistakes in these tests are gross enough to show in a fraction of the usual worlds."""
    monkeypatch.setattr(choosing, "WORLDS", 128)
    monkeypatch.setattr(grading, "MEASURING_WORLDS", 256)
    monkeypatch.setattr(grading, "CHANCE_WORLDS", 32)


@pytest.fixture(scope="session")
def careless():
    """Two finished deals. In each, the person breaks a meld on their third turn."""
    return played_match(138, deals=2, person=careless_move)


@pytest.fixture
def context(store):
    """A page in English. Any failure in a handler or a background job fails the test."""
    context = Context(store, "en")
    yield context
    context.wait()
    assert context.page.notice.get("tone") != "bad", context.page.notice
