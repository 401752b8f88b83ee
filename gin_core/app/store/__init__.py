"""Matches, settings and progress, kept in one SQLite file."""

from .faults import DamagedMatch, DamagedStore, MissingMatch, StaleMatch, StoreError, UnusableStore
from .profile import LOCAL_PROFILE, Store
from .rows import MatchSummary, SavedMatch

__all__ = [
    "LOCAL_PROFILE",
    "DamagedMatch",
    "DamagedStore",
    "MatchSummary",
    "MissingMatch",
    "SavedMatch",
    "StaleMatch",
    "Store",
    "StoreError",
    "UnusableStore",
]
