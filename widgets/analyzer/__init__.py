"""The analyzer: its panels, beside the table or alone in a notebook, and its screen."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that a value can draw itself without any widget being imported.
_HOMES = {
    "AnalyzerScreen": "screen",
    "Calculator": "calculator",
    "KnockPanel": "knock",
    "MeldsPanel": "panels",
    "MovesPanel": "panels",
    "OutsPanel": "panels",
    "ReadingPanel": "panels",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
