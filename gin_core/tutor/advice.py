"""What the tutor says about a move: hints, why not another, and grades with their reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from gin_core.analysis.assess import assess, assess_progressively
from gin_core.analysis.opponents import YARDSTICK, Opponent, is_sound
from gin_core.analysis.prospects import wins_match
from gin_core.analysis.results import Assessment, KnockOrWait, Ranking
from gin_core.message import Message
from gin_core.reasons import knock, moves, opponents
from gin_core.reasons.comparison import Comparison, move_with, side_by_side
from gin_core.reasons.facts import Kind
from gin_core.reasons.names import full_name, level_name, move_name
from gin_core.reasons.pointing import Pointed, pointed_by, with_outs
from gin_core.reasons.why import Account, Stance, account
from gin_core.rules.cards import Card
from gin_core.rules.moves import TAKE, Action, Move
from gin_core.rules.view import View

from .grading import Judgement, passes_after_all


@dataclass(frozen=True)
class Advice:
    """An answer in two depths.

    The first is `lead`, which answers the question asked, and `reasons`: one reason, with its price and any
    large risk. They speak of the cards in `pointed`. The second is the list of `details`, and `comparison`.
    """

    best: Move
    lead: Message
    reasons: Sequence[Message] = ()
    details: Sequence[Message] = ()
    comparison: Comparison | None = None
    pointed: Pointed = field(default_factory=Pointed)
    against: Message | None = None  # a label: whom the figures are against

    def in_words(self, *, detail: bool = False) -> list[Message]:
        """Return the first depth or both as plain text has them, with the outs listed."""
        first = [self.lead, *self.reasons, *self.pointed.outs_line]
        label = [Message("why.against_line", label=self.against)] if self.against else []
        return [*first, *self.details, *label] if detail else first


def prepare(view: View, faced: Opponent) -> Iterator[Assessment]:
    """Do, a round at a time, the searches that advice on a position will read."""
    for level in (YARDSTICK,) if is_sound(faced) else (YARDSTICK, faced):
        yield from assess_progressively(view, opponent=level, catch_up=True)
    if TAKE in view.legal_moves() and assess(view).candidate(TAKE).close:
        yield from _until_settled(view.after_take(), assess(view))


def _until_settled(view: View, meanwhile: Assessment) -> Iterator[Assessment]:
    for step in assess_progressively(view, catch_up=True):
        yield meanwhile
        if step.settled:
            return


def follow(view: View, opponent: Opponent, faced: Opponent) -> Iterator[tuple[Assessment, list[Message]]]:
    """Yield ever finer assessments against `opponent`, the last with its notes on the other level."""
    for step in assess_progressively(view, opponent=opponent, catch_up=True):
        yield step, []
    for _ in prepare(view, faced if is_sound(opponent) else YARDSTICK):
        yield step, []
    yield step, level_notes(step, faced)


def level_notes(ranking: Ranking, faced: Opponent, move: Move | None = None) -> list[Message]:
    """Return how the advice differs against the level faced or, if it assumes less, against sound play."""
    view = ranking.view
    if len(ranking.candidates) == 1:
        return []
    if not is_sound(ranking.opponent):
        return opponents.sound_instead(ranking, assess(view))
    if is_sound(faced):
        return []
    other = assess(view, opponent=faced)
    return (opponents.excuse(ranking, other, move) if move else []) or opponents.exploit(ranking, other)


def advise(
    ranking: Ranking, move: Move | None = None, faced: Opponent = YARDSTICK, *, close: bool = False
) -> Advice:
    """Say why the recommended move is best or, given another, why not that one. `close` is `account`'s."""
    view, best = ranking.view, ranking.candidates[0].move
    if len(ranking.candidates) == 1:
        return Advice(best, Message("coach.hint", move=full_name(view, best)), [Message("why.forced")])
    asked = None if move == best else move
    said = account(ranking, asked, close=close)
    lead = _answer(view, best, said) if asked else _suggestion(view, best, said, confirming=bool(move))
    advice = _told(ranking, lead, said, _gap(ranking, said), *level_notes(ranking, faced, move))
    return replace(advice, comparison=side_by_side(ranking, said.rival.move)) if move else advice


def _told(ranking: Ranking, lead: Message, said: Account, *more: Message) -> Advice:
    view = ranking.view
    details = [*(with_outs(view, each) for each in said.rest), *more]
    pointed = pointed_by(view, said.first, said.reason)
    return Advice(
        ranking.candidates[0].move, lead, said.first, details, None, pointed, opponents.basis(ranking)
    )


def _suggestion(view: View, best: Move, said: Account, *, confirming: bool) -> Message:
    """Return a hint's opening. A take that the lessons forbid is not offered as an alternative."""
    rival = said.rival.move
    names = {"move": full_name(view, best), "other": _beside(view, rival, best)}
    if confirming:
        return Message("coach.is_best", **names)
    if said.stance == Stance.BETTER or (said.stance == Stance.PLAINER and rival == TAKE):
        return Message("coach.hint", **names)
    if {best.action, rival.action} == {Action.KNOCK, Action.DISCARD} and view.least_deadwood:
        return Message("coach.hint_timing", **names)
    return Message("coach.hint_level" if said.stance == Stance.LEVEL else "coach.hint_plainer", **names)


def _beside(view: View, move: Move, best: Move) -> Message:
    """Return what a move is called once the recommended one has been named."""
    return move_name(view, move) if move.action == best.action else full_name(view, move)


def _answer(view: View, best: Move, said: Account) -> Message:
    """Return the opening of the answer to "why not this move?"."""
    move = said.rival.move
    names = {"best": _beside(view, best, move), "move": _beside(view, move, best)}
    if said.stance != Stance.BETTER:
        return Message("coach.level" if said.stance == Stance.LEVEL else "coach.plainer", **names)
    if TAKE in (best, move):
        return Message("coach.take" if best == TAKE else "coach.leave", top=view.pile[-1])
    if (best.action, move.action) == (Action.DISCARD, Action.KNOCK):
        return Message("coach.wait" if view.least_deadwood else "coach.wait_gin", card=best.card)
    if (best.action, move.action) == (Action.KNOCK, Action.DISCARD):
        return Message("coach.go_out", **names)
    return Message("coach.better", **names)


def _gap(ranking: Ranking, said: Account) -> Message:
    view, best, rival = ranking.view, ranking.candidates[0].move, said.rival
    if rival.close:
        return Message("coach.within_noise", best=full_name(view, best), move=full_name(view, rival.move))
    return _cost(view, rival.move, best, rival.loss, rival.loss_error, ranking.opponent, "coach.behind")


def on_knock(result: KnockOrWait) -> Advice:
    """Return the verdict on knocking or waiting, with the hint's reasons."""
    lead, ranking = knock.headline(result), result.ranking
    if ranking is None or ranking.counterpart is None:
        return Advice(result.plans["best_wait"].move, lead, [knock.why_no_knock(result.view)])
    said = account(ranking)
    return _told(ranking, lead, said, *([] if said.reason.kind == Kind.SCORE else knock.score_note(result)))


def on_moves(ranking: Ranking) -> Advice:
    """Return what heads the list of moves: the hint, less the gap, which the list gives."""
    if len(ranking.candidates) == 1:
        return advise(ranking)
    said = account(ranking)
    lead = _suggestion(ranking.view, ranking.candidates[0].move, said, confirming=False)
    return _told(ranking, lead, said, *([] if said.reason.kind == Kind.SCORE else moves.score_note(ranking)))


def hint(view: View, faced: Opponent, selected: Card | None = None) -> Advice:
    """Return sound play's move, explained against the card selected, or else against the plain move."""
    sound = assess(view)
    if selected is None or selected in (sound.best.card, view.just_took):
        return advise(sound, None, faced)
    return why_not_card(view, selected, faced)


def why_not_card(view: View, card: Card, faced: Opponent, *, opponent: Opponent = YARDSTICK) -> Advice:
    """Answer 为什么不打这张？ for a selected card."""
    assessment = assess(view, opponent=opponent)
    move = move_with(assessment, card)
    return advise(assessment, move, faced, close=passes_after_all(assessment, move))


def on_grade(view: View, judgement: Judgement, faced: Opponent) -> Advice:
    """Return the verdict on a graded move with its reasons, which never argue against a move graded good."""
    sound, move, best = assess(view), judgement.move, judgement.best
    lead = verdict(view, judgement, faced)
    if move == best:
        return replace(advise(sound, None, faced), lead=lead)
    if not judgement.good:
        said = _told(sound, lead, account(sound, move))
        reasons = [better(view, judgement), *said.reasons]
        return replace(said, reasons=reasons, comparison=side_by_side(sound, move))
    if not is_sound(faced) and (excuse := opponents.excuse(sound, assess(view, opponent=faced), move)):
        return Advice(best, lead, excuse)
    return _told(sound, lead, account(sound, move, close=True))


def grade_name(judgement: Judgement) -> Message:
    return Message(f"review.grade_{judgement.grade}")


def verdict(view: View, judgement: Judgement, faced: Opponent) -> Message:
    """Return how the move compares with the recommended one. A mistake's does not give the answer away."""
    move, best = judgement.move, judgement.best
    if judgement.good:
        key = "review.was_best" if move == best else "review.was_close"
        return Message(key, move=full_name(view, move), best=full_name(view, best))
    key = "review.cost" if is_sound(faced) else "review.cost_both"
    return _cost(
        view, move, best, judgement.loss, judgement.error, YARDSTICK if is_sound(faced) else faced, key
    )


def better(view: View, judgement: Judgement) -> Message:
    return Message("review.better", best=full_name(view, judgement.best))


def _cost(
    view: View, move: Move, best: Move, loss: float, error: float, level: Opponent, key: str
) -> Message:
    names = {"move": full_name(view, move), "best": full_name(view, best), "level": level_name(level)}
    if wins_match(view, best) and not view.variant.plays_for_margin:
        return Message("review.passed_up_match", **names)
    return Message(key, loss=loss, margin=max(0.1, 2 * error), sound=level_name(YARDSTICK), **names)
