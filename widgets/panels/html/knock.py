"""Knock or wait: the verdict that goes above the charts, and the numbers and layoffs that go below."""

from collections.abc import Sequence

from gin_core.analysis.opponents import STYLES, YARDSTICK
from gin_core.analysis.reading import LayoffRisk, invited_layoffs
from gin_core.analysis.results import WINS, KnockOrWait
from gin_core.reasons import knock as verdict
from gin_core.reasons import styles
from gin_core.reasons.goal import by_goal, worth
from gin_core.reasons.names import level_name, move_name
from gin_core.reasons.reading import layoff_chance
from gin_core.text.numbers import signed
from gin_widgets.kit.markup import cards_html, table_html

from .parts import Pen, box, captioned, percent


def verdict_html(result: KnockOrWait, lang: str) -> str:
    pen, badge = Pen(lang), verdict.badge(result)
    name = pen(f"knock.badge_{badge}")
    stamp = f'<span class="gin-stamp is-{badge}" data-verdict="{result.verdict}">{name}</span>'
    reasons = pen.body(*verdict.reasons(result)) if result.done else pen.note("analyzer.refining")
    kind = "verdict" if result.done else "verdict is-rough"
    first, *rest = styles.full_headline(result)
    lead = f'<p class="gin-lead">{pen(first)} <span>{pen.joined(rest)}</span></p>'
    return box(kind, stamp, lead, _by_style(pen, result), reasons)


def _by_style(pen: Pen, result: KnockOrWait) -> str:
    """The row keeps its room while the verdicts are still to come."""
    if not styles.worth_showing(result):
        return ""
    cells = []
    for name in (*STYLES, YARDSTICK):
        badge = verdict.badge(result.by_style[name]) if result.by_style else None
        said = f'<b class="is-{badge}">{pen(f"knock.badge_{badge}")}</b>' if badge else "<b>…</b>"
        cells.append(f'<li data-style="{name}">{pen("style.against", level=level_name(name))}{said}</li>')
    return f'<ul class="gin-by-style" aria-label="{pen("knock.chart_styles")}">{"".join(cells)}</ul>'


def details_html(result: KnockOrWait, lang: str, *, folded: bool = False) -> str:
    pen = Pen(lang)
    details = box("pair", _numbers(pen, result), _layoffs(pen, invited_layoffs(result)))
    return box("part", pen.folded("knock.details", details)) if folded else details


def _numbers(pen: Pen, result: KnockOrWait) -> str:
    plans = verdict.distinct_plans(result)
    heads = [pen.plain(f"knock.head_{name}") for name in ("plan", "points", "win")]
    heads.append(pen.plain(by_goal(result.view, "knock.head_match")))
    figure = signed if result.view.variant.plays_for_margin else percent
    rows = [
        (
            f"<b>{pen(name)}</b>{pen.note(move_name(result.view, plan.move))}",
            signed(plan.points)
            + (f' <span class="gin-muted">±&nbsp;{2 * plan.error:.1f}</span>' if plan.error else ""),
            percent(plan.share(WINS)),
            figure(worth(result.view, plan)),
        )
        for name, plan in plans
    ]
    endings = table_html(
        [pen.plain("knock.tab_endings"), *(pen.plain(name) for name, _ in plans)],
        (
            [pen(f"knock.ending_{each}"), *(percent(plan.outcomes[each]) for _, plan in plans)]
            for each in verdict.endings(result.view)
        ),
    )
    endings += pen.body(*verdict.race_numbers(result))
    return pen.section(
        "knock.numbers",
        table_html(heads, rows),
        pen.note(*verdict.plans_explained(result)),
        pen.folded("knock.all_endings", endings),
        pen.folded("knock.how", pen.note(*verdict.basis(result))),
    )


def _layoffs(pen: Pen, risks: Sequence[LayoffRisk]) -> str:
    rows = [
        box(
            "entry",
            box(
                "cards",
                cards_html(risk.meld),
                '<span class="gin-arrow is-back" aria-hidden="true"></span>' if risk.cards else "",
                *(captioned(card, percent(chance), "layoff") for card, chance in risk.cards.items()),
                f'<span class="gin-aside">{pen(layoff_chance(risk))}</span>',
            ),
        )
        for risk in risks
    ]
    note = pen.note("knock.layoffs_note") if any(risk.cards for risk in risks) else ""
    return pen.section("knock.layoffs", *rows, note) if rows else ""
