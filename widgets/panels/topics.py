"""The five panels, in the order in which they are offered."""

from .analysis import AnalysisPanel, MeldsPanel, MovesPanel, OutsPanel, ReadingPanel
from .knock import KnockPanel

TOPICS: dict[str, type[AnalysisPanel]] = {
    "knock": KnockPanel,
    "outs": OutsPanel,
    "reading": ReadingPanel,
    "moves": MovesPanel,
    "melds": MeldsPanel,
}
