"""A study's findings as HTML, for the screens and for notebook cells."""

from base64 import b64encode
from html import escape
from pathlib import Path

from gin_core.lab.studies.design import ADVICE, MAIN_OPPONENT, Setting
from gin_core.lab.studies.results import Study
from gin_core.lab.studies.verdicts import Finding, RuleOfThumb
from gin_core.text import say, word
from gin_core.tutor import findings
from gin_widgets.markup import rich

STYLE = Path(__file__).with_name("strategy.css")


def verdict_html(finding: Finding, lang: str, number: str = "") -> str:
    """Return a piece of advice with its verdict as a badge, and the sentences that back the verdict."""
    sentences = "".join(f"<p>{rich(word(message, lang))}</p>" for message in findings.conclusion(finding))
    return _claim_html(finding, lang, number) + sentences


def rule_html(study: Study, opponent: Setting, lang: str) -> str:
    """Return the rule of thumb against one level and what it costs, or say that Oklahoma has none."""
    if not isinstance(opponent, str):
        return f"<p>{rich(say('strategy.oklahoma_reading', lang))}</p>"
    label = say("strategy.rule_for", lang, level=findings.level_name(opponent))
    rule, cost = findings.rule_of_thumb(study.rule(opponent)), findings.rule_cost(study, opponent)
    return (
        f'<div class="gin-rule"><span>{escape(label)}</span><p>{rich(word(rule, lang))}</p></div>'
        f"<p>{rich(word(cost, lang))}</p>"
    )


def drawn(value: Study | Finding | RuleOfThumb, lang: str) -> str:
    """Return a result as a notebook shows it."""
    if isinstance(value, Study):
        claims = [_claim_html(value.finding(name), lang, f"{n}. ") for n, name in enumerate(ADVICE, 1)]
        provenance = f'<p class="gin-muted">{rich(word(findings.provenance(value), lang))}</p>'
        body = "".join(claims) + rule_html(value, MAIN_OPPONENT, lang) + provenance
    elif isinstance(value, Finding):
        body = verdict_html(value, lang) + _chart_html(value, lang)
    else:
        body = f'<div class="gin-rule"><p>{rich(word(findings.rule_of_thumb(value), lang))}</p></div>'
    return f'<style>{STYLE.read_text(encoding="utf-8")}</style><div class="gin-study">{body}</div>'


def _claim_html(finding: Finding, lang: str, number: str) -> str:
    claim, verdict = word(findings.claim(finding.advice), lang), word(findings.verdict_name(finding), lang)
    return (
        f'<div class="gin-finding"><h3 class="gin-heading">{rich(number + claim)}</h3>'
        f'<span class="gin-ruling is-{finding.verdict}">{escape(verdict)}</span></div>'
    )


def _chart_html(finding: Finding, lang: str) -> str:
    from gin_core.charts.strategy import advice_chart
    from gin_core.charts.style import render

    svg = b64encode(render(advice_chart(finding, lang), "svg")).decode("ascii")
    alt = escape(say(f"strategy.{finding.advice}_chart", lang))
    return f'<p><img src="data:image/svg+xml;base64,{svg}" alt="{alt}"></p>'
