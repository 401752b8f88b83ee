"""One graded deal, boiled down to what habits are found from. It is small enough to store."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from gin_core.rules.deal import Deal
from gin_core.rules.moves import Move, read_move
from gin_core.rules.view import View
from gin_core.tutor.grading import Judgement, Theme
from gin_core.tutor.review import DealReview

from .spot import Spot
from .temptations import TEMPTATIONS, fitting

PLAIN_MISTAKE = 4.0  # points


@dataclass(frozen=True)
class Case:
    """A move that was not the one advised: the one after `step` earlier moves of deal `deal`, both from 0.

    It `fits` the temptations that it gave in to. `view` is None where only a stored tally was at hand.
    """

    deal: int
    step: int
    turn: int
    judgement: Judgement
    fits: Mapping[str, int] = field(hash=False)
    view: View | None = field(default=None, compare=False, repr=False)

    @property
    def move(self) -> Move:
        return self.judgement.move

    @property
    def best(self) -> Move:
        return self.judgement.best

    @property
    def gap(self) -> float:
        return self.judgement.gap

    @property
    def weight(self) -> float:
        """How much of a plain mistake it is, up to 1: a blunder is no more proof of a habit."""
        # A close move's gap is never put below 0, so noise alone gives it 0.4 of its error on average.
        return min(1.0, (self.gap - 0.4 * self.judgement.error * self.judgement.good) / PLAIN_MISTAKE)

    def row(self) -> dict[str, Any]:
        judged, moves = self.judgement, {"move": str(self.move), "best": str(self.best)}
        figures = {"gap": judged.gap, "error": judged.error, "grade": str(judged.grade)}
        return {"deal": self.deal, "turn": self.turn} | moves | figures


@dataclass(frozen=True)
class DealTally:
    """The count of unaided `decisions`, how often each temptation was `resisted`, and the `cases`."""

    decisions: int
    resisted: Mapping[str, int]
    cases: tuple[Case, ...]

    def to_json(self) -> str:
        """Return it as text, which holds for one `HABITS_VERSION` and one version of the grader."""
        cases = [
            (case.step, case.turn, case.fits, str(j.move), str(j.best), j.theme, j.gap, j.error, j.least_gap)
            for case in self.cases
            for j in [case.judgement]
        ]
        return json.dumps([self.decisions, self.resisted, cases], separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "DealTally":
        decisions, resisted, rows = json.loads(text)
        cases = []
        for step, turn, fits, move, best, theme, gap, error, least in rows:
            moves = {"move": read_move(move), "best": read_move(best)}
            judged = Judgement(**moves, theme=Theme(theme), gap=gap, error=error, least_gap=least)
            cases.append(Case(0, step, turn, judged, fits))
        return cls(decisions, resisted, tuple(cases))


def tally_deal(deal: Deal, review: DealReview, seat: int = 0) -> DealTally:
    """Tally the decisions that `seat` made unaided. It searches nothing."""
    positions, alone = deal.positions(), (each for each in review.decisions if not each.helped)
    return tally_grades((each.step, positions[each.step].view(seat), each.judgement) for each in alone)


def tally_grades(grades: Iterable[tuple[int, View, Judgement]]) -> DealTally:
    """Tally one deal's grades, each given with its step and its position."""
    decisions, resisted, cases = 0, Counter[str](), []
    for step, view, judged in grades:
        spot = Spot(view)
        fits = fitting(spot, judged)
        decisions += 1
        resisted.update(
            key for key, each in TEMPTATIONS.items() if key not in fits and each.tempting(spot, judged.best)
        )
        if judged.move != judged.best:
            cases.append(Case(0, step, view.turn, judged, fits, view))
    return DealTally(decisions, dict(resisted), tuple(cases))
