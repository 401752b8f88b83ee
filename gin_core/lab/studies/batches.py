"""The pieces of work that a study hands out. Each depends on its own seed alone, wherever it runs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from gin_core.analysis.queries import compare_moves
from gin_core.analysis.weights import weights_version
from gin_core.analysis.worlds import kernel_seed
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.message import GinError
from gin_core.rules.melds import Arrangement
from gin_core.rules.moves import Action, Move
from gin_core.rules.table import LAST_STOCK
from gin_core.rules.variants import Variant

from .discards import Rivals, common_rivals, dead_pair_rivals, gin_only_rivals, holds_dead_pair
from .knocks import knock_readings
from .tally import Reading, Tally, tally
from .trial import ORDERS, RARE_ORDERS, Trial

PLAYER = "strong"
# Most turns could test some advice on discarding. Trying this share leaves time for more deals.
SAMPLED = 0.25
ENGINE_WORLDS = 256


@dataclass(frozen=True)
class Batch:
    """Deals between the strong player, in seat 0, and `opponent`."""

    opponent: str
    variant: Variant
    deals: int
    seed: int
    weights: str


@dataclass(frozen=True)
class Chance:
    """A player's first chance to knock in a deal, and what each course brought beyond knocking at once."""

    turn: int
    spread: Arrangement
    engine: float
    waiting_for_gin: float


def experiments(batch: Batch) -> dict[str, Tally]:
    """Run the experiments that the batch's positions allow."""
    luck = Random(batch.seed)
    return tally(
        [reading for trial in trials for reading in _readings(trial, sampled=luck.random() < SAMPLED)]
        for trials in _trials(batch)
    )


def first_chances(batch: Batch) -> list[list[Chance]]:
    """Return, deal by deal, each strong player's first chance to knock."""
    return [[_chance(trial) for trial in _firsts(trials)] for trials in _trials(batch)]


def _firsts(trials: list[Trial]) -> Iterable[Trial]:
    return {trial.deal.to_move: trial for trial in reversed(trials) if trial.may_knock}.values()


def _trials(batch: Batch) -> Iterator[list[Trial]]:
    """Yield, deal by deal, the strong player's discards, but for Gin in hand and the last draw."""
    if weights_version() != batch.weights:
        raise GinError("strategy.mixed_weights", theirs=weights_version(), ours=batch.weights)
    seats = (0, 1) if batch.opponent == PLAYER else (0,)
    deals = self_play_deals((PLAYER, batch.opponent), batch.variant, batch.deals, seed=batch.seed)
    for number, deal in enumerate(deals):
        trials = [
            Trial(position, batch.opponent, kernel_seed(batch.seed, number, ply))
            for ply, (position, move) in enumerate(decisions(deal))
            if move.card and position.to_move in seats and position.table.stock > LAST_STOCK
        ]
        yield [trial for trial in trials if trial.least_deadwood > 0]


def _readings(trial: Trial, *, sampled: bool) -> Iterator[Reading]:
    deal = trial.deal
    if trial.may_knock:
        yield from knock_readings(trial)
    elif not deal.variant.upcard_rules:
        if sampled:
            yield from _compared(trial, common_rivals(trial.view), ORDERS)
        if holds_dead_pair(deal.hands[deal.to_move], deal.table.pile):
            yield from _compared(trial, dead_pair_rivals(trial.view), RARE_ORDERS)
    elif deal.knock_limit == 0 and sampled:
        for rivals in gin_only_rivals(trial.view):
            gain = trial.discard_gain(rivals.advised, rivals.instead_of, RARE_ORDERS)
            yield from trial.asides("oklahoma", ace=gain)


def _compared(trial: Trial, found: list[Rivals], orders: int) -> Iterator[Reading]:
    for rivals in found:
        gain = trial.discard_gain(rivals.advised, rivals.instead_of, orders)
        yield from trial.readings(rivals.advice, gain, *rivals.cases)


def _chance(trial: Trial) -> Chance:
    """The engine chooses from sampled worlds, and is then scored, like the habits, on the real hand."""
    moves = [Move(Action.KNOCK, trial.knocking_discard), trial.waiting_discard()]
    answer = compare_moves(
        trial.view, moves, worlds=ENGINE_WORLDS, seed=trial.seed, opponent=trial.opponent, workers=1
    )
    gaps = trial.knock_minus_wait(RARE_ORDERS)
    engine = 0.0 if answer[0].move.action == Action.KNOCK else -gaps["free"]
    return Chance(trial.view.turn, trial.spread, engine, -gaps["gin"])
