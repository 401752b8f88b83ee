"""Cards, positions and results as a notebook shows them: the panels' HTML, with its style sheet."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from gin_core.reasons.settlement import result_lines
from gin_core.rules.deal import Deal
from gin_core.text import Key, say
from gin_widgets.kit import language
from gin_widgets.kit.markup import box, for_browser, inline_style, picture, tag
from gin_widgets.kit.pen import Pen
from gin_widgets.table.chips import cards_html

from . import advice, habits, knock, melds, moves, outs, position, reading, workbook


def value_html(value: object) -> str | None:
    """Return a value of the public interface as HTML, in the language of the page."""
    draw = _DRAWINGS.get(type(value).__name__)
    if draw is None:
        return None
    lang = language.current()
    return for_browser(_style() + tag("div", draw(value, lang), class_="gin gin-drawn", lang=lang))


@cache
def _style() -> Markup:
    panels = Path(__file__).parents[1]
    return inline_style(panels.parent / "static" / "theme.css", panels / "analysis.css", advice.STYLE)


def _deal(deal: Deal, lang: str) -> Markup:
    """A deal in play shows only what the player to move can see."""
    if deal.result is None:
        return position.position_html(deal.view(deal.to_move), lang)
    if deal.result.scored:
        return Pen(lang).body(*result_lines(deal, ("A", "B")))
    if deal.result.showdown is None:
        return Pen(lang).body(Key("table.void"))
    return position.showdown_html(deal.result.showdown, lang)


def _knock_or_wait(result: Any, lang: str) -> Markup:
    from gin_core.charts.plans import plan_chart
    from gin_core.reasons.knock import chart_kinds

    def image(kind: str) -> Markup:
        return _image(plan_chart(result, kind, lang), say(f"knock.chart_{kind}", lang))

    charts = box("gallery", *map(image, chart_kinds(result.view)))
    return box("findings", knock.verdict_html(result, lang), charts, knock.details_html(result, lang))


def _comparison(gain: Any, lang: str) -> Markup:
    from gin_core.charts.comparison import comparison_chart

    pen, (finding, *basis) = Pen(lang), gain.account()
    basis += [Key("lab.see_differences")] * bool(gain.partings)
    chart = _image(comparison_chart(gain, lang), say("lab.chart_title", lang, **gain.names))
    return box("findings", box("summary", pen.lead(finding), pen.note(*basis)), chart)


def _image(figure: Any, title: str) -> Markup:
    from gin_core.charts.style import render

    return picture(render(figure, "svg"), title, width="100%")


def _study(value: Any, lang: str) -> Markup:
    from gin_widgets.panels.html.strategy import drawn

    return drawn(value, lang)


_DRAWINGS: dict[str, Callable[[Any, str], Markup]] = {
    "Card": lambda card, _lang: cards_html([card]),
    "Cards": lambda cards, _lang: cards_html(cards),
    "Arrangement": melds.arrangement_html,
    "Showdown": position.showdown_html,
    "View": position.position_html,
    **dict.fromkeys(("Deal", "SeenDeal", "ResumedDeal"), _deal),
    "MeldChoice": melds.melds_html,
    "Outs": outs.outs_html,
    "OpponentRead": reading.reading_html,
    **dict.fromkeys(("Analysis", "Assessment"), moves.moves_html),
    "Habit": habits.habit_html,
    "Habits": habits.habits_html,
    "Workbook": workbook.workbook_html,
    "Item": workbook.item_html,
    "KnockOrWait": _knock_or_wait,
    "Comparison": _comparison,
    **dict.fromkeys(("Study", "Finding", "RuleOfThumb"), _study),
}
