"""Grading one move on what its player could see. The coach, reviews and drills all ask here."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from gin_core.analysis.assess import BEHIND, assess, assess_progressively, settled
from gin_core.analysis.budget import WORLDS, cache_by_budget
from gin_core.analysis.encoding import view_of
from gin_core.analysis.opponents import YARDSTICK, Opponent, is_sound
from gin_core.analysis.race import Race, arms_of
from gin_core.analysis.results import LEAST_GAP, Candidate, Gap, Ranking
from gin_core.analysis.terms import feeding_clues
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.view import View

MEASURING_WORLDS = 2048
MOST_WORLDS = 4 * MEASURING_WORLDS  # for a move that would be marked down, while that is in doubt
CLEAR_LOSS = 1.5  # the least that a drill's or a puzzle's wrong answer loses


class Grade(StrEnum):
    GOOD = "good"
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Theme(StrEnum):
    DRAW = "draw"
    DISCARD = "discard"
    SAFETY = "safety"
    KNOCK = "knock"


# The least gap for each costly grade, in points and in standard errors. Below them lies a slip.
THRESHOLDS = {Grade.BLUNDER: (6.0, 3), Grade.MISTAKE: (2.5, 3)}


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """A move against `best`, the one recommended.

    `gap` is what it gives up in points' worth: against the yardstick or the level faced, whichever is less.
    Being unbiased, it may be negative.
    """

    move: Move
    best: Move
    theme: Theme
    gap: float
    error: float
    least_gap: float = LEAST_GAP

    @property
    def grade(self) -> Grade:
        for grade, (points, errors) in THRESHOLDS.items():
            if self.gap >= points and self.gap > errors * self.error:
                return grade
        return Grade.GOOD if Gap(self.gap, self.error, self.least_gap).close else Grade.SLIP

    @property
    def good(self) -> bool:
        return self.grade == Grade.GOOD

    @property
    def costly(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def loss(self) -> float:
        """The gap if it earns a grade below "good"; otherwise nothing."""
        return 0.0 if self.good else self.gap


def is_decision(view: View) -> bool:
    """Return whether the viewer has a choice to make."""
    return view.my_turn and view.phase != Phase.STOCK_ONLY


def grade(view: View | str, move: Move | str, faced: Opponent = YARDSTICK) -> Judgement:
    """Grade a legal move. It is marked down only if it loses both against sound play and against `faced`.

    The same position and move always get the same grade.
    """
    view = view_of(view)
    move, sound = view.check(move), is_sound(faced)
    gap = shortfall(view, move, YARDSTICK)
    if not (gap.close or sound):
        gap = min(gap, shortfall(view, move, faced), key=lambda each: (not each.close, each.points))
    best = settled(view).best
    return Judgement(
        move=move,
        best=best,
        theme=_theme(view, move, best),
        gap=gap.points,
        error=gap.error,
        least_gap=gap.least,
    )


def is_clear_cut(view: View) -> bool:
    """Return whether every move that the search rejects is surely wrong. Doubtful ones are graded afresh."""
    rejected = (each for each in assess(view).candidates if not each.close)
    doubtful = (each.move for each in rejected if each.loss - BEHIND * each.loss_error < CLEAR_LOSS)
    judged = (grade(view, move) for move in doubtful)
    return all(
        each.loss >= CLEAR_LOSS and _is_sure(Gap(each.gap, each.error, each.least_gap)) for each in judged
    )


def narrowly_rejected(candidate: Candidate) -> bool:
    """Return whether the search rejects a move by so little that a grade's second look may pass it."""
    return not candidate.close and candidate.loss - BEHIND * candidate.loss_error < candidate.least_gap


def passes_after_all(ranking: Ranking, move: Move) -> bool:
    """Return whether a move that the full search against sound play rejects is graded good all the same.

    Knocking against waiting is left as the verdict has it.
    """
    kinds = {move.action, ranking.candidates[0].move.action}
    if ranking.worlds != WORLDS or not is_sound(ranking.opponent) or kinds == {Action.KNOCK, Action.DISCARD}:
        return False
    return narrowly_rejected(ranking.candidate(move)) and grade(ranking.view, move).good


def cleared(view: View, faced: Opponent) -> Iterator[frozenset[Move]]:
    """Yield ever more of the moves that the coach would let pass, so that none has to wait for its grade."""
    moves: frozenset[Move] = frozenset()
    for assessment in assess_progressively(view, catch_up=True):
        if assessment.done:
            moves = frozenset(each.move for each in assessment.candidates if each.close)
        elif assessment.settled:
            moves = frozenset([assessment.best])
        yield moves
    for step in assess_progressively(view, opponent=faced, catch_up=True):
        moves |= {each.move for each in step.candidates if step.done and each.close}
        yield moves
    # A move that the search itself finds a blunder is hardly ever cleared on a second look.
    doubt = THRESHOLDS[Grade.BLUNDER][0]
    for each in (each for each in assessment.candidates if each.loss - 2 * each.loss_error < doubt):
        moves |= set() if grade(view, each.move, faced).costly else {each.move}
        yield moves


@cache_by_budget(maxsize=256)  # The coach works these out before the move is made.
def shortfall(view: View, move: Move, opponent: Opponent) -> Gap:
    """Return how far `move` is behind the best one against that opponent."""
    for assessment in assess_progressively(view, opponent=opponent):
        played, best = assessment.candidate(move), assessment.best
        if assessment.settled and (move == best or played.worlds < assessment.worlds):
            break  # More worlds would change neither the best move nor this one's place.
    if played.close:
        return played.gap
    # The best of several noisy estimates is flattered by its own noise, so the worlds that chose it
    # cannot also say how much better it is: the seed differs.
    race = Race(view, arms_of(view, (best, move)), seed=1, opponent=opponent)
    while True:
        race.play_round(MOST_WORLDS)
        gap = race.shortfall(race.best_way(best), race.best_way(move))
        if _is_measured(gap, race.played):
            return gap


def _is_measured(gap: Gap, worlds: int) -> bool:
    """Return whether to stop: early if the gap is large or too small for a slip, late if a slip is unsure."""
    if worlds >= MEASURING_WORLDS:
        return gap.close or _is_sure(gap) or worlds == MOST_WORLDS
    plain = gap.points > 6 * gap.error or gap.points + gap.error < gap.least
    return plain and worlds >= MEASURING_WORLDS // 4 and (gap.close or _is_sure(gap))


def _is_sure(gap: Gap) -> bool:
    """Return whether a gap is beyond chance, and more than an error beyond what is called close."""
    return gap.points >= max(BEHIND * gap.error, gap.least + gap.error)


def _theme(view: View, move: Move, best: Move) -> Theme:
    if view.phase != Phase.DISCARD:
        return Theme.DRAW
    if Action.KNOCK in (move.action, best.action):
        return Theme.KNOCK
    if move.card and best.card and feeding_clues(view, move.card) and not feeding_clues(view, best.card):
        return Theme.SAFETY
    return Theme.DISCARD
