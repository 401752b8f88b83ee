"""A study's findings as HTML, for the screens and for notebook cells."""

from base64 import b64encode
from html import escape
from pathlib import Path

from gin_core.lab.studies.design import ADVICE, MAIN_OPPONENT
from gin_core.lab.studies.results import Study
from gin_core.lab.studies.verdicts import Finding, RuleOfThumb
from gin_core.message import Message
from gin_core.text import say, word
from gin_core.tutor import findings
from gin_widgets.kit.markup import rich

STYLE = Path(__file__).with_name("strategy.css")


def claim_html(finding: Finding, lang: str, number: str = "") -> str:
    """Return a piece of advice as guides give it, with its verdict as a badge."""
    claim, verdict = word(findings.claim(finding.advice), lang), word(findings.verdict_name(finding), lang)
    return (
        f'<div class="gin-finding"><h3 class="gin-claim">{rich(number + claim)}</h3>'
        f'<span class="gin-ruling is-{finding.verdict}">{escape(verdict)}</span></div>'
    )


def conclusion_html(finding: Finding, lang: str) -> str:
    """Return the sentences that back a verdict."""
    return "".join(f"<p>{rich(word(message, lang))}</p>" for message in findings.conclusion(finding))


def verdict_html(finding: Finding, lang: str, number: str = "") -> str:
    """Return a piece of advice with its verdict, what to do, and why."""
    return _instructed_html(finding, lang, number) + conclusion_html(finding, lang)


def rule_box_html(label: Message, text: Message, lang: str) -> str:
    """Return a rule of thumb, or what stands in its place, under its label."""
    return (
        f'<div class="gin-rule"><span>{rich(word(label, lang))}</span><p>{rich(word(text, lang))}</p></div>'
    )


def rule_html(study: Study, opponent: str, lang: str) -> str:
    """Return the rule of thumb against one level and what it costs, if its map bears it out."""
    label, rule = findings.rule_label(opponent), study.upheld_rule(opponent)
    if rule is None:
        return rule_box_html(label, Message("strategy.no_rule"), lang)
    cost = rich(word(findings.rule_cost(study, opponent), lang))
    return f"{rule_box_html(label, findings.rule_of_thumb(rule), lang)}<p>{cost}</p>"


def drawn(value: Study | Finding | RuleOfThumb, lang: str) -> str:
    """Return a result as a notebook shows it."""
    if isinstance(value, Study):
        claims = [_instructed_html(value.finding(name), lang, f"{n}. ") for n, name in enumerate(ADVICE, 1)]
        provenance = f'<p class="gin-muted">{rich(word(findings.provenance(value), lang))}</p>'
        body = rule_html(value, MAIN_OPPONENT, lang) + "".join(claims) + provenance
    elif isinstance(value, Finding):
        body = verdict_html(value, lang) + _chart_html(value, lang)
    else:
        body = f'<div class="gin-rule"><p>{rich(word(findings.rule_of_thumb(value), lang))}</p></div>'
    return f'<style>{STYLE.read_text(encoding="utf-8")}</style><div class="gin-study">{body}</div>'


def _instructed_html(finding: Finding, lang: str, number: str) -> str:
    instruction = rich(word(findings.instruction(finding), lang))
    return f"{claim_html(finding, lang, number)}<p><b>{instruction}</b></p>"


def _chart_html(finding: Finding, lang: str) -> str:
    from gin_core.charts.strategy import advice_chart
    from gin_core.charts.style import render

    svg = b64encode(render(advice_chart(finding, lang), "svg")).decode("ascii")
    alt = escape(say(f"strategy.{finding.advice}_chart", lang))
    return f'<p><img src="data:image/svg+xml;base64,{svg}" alt="{alt}"></p>'
