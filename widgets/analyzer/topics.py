"""The five panels, in the order in which they are offered."""

from .knock import KnockPanel
from .panels import AnalysisPanel, MeldsPanel, MovesPanel, OutsPanel, ReadingPanel

TOPICS: dict[str, type[AnalysisPanel]] = {
    "knock": KnockPanel,
    "outs": OutsPanel,
    "reading": ReadingPanel,
    "moves": MovesPanel,
    "melds": MeldsPanel,
}
