"""A study's findings as messages, for the screen, the charts, the lessons and the command alike."""

from collections.abc import Sequence

from gin_core.lab.studies.design import ADVICE, OPEN_ENDED, OPPONENTS, Band, Case, Setting
from gin_core.lab.studies.results import HABITS, Study
from gin_core.lab.studies.tally import Measure
from gin_core.lab.studies.verdicts import Finding, RuleOfThumb
from gin_core.reasons.names import level_name
from gin_core.rules.message import Message


def signed(points: float, digits: int = 1) -> str:
    rounded = round(points, digits)
    return f"{rounded:+.{digits}f}".replace("-", "−") if rounded else f"{0:.{digits}f}"


def interval(measure: Measure) -> str:
    """Return points with their 95% interval, as "+1.2 ± 0.3"."""
    return f"{signed(measure.mean)} ± {measure.margin:.1f}"


def size(measure: Measure) -> str:
    """Return `interval` without its sign, for a sentence that says which way it goes."""
    return f"{abs(measure.mean):.1f} ± {measure.margin:.1f}"


def percent(measure: Measure) -> str:
    return f"{100 * measure.mean:.0f} ± {max(1, 100 * measure.margin):.0f}%"


def claim(advice: str) -> Message:
    return Message(f"strategy.{advice}")


def verdict_name(finding: Finding) -> Message:
    return Message(f"strategy.{finding.verdict}")


def case_name(case: Case | Setting) -> Message:
    if isinstance(case, Band):
        kind = f"{case.kind}_on" if case.last == OPEN_ENDED else case.kind
        kind = f"{case.kind}_just" if case.last == case.first else kind
        return Message(f"strategy.case_{kind}", first=case.first, last=case.last)
    if case in OPPONENTS:
        return Message("strategy.case_opponent", level=level_name(case))
    return Message(f"strategy.case_{case}")


def map_title(setting: Setting, by: str) -> Message:
    return Message("strategy.map_title", setting=case_name(setting), by=Message(f"strategy.map_by_{by}"))


def conclusion(finding: Finding) -> list[Message]:
    """Return what following the advice is worth, in which cases if that varies, and any shares measured."""
    overall = finding.overall
    if overall.thin:
        return [Message("strategy.too_few", positions=overall.positions)]
    effect = {1: "gains", 0: "no_effect", -1: "loses"}[overall.sign]
    sentences = [Message(f"strategy.{effect}", points=size(overall) if overall.sign else interval(overall))]
    if finding.verdict == "holds_when":
        for sign, key in ((1, "pays_when"), (-1, "costs_when")):
            # Another level that agrees with the overall result is no condition worth stating.
            cases = [c for c in finding.cases_with(sign) if sign != overall.sign or c not in OPPONENTS]
            if cases:
                sentences.append(Message(f"strategy.{key}", cases=_listed([case_name(c) for c in cases])))
    if finding.shares:
        shares = {name: percent(share) for name, share in finding.shares.items()}
        sentences.append(Message(f"strategy.{finding.advice}_shares", **shares))
    return sentences


def rule_of_thumb(rule: RuleOfThumb) -> Message:
    low, high = _clause(rule.low_until), _clause(rule.high_until)
    if low == high:
        return Message("strategy.rule_single", clause=low)
    by = "last_card" if (rule.by, rule.split) == ("loose", 1) else rule.by
    return Message(f"strategy.rule_by_{by}", split=rule.split, above=rule.split + 1, low=low, high=high)


def rule_cost(study: Study, opponent: str) -> Message:
    cost = study.cost("rule", opponent)
    if cost.thin:
        return Message("strategy.too_few", positions=cost.positions)
    costs = {habit: interval(study.cost(habit, opponent)).removeprefix("+") for habit in HABITS}
    key = "strategy.rule_cost" if cost.sign > 0 else "strategy.rule_cost_close"
    return Message(key, positions=cost.positions, **costs)


def provenance(study: Study) -> Message:
    return Message("strategy.provenance", deals=study.deals, seed=study.seed, weights=study.weights)


def report(study: Study) -> list[Message]:
    """Return a whole study as lines of plain text."""
    lines = []
    for number, advice in enumerate(ADVICE, 1):
        finding = study.finding(advice)
        verdict = verdict_name(finding)
        lines.append(Message("strategy.summary_line", number=number, claim=claim(advice), verdict=verdict))
        lines += [Message("strategy.detail_line", detail=detail) for detail in conclusion(finding)]
    for opponent in OPPONENTS:
        lines.append(Message("strategy.rule_for", level=level_name(opponent)))
        details = (rule_of_thumb(study.rule(opponent)), rule_cost(study, opponent))
        lines += [Message("strategy.detail_line", detail=detail) for detail in details]
    return [*lines, provenance(study)]


def _clause(until: int) -> Message:
    if until in (0, OPEN_ENDED):
        return Message("strategy.rule_always" if until else "strategy.rule_never")
    return Message("strategy.rule_until", turn=until)


def _listed(items: Sequence[Message]) -> Message:
    return Message("strategy.list", first=items[0], rest=_listed(items[1:])) if items[1:] else items[0]
