import pytest
from played import careless_move, played_match

from gin_widgets.context import Context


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
