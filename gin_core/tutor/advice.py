"""What the tutor says about a move: hints, grades and their reasons."""

from collections.abc import Sequence

from gin_core.analysis.ranking import move_scores
from gin_core.rules.melds import best_discards
from gin_core.rules.message import Message
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from .choosing import LEAST_GAP, best_move, passes_up_knock
from .explain import move_name, why_better
from .grading import Judgement, judge
from .review import DealReview, Reckoning, decisions_in, loss_per_decision

MOST_RIVALS = 2  # each costs a search


def full_name(view: View, move: Move) -> Message:
    """Return a move together with what it turns down: the upcard, or a knock."""
    if move.action == Action.PASS:
        return Message("review.move_pass", card=view.pile[-1])
    name = move_name(view, move)
    return Message("review.move_wait", move=name) if passes_up_knock(view, move) else name


def hint(view: View, opponent: str) -> tuple[Move, tuple[Message, ...]]:
    """Return the engine's move, and sentences that name and explain it. A review never marks it down."""
    best = best_move(view, opponent)
    return best, (Message("coach.hint", move=full_name(view, best)), *_why_best(view, best, opponent))


def _why_best(view: View, best: Move, opponent: str) -> tuple[Message, ...]:
    """Explain `best` against a tempting move that is worse, and name one that is as good."""
    close: list[Message] = []
    clearest = None
    for rival in _rivals(view, best):
        judged = judge(view, rival, opponent)
        if judged.gap < LEAST_GAP:
            close.append(Message("coach.as_good", move=full_name(view, rival)))
        if clearest is None or judged.gap > clearest.gap:
            clearest = judged
        if not judged.good:
            break
    if clearest is None:
        return (Message("why.forced"),)
    return *why_better(view, clearest.estimates[0], clearest.estimates[1], opponent=opponent), *close[:1]


def _rivals(view: View, best: Move) -> list[Move]:
    """Return what a learner would weigh against `best`: another kind of move, or else the least deadwood."""
    others = [move for move in dict.fromkeys((*move_scores(view), *view.legal_moves())) if move != best]
    tempting = [move for move in others if move.action != best.action][:1]
    if not tempting and best.card:
        least = best_discards(view.hand, keep=view.just_took)
        tempting = [move for move in others if move.card in least][:1]
    return list(dict.fromkeys(tempting + others[:1] + others[2:3]))[:MOST_RIVALS]


def grade_name(judgement: Judgement) -> Message:
    return Message(f"review.grade_{judgement.grade}")


def cost(view: View, judgement: Judgement) -> Message:
    """Return what a mistake lost, without giving away the better move."""
    move = full_name(view, judgement.move)
    return Message("review.cost", move=move, loss=judgement.loss, margin=max(0.1, 2 * judgement.error))


def better(view: View, judgement: Judgement) -> Message:
    return Message("review.better", best=full_name(view, judgement.best))


def verdict(view: View, judgement: Judgement) -> tuple[Message, ...]:
    """Return how the move compares with the engine's."""
    move, best = full_name(view, judgement.move), full_name(view, judgement.best)
    if judgement.move == judgement.best:
        return (Message("review.was_best", move=move),)
    if judgement.good:
        ahead = -judgement.gap > max(LEAST_GAP, 2 * judgement.error)
        return (Message("review.was_ahead" if ahead else "review.was_close", move=move, best=best),)
    return cost(view, judgement), better(view, judgement)


def reasons(view: View, judgement: Judgement, opponent: str) -> tuple[Message, ...]:
    """Return why the engine's move is right, or why it beats a mistake. Close moves have nothing to tell."""
    if judgement.move == judgement.best:
        return _why_best(view, judgement.best, opponent)
    best, played = judgement.estimates
    return () if judgement.good else why_better(view, best, played, opponent=opponent)


def summary(reviews: Sequence[DealReview]) -> Message:
    return Message("review.summary", count=len(decisions_in(reviews)), loss=loss_per_decision(reviews))


def duration(seconds: float) -> Message:
    """Return a wait in its largest whole unit."""
    minutes, hours = max(1, round(seconds / 60)), round(seconds / 3600)
    if minutes < 60:
        return Message("drills.minutes", count=minutes)
    return (
        Message("drills.hours", count=hours)
        if hours < 24
        else Message("drills.days", count=round(hours / 24))
    )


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
