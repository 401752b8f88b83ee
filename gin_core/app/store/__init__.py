"""Matches, settings and progress, kept in one SQLite file."""

from .database import StoreError
from .profile import LOCAL_PROFILE, StaleMatch, Store
from .rows import MatchSummary, SavedMatch

__all__ = ["LOCAL_PROFILE", "MatchSummary", "SavedMatch", "StaleMatch", "Store", "StoreError"]
