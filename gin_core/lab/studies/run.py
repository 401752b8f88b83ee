"""Running a whole study on an executor."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import replace

from gin_core.analysis.weights import weights_version
from gin_core.analysis.worlds import kernel_seed
from gin_core.lab.executors import in_order, open_executor
from gin_core.rules.variants import OKLAHOMA, STANDARD

from .batches import Batch, Chance, experiments, first_chances
from .design import DEALS, OPPONENTS, check_size, row_of
from .results import HABITS, Study, name_of
from .tally import Reading, Tally, tally
from .verdicts import RuleOfThumb

# Each kind of deal, and its percentage of the study. The rule of thumb is costed on deals of its own,
# which played no part in choosing it.
KINDS = (
    ("experiments", "strong", STANDARD, 30),
    ("experiments", "casual", STANDARD, 16),
    ("experiments", "novice", STANDARD, 15),
    ("experiments", "strong", OKLAHOMA, 25),
    ("costing", "strong", STANDARD, 4),
    ("costing", "casual", STANDARD, 5),
    ("costing", "novice", STANDARD, 5),
)
BATCH_DEALS = {"experiments": 50, "costing": 10}


def run_study(
    *,
    deals: int = DEALS,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Study:
    """Return a study of `deals` deals. `progress` is called with each batch's size.

    The same seed and size give the same results on any executor. Without one, threads do the work.
    """
    check_size(deals)
    with nullcontext(executor) if executor else open_executor(kind="thread") as pool:
        return _run(pool, deals, seed, progress)


def _run(executor: Executor, deals: int, seed: int, progress: Callable[[int], object] | None) -> Study:
    trying, costing = _batches(deals, seed)
    blank = Study(seed, deals, weights_version(), {})
    totals: dict[str, Tally] = defaultdict(Tally)

    def add(batch: Batch, tallies: dict[str, Tally]) -> None:
        for name, found in tallies.items():
            totals[name] += found
        if progress:
            progress(batch.deals)

    def so_far() -> Study:
        return replace(blank, measures={name: total.measure() for name, total in totals.items()})

    for batch, tallies in zip(trying, in_order(executor, experiments, trying), strict=True):
        add(batch, tallies)
    rules = {opponent: so_far().rule(opponent) for opponent in OPPONENTS}
    for batch, chances in zip(costing, in_order(executor, first_chances, costing), strict=True):
        add(batch, tally(costs(deal, batch.opponent, rules[batch.opponent]) for deal in chances))
    return so_far()


def costs(chances: Sequence[Chance], opponent: str, rule: RuleOfThumb) -> Iterator[Reading]:
    """Yield the points that each habit gives up to the engine, from each first chance to the deal's end."""
    for chance in chances:
        by_rule = rule.knocks(chance.turn, row_of(chance.spread, rule.by).first)
        for habit, knocks in zip(HABITS, (by_rule, True, False), strict=True):
            yield (
                name_of("cost", opponent, habit),
                chance.engine - (0.0 if knocks else chance.waiting_for_gin),
            )


def _batches(deals: int, seed: int) -> tuple[list[Batch], list[Batch]]:
    """Share the deals out among the kinds, and return the batches to experiment on and to cost on."""
    batches: dict[str, list[Batch]] = {purpose: [] for purpose in BATCH_DEALS}
    start = percent = 0
    for purpose, opponent, variant, share in KINDS:
        percent += share
        end, size = deals * percent // 100, BATCH_DEALS[purpose]
        for first in range(start, end, size):
            count = min(size, end - first)
            batches[purpose].append(
                Batch(opponent, variant, count, kernel_seed(seed, first), weights_version())
            )
        start = end
    return batches["experiments"], batches["costing"]
