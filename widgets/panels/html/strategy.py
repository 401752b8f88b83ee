"""A study's findings as HTML, for the screens and for notebook cells."""

from pathlib import Path

from markupsafe import Markup

from gin_core.lab.studies.design import ADVICE, MAIN_OPPONENT
from gin_core.lab.studies.results import Study
from gin_core.lab.studies.verdicts import Finding, RuleOfThumb
from gin_core.message import Message
from gin_core.text import say
from gin_core.tutor import findings
from gin_widgets.kit.markup import box, concat, inline_style, picture, tag
from gin_widgets.kit.pen import Pen

STYLE = Path(__file__).with_name("strategy.css")


def claim_html(finding: Finding, lang: str, number: str = "") -> Markup:
    """Return a piece of advice as guides give it, with its verdict as a badge."""
    pen = Pen(lang)
    return box(
        "finding",
        tag("h3", number, pen(findings.claim(finding.advice)), class_="gin-claim"),
        tag("span", pen(findings.verdict_name(finding)), class_=f"gin-ruling is-{finding.verdict}"),
    )


def conclusion_html(finding: Finding, lang: str) -> Markup:
    """Return the sentences that back a verdict."""
    return Pen(lang).paragraphs(findings.conclusion(finding))


def verdict_html(finding: Finding, lang: str, number: str = "") -> Markup:
    """Return a piece of advice with its verdict, what to do, and why."""
    return _instructed_html(finding, lang, number) + conclusion_html(finding, lang)


def rule_box_html(label: Message, text: Message, lang: str) -> Markup:
    """Return a rule of thumb, or what stands in its place, under its label."""
    pen = Pen(lang)
    return box("rule", tag("span", pen(label)), pen.body(text))


def rule_html(study: Study, opponent: str, lang: str) -> Markup:
    """Return the rule of thumb against one level and what it costs, if its map bears it out."""
    label, rule = findings.rule_label(opponent), study.upheld_rule(opponent)
    if rule is None:
        return rule_box_html(label, Message("strategy.no_rule"), lang)
    cost = Pen(lang).body(findings.rule_cost(study, opponent))
    return rule_box_html(label, findings.rule_of_thumb(rule), lang) + cost


def drawn(value: Study | Finding | RuleOfThumb, lang: str) -> Markup:
    """Return a result as a notebook shows it."""
    if isinstance(value, Study):
        claims = [_instructed_html(value.finding(name), lang, f"{n}. ") for n, name in enumerate(ADVICE, 1)]
        provenance = Pen(lang).note(findings.provenance(value))
        body = rule_html(value, MAIN_OPPONENT, lang) + concat(claims) + provenance
    elif isinstance(value, Finding):
        body = verdict_html(value, lang) + _chart_html(value, lang)
    else:
        body = box("rule", Pen(lang).body(findings.rule_of_thumb(value)))
    return inline_style(STYLE) + box("study", body)


def _instructed_html(finding: Finding, lang: str, number: str) -> Markup:
    instruction = Pen(lang)(findings.instruction(finding))
    return claim_html(finding, lang, number) + tag("p", tag("b", instruction))


def _chart_html(finding: Finding, lang: str) -> Markup:
    from gin_core.charts.strategy import advice_chart
    from gin_core.charts.style import render

    svg = render(advice_chart(finding, lang), "svg")
    return tag("p", picture(svg, say(f"strategy.{finding.advice}_chart", lang)))
