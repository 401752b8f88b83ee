"""The 学规则 screen, and the rule reference that the table also shows."""

from gin_widgets.learn.reference import RuleReference
from gin_widgets.learn.screen import LearnScreen

__all__ = ["LearnScreen", "RuleReference"]
