"""Grading one move on what its player could see. Hints, the coach, reviews and drills all ask here."""

from dataclasses import dataclass
from enum import StrEnum

from gin_core.analysis.race import Race
from gin_core.analysis.results import Estimate
from gin_core.analysis.terms import feeding_clues
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.view import View

from .choosing import LEAST_GAP, arms_of, best_arm

USUAL_OPPONENT = "strong"
MEASURING_WORLDS = 2048
CHANCE_WORLDS = 256  # for the chance of winning alone, when there is no gap to measure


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


# The least gap for each grade, in points and in standard errors.
THRESHOLDS = {Grade.BLUNDER: (6.0, 3), Grade.MISTAKE: (2.5, 3), Grade.SLIP: (LEAST_GAP, 2)}


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """A move against the engine's choice.

    `gap` is the match-winning chance given up, in points' worth; being unbiased, it may be negative.
    `point_value` is the chance that a point is worth. `estimates` are of `best`, then of any other `move`.
    """

    theme: Theme
    gap: float
    error: float
    point_value: float
    estimates: tuple[Estimate, ...]

    @property
    def best(self) -> Move:
        return self.estimates[0].move

    @property
    def move(self) -> Move:
        return self.estimates[-1].move

    @property
    def match_win(self) -> float:
        """The chance of winning the match before the move."""
        return self.estimates[0].match_win

    @property
    def grade(self) -> Grade:
        for grade, (points, errors) in THRESHOLDS.items():
            if self.gap >= points and self.gap > errors * self.error:
                return grade
        return Grade.GOOD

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

    @property
    def chance_lost(self) -> float:
        return min(self.loss * self.point_value, self.match_win)


def is_decision(view: View) -> bool:
    """Return whether the viewer has a choice to make."""
    return len(view.legal_moves()) > 1


def judge(view: View, move: Move | str, opponent: str) -> Judgement:
    """Grade a legal move. The same position and move always get the same grade."""
    move, best = view.check(move), best_arm(view, opponent)
    arms = [best] if move == best.move else [best, *arms_of(view, move)]
    # The best of several noisy estimates is flattered by its own noise, so the worlds that chose it
    # cannot also say how much better it is: the seed differs.
    race = Race(view, arms, seed=1, opponent=opponent)
    for _ in race.rounds(CHANCE_WORLDS if move == best.move else MEASURING_WORLDS, workers=None):
        # The player gets credit for the best way of following their move up.
        played = race.leader(race.live[1:] or race.live)
        gap, error = (chance / race.point for chance in race.gap(0, played))
        if race.played >= MEASURING_WORLDS // 4 and _settled(gap, error):
            break
    return Judgement(
        theme=_theme(view, move, best.move),
        gap=gap,
        error=error,
        point_value=race.point,
        estimates=tuple(Estimate(**race.estimate(arm)) for arm in sorted({0, played})),
    )


def _settled(gap: float, error: float) -> bool:
    """Return whether more worlds are unlikely to matter: the gap is plain, or too small to become a slip."""
    return gap > 6 * error or gap + error < LEAST_GAP


def _theme(view: View, move: Move, best: Move) -> Theme:
    if view.phase != Phase.DISCARD:
        return Theme.DRAW
    if Action.KNOCK in (move.action, best.action):
        return Theme.KNOCK
    if move.card and best.card and feeding_clues(view, move.card) and not feeding_clues(view, best.card):
        return Theme.SAFETY
    return Theme.DISCARD
