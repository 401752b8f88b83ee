"""录入牌局: a deal played elsewhere, entered as it was seen."""

from .page import EntryPage

__all__ = ["EntryPage"]
