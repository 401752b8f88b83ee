"""The five panels, in the order in which they are offered."""

from collections.abc import Callable

from gin_widgets.context import Context

from .knock import KnockPanel
from .panels import AnalysisPanel, MeldsPanel, MovesPanel, OutsPanel, ReadingPanel


def all_panels(
    context: Context, *, compact: bool, on_opponent: Callable[[str], object]
) -> dict[str, AnalysisPanel]:
    """Return a new panel for each topic. `on_opponent` hears when the person assumes another level."""
    return {
        "knock": KnockPanel(context=context, compact=compact, on_opponent=on_opponent),
        "outs": OutsPanel(context=context),
        "reading": ReadingPanel(context=context),
        "moves": MovesPanel(context=context),
        "melds": MeldsPanel(context=context),
    }
