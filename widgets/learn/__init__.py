"""The 学规则 screen, and the rule reference that the table also shows."""

from gin_widgets.learn.screen import LearnScreen
from gin_widgets.panels.reference import RuleReference

__all__ = ["LearnScreen", "RuleReference"]
