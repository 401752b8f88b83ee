"""The 分析 screen, and the panels that a notebook can show by themselves."""

from gin_widgets.panels.analysis import MeldsPanel, MovesPanel, OutsPanel, ReadingPanel
from gin_widgets.panels.knock import KnockPanel

from .calculator import Calculator
from .screen import AnalyzerScreen

__all__ = [
    "AnalyzerScreen",
    "Calculator",
    "KnockPanel",
    "MeldsPanel",
    "MovesPanel",
    "OutsPanel",
    "ReadingPanel",
]
