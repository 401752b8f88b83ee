"""Knock or wait: the verdict that goes above the charts, and the numbers and layoffs that go below."""

from collections.abc import Sequence

from markupsafe import Markup

from gin_core.analysis.reading import LayoffRisk, invited_layoffs
from gin_core.analysis.results import WINS, KnockOrWait
from gin_core.message import Message
from gin_core.reasons import knock as verdict
from gin_core.reasons import styles
from gin_core.reasons.goal import by_goal, worth
from gin_core.reasons.names import level_name, move_name
from gin_core.reasons.reading import layoff_chance
from gin_core.text import Key
from gin_core.text.numbers import percent, signed
from gin_core.tutor.advice import on_knock
from gin_widgets.kit.markup import box, muted, table_html, tag
from gin_widgets.kit.pen import Pen
from gin_widgets.table.chips import captioned, cards_html

from .advice import reasons_html


def verdict_html(result: KnockOrWait, lang: str) -> Markup:
    """An unfinished verdict is drawn without reasons, since they would change under the reader's eyes."""
    pen, badge = Pen(lang), verdict.badge(result)
    name = pen(Key(f"knock.badge_{badge}"))
    stamp = tag("span", name, class_=f"gin-stamp is-{badge}", data_verdict=result.verdict)
    lead = pen.lead(verdict.headline(result))
    if not result.done:
        return box("verdict is-rough", stamp, lead, pen.note(Key("analyzer.refining")))
    row = _by_style(pen, result) if styles.differ(result) else Markup()
    folded, shown = (Markup(), row) if styles.overturn(result) else (row, Markup())
    return box("verdict", stamp, lead, tag("div", reasons_html(on_knock(result), pen, more=folded), shown))


def _by_style(pen: Pen, result: KnockOrWait) -> Markup:
    cells = []
    for name, each in result.by_style.items():
        badge = verdict.badge(each)
        said = tag("b", pen(Key(f"knock.badge_{badge}")), class_=f"is-{badge}")
        cells.append(tag("li", pen(Message("style.against", level=level_name(name))), said, data_style=name))
    return tag("ul", *cells, class_="gin-by-style", aria_label=pen.plain(Key("knock.chart_styles")))


def details_html(result: KnockOrWait, lang: str) -> Markup:
    pen = Pen(lang)
    return box("pair", _numbers(pen, result), _layoffs(pen, invited_layoffs(result)))


def _numbers(pen: Pen, result: KnockOrWait) -> Markup:
    plans = verdict.distinct_plans(result)
    heads = [pen.plain(Key(f"knock.head_{name}")) for name in ("plan", "points", "win")]
    heads.append(pen.plain(Message(by_goal(result.view, "knock.head_match"))))
    figure = signed if result.view.variant.plays_for_margin else percent
    rows = [
        (
            tag("b", pen(name)) + pen.note(move_name(result.view, plan.move)),
            signed(plan.points)
            + (" " + muted(f"±\N{NO-BREAK SPACE}{2 * plan.error:.1f}") if plan.error else ""),
            percent(plan.share(WINS)),
            figure(worth(result.view, plan)),
        )
        for name, plan in plans
    ]
    endings = table_html(
        [pen.plain(Key("knock.tab_endings")), *(pen.plain(name) for name, _ in plans)],
        (
            [pen(Key(f"knock.ending_{each}")), *(percent(plan.outcomes[each]) for _, plan in plans)]
            for each in verdict.endings(result.view)
        ),
    )
    endings += pen.body(*verdict.race_numbers(result))
    return pen.section(
        Key("knock.numbers"),
        table_html(heads, rows),
        pen.note(*verdict.plans_explained(result)),
        pen.folded(Key("knock.all_endings"), endings),
        pen.folded(Key("knock.how"), pen.note(*verdict.basis(result))),
    )


def _layoffs(pen: Pen, risks: Sequence[LayoffRisk]) -> Markup:
    rows = [
        box(
            "entry",
            box(
                "cards",
                cards_html(risk.meld),
                tag("span", class_="gin-arrow is-back", aria_hidden="true") if risk.cards else "",
                *(captioned(card, percent(chance), "layoff") for card, chance in risk.cards.items()),
                tag("span", pen(layoff_chance(risk)), class_="gin-aside"),
            ),
        )
        for risk in risks
    ]
    note = pen.note(Key("knock.layoffs_note")) if any(risk.cards for risk in risks) else ""
    return pen.section(Key("knock.layoffs"), *rows, note) if rows else Markup()
