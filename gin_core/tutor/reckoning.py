"""A review's totals in words: the loss a decision, and decisions against luck."""

from collections.abc import Sequence

from gin_core.rules.message import Message

from .review import DealReview, Reckoning, decisions_in, loss_per_decision


def summary(reviews: Sequence[DealReview]) -> Message:
    return Message("review.summary", count=len(decisions_in(reviews)), loss=loss_per_decision(reviews))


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
        Message("review.chance_moved", **parts),
        decisions,
        Message(luck, luck=abs(parts["luck"])),
    )
