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
from gin_core.kernels.matches import TRACE_ENDING, TRACE_RESULT
from gin_core.kernels.table.turn import VOID
from gin_core.message import Message, in_both_languages
from gin_core.reasons.names import level_name
from gin_core.rules.drawn import Drawn
from gin_core.rules.notation import CardsLike
from gin_core.rules.variants import STANDARD, Variant

from .executors import Progress, in_batches
from .fixtures import Fixture, points_of
from .seats import Entrant
from .studies.tally import FEWEST_DEALS, Measure

if TYPE_CHECKING:
    from pandas import DataFrame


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
    def names(self) -> dict[str, Message | str]:
        """What sentences call `a`, `b` and `against`."""
        typed = {"a": self.a, "b": self.b, "against": self.against}
        return {part: level_name(name) if name in NAMES else name for part, name in typed.items()}

    def account(self) -> list[Message]:
        """Return the finding in a sentence, and then what it rests on."""
        measure = self.measure
        kind = "same" if not self.differed else "thin" if measure.thin else self.verdict
        figures = {
            "gap": f"{self.points:+.2f}".replace("-", "−"),
            "size": abs(self.points),
            "margin": measure.margin,
        }
        counts = {"deals": self.deals, "differed": self.differed, "fewest": FEWEST_DEALS}
        finding = Message(f"lab.gain_{kind}", **self.names, **figures, **counts)
        return [finding] if measure.thin else [finding, Message("lab.gain_basis", **counts)]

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
    variant: Variant | str = STANDARD,
    hand: CardsLike = (),
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = True,
) -> Comparison:
    """Have `a` and then `b` play the same deals against `against`, and return what `a` gains a deal.

    The deals are those of `simulate(a, against)` and `simulate(b, against)` with the same options.
    """
    require_count("deals", deals, least=2)
    fixtures = [Fixture.of(each, against, variant, seed, hand) for each in (a, b)]
    own, size = any(each.is_own for each in fixtures), min(each.batch for each in fixtures)
    work = partial(_ends, fixtures)
    batches = in_batches(work, deals, size, own=own, workers=workers, executor=executor, progress=progress)
    results, endings = np.concatenate(list(batches), axis=1)
    scored = points_of(results)
    gains = scored[:, 0] - scored[:, 1]
    first, second = (each.seats[0].name for each in fixtures)
    if first == second and a is not b:
        first, second = f"{first} (a)", f"{second} (b)"
    return Comparison(
        a=first,
        b=second,
        against=fixtures[0].seats[1].name,
        deals=int(deals),
        differed=int(np.count_nonzero(gains)),
        points=float(gains.mean()),
        error=float(gains.std(ddof=1) / np.sqrt(deals)),
        scored=scored,
        ended=np.where(endings == VOID, OUTCOMES.index("void"), endings + 3 * (results < 0)),
    )


def _ends(fixtures: list[Fixture], numbers: range) -> np.ndarray:
    """Return the results and then the endings, each by deal and by fixture."""
    return np.array([each.play(numbers)[:, [TRACE_RESULT, TRACE_ENDING]] for each in fixtures]).T
