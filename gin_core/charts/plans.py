"""The charts of knock or wait, and of a position's best moves."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gin_core.analysis.results import LOSSES, WINS, Estimate, KnockOrWait, Plan, Ranking
from gin_core.message import Message
from gin_core.reasons import knock, styles
from gin_core.reasons.goal import by_goal, may_overrule_points, worth
from gin_core.reasons.moves import moves_headline
from gin_core.reasons.names import by_limit, level_name, move_name
from gin_core.reasons.position import position_facts
from gin_core.reasons.rivals import worth_weighing
from gin_core.rules.cards import pretty
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Action
from gin_core.rules.view import View
from gin_core.text import paragraph, say, word
from gin_core.text.numbers import percent, signed
from gin_core.tutor.advice import on_knock

from .style import GREY, INK, KNOCK, LINE, MUTED, PAPER, WAIT, chart, fits_a_chart, new_figure

# From the best ending to the worst. Green and purple stay apart for colour-blind readers, and leave the
# colours of knocking and waiting their one meaning.
_ENDINGS = {
    "gin": "#14603f",
    "undercut": "#4fa56f",
    "knock": "#b3dfb0",
    "void": "#dedbd2",
    "lost_to_knock": "#dcc6e4",
    "lost_to_gin": "#a47bba",
    "lost_to_undercut": "#64277a",
}
_DARK = ("gin", "lost_to_undercut")
_WON, _LOST = _ENDINGS["undercut"], _ENDINGS["lost_to_gin"]
_WIDTH = 4.0  # inches; narrower than most charts, to stay legible beside the table


@chart
def plan_chart(result: KnockOrWait, kind: str, lang: str = "zh", *, captioned: bool = False) -> Figure:
    """Return one of `chart_kinds(result.view)`. To stand alone, it is `captioned` with verdict and hand."""
    title, note = say(f"knock.chart_{kind}", lang), say(f"knock.note_{kind}", lang)
    if kind == "points":
        note = word(points_rows(result, lang)[1], lang)
    elif kind == "race":
        note = say(by_limit(result.view, "knock.note_race"), lang)
    lines = [
        word(knock.headline(result), lang),
        " · ".join(word(each, lang) for each in styles.verdicts(result)),
    ]
    lead = "\n".join(filter(None, [*lines, _caption(result, lang)])) if captioned else ""
    figure, axes = new_figure(title, lead=lead, height=_height(result, kind), note=note, width=_WIDTH)
    _PAINTERS[kind](axes, result, lang)
    return figure


@chart
def overview_chart(result: KnockOrWait, lang: str = "zh") -> Figure:
    """Return the verdict with all its charts, one above another."""
    kinds, (first, *rest) = knock.chart_kinds(result.view), on_knock(result).in_words()
    if styles.differ(result):
        kinds = ("styles", *kinds)
    reasons = paragraph(rest, lang)
    method = [Message("knock.note_bars")] if "points" in kinds else []
    method += (*knock.plans_explained(result), knock.basis(result)[0])
    note = paragraph(method, lang)
    title, lead = word(first, lang), f"{reasons}\n{_caption(result, lang)}".strip()
    heights = [_height(result, kind) + 0.3 for kind in kinds]
    figure, unused = new_figure(title, lead=lead, height=sum(heights), note=note)
    place = unused.get_subplotspec()
    unused.remove()
    parts: Any = figure.add_subfigure(place).subfigures(len(kinds), height_ratios=heights)
    for part, kind in zip(parts, kinds, strict=True):
        part.suptitle(say(f"knock.chart_{kind}", lang), x=0.014, ha="left", size=11)
        _PAINTERS[kind](part.subplots(), result, lang)
    return figure


@chart
def moves_chart(analysis: Ranking, lang: str = "zh") -> Figure:
    """Return the expected points of the moves worth weighing."""
    best = worth_weighing(analysis)
    title, note = word(moves_headline(analysis), lang), word(_points_note(analysis.view, best), lang)
    figure, axes = new_figure(title, lead=_caption(analysis, lang), height=0.8 + 0.45 * len(best), note=note)
    _bars(axes, analysis.view, [word(move_name(analysis.view, each.move), lang) for each in best], best, lang)
    return figure


def _height(result: KnockOrWait, kind: str) -> float:
    return 2.45 if kind in ("race", "styles") or len(knock.distinct_plans(result)) > 2 else 1.7


def _caption(result: KnockOrWait | Ranking, lang: str) -> str:
    """Return the hand, and beneath it the rest of what the answer assumes."""
    view = result.view
    best = arrange(view.hand)
    groups = (pretty(group) for group in (*best.melds, best.loose) if group)
    hand = say("analyzer.labelled", lang, label=say("analyzer.zone_hand", lang), value=" | ".join(groups))
    *table, score = position_facts(view)
    drawn = fits_a_chart(getattr(result.opponent, "name", ""))
    level = level_name(result.opponent) if drawn else Message("style.his_own")
    rows = (table, (score, Message("knock.assumed", level=level)))
    return "\n".join([hand, *(" · ".join(word(fact, lang) for fact in row) for row in rows)])


def _named(result: KnockOrWait, lang: str) -> tuple[list[str], list[Plan]]:
    plans = knock.distinct_plans(result)
    return [word(name, lang) for name, _ in plans], [plan for _, plan in plans]


def _rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.45, -0.55)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def _points_mislead(view: View, estimates: Sequence[Estimate]) -> bool:
    """Whether the longest bar is not the likeliest way to win the match, or the way to the best margin."""
    longest = max(estimates, key=lambda each: each.points)
    best = max(worth(view, each) for each in estimates)
    enough = 1 if view.variant.plays_for_margin else 0.005
    return may_overrule_points(view) and best - worth(view, longest) >= enough


def _points_note(view: View, estimates: Sequence[Estimate]) -> Message:
    return Message(
        by_goal(view, "knock.note_match") if _points_mislead(view, estimates) else "knock.note_points"
    )


def _with_chances(view: View, names: Sequence[str], estimates: Sequence[Estimate], lang: str) -> list[str]:
    if not _points_mislead(view, estimates):
        return list(names)
    figure, key = signed if view.variant.plays_for_margin else percent, by_goal(view, "knock.match_chance")
    chances = (say(key, lang, share=figure(worth(view, each))) for each in estimates)
    return [f"{name}\n{chance}" for name, chance in zip(names, chances, strict=True)]


def _bars(axes: Axes, view: View, names: Sequence[str], estimates: Sequence[Estimate], lang: str) -> None:
    low = min(0, *(each.points - 2 * each.error for each in estimates))
    high = max(0, *(each.points + 2 * each.error for each in estimates))
    # A floor on the scale keeps a gap of a fraction of a point from looking large.
    span = max(high - low, 8)
    clear = {"facecolor": PAPER, "linewidth": 0, "pad": 1}
    for row, each in enumerate(estimates):
        colour = KNOCK if each.move.action == Action.KNOCK else WAIT
        axes.barh(row, each.points, height=0.58, color=colour)
        if each.error:
            axes.errorbar(each.points, row, xerr=2 * each.error, color=INK, linewidth=1.2, capsize=3)
        end = max(0, each.points + 2 * each.error)
        axes.text(end + span * 0.03, row, signed(each.points), va="center_baseline", size=11.5, bbox=clear)
    _rows(axes, _with_chances(view, names, estimates, lang))
    axes.axvline(0, color=MUTED, linewidth=0.9)
    axes.set_xlim(low - span * 0.04, low + span * 1.27)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.grid(axis="x")
    axes.set_xlabel(say("knock.axis_points", lang))


def points_rows(result: KnockOrWait, lang: str) -> tuple[list[str], Message]:
    """Return the labels that `paint_points` gives its bars, and the note that goes beneath them."""
    names, plans = _named(result, lang)
    return _with_chances(result.view, names, plans, lang), _points_note(result.view, plans)


def paint_points(axes: Axes, result: KnockOrWait, lang: str) -> None:
    _bars(axes, result.view, *_named(result, lang), lang)


def _styles(axes: Axes, result: KnockOrWait, lang: str) -> None:
    each_style = result.by_style.values()
    reach = 1.1 * max(4, *(abs(each.gap) + 2 * each.gap_error for each in each_style))
    for row, each in enumerate(each_style):
        axes.barh(
            row, each.gap, height=0.58, color={"knock": KNOCK, "wait": WAIT, "close": GREY}[each.verdict]
        )
        axes.errorbar(each.gap, row, xerr=2 * each.gap_error, color=INK, linewidth=1.2, capsize=3)
    _rows(axes, [word(each, lang) for each in styles.verdicts(result)])
    axes.axvline(0, color=MUTED, linewidth=0.9)
    axes.set_xlim(-reach, reach)
    axes.xaxis.set_major_formatter(lambda gap, _place: f"{abs(gap):g}")
    axes.grid(axis="x")
    axes.set_xlabel(say("knock.axis_styles", lang))


def _endings(axes: Axes, result: KnockOrWait, lang: str) -> None:
    names, plans = _named(result, lang)
    for row, plan in enumerate(plans):
        left = 0.0
        for ending, colour in _ENDINGS.items():
            width = plan.outcomes[ending]
            height = min(0.72, 0.35 * len(plans))
            axes.barh(row, width, left=left, height=height, color=colour, edgecolor=PAPER, linewidth=1)
            if width >= 0.08:
                text, size = percent(width), 10 if width >= 0.13 else 8.5
                ink = "white" if ending in _DARK else "black"
                axes.text(
                    left + width / 2, row, text, ha="center", va="center_baseline", size=size, color=ink
                )
            left += width
    _rows(axes, names)
    axes.set(xlim=(0, 1), xticks=[])
    axes.spines["bottom"].set_visible(False)
    # The key names only endings that can be seen: the viewer's wins in one column, the rest in the other.
    seen = [name for name in _ENDINGS if any(plan.outcomes[name] >= 0.005 for plan in plans)]
    columns = [[name for name in seen if (name in WINS) == won] for won in (True, False)]
    columns = [column for column in columns if column]
    keys = [
        Patch(color=_ENDINGS[name], label=say(f"knock.ending_{name}", lang)) if name else Patch(visible=False)
        for column in zip(*zip_longest(*columns), strict=True)
        for name in column
    ]
    axes.legend(
        handles=keys,
        labels=[key.get_label() for key in keys],
        loc="upper right",
        bbox_to_anchor=(1, 0),
        borderaxespad=0.2,
        borderpad=0,
        columnspacing=1.2,
        ncols=len(columns),
        handlelength=1,
        handletextpad=0.5,
        labelspacing=0.25,
    )


def _spread(axes: Axes, result: KnockOrWait, lang: str) -> None:
    names, plans = _named(result, lang)
    step = 5 * result.view.multiplier
    # In steps. The rare scores beyond an edge are drawn in the last bar.
    edges = {sign: max(7, *(-(-_reach(plan, sign) // step) for plan in plans)) for sign in (-1, 1)}
    for row, plan in enumerate(plans):
        bars: defaultdict[int, float] = defaultdict(float)
        for score, part in plan.scores.items():
            # Winning and losing scores never share a bar, and a void deal has its own.
            steps = min(edges[1 if score > 0 else -1], -(-abs(score) // step))
            bars[steps if score > 0 else -steps] += part
        base, tallest = row + 0.42, max(bars.values())
        for steps, part in bars.items():
            if steps:
                middle, width, colour = (abs(steps) - 0.5) * step, 0.86 * step, _WON if steps > 0 else _LOST
            else:
                middle, width, colour = 0, 0.3 * step, MUTED
            axes.bar(middle if steps > 0 else -middle, -0.62 * part / tallest, width, base, color=colour)
        axes.axhline(base, color=LINE, linewidth=0.8, zorder=0)
        for key, endings, x, side in (("lose", LOSSES, 0, "left"), ("win", WINS, 1, "right")):
            text = say(f"knock.share_{key}", lang, share=percent(plan.share(endings)))
            axes.text(
                x, row - 0.12, text, transform=axes.get_yaxis_transform(), ha=side, size=9.5, color=MUTED
            )
    _rows(axes, names)
    axes.axvline(0, color=GREY, linewidth=0.8, zorder=0)
    room = 0.22 * (edges[-1] + edges[1])  # for the words at the left, where losses are bunched
    axes.set_xlim(-(edges[-1] + room) * step, (edges[1] + room / 2) * step)
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2.5, 5, 10]))
    axes.set_xlabel(say("knock.axis_score", lang))


def _reach(plan: Plan, sign: int) -> int:
    """Return how far a plan's wins (1) or losses (-1) go, the rarest half percent aside."""
    beyond = 0.0
    for score in sorted(plan.scores, key=lambda score: -sign * score):
        beyond += plan.scores[score]
        if beyond >= 0.005:
            break
    return max(0, sign * score)


def _race(axes: Axes, result: KnockOrWait, lang: str) -> None:
    plan = knock.gin_plan(result)
    lines = (
        ("knock.race_mine", plan.gin_by_turn, _ENDINGS["gin"], "o-"),
        (by_limit(result.view, "knock.race_theirs"), plan.opponent_out_by_turn, _LOST, "s--"),
    )
    # The chart ends once little is left to happen.
    totals = [mine + theirs for mine, theirs in zip(plan.gin_by_turn, plan.opponent_out_by_turn, strict=True)]
    last = max(1, next(turn for turn, total in enumerate(totals) if total >= totals[-1] - 0.005))
    for key, chances, colour, style in lines:
        label = say(key, lang, share=percent(chances[-1]))
        axes.plot(chances[: last + 1], style, color=colour, markersize=4.5, label=label, clip_on=False)
    axes.set_ylim(0, min(1, 1.15 * max(0.2, plan.gin_by_turn[-1], plan.opponent_out_by_turn[-1])))
    axes.set_xlim(0, last + 0.2)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
    axes.set_xlabel(say("knock.axis_turns", lang))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), borderpad=0, labelspacing=0.25, handlelength=2.6)


_PAINTERS: dict[str, Callable[[Axes, KnockOrWait, str], None]] = {
    "styles": _styles,
    "points": paint_points,
    "endings": _endings,
    "spread": _spread,
    "race": _race,
}
