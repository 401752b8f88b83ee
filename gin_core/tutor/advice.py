"""What the tutor says about a move: hints, why not another, and grades with their reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from gin_core.analysis.assess import assess, assess_progressively
from gin_core.analysis.opponents import YARDSTICK, Opponent, is_sound
from gin_core.analysis.prospects import wins_match
from gin_core.analysis.results import Assessment, KnockOrWait, Ranking
from gin_core.message import Message
from gin_core.reasons import knock, opponents, styles, why
from gin_core.reasons.comparison import Comparison, move_with, side_by_side
from gin_core.reasons.names import full_name, level_name
from gin_core.reasons.pointing import Pointed, point_at
from gin_core.reasons.rivals import tempting
from gin_core.rules.cards import Card
from gin_core.rules.moves import Move
from gin_core.rules.view import View

from .grading import Judgement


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


def _advice(
    ranking: Ranking,
    lead: Message,
    said: list[Message],
    notes: Sequence[Message] = (),
    comparison: Comparison | None = None,
    first: int = 1,
) -> Advice:
    first += sum(each.key in ("why.as_good", "why.exception") for each in said)
    values = [value for each in said[:first] for value in each.facts.values()]
    cards = [card for value in values for card in (value if isinstance(value, tuple) else [value])]
    outs = next((each.facts["outs"] for each in said[:first] if "outs" in each.facts), ())
    pointed = point_at(
        ranking.view, (card for card in cards if isinstance(card, Card)), outs, Message("why.label_outs")
    )
    best, label = ranking.candidates[0].move, opponents.basis(ranking)
    return Advice(best, lead, said[:first], [*said[first:], *notes], comparison, pointed, label)


def on_knock(result: KnockOrWait) -> Advice:
    """Return the verdict on knocking or waiting, with its reasons."""
    lead, *rest = styles.full_headline(result)
    if result.ranking is None:
        return Advice(result.plans["best_wait"].move, lead, knock.reasons(result))
    return _advice(result.ranking, lead, knock.reasons(result), rest)


def prepare(view: View, faced: Opponent) -> Iterator[Assessment]:
    """Do, a round at a time, the searches that advice on a position will read."""
    for level in (YARDSTICK,) if is_sound(faced) else (YARDSTICK, faced):
        yield from assess_progressively(view, opponent=level, catch_up=True)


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


def advise(ranking: Ranking, move: Move | None = None, faced: Opponent = YARDSTICK) -> Advice:
    """Say why the recommended move is best or, given another, why not that one."""
    view, best = ranking.view, ranking.candidates[0].move
    notes = level_notes(ranking, faced, move)
    if move in (None, best):
        lead = Message("coach.hint" if move is None else "coach.is_best", move=full_name(view, best))
        compared = side_by_side(ranking, tempting(ranking).move) if move and ranking.candidates[1:] else None
        return _advice(ranking, lead, why.why_best(ranking), notes, compared)
    assert move
    rival, reasons = ranking.candidate(move), why.why_not(ranking, move)
    if rival.close:
        lead, *reasons = reasons
    else:
        lead = _cost(view, move, best, rival.loss, rival.loss_error, ranking.opponent, "coach.behind")
    return _advice(ranking, lead, reasons, notes, side_by_side(ranking, move))


def hint(view: View, faced: Opponent, selected: Card | None = None) -> Advice:
    """Return sound play's move, explained against the card selected, or else against the plain move."""
    sound = assess(view)
    if selected in (None, sound.best.card, view.just_took):
        return advise(sound, None, faced)
    assert selected
    against = advise(sound, move_with(sound, selected), faced)
    lead = Message("coach.hint", move=full_name(view, sound.best))
    return replace(against, lead=lead, reasons=[against.lead, *against.reasons])


def why_not_card(view: View, card: Card, faced: Opponent, *, opponent: Opponent = YARDSTICK) -> Advice:
    """Answer 为什么不打这张？ for a selected card."""
    assessment = assess(view, opponent=opponent)
    return advise(assessment, move_with(assessment, card), faced)


def on_grade(view: View, judgement: Judgement, faced: Opponent) -> Advice:
    """Return the verdict on a graded move with its reasons, which never argue against a move graded good."""
    sound, move, best = assess(view), judgement.move, judgement.best
    lead = verdict(view, judgement, faced)
    if move == best:
        return _advice(sound, lead, why.why_best(sound), level_notes(sound, faced))
    if not judgement.good:
        reasons = [better(view, judgement), *why.why_not(sound, move)]
        return _advice(sound, lead, reasons, [], side_by_side(sound, move), 2)
    excuse = [] if is_sound(faced) else opponents.excuse(sound, assess(view, opponent=faced), move)
    if excuse:
        return Advice(best, lead, excuse)
    return _advice(sound, lead, why.trade_off(sound, sound.candidate(move))[1:])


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
