"""The review of a record, as the command line prints it."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from tqdm import tqdm

from gin_core.analysis.opponents import Opponent
from gin_core.formats.record import Record
from gin_core.formats.record_lines import SEATS
from gin_core.message import Message
from gin_core.reasons.cast import as_rival, player
from gin_core.reasons.house import rules_name, rules_summary, tally_lines
from gin_core.reasons.names import level_name
from gin_core.reasons.settlement import missed_at_showdown, missed_in
from gin_core.rules.deal import Result
from gin_core.rules.variants import format_rules
from gin_core.text import paragraph, say, word
from gin_core.tutor import advice
from gin_core.tutor.duel import Duel, duel, duel_deals
from gin_core.tutor.reckoning import luck_and_decisions, place_of, played_like, summary
from gin_core.tutor.review import (
    DealReview,
    Decision,
    costliest,
    decisions_in,
    faced_by_deal,
    loss_per_decision,
    reckon,
    review_deal,
    showing,
    tally,
)
from gin_core.tutor.version import grader_version
from gin_core.tutor.yardstick import likeness

_SEAT_NAMES = SEATS[0], SEATS[1]


@dataclass(frozen=True)
class SeatReview:
    """The deals in which a seat's cards are known, and whom it faced in each deal of the match."""

    reviews: list[DealReview]
    faced: list[Opponent]


BySeat = Sequence[SeatReview]


def review_both(record: Record, lang: str) -> BySeat:
    """Return each seat's reviews, showing a progress bar if standard error is a terminal."""
    bar = {"desc": say("review.bar", lang), "bar_format": "{l_bar}{bar}| {n}/{total}", "leave": False}
    seats = [SeatReview([], faced_by_deal(record.match, record.players, seat)) for seat in (0, 1)]
    for number, deal in enumerate(tqdm(record.match.deals, disable=None, **bar)):
        for seat in filter(deal.knows, (0, 1)):
            *_, review = review_deal(record.match, number, seat, seats[seat].faced[number])
            seats[seat].reviews.append(review)
    return seats


def as_json(record: Record, seats: BySeat) -> str:
    def pair(figure: Callable[[list[DealReview]], object]) -> list[object]:
        return [figure(seat.reviews) if seat.reviews else None for seat in seats]

    found = _duel(record, seats)
    report = {
        "engine": grader_version(),
        "rules": format_rules(record.match.variant),
        "players": record.players,
        "scores": record.match.scores,
        "totals": [each.total for each in record.match.tally] if record.match.tally else None,
        "deals": len(record.match.deals),
        "loss_per_decision": pair(loss_per_decision),
        "plays_like": pair(lambda mine: likeness(showing(mine)).level),
        "plays_like_range": pair(lambda mine: [(like := likeness(showing(mine))).weakest, like.strongest]),
        "grades": pair(tally),
        "match_win": pair(lambda mine: {**vars(reckoned := reckon(mine)), "luck": reckoned.luck}),
        "duel": found
        and asdict(found) | {name: getattr(found, name) for name in ("luck", "better", "clear", "luckier")},
        "decisions": pair(lambda mine: [_decision_json(decision) for decision in decisions_in(mine)]),
        "better_spreads": [
            {"deal": number, "scored": deal.result.points_for(0), "best": _best_points(deal.result)}
            for number, deal in enumerate(record.match.deals, 1)
            if deal.result and missed_at_showdown(deal, _SEAT_NAMES)
        ],
    }
    return json.dumps(report)


def as_text(record: Record, seats: BySeat, lang: str) -> str:
    match = record.match
    heading = Message(
        "review.report_heading",
        rules=rules_name(match.variant),
        deals=len(match.deals),
        first=match.scores[0],
        second=match.scores[1],
    )
    said = [
        heading,
        rules_summary(match.variant),
        *tally_lines(match, _SEAT_NAMES),
        *missed_in(match, _SEAT_NAMES),
    ]
    lines = [word(message, lang) for message in said if message]
    if found := _duel(record, seats):
        first, second = (
            Message("duel.seat", seat=SEATS[at], name=player(record.players[at])) for at in (0, 1)
        )
        lines += ["", paragraph(found.verdict((first, second)), lang)]
        lines += [f"  {word(message, lang)}" for message in found.basis(_SEAT_NAMES, match)]
    for seat, mine in enumerate(seats):
        lines += ["", *_seat_lines(record, seat, mine.reviews, mine.faced, lang)]
    return "\n".join(lines)


def _duel(record: Record, seats: BySeat) -> Duel | None:
    deals = duel_deals(record.match, record.players)
    by_deal = [{review.deal: review for review in seat.reviews} for seat in seats]
    return duel(record.match, deals, by_deal) if deals else None


def _seat_lines(
    record: Record, seat: int, reviews: Sequence[DealReview], faced: Sequence[Opponent], lang: str
) -> Iterator[str]:
    if not reviews:
        yield say("review.report_unknown", lang, seat=SEATS[seat], name=record.players[seat])
        return
    level, worded = level_name(faced[-1]), partial(word, lang=lang, rival=as_rival(record.players[1 - seat]))
    yield worded(Message("review.report_seat", seat=SEATS[seat], name=record.players[seat], level=level))
    if len(reviews) < len(record.match.deals):
        yield f"  {say('review.some_deals', lang, deals=len(reviews))}"
    grades = Message("review.tally", **{str(grade): count for grade, count in tally(reviews).items()})
    yield f"  {paragraph(played_like(reviews), lang)}"
    # One seat's "luck" takes in the other's play, so it would seem to contradict the summary above.
    is_summed_up = [review.deal for review in reviews] == duel_deals(record.match, record.players)
    for message in (summary(reviews), grades, *(() if is_summed_up else luck_and_decisions(reckon(reviews)))):
        yield f"  {worded(message)}"
    for rank, decision in enumerate(costliest(reviews), 1):
        view, judged = record.match.deals[decision.deal].rewound(decision.step).view(seat), decision.judgement
        place = word(place_of(decision), lang)
        yield f"  {rank}. {word(advice.grade_name(judged), lang)} · {place}"
        hand = Message("review.hand", cards=view.hand)
        said = advice.on_grade(view, judged, faced[decision.deal])
        for message in (hand, *said.in_words(detail=True)):
            yield f"     {worded(message)}"


def _best_points(result: Result) -> int | None:
    return replace(result, scored=None).points_for(0) if result.showdown else None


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
