"""The review of a record, as the command line prints it."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from tqdm import tqdm

from gin_core.formats.record import SEATS, Record
from gin_core.formats.rules_line import format_rules
from gin_core.reasons.house import rules_name, rules_summary, tally_lines
from gin_core.reasons.names import level_name
from gin_core.rules.message import Message
from gin_core.text import say, word
from gin_core.tutor import advice
from gin_core.tutor.reckoning import luck_and_decisions, summary
from gin_core.tutor.review import (
    DealReview,
    Decision,
    costliest,
    decisions_in,
    faced_by_deal,
    loss_per_decision,
    reckon,
    review_deal,
    tally,
)
from gin_core.tutor.version import grader_version

BySeat = Sequence[Sequence[DealReview]]


def review_both(record: Record, lang: str) -> BySeat:
    """Return each seat's reviews, showing a progress bar if standard error is a terminal."""
    reviews: list[list[DealReview]] = [[], []]
    bar = {"desc": say("review.bar", lang), "bar_format": "{l_bar}{bar}| {n}/{total}", "leave": False}
    faced = [faced_by_deal(record.match, record.players, seat) for seat in (0, 1)]
    for number in tqdm(range(len(record.match.deals)), disable=None, **bar):
        for seat in (0, 1):
            *_, review = review_deal(record.match, number, seat, faced[seat][number])
            reviews[seat].append(review)
    return reviews


def as_json(record: Record, reviews: BySeat) -> str:
    reckonings = [reckon(mine) for mine in reviews]
    report = {
        "engine": grader_version(),
        "rules": format_rules(record.match.variant),
        "players": record.players,
        "scores": record.match.scores,
        "totals": [each.total for each in record.match.tally] if record.match.tally else None,
        "deals": len(record.match.deals),
        "loss_per_decision": [loss_per_decision(mine) for mine in reviews],
        "grades": [tally(mine) for mine in reviews],
        "match_win": [{**vars(reckoning), "luck": reckoning.luck} for reckoning in reckonings],
        "decisions": [[_decision_json(decision) for decision in decisions_in(mine)] for mine in reviews],
    }
    return json.dumps(report)


def as_text(record: Record, reviews: BySeat, lang: str) -> str:
    match = record.match
    heading = Message(
        "review.report_heading",
        rules=rules_name(match.variant),
        deals=len(match.deals),
        first=match.scores[0],
        second=match.scores[1],
    )
    said = [heading, rules_summary(match.variant), *tally_lines(match, (SEATS[0], SEATS[1]))]
    lines = [word(message, lang) for message in said if message]
    for seat, mine in enumerate(reviews):
        lines += ["", *_seat_lines(record, seat, mine, lang)]
    return "\n".join(lines)


def _seat_lines(record: Record, seat: int, reviews: Sequence[DealReview], lang: str) -> Iterator[str]:
    faced = faced_by_deal(record.match, record.players, seat)
    level = level_name(faced[-1])
    yield word(Message("review.report_seat", seat=SEATS[seat], name=record.players[seat], level=level), lang)
    grades = Message("review.tally", **{str(grade): count for grade, count in tally(reviews).items()})
    for message in (summary(reviews), grades, *luck_and_decisions(reckon(reviews))):
        yield f"  {word(message, lang)}"
    for rank, decision in enumerate(costliest(reviews), 1):
        view, judged = record.match.deals[decision.deal].rewound(decision.step).view(seat), decision.judgement
        place = say("review.place", lang, deal=decision.deal + 1, turn=decision.turn)
        yield f"  {rank}. {word(advice.grade_name(judged), lang)} · {place}"
        hand = Message("review.hand", cards=view.hand)
        said = advice.on_grade(view, judged, faced[decision.deal])
        for message in (hand, said.lead, *said.reasons, *said.notes):
            yield f"     {word(message, lang)}"


def _decision_json(decision: Decision) -> dict[str, Any]:
    judged = decision.judgement
    return {
        "deal": decision.deal + 1,
        "turn": decision.turn,
        "move": str(judged.move),
        "best": str(judged.best),
        "grade": str(judged.grade),
        "theme": str(judged.theme),
        "loss": judged.loss,
        "gap": judged.gap,
        "error": judged.error,
        "match_win": decision.match_win,
    }
