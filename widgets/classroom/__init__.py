"""A workbook asked as questions: of oneself, of a class on a projector, and of every visitor as homework."""

from .ask import AskScreen
from .homework import HomeworkScreen

__all__ = ["AskScreen", "HomeworkScreen"]
