import pytest
from played import careless_move, played_match


@pytest.fixture(scope="session")
def careless():
    """Two finished deals. In each, the person breaks a meld on their third turn."""
    return played_match(138, deals=2, person=careless_move)
