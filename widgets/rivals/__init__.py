"""对手: the people whom one has played, and a page for each."""

from .page import RivalPage
from .roster import Roster

__all__ = ["RivalPage", "Roster"]
