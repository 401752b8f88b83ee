"""The chance of winning the match, decision by decision."""

from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from gin_core.text import say
from gin_core.tutor.grading import Grade
from gin_core.tutor.review import DealReview, Decision

from .style import BLUE, LINE, ORANGE, PAPER, VERMILION, chart, legend, new_figure

_MARKERS = {
    Grade.SLIP: ("o", ORANGE, 5),
    Grade.MISTAKE: ("v", VERMILION, 7),
    Grade.BLUNDER: ("X", "#8c1d18", 9),
}
_MOST_TICKS = 12


@chart
def match_chance_chart(reviews: Sequence[DealReview], lang: str) -> Figure:
    """Draw consecutive deals. A mistake is a vertical drop; everything else between two decisions is luck."""
    figure, axes = new_figure(
        say("review.chart_title", lang), height=2.5, note=say("review.chart_note", lang)
    )
    line: list[tuple[float, float]] = [(0, reviews[0].before)]
    placed: list[tuple[float, Decision]] = []
    spans = []
    for review in reviews:
        start = line[-1][0]
        for x, decision in enumerate(review.decisions, int(start) + 1):
            chance = decision.match_win
            line += [(x, chance), (x, chance - decision.chance_lost)]
            placed.append((x, decision))
        line.append((line[-1][0] + 1, review.after))
        spans.append((start, line[-1][0]))
    xs, chances = zip(*line, strict=True)
    axes.plot(xs, chances, color=BLUE, linewidth=1.6, clip_on=False)
    axes.fill_between(xs, chances, color=BLUE, alpha=0.09, linewidth=0)
    axes.set_xlim(0, xs[-1])
    axes.set_ylim(max(0, min(chances) - 0.06), min(1, max(chances) + 0.06))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    axes.grid(axis="y")
    if len(reviews) > 1:
        _label_deals(axes, reviews, spans, lang)
    else:
        _label_turns(axes, placed, lang)
    if _mark_mistakes(axes, placed, lang):
        legend(figure)
    return figure


def _label_deals(
    axes: Any, reviews: Sequence[DealReview], spans: list[tuple[float, float]], lang: str
) -> None:
    for start, _ in spans[1:]:
        axes.axvline(start, color=LINE, linewidth=0.7, zorder=0)
    _ticks(axes, {review.deal + 1: sum(span) / 2 for review, span in zip(reviews, spans, strict=True)})
    axes.tick_params(axis="x", length=0)
    axes.set_xlabel(say("review.chart_deals", lang))


def _label_turns(axes: Any, placed: list[tuple[float, Decision]], lang: str) -> None:
    _ticks(axes, {decision.turn: x for x, decision in placed})
    axes.set_xlabel(say("review.chart_turns", lang))


def _ticks(axes: Any, places: dict[int, float]) -> None:
    shown = list(places)[:: len(places) // (_MOST_TICKS + 1) + 1]
    axes.set_xticks([places[label] for label in shown], [str(label) for label in shown])


def _mark_mistakes(axes: Any, placed: list[tuple[float, Decision]], lang: str) -> bool:
    """Mark where each mistake left the chance, and return whether there were any."""
    for grade, (marker, colour, size) in _MARKERS.items():
        found = [(x, decision) for x, decision in placed if decision.judgement.grade == grade]
        if found:
            xs, tops = [x for x, _ in found], [each.match_win for _, each in found]
            bottoms = [each.match_win - each.chance_lost for _, each in found]
            axes.vlines(xs, bottoms, tops, color=colour, linewidth=2, zorder=3)
            style = {"color": colour, "markersize": size, "markeredgecolor": PAPER, "markeredgewidth": 0.5}
            axes.plot(
                xs,
                bottoms,
                marker,
                label=say(f"review.grade_{grade}", lang),
                clip_on=False,
                zorder=4,
                **style,
            )
    return any(not decision.judgement.good for _, decision in placed)
