"""The analyzer: its panels, beside the table or alone in a notebook, and its screen."""

from gin_core.exports import on_first_use

# Loaded on first use, so that a value can draw itself without any widget being imported.
_HOMES = {
    "AnalyzerScreen": ".screen",
    "Calculator": ".calculator",
    "KnockPanel": "..panels.knock",
    "MeldsPanel": "..panels.analysis",
    "MovesPanel": "..panels.analysis",
    "OutsPanel": "..panels.analysis",
    "ReadingPanel": "..panels.analysis",
}
__all__ = list(_HOMES)
__getattr__ = on_first_use(__name__, _HOMES)
