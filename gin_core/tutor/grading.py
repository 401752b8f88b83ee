"""Grading one move on what its player could see. Hints, the coach, reviews and drills all ask here."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from gin_core.analysis.expert import expert_move
from gin_core.analysis.race import Race
from gin_core.analysis.results import Estimate
from gin_core.analysis.worlds import Arm
from gin_core.rules.cards import Card
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.view import View

USUAL_OPPONENT = "strong"
CHOOSING_WORLDS = 1024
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


# The least gap for each grade, in points and in standard errors. Under a point, the model's own bias
# could be all there is, however many worlds agree.
THRESHOLDS = {Grade.BLUNDER: (6.0, 3), Grade.MISTAKE: (2.5, 3), Grade.SLIP: (1.0, 2)}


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


def best_move(view: View, opponent: str) -> Move:
    """Return the engine's move, found as `expert` finds its own. It does not depend on the move played."""
    return _best_move(view, opponent, CHOOSING_WORLDS)


# A hint, the coach and each answer to a drill all need the same search.
@lru_cache(maxsize=64)
def _best_move(view: View, opponent: str, worlds: int) -> Move:
    return expert_move(view, seed=0)


def judge(view: View, move: Move | str, opponent: str) -> Judgement:
    """Grade a legal move. The same position and move always get the same grade."""
    move, best = view.check(move), best_move(view, opponent)
    arms = [Arm(each) for each in dict.fromkeys((best, move))]
    # The best of several noisy estimates is flattered by its own noise, so the worlds that chose it
    # cannot also say how much better it is: the seed differs.
    race = Race(view, arms, seed=1, opponent=opponent)
    for _ in race.rounds(CHANCE_WORLDS if move == best else MEASURING_WORLDS, workers=None):
        gap, error = (chance / race.point for chance in race.gap(0, len(arms) - 1))
        if race.played >= MEASURING_WORLDS // 4 and _settled(gap, error):
            break
    return Judgement(
        theme=_theme(view, move, best),
        gap=gap,
        error=error,
        point_value=race.point,
        estimates=tuple(Estimate(**race.estimate(arm)) for arm in range(len(arms))),
    )


def _settled(gap: float, error: float) -> bool:
    """Return whether more worlds are unlikely to matter: the gap is plain, or too small to become a slip."""
    return gap > 6 * error or gap + error < THRESHOLDS[Grade.SLIP][0]


def looks_wanted(view: View, card: Card | None) -> bool:
    """Return whether `card` could share a meld with one that the opponent took and still holds."""
    return card is not None and any(
        card.rank == held.rank or (card.suit == held.suit and abs(card.rank - held.rank) <= 2)
        for held in view.opponent_has
    )


def _theme(view: View, move: Move, best: Move) -> Theme:
    if view.phase != Phase.DISCARD:
        return Theme.DRAW
    if Action.KNOCK in (move.action, best.action):
        return Theme.KNOCK
    if looks_wanted(view, move.card) and not looks_wanted(view, best.card):
        return Theme.SAFETY
    return Theme.DISCARD
