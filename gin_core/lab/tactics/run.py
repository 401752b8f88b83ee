"""Running the experiments on an executor. Each batch depends on its own seed alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import cycle
from random import Random

from gin_core.analysis.terms import is_last_draw
from gin_core.analysis.worlds import kernel_seed
from gin_core.lab.executors import in_order
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.lab.studies.batches import PLAYER, SAMPLED
from gin_core.lab.studies.design import MAIN_OPPONENT, check_size
from gin_core.lab.studies.results import Study
from gin_core.lab.studies.tally import Reading, Tally, tally
from gin_core.lab.studies.trial import Trial
from gin_core.message import GinError
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Phase
from gin_core.rules.variants import STANDARD

from . import cards, knocks
from .results import playing_weights

LEVEL, LOPSIDED, _ = knocks.STANDINGS
# The opponent and the score of each batch, round and round.
ROUND = (
    *[(MAIN_OPPONENT, LEVEL)] * 4,
    (MAIN_OPPONENT, LOPSIDED),
    *((style, LEVEL) for style in ("novice", "quick", "patient")),
)
BATCH_DEALS = 50


@dataclass(frozen=True)
class Batch:
    """Standard deals from one score between the strong player, in seat 0, and `opponent`."""

    opponent: str
    scores: tuple[int, int]
    deals: int
    seed: int
    weights: str


def run_tactics(
    *, deals: int, seed: int, executor: Executor, progress: Callable[[int], object] | None = None
) -> Study:
    """Return the measurements from `deals` deals. `progress` is called with each batch's size."""
    check_size(deals)
    weights = playing_weights()
    batches = [
        Batch(*kind, min(BATCH_DEALS, deals - first), kernel_seed("tactics", seed, first), weights)
        for first, kind in zip(range(0, deals, BATCH_DEALS), cycle(ROUND))
    ]
    totals: dict[str, Tally] = defaultdict(Tally)
    for batch, tallies in zip(batches, in_order(executor, experiments, batches), strict=True):
        for name, found in tallies.items():
            totals[name] += found
        if progress:
            progress(batch.deals)
    return Study(seed, deals, weights, {name: total.measure() for name, total in totals.items()})


def experiments(batch: Batch) -> dict[str, Tally]:
    if (weights := playing_weights()) != batch.weights:
        raise GinError("strategy.mixed_weights", theirs=weights, ours=batch.weights)
    players = PLAYER, batch.opponent
    deals = self_play_deals(players, STANDARD, batch.deals, seed=batch.seed, scores=batch.scores)
    return tally(_readings(deal, batch, number) for number, deal in enumerate(deals))


def _readings(deal: Deal, batch: Batch, number: int) -> Iterator[Reading]:
    sound = batch.opponent == MAIN_OPPONENT
    for ply, (position, _) in enumerate(decisions(deal)):
        seed, phase = kernel_seed(batch.seed, number, ply), position.table.phase
        sampled = Random(seed).random() < SAMPLED
        if phase == Phase.DRAW and sound and batch.scores == LEVEL:
            kind = cards.unmelded_kind(position.view(position.to_move))
            if kind and (sampled or kind.startswith("knock")):
                yield from cards.taking(position, kind, batch.opponent, seed)
        elif phase == Phase.DISCARD and (sound or position.to_move == 0):
            trial = Trial(position, batch.opponent, seed)
            if trial.least_deadwood and sound and batch.scores == LEVEL:
                yield from _at_level_score(trial, sampled=sampled)
            elif trial.least_deadwood and trial.may_knock and not is_last_draw(trial.view):
                yield from knocks.by_score(trial) if sound else knocks.by_style(trial)


def _at_level_score(trial: Trial, *, sampled: bool) -> Iterator[Reading]:
    if is_last_draw(trial.view):
        if trial.may_knock:
            yield from cards.voiding(trial)
        return
    if sampled or trial.view.stock <= cards.ENDGAME:
        yield from cards.defending(trial)
    if trial.may_knock:
        yield from knocks.by_loose_cards(trial)
    if trial.may_knock and sampled:
        yield from knocks.by_score(trial)
        yield from knocks.by_style(trial)
    elif sampled:
        yield from cards.baiting(trial)
