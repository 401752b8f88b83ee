"""A study's results, and their file. It holds measurements only; verdicts are worked out from them."""

import json
import math
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from functools import cache
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from gin_core.analysis.frames import frame
from gin_core.analysis.frozen import frozen_dict
from gin_core.message import GinError
from gin_core.rules.drawn import Drawn

from .design import ADVICE, MAIN_OPPONENT, OPPONENTS, ROWS, SETTINGS, SHARES, TURNS, WAITS, Setting
from .tally import Measure
from .verdicts import Cells, Finding, RuleOfThumb

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1
FILE_NAME = "study.json"
SHIPPED = Path(__file__).with_name(FILE_NAME)
MOST_BYTES = 1_000_000
# What the rule of thumb is compared with, by the points each gives up to the engine.
HABITS = ("rule", "always_knock", "never_knock")


@dataclass(frozen=True)
class Study(Drawn):
    """Named measurements, with the seed, the number of deals and the weights that made them."""

    seed: int
    deals: int
    weights: str
    measures: Mapping[str, Measure] = field(repr=False)

    def finding(self, advice: str) -> Finding:
        _require(advice, tuple(ADVICE))
        cases = {case: self._get(advice, case) for case in ADVICE[advice]}
        shares = {name: self._get(advice, name) for name in SHARES.get(advice, ())}
        return Finding(advice, self._get(advice, "all"), cases, shares)

    def cells(self, setting: Setting = MAIN_OPPONENT, by: str = "deadwood") -> Cells:
        """Return knocking minus the best way of waiting, by turns and `ROWS[by]`, where positions arose."""
        _require(setting, SETTINGS)
        _require(by, tuple(ROWS))
        cells = {}
        for cell in product(TURNS, ROWS[by]):
            gap = min((self._get("map", setting, *cell, wait) for wait in WAITS), key=lambda gap: gap.mean)
            if gap.positions:
                cells[cell] = gap
        return cells

    def rule(self, opponent: str = MAIN_OPPONENT) -> RuleOfThumb:
        _require(opponent, OPPONENTS)
        return RuleOfThumb.fit({by: self.cells(opponent, by) for by in ROWS})

    def upheld_rule(self, setting: Setting = MAIN_OPPONENT) -> RuleOfThumb | None:
        """Return the rule of thumb if its own map bears it out. Oklahoma has none, nor has a small study."""
        if not isinstance(setting, str):
            return None
        rule = self.rule(setting)
        return rule if rule.agrees_with(self.cells(setting, rule.by)) else None

    def cost(self, habit: str = "rule", opponent: str = MAIN_OPPONENT) -> Measure:
        """Return the points that one of `HABITS` gives up to the engine in a deal with a chance to knock."""
        _require(habit, HABITS)
        _require(opponent, OPPONENTS)
        return self._get("cost", opponent, habit)

    def to_frame(self) -> "DataFrame":
        """Return a row for each piece of advice."""
        findings = map(self.finding, ADVICE)
        return frame(
            [{"advice": each.advice, "verdict": each.verdict, **each.overall.row()} for each in findings]
        )

    def _get(self, *path: object) -> Measure:
        return self.measures.get(name_of(*path), Measure())

    def to_json(self) -> str:
        """Return the file's text, a measurement to a line: mean, error, positions, deals."""
        head = {"format": FORMAT, "seed": self.seed, "deals": self.deals, "weights": self.weights}
        lines = [f"{json.dumps(name)}: {json.dumps(astuple(m))}" for name, m in sorted(self.measures.items())]
        return json.dumps(head)[:-1] + ', "measures": {\n' + ",\n".join(lines) + "\n}}\n"

    @classmethod
    def read(cls, path: str | Path) -> "Study":
        """Read a results file, or refuse it with the cause."""
        try:
            with Path(path).open("rb") as file:
                stored = json.loads(file.read(MOST_BYTES))
            if stored["format"] != FORMAT:
                raise GinError("strategy.other_format", path=str(path), found=str(stored["format"])[:20])
            measures = {name: _measure(*numbers) for name, numbers in stored["measures"].items()}
            return cls(
                int(stored["seed"]), int(stored["deals"]), str(stored["weights"]), frozen_dict(measures)
            )
        except GinError:
            raise
        except OSError as error:
            raise GinError("strategy.unreadable", path=str(path), cause=error.strerror) from error
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            raise GinError("strategy.damaged", path=str(path)) from error


@cache
def shipped() -> Study:
    """Return the results that come with the product."""
    return Study.read(SHIPPED)


def name_of(*path: object) -> str:
    return "/".join(map(str, path))


def _measure(mean: float, error: float, positions: int, deals: int) -> Measure:
    if not (math.isfinite(mean) and 0 <= error < math.inf and 0 < deals <= positions):
        raise ValueError("not a measurement")
    return Measure(mean, error, int(positions), int(deals))


def _require(name: object, known: tuple[object, ...]) -> None:
    if name not in known:
        raise GinError("strategy.no_such_name", text=str(name), known=", ".join(map(str, known)))
