"""A comparison's chart: the gain as the deals add up, and how the deals ended for each player."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from gin_core.analysis.results import OUTCOMES
from gin_core.lab.comparison import Comparison
from gin_core.lab.intervals import Z95
from gin_core.lab.studies.tally import FEWEST_DEALS
from gin_core.message import GinError
from gin_core.text import DEFAULT_LANGUAGE, LANGUAGES, say, word
from gin_core.text.numbers import percent

from . import style

_STEPS = 200
_BAR = 0.4
_LEGEND_EMS = 20


@style.chart
def comparison_chart(gain: Comparison, lang: str = DEFAULT_LANGUAGE) -> Figure:
    """Chart what one player gains over another, with its 95% interval, above both players' endings."""
    if lang not in LANGUAGES:
        raise GinError("shell.no_such_language", text=lang)
    names = {part: name if isinstance(name, str) else word(name, lang) for part, name in gain.names.items()}
    figure, (above, below) = style.new_figure(
        say("lab.chart_title", lang, **names),
        height=4.9,
        note=say("lab.chart_note", lang, deals=gain.deals, **names),
        rows=2,
        height_ratios=(2, 3),
    )
    _draw_running_gain(above, gain, lang)
    _draw_endings(below, gain, (names["a"], names["b"]), lang)
    return figure


def _draw_running_gain(axes: Any, gain: Comparison, lang: str) -> None:
    axes.set(xlim=(0, gain.deals), xlabel=say("lab.chart_deals", lang))
    axes.locator_params(axis="x", nbins=4, integer=True)
    if gain.measure.thin:
        axes.set_yticks([])
        axes.text(0.5, 0.5, say("lab.chart_thin", lang), ha="center", size=9, transform=axes.transAxes)
        return
    gains = gain.scored[:, 0] - gain.scored[:, 1]
    # The first deals swing so widely that they would flatten the rest.
    start = max(int(np.flatnonzero(gains)[FEWEST_DEALS - 1]) + 1, gain.deals // 20)
    counts = np.unique(np.linspace(start, gain.deals, _STEPS).round().astype(int))
    means, squares = (np.cumsum(values)[counts - 1] / counts for values in (gains, gains**2))
    margins = Z95 * np.sqrt(np.maximum(squares - means**2, 0) / (counts - 1))
    colour = {1: style.GREEN, 0: style.MUTED, -1: style.VERMILION}[gain.measure.sign]
    axes.fill_between(counts, means - margins, means + margins, color=colour, alpha=0.2, linewidth=0)
    axes.plot(counts, means, color=colour, linewidth=1.5)
    axes.errorbar(gain.deals, gain.points, gain.measure.margin, fmt="o", color=colour, ms=5, clip_on=False)
    axes.axhline(0, color=style.INK, linewidth=0.9)
    axes.locator_params(axis="y", nbins=5)
    axes.grid(axis="y")


def _draw_endings(axes: Any, gain: Comparison, names: tuple[str, str], lang: str) -> None:
    shown = np.unique(gain.ended)
    for side, colour in enumerate((style.BLUE, style.GREY)):
        shares = np.bincount(gain.ended[:, side], minlength=len(OUTCOMES))[shown] / gain.deals
        rows = np.arange(len(shown)) + (side - 0.5) * _BAR
        bars = axes.barh(rows, shares, _BAR, color=colour, label=style.wrapped(names[side], _LEGEND_EMS))
        axes.bar_label(bars, [percent(share) for share in shares], padding=2, size=8.5)
    axes.set_yticks(range(len(shown)), [say(f"lab.outcome_{OUTCOMES[place]}", lang) for place in shown])
    axes.set(xticks=[], ylim=(len(shown) - 0.5, -0.5), xlabel=say("lab.chart_endings", lang))
    axes.margins(x=0.12)
    axes.tick_params(length=0)
    axes.spines["bottom"].set_visible(False)
    axes.legend(
        loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0.1, labelspacing=0.2, handlelength=1.2
    )
