"""The 复盘 screen: past matches, their reviews, drills and progress."""

from .screen import ReviewScreen

__all__ = ["ReviewScreen"]
