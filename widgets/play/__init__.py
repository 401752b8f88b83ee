"""The 对局 screen."""

from gin_widgets.play.screen import PlayScreen

__all__ = ["PlayScreen"]
