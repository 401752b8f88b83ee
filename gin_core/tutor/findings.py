"""A study's findings as messages, for the screen, the charts, the lessons and the command alike."""

from collections.abc import Sequence

from gin_core.lab.studies.design import ADVICE, EARLY, LATE, OPEN_ENDED, OPPONENTS, ROWS, Band, Case, Setting
from gin_core.lab.studies.results import HABITS, Study
from gin_core.lab.studies.tally import Measure
from gin_core.lab.studies.verdicts import DIGITS, Finding, RuleOfThumb, side
from gin_core.message import Message
from gin_core.reasons.names import level_name

# Advice that has an instruction of its own for when it loses in just this case.
EXCEPTIONS: dict[str, Case] = {"early_knock": ROWS["loose"][0], "late_wait": "knock_low"}


def signed(points: float, digits: int = DIGITS) -> str:
    rounded = round(points, digits)
    return f"{rounded:+.{digits}f}".replace("-", "−") if rounded else f"{0:.{digits}f}"


def interval(measure: Measure) -> str:
    """Return points with their 95% interval, as "+1.2 ± 0.3"."""
    return f"{signed(measure.mean)} ± {measure.margin:.{DIGITS}f}"


def size(measure: Measure) -> str:
    """Return `interval` without its sign, for a sentence that says which way it goes."""
    return f"{abs(measure.mean):.{DIGITS}f} ± {measure.margin:.{DIGITS}f}"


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


def instruction(finding: Finding) -> Message:
    """Return what to do against the main opponent, in one sentence that asks only for what gained."""
    if finding.verdict in ("fails", "unproven"):
        return Message(f"strategy.do_{finding.verdict}")
    pays, costs = ([case for case in finding.cases_with(sign) if case not in OPPONENTS] for sign in (1, -1))
    if side(finding.overall) <= 0:
        return Message("strategy.do_only", cases=_named(pays or finding.cases_with(1)))
    if costs and costs != [EXCEPTIONS.get(finding.advice)]:
        return Message("strategy.do_except", cases=_named(costs))
    key = f"strategy.{finding.advice}_do_except" if costs else f"strategy.{finding.advice}_do"
    return Message(key, early=EARLY.last, late=LATE.first)


def conclusion(finding: Finding) -> list[Message]:
    """Return what following the advice is worth, the cases that go the other way, and any shares measured."""
    overall, sign = finding.overall, side(finding.overall)
    if overall.thin:
        return [Message("strategy.too_few", positions=overall.positions)]
    effect = {1: "gains", 0: "no_effect", -1: "loses"}[sign]
    sentences = [Message(f"strategy.{effect}", points=size(overall) if sign else interval(overall))]
    contrary = {case: found for case, found in finding.shown.items() if side(found) not in (0, sign)}
    if sign > 0 and "knock_low" in contrary:
        low = contrary.pop("knock_low")
        sentences = [Message("strategy.late_wait_halves", high=size(overall), low=size(low))]
    for case, found in contrary.items():
        key = "strategy.pays_when" if side(found) > 0 else "strategy.costs_when"
        sentences.append(Message(key, case=case_name(case), points=size(found)))
    if finding.shares:
        shares = {name: percent(share) for name, share in finding.shares.items()}
        sentences.append(Message(f"strategy.{finding.advice}_shares", **shares))
    return sentences


def rule_label(opponent: str) -> Message:
    return Message("strategy.rule_for", level=level_name(opponent))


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
    key = "strategy.rule_cost" if side(cost) > 0 else "strategy.rule_cost_close"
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
        lines += _indented(instruction(finding), *conclusion(finding))
    for opponent in OPPONENTS:
        lines.append(rule_label(opponent))
        if rule := study.upheld_rule(opponent):
            lines += _indented(rule_of_thumb(rule), rule_cost(study, opponent))
        else:
            lines += _indented(Message("strategy.no_rule"))
    return [*lines, provenance(study)]


def _indented(*details: Message) -> list[Message]:
    return [Message("strategy.detail_line", detail=detail) for detail in details]


def _clause(until: int) -> Message:
    if until in (0, OPEN_ENDED):
        return Message("strategy.rule_always" if until else "strategy.rule_never")
    return Message("strategy.rule_until", turn=until)


def _named(cases: Sequence[Case]) -> Message:
    first = case_name(cases[0])
    return Message("strategy.list", first=first, rest=_named(cases[1:])) if cases[1:] else first
