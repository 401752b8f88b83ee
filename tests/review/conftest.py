from functools import lru_cache

import pytest
from played import careless_move, played_match

from gin_core.analysis import assess

SEARCHES = lru_cache(maxsize=1024)(assess._shared.__wrapped__)


@pytest.fixture(autouse=True)
def long_memory(monkeypatch):
    """These tests grade the same few deals, whose searches would otherwise be forgotten in between."""
    monkeypatch.setattr(assess, "_shared", SEARCHES)


@pytest.fixture(scope="session")
def careless():
    """Two finished deals. In each, the person breaks a meld on their third turn."""
    return played_match(138, deals=2, person=careless_move)
