"""The answer to a position as it is handed out: the page's advice, and how other answers would be marked."""

from dataclasses import dataclass

from gin_core.analysis.assess import assess
from gin_core.analysis.opponents import YARDSTICK, Opponent, is_sound
from gin_core.analysis.outs import find_outs
from gin_core.analysis.results import Assessment, KnockOrWait
from gin_core.message import Message
from gin_core.reasons.knock import score_note
from gin_core.reasons.names import full_name, move_name
from gin_core.reasons.outs import outs_headline
from gin_core.rules.moves import Move
from gin_core.rules.view import View

from .advice import on_knock, on_moves, verdict
from .grading import Judgement, grade, narrowly_rejected


@dataclass(frozen=True, kw_only=True)
class Solution:
    lead: Message
    best: Move | None = None  # None when it is not the viewer's turn
    reasons: tuple[Message, ...] = ()
    also_good: tuple[Message, ...] = ()  # the names of the other moves that pass, the author's among them
    authors: tuple[Message, ...] = ()  # the author's answer, and what the judge makes of it
    disputed: bool = False  # whether the judge marks the author's answer down
    knock_or_wait: KnockOrWait | None = None
    against: Message | None = None


def solve(view: View, answer: Move | None = None, opponent: Opponent = YARDSTICK) -> Solution:
    """Return what the analyzer says first of a position, beside the `answer` that an author named."""
    if not view.my_turn:
        outs = find_outs(view, opponent=opponent)
        live = [Message("why.outs_line", label=Message("why.label_outs"), cards=outs.to_meld.live)]
        return Solution(lead=outs_headline(outs), reasons=tuple(live if outs.to_meld.live else ()))
    found = assess(view, opponent=opponent)
    advice = on_knock(found.knock_or_wait) if found.knock_or_wait else on_moves(found)
    lead, *reasons = advice.in_words()
    judged = grade(view, answer, opponent) if answer else None
    disputed = bool(judged and not judged.good)
    if disputed and found.knock_or_wait:
        # A grade counts what the score makes of the points, so it may differ from the verdict's figure.
        reasons += [note for note in score_note(found.knock_or_wait) if note in advice.details]
    passing = _also_good(found)
    if judged and judged.move not in (found.best, *passing):
        passing.append(judged.move)
    return Solution(
        lead=lead,
        best=found.best,
        reasons=tuple(reasons),
        also_good=tuple(move_name(view, move) for move in passing),
        authors=_authors(view, judged, opponent) if judged else (),
        disputed=disputed,
        knock_or_wait=found.knock_or_wait,
        against=advice.against,
    )


def _also_good(found: Assessment) -> list[Move]:
    """A move that the search rejects narrowly may pass when it is graded, so such moves are graded."""
    others = [each for each in found.candidates if each.move != found.best]
    if not is_sound(found.opponent):
        return [each.move for each in others if each.close]
    doubtful = (each for each in others if each.close or narrowly_rejected(each))
    return [each.move for each in doubtful if grade(found.view, each.move).good]


def _authors(view: View, judged: Judgement, opponent: Opponent) -> tuple[Message, ...]:
    move = full_name(view, judged.move)
    if judged.good:
        return (Message("picture.authors_accepted", move=move),)
    differs = Message("picture.coach_differs", verdict=verdict(view, judged, opponent))
    return Message("picture.authors_answer", move=move), differs
