"""One way of playing against another, on the same cards."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Literal

import numpy as np

from gin_core.analysis.frames import frame
from gin_core.analysis.opponents import NAMES, YARDSTICK
from gin_core.analysis.race import require_count
from gin_core.analysis.results import OUTCOMES
from gin_core.kernels.matches import TRACE_ENDING, TRACE_LENGTH, TRACE_MOVES, TRACE_RESULT
from gin_core.kernels.table.turn import VOID
from gin_core.message import Message, in_both_languages
from gin_core.reasons.names import level_name
from gin_core.rules.drawn import Drawn
from gin_core.rules.notation import CardsLike
from gin_core.rules.variants import STANDARD, Variant
from gin_core.rules.view import View

from .executors import Progress, in_batches
from .fixtures import Fixture, points_of
from .seats import Entrant, Seat
from .starts import Start
from .studies.tally import FEWEST_DEALS, Measure

if TYPE_CHECKING:
    from pandas import DataFrame

    from .differences import Differences

_VOID, _FIRST_LOSS = OUTCOMES.index("void"), OUTCOMES.index("lost_to_gin")


@dataclass(frozen=True, kw_only=True)
class Comparison(Drawn):
    """What `a` gains over `b` in `points` a deal, each playing `against`. `error` is one standard error."""

    a: str
    b: str
    against: str
    deals: int
    differed: int  # deals in which the two scored differently
    points: float
    error: float
    # Each of shape (deals, 2), for `a` and `b`: their points, and their places in OUTCOMES.
    scored: np.ndarray = field(compare=False, repr=False)
    ended: np.ndarray = field(compare=False, repr=False)
    start: Start = field(default=Start(STANDARD), compare=False, repr=False)
    # By deal, where the moves differed: the trace up to there, and then the two moves.
    partings: dict[int, np.ndarray] = field(default_factory=dict, compare=False, repr=False)

    @property
    def measure(self) -> Measure:
        """The gain as the studies judge one. Only the deals that differed are evidence of its size."""
        return Measure(self.points, self.error, self.deals, self.differed)

    @property
    def interval(self) -> tuple[float, float]:
        """Holds the gain with 95% confidence."""
        return self.points - self.measure.margin, self.points + self.measure.margin

    @property
    def verdict(self) -> Literal["better", "worse", "close"]:
        sign = self.measure.sign
        return "better" if sign > 0 else "worse" if sign < 0 else "close"

    @property
    def match_win(self) -> float:
        """What `a` gains in the chance of winning the match, if `strong` plays both seats after the deal."""
        return self._match_measure().mean

    @property
    def match_win_error(self) -> float:
        return self._match_measure().error

    def _match_measure(self) -> Measure:
        signs = np.select([self.ended == _VOID, self.ended < _FIRST_LOSS], [0, 1], -1)
        a, b = (self.start.match_wins(*side) for side in zip(self.scored.T, signs.T, strict=True))
        return Measure(*_mean_and_error(a - b), self.deals, self.differed)

    @property
    def names(self) -> dict[str, Message | str]:
        """What sentences call `a`, `b` and `against`."""
        typed = {"a": self.a, "b": self.b, "against": self.against}
        return {part: level_name(name) if name in NAMES else name for part, name in typed.items()}

    def account(self) -> list[Message]:
        """Return the finding in a sentence, and then what it rests on."""
        measure = self.measure
        kind = "same" if not self.differed else "thin" if measure.thin else self.verdict
        figures = {"gap": self.points, "size": abs(self.points), "margin": measure.margin}
        counts = {"deals": self.deals, "differed": self.differed, "fewest": FEWEST_DEALS}
        finding = Message(f"lab.gain_{kind}", **self.names, **figures, **counts)
        return (
            [finding] if measure.thin else [finding, *self._on_match(), Message("lab.gain_basis", **counts)]
        )

    def _on_match(self) -> list[Message]:
        """Once there is a score, points can mislead: a player may be right to give some up."""
        if not any(self.start.scores):
            return []
        measure, (mine, theirs) = self._match_measure(), self.start.scores
        kind = {1: "better", 0: "close", -1: "worse"}[measure.sign]
        gap = 100 * measure.mean
        figures = {"gap": gap, "size": abs(gap), "margin": 100 * measure.margin}
        return [Message(f"lab.match_{kind}", **self.names, **figures, mine=mine, theirs=theirs)]

    def differences(self) -> "Differences":
        """Return a row for each deal's first move on which the two differed. `position(row)` leads there."""
        from .differences import differences_of

        return differences_of(self.start, self.partings, self.scored)

    def to_frame(self) -> "DataFrame":
        """Return a row a deal: what each scored, how the deal ended for each, and the gain."""
        (a, b), (a_ended, b_ended) = self.scored.T, np.array(OUTCOMES, object)[self.ended.T]
        columns = {"a_points": a, "b_points": b, "gain": a - b, "a_outcome": a_ended, "b_outcome": b_ended}
        return frame({"deal": range(self.deals), **columns})

    def __str__(self) -> str:
        return in_both_languages(*self.account())


def compare(
    a: Entrant,
    b: Entrant,
    *,
    against: Entrant = YARDSTICK,
    deals: int = 2000,
    seed: int = 0,
    variant: Variant | str | None = None,
    scores: tuple[int, int] | None = None,
    hand: CardsLike = (),
    position: View | str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = True,
) -> Comparison:
    """Have `a` and then `b` play the same deals against `against`, and return what `a` gains a deal.

    The deals are those of `simulate(a, against)` and `simulate(b, against)` with the same options.
    """
    require_count("deals", deals, least=2)
    *compared, other = Seat.of(a), Seat.of(b), Seat.of(against)
    start = Start.of(
        variant=variant, scores=scores, seed=seed, hand=hand, position=position, opponent=other.likeness
    )
    fixtures = [Fixture((each, other), start) for each in compared]
    own, size = any(each.is_own for each in fixtures), min(each.batch for each in fixtures)
    work = partial(_ends, fixtures)
    batches = in_batches(work, deals, size, own=own, workers=workers, executor=executor, progress=progress)
    ends, partings = zip(*batches, strict=True)
    results, endings = np.concatenate(ends, axis=1)
    scored = points_of(results)
    gains = scored[:, 0] - scored[:, 1]
    points, error = _mean_and_error(gains)
    first, second = (each.name for each in compared)
    if first == second and a is not b:
        first, second = f"{first} (a)", f"{second} (b)"
    return Comparison(
        a=first,
        b=second,
        against=other.name,
        deals=int(deals),
        differed=int(np.count_nonzero(gains)),
        points=points,
        error=error,
        scored=scored,
        ended=np.where(endings == VOID, _VOID, endings + _FIRST_LOSS * (results < 0)),
        start=start,
        partings={number: trace for batch in partings for number, trace in batch.items()},
    )


def _mean_and_error(gains: np.ndarray) -> tuple[float, float]:
    return float(gains.mean()), float(gains.std(ddof=1) / np.sqrt(len(gains)))


def _ends(fixtures: list[Fixture], numbers: range) -> tuple[np.ndarray, dict[int, np.ndarray]]:
    """Return the results and then the endings, each by deal and by fixture; and where the moves parted."""
    a, b = traces = np.array([each.play(numbers) for each in fixtures])
    unlike, partings = a[:, TRACE_MOVES:] != b[:, TRACE_MOVES:], {}
    for row in np.flatnonzero(unlike.any(axis=1)).tolist():
        step = unlike[row].argmax()
        parting = np.append(a[row, : TRACE_MOVES + step + 1], b[row, TRACE_MOVES + step]).astype(np.int16)
        parting[TRACE_LENGTH] = step
        partings[numbers[row]] = parting
    return traces[:, :, [TRACE_RESULT, TRACE_ENDING]].T, partings
