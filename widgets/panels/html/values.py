"""Cards, positions and results as a notebook shows them: the panels' HTML, with its style sheet."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from gin_core.reasons.settlement import result_lines
from gin_core.rules.deal import Deal
from gin_core.text import say
from gin_widgets.kit import language
from gin_widgets.kit.markup import cards_html

from . import knock, melds, moves, outs, position, reading
from .parts import Pen, box


def value_html(value: object) -> str | None:
    """Return a value of the public interface as HTML, in the language of the page."""
    draw = _DRAWINGS.get(type(value).__name__)
    if draw is None:
        return None
    lang = language.current()
    return f'<style>{_style()}</style><div class="gin gin-drawn" lang="{lang}">{draw(value, lang)}</div>'


@cache
def _style() -> str:
    sheets = ("static/theme.css", "panels/analysis.css")
    return "\n".join((files("gin_widgets") / sheet).read_text(encoding="utf-8") for sheet in sheets)


def _deal(deal: Deal, lang: str) -> str:
    """A deal in play shows only what the player to move can see."""
    if deal.result is None:
        return position.position_html(deal.view(deal.to_move), lang)
    if deal.result.scored:
        return Pen(lang).body(*result_lines(deal, ("A", "B")))
    if deal.result.showdown is None:
        return Pen(lang).body("table.void")
    return position.showdown_html(deal.result.showdown, lang)


def _knock_or_wait(result: Any, lang: str) -> str:
    from gin_core.charts.plans import plan_chart
    from gin_core.reasons.knock import chart_kinds

    def image(kind: str) -> str:
        return _image(plan_chart(result, kind, lang), say(f"knock.chart_{kind}", lang))

    charts = box("gallery", *map(image, chart_kinds(result.view)))
    return box("findings", knock.verdict_html(result, lang), charts, knock.details_html(result, lang))


def _comparison(gain: Any, lang: str) -> str:
    from gin_core.charts.comparison import comparison_chart

    pen, (finding, *basis) = Pen(lang), gain.account()
    chart = _image(comparison_chart(gain, lang), say("lab.chart_title", lang, **gain.names))
    return box("findings", box("summary", pen.lead(finding), pen.note(*basis)), chart)


def _image(figure: Any, title: str) -> str:
    from gin_core.charts.style import render

    svg = b64encode(render(figure, "svg")).decode("ascii")
    return f'<img src="data:image/svg+xml;base64,{svg}" alt="{escape(title)}" width="100%">'


def _study(value: Any, lang: str) -> str:
    from gin_widgets.panels.html.strategy import drawn

    return drawn(value, lang)


_DRAWINGS: dict[str, Callable[[Any, str], str]] = {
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
    "KnockOrWait": _knock_or_wait,
    "Comparison": _comparison,
    **dict.fromkeys(("Study", "Finding", "RuleOfThumb"), _study),
}
