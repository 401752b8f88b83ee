"""A review in words: whom the person played like, what they did well, and decisions against luck."""

from collections.abc import Sequence

from gin_core.analysis.prospects import prospect
from gin_core.analysis.terms import feeding_clues
from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from .grading import Grade
from .review import DealReview, Decision, Reckoning, decisions_in, loss_per_decision, showing, tally
from .yardstick import ENOUGH, Likeness, likeness


def summary(reviews: Sequence[DealReview]) -> Message:
    if not (count := len(decisions_in(reviews))):
        return Message("review.no_decisions")
    return Message("review.summary", count=count, loss=loss_per_decision(reviews))


def rank_name(rank: str) -> Message:
    return Message(f"table.{rank}")


def rank_range(like: Likeness) -> Message:
    if like.weakest == like.strongest:
        return rank_name(like.level)
    return Message("progress.between", weakest=rank_name(like.weakest), strongest=rank_name(like.strongest))


def plays_like(like: Likeness) -> list[Message]:
    """Return the level, and then how sure that is."""
    if not like.decisions:
        return [Message("progress.like_none")]
    if not like.enough:
        return [Message("progress.like_too_few", count=like.decisions, enough=ENOUGH)]
    key = "progress.like_firm" if like.weakest == like.strongest else "progress.like_range"
    return [
        Message("progress.like", level=rank_name(like.level)),
        Message(key, count=like.decisions, range=rank_range(like)),
    ]


def played_like(reviews: Sequence[DealReview]) -> list[Message]:
    helped = sum(decision.helped for decision in decisions_in(reviews))
    if helped and helped == len(decisions_in(reviews)):
        return [Message("progress.like_all_helped")]
    return [
        *plays_like(likeness(showing(reviews))),
        *[Message("progress.like_helped", count=helped)] * bool(helped),
    ]


def praise(reviews: Sequence[DealReview], finest: tuple[Decision, View] | None) -> Message | None:
    """Return the finest decision against the plain move that it beat, or else the count of good ones."""
    if finest and finest[0].beat:
        decision, view = finest
        return _outplaying(view, decision.judgement.move, finest[0].beat[0], place_of(decision))
    good = tally(reviews)[Grade.GOOD]
    return Message("review.fine_count", good=good, count=len(decisions_in(reviews))) if good else None


def _outplaying(view: View, move: Move, plain: Move, place: Message) -> Message:
    """Name what sets two discards apart, if that can be seen without a search."""
    names = {"place": place, "move": full_name(view, move), "plain": full_name(view, plain)}
    if move.card and plain.card and move.action == plain.action == Action.DISCARD:
        kept, lost = prospect(view, move), prospect(view, plain)
        if len(kept.gin_outs) > len(lost.gin_outs):
            return Message("review.fine_gin", more=len(kept.gin_outs), fewer=len(lost.gin_outs), **names)
        if len(kept.outs) > len(lost.outs):
            return Message("review.fine_outs", more=len(kept.outs), fewer=len(lost.outs), **names)
        if (took := feeding_clues(view, plain.card)) and not feeding_clues(view, move.card):
            return Message("review.fine_safe", took=took, **names)
    return Message("review.fine_move", **names)


def place_of(decision: Decision) -> Message:
    return Message("review.place", deal=decision.deal + 1, turn=decision.turn)


def whole_percents(reckoning: Reckoning) -> dict[str, int]:
    """Return a reckoning rounded so that it still adds up."""
    before, after, lost = (round(100 * part) for part in (reckoning.before, reckoning.after, reckoning.lost))
    return {"before": before, "lost": lost, "luck": after - before + lost, "after": after}


def luck_and_decisions(reckoning: Reckoning) -> tuple[Message, ...]:
    """Return which weighed more, then how far each moved the chance of winning the match."""
    parts = whole_percents(reckoning)
    margin = max(1, round(200 * reckoning.lost_error))
    if parts["lost"]:
        decisions = Message("review.decisions_lost", lost=parts["lost"], margin=margin)
    else:
        decisions = Message("review.decisions_little" if reckoning.lost else "review.decisions_clean")
    luck = (
        "review.luck_gave"
        if parts["luck"] > 0
        else "review.luck_took"
        if parts["luck"]
        else "review.luck_even"
    )
    lead = parts["lost"] - abs(parts["luck"])
    weightier = "alike" if abs(lead) <= margin else "decisions" if lead > 0 else "luck"
    return (
        Message(f"review.weighed_{weightier}"),
        decisions,
        Message(luck, luck=abs(parts["luck"])),
    )
