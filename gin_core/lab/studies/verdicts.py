"""From measurements to conclusions: a verdict on each piece of advice, and a rule of thumb."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

from gin_core.analysis.frames import frame
from gin_core.rules.drawn import Drawn

from .design import POOLED, ROWS, TURNS, Band, Case
from .tally import Measure

if TYPE_CHECKING:
    from pandas import DataFrame

# An interval around zero refutes advice only if it also rules out a gain of this many points.
WORTH_HAVING = 1.0
# A second clause must earn this many points a decision to be worth remembering.
CLAUSE_PRICE = 0.05
DIGITS = 1

Cells = Mapping[tuple[Band, Band], Measure]


def side(measure: Measure) -> int:
    """Return the sign of the interval as it is printed, so that "+1.6 ± 1.6" is too close to call."""
    return measure.sign if round(abs(measure.mean), DIGITS) > round(measure.margin, DIGITS) else 0


@dataclass(frozen=True)
class Finding(Drawn):
    """Points gained by following one piece of advice once, overall and case by case."""

    advice: str
    overall: Measure
    cases: dict[Case, Measure]
    shares: dict[str, Measure]

    @property
    def shown(self) -> dict[Case, Measure]:
        """The cases, with either a pooled one or its parts, and no waiting for a knock that itself loses."""
        hidden: set[Case] = {"wait_low"} if side(self.cases.get("knock_low", Measure())) < 0 else set()
        for whole, parts in POOLED.items():
            split = any(self.cases[part].positions for part in parts if part in self.cases)
            hidden |= {whole} if split else set(parts)
        return {case: measure for case, measure in self.cases.items() if case not in hidden}

    def cases_with(self, sign: int) -> tuple[Case, ...]:
        return tuple(case for case, measure in self.shown.items() if side(measure) == sign)

    @property
    def verdict(self) -> str:
        """One of "holds", "holds_when", "fails" or "unproven"."""
        if side(self.overall) > 0 and not self.cases_with(-1):
            return "holds"
        if side(self.overall) > 0 or self.cases_with(1):
            return "holds_when"
        if not self.overall.thin and self.overall.mean + self.overall.margin < WORTH_HAVING:
            return "fails"
        return "unproven"

    def to_frame(self) -> "DataFrame":
        """Return a row for all the positions, and then a row for each case that arose."""
        cases = {
            "all": self.overall,
            **{case: found for case, found in self.shown.items() if found.positions},
        }
        return frame([{"case": str(case), **measure.row()} for case, measure in cases.items()])


@dataclass(frozen=True)
class RuleOfThumb(Drawn):
    """Knock through turn `low_until` with up to `split` deadwood, and through `high_until` with more.

    Deadwood is counted `by` points ("deadwood") or by cards ("loose").
    """

    by: str
    split: int
    low_until: int
    high_until: int

    def knocks(self, turn: int, amount: int) -> bool:
        return turn <= (self.low_until if amount <= self.split else self.high_until)

    def agrees_with(self, cells: Cells) -> bool:
        """Whether no clear cell of a map in the rule's rows goes against it, and every band of turns has
        a clear cell for it: one that says knock, if the rule ever knocks in those turns.
        """
        for turns in TURNS:
            says = {row: 1 if self.knocks(turns.first, row.first) else -1 for row in ROWS[self.by]}
            found = {row: side(cells.get((turns, row), Measure())) for row in says}
            if any(found[row] == -says[row] for row in says) or max(says.values()) not in found.values():
                return False
        return True

    @classmethod
    def fit(cls, maps: Mapping[str, Cells]) -> "RuleOfThumb":
        """Return the rule that gains most over either map, each cell weighed by how often it came up."""

        def worth(rule: "RuleOfThumb") -> float:
            price = CLAUSE_PRICE * (rule.low_until != rule.high_until)
            return sum(
                (gap.mean * rule.knocks(turns.first, row.first) - price) * gap.positions
                for (turns, row), gap in maps[rule.by].items()
            )

        lasts = (0, *(band.last for band in TURNS))
        splits = [(by, row.last) for by in maps for row in ROWS[by][:-1]]
        return max((cls(*split, low, high) for split, low, high in product(splits, lasts, lasts)), key=worth)
