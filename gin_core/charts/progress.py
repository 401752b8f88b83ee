"""A player's level over time, their results by level, and their losses by theme."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from gin_core.text import say
from gin_core.tutor.grading import Theme
from gin_core.tutor.progress import LevelResults, MatchLosses, lately
from gin_core.tutor.yardstick import ENOUGH, LIKELY, RANKS, height

from .style import BLUE, GREEN, GREY, INK, ORANGE, PAPER, SKY, VERMILION, chart, legend, new_figure

_COLOURS = {Theme.DRAW: SKY, Theme.DISCARD: BLUE, Theme.SAFETY: ORANGE, Theme.KNOCK: VERMILION}
_FEWEST_SLOTS = 6
_MOST_TICKS = 6


@chart
def results_chart(levels: Sequence[LevelResults], lang: str) -> Figure:
    """Draw the share of matches won against each level, with its interval."""
    title, note = say("progress.results_title", lang), say("progress.results_note", lang)
    figure, axes = new_figure(title, height=0.5 + 0.55 * len(levels), note=note)
    labels = []
    for row, results in enumerate(levels):
        axes.barh(row, results.won / results.played, height=0.55, color=GREEN, alpha=0.75)
        axes.plot(results.interval, (row, row), "|-", color=INK, linewidth=1.1, clip_on=False)
        axes.plot(results.won / results.played, row, "o", color=INK, markersize=4, clip_on=False)
        level = say(f"table.{results.level}", lang)
        labels.append(
            say("progress.level_label", lang, level=level, won=results.won, lost=results.played - results.won)
        )
    axes.set_yticks(range(len(levels)), labels)
    axes.tick_params(axis="y", length=0)
    axes.set(xlim=(0, 1), ylim=(len(levels) - 0.5, -0.5), xticks=np.linspace(0, 1, 5))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="x")
    axes.axvline(0.5, color=GREY, linewidth=1, zorder=0.7)
    return figure


@chart
def losses_chart(matches: Sequence[MatchLosses], lang: str) -> Figure:
    """Draw one bar a match: its loss per decision, split by theme."""
    figure, axes = new_figure(
        say("progress.losses_title", lang), height=2.7, note=say("progress.losses_note", lang)
    )
    base = np.zeros(len(matches))
    for theme, colour in _COLOURS.items():
        heights = np.array([match.losses.get(theme, 0) / match.decisions for match in matches])
        label = say(f"drills.theme_{theme}", lang)
        axes.bar(
            range(len(matches)),
            heights,
            0.72,
            base,
            color=colour,
            edgecolor=PAPER,
            linewidth=0.6,
            label=label,
        )
        base = base + heights
    _label_days(axes, matches)
    axes.set_ylim(0, max(0.1, 1.08 * base.max()))
    axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    axes.grid(axis="y")
    legend(figure, columns=2)
    return figure


@chart
def level_chart(matches: Sequence[MatchLosses], lang: str) -> Figure:
    """Draw whom the person played like as of each match, from the first with enough decisions behind it."""
    figure, axes = new_figure(
        say("progress.level_title", lang), height=2.4, note=say("progress.level_note", lang)
    )
    showings = {at: lately(matches[: at + 1]) for at in range(len(matches))}
    showings = {at: showing for at, showing in showings.items() if showing.decisions >= ENOUGH}
    low, middle, high = (
        [height(each, errors) for each in showings.values()] for errors in (-LIKELY, 0, LIKELY)
    )
    axes.vlines(list(showings), low, high, color=SKY, linewidth=7, alpha=0.5)
    axes.plot(list(showings), middle, "o-", color=BLUE, markersize=5, clip_on=False)
    axes.set_yticks(range(len(RANKS)), [say(f"table.{rank}", lang) for rank in RANKS])
    axes.set_ylim(-0.6, len(RANKS) - 0.7)
    axes.grid(axis="y")
    _label_days(axes, matches)
    return figure


def _label_days(axes: Any, matches: Sequence[MatchLosses]) -> None:
    shown = range(len(matches) - 1, -1, -((len(matches) - 1) // _MOST_TICKS + 1))
    days = [matches[index].started for index in shown]
    axes.set_xticks(shown, [f"{day.month}/{day.day}" for day in days])
    axes.set_xlim(-0.6, max(len(matches), _FEWEST_SLOTS) - 0.4)
