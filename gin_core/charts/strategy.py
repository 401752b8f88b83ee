"""The studies' charts: what each piece of advice is worth, and the map of knocking minus waiting."""

from functools import partial
from itertools import product
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from gin_core.lab.studies.design import MAIN_OPPONENT, ROWS, TURNS, Setting
from gin_core.lab.studies.results import Study
from gin_core.lab.studies.tally import FEWEST_DEALS, Measure
from gin_core.lab.studies.verdicts import DIGITS, Finding, RuleOfThumb, side
from gin_core.text import DEFAULT_LANGUAGE, say, word
from gin_core.tutor import findings

from . import style

ROW_HEIGHT, CELL_HEIGHT = 0.3, 0.72
# Every map shares one colour scale, so that switching between them compares like with like.
FULL_COLOUR = 24
# The share of full colour that any clear cell has at least, so that none is taken for a close one.
FAINTEST = 0.3
HATCH = "////"


@style.chart
def advice_chart(finding: Finding, lang: str = DEFAULT_LANGUAGE) -> Figure:
    """Chart the points gained by following one piece of advice, overall and case by case."""
    rows = [(say("strategy.case_all", lang), finding.overall)]
    rows += [(word(findings.case_name(case), lang), measure) for case, measure in finding.shown.items()]
    figure, axes = style.new_figure(
        say(f"strategy.{finding.advice}_chart", lang),
        height=0.6 + ROW_HEIGHT * len(rows),
        note=say(
            "strategy.advice_note", lang, positions=finding.overall.positions, deals=finding.overall.deals
        ),
    )
    for row, (_, measure) in enumerate(rows):
        _draw_interval(axes, row, measure, lang)
    axes.axvline(0, color=style.INK, linewidth=0.9)
    axes.axhspan(-0.5, 0.5, color=style.LINE, alpha=0.45, linewidth=0, zorder=0)
    axes.set_yticks(range(len(rows)), [label for label, _ in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.set_xlabel(say("strategy.advice_axis", lang))
    axes.margins(x=0.08)
    axes.locator_params(axis="x", nbins=5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    return figure


def _draw_interval(axes: Any, row: int, measure: Measure, lang: str) -> None:
    colour = {1: style.GREEN, 0: style.MUTED, -1: style.VERMILION}[side(measure)]
    if not measure.thin:
        face = colour if side(measure) else style.PAPER
        axes.errorbar(measure.mean, row, xerr=measure.margin, fmt="o", color=colour, mfc=face, markersize=6)
    label = say("strategy.thin", lang) if measure.thin else findings.interval(measure)
    beside = axes.get_yaxis_transform()
    axes.text(1.03, row, label, transform=beside, va="center", size=9.5, color=style.INK)


@style.chart
def map_chart(
    study: Study, setting: Setting = MAIN_OPPONENT, by: str = "deadwood", lang: str = DEFAULT_LANGUAGE
) -> Figure:
    """Chart knocking minus waiting against one level, or under a band of Oklahoma limits.

    Turns run across. Deadwood runs up, counted `by` points ("deadwood") or by cards ("loose").
    """
    cells, rows = study.cells(setting, by), ROWS[by]
    rule = study.upheld_rule(setting)
    outline = _rule_outline(rule) if rule and rule.by == by else []
    kind = "rule" if outline else "plain" if isinstance(setting, str) else "oklahoma"
    note = say(f"strategy.map_note_{kind}", lang, fewest=FEWEST_DEALS)
    title = word(findings.map_title(setting, by), lang)
    figure, axes = style.new_figure(title, height=0.6 + CELL_HEIGHT * len(rows), note=note)
    # Each loose card counts at least a point, so a limit bounds either kind of row.
    allowed = [row for row in rows if isinstance(setting, str) or row.first <= setting.last]
    for (x, turns), (y, row) in product(enumerate(TURNS), enumerate(allowed)):
        _draw_cell(axes, x, y, cells.get((turns, row), Measure()), lang)
    if len(allowed) < len(rows):
        middle = (len(TURNS) / 2, (len(allowed) + len(rows)) / 2)
        axes.text(*middle, say("strategy.over_limit", lang), ha="center", va="center", color=style.MUTED)
    if outline:
        axes.plot(*zip(*outline, strict=True), color=style.INK, linewidth=1.6, clip_on=False)
    axes.set(xlim=(0, len(TURNS)), ylim=(0, len(rows)))
    axes.set(xlabel=say("strategy.map_turn", lang), ylabel=say(f"strategy.map_{by}", lang))
    axes.set_xticks([at + 0.5 for at in range(len(TURNS))], [band.label for band in TURNS])
    axes.set_yticks([at + 0.5 for at in range(len(rows))], [band.label for band in rows])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure


def _draw_cell(axes: Any, x: int, y: int, measure: Measure, lang: str) -> None:
    write = partial(axes.text, x + 0.5, ha="center", va="center")
    if measure.thin:
        axes.add_patch(Rectangle((x, y), 1, 1, facecolor="none", edgecolor=style.LINE, hatch=HATCH, lw=0))
        write(y + 0.5, say("strategy.cell_thin", lang), size=11, color=style.MUTED)
        return
    sign = side(measure)
    depth = sign * (FAINTEST + (1 - FAINTEST) * min(abs(measure.mean) / FULL_COLOUR, 1))
    face = style.DIVERGING((1 + depth) / 2)
    axes.add_patch(Rectangle((x, y), 1, 1, facecolor=face, edgecolor=style.PAPER, linewidth=1.5))
    ink = "white" if depth < -0.8 else style.INK
    answer = {1: "knock", 0: "close", -1: "wait"}[sign]
    write(y + 0.76, say(f"strategy.cell_{answer}", lang), size=12.5, color=ink)
    write(y + 0.45, findings.signed(measure.mean), size=11.5, color=ink)
    write(y + 0.19, f"±{measure.margin:.{DIGITS}f}", size=10.5, color=ink)


def _rule_outline(rule: RuleOfThumb) -> list[tuple[int, int]]:
    """Return the corners of a line round the cells in which the rule of thumb knocks, if it ever does."""
    reaches = [sum(rule.knocks(turns.first, row.first) for turns in TURNS) for row in ROWS[rule.by]]
    right = [(reach, y + rise) for y, reach in enumerate(reaches) if reach for rise in (0, 1)]
    return [(0, right[0][1]), *right, (0, right[-1][1]), (0, right[0][1])] if right else []
