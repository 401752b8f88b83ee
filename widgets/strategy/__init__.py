"""The 策略 screen: the guide's advice on trial."""

from gin_widgets.strategy.screen import StrategyScreen

__all__ = ["StrategyScreen"]
