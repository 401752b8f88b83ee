"""Knocking minus each way of waiting: by the loose cards, by the opponent's style and by the score."""

from collections.abc import Iterator

from gin_core.analysis.match_odds import worths
from gin_core.analysis.worlds import Arm
from gin_core.kernels.rollouts import RESULT
from gin_core.kernels.stakes import MOST_RESULT
from gin_core.lab.studies.design import EARLY, LATE, Band
from gin_core.lab.studies.results import name_of
from gin_core.lab.studies.tally import Reading
from gin_core.lab.studies.trial import AIMS, ORDERS, Trial
from gin_core.rules.moves import Action, Move

from .playouts import played_out

# Hands of like points, so that the number of cards is what differs.
LIKE_POINTS = Band("deadwood", 6, 10)
NEAR_GIN = 2  # loose cards
# The player's score and the opponent's, in a match to 100.
STANDINGS = {(0, 0): "level", (95, 72): "nearly_home", (72, 95): "behind"}


def by_loose_cards(trial: Trial) -> Iterator[Reading]:
    if trial.view.turn in EARLY and trial.least_deadwood in LIKE_POINTS:
        yield from _in_points(trial, "loose", {1: "one", 2: "two"}.get(len(trial.spread.loose), "more"))


def by_style(trial: Trial) -> Iterator[Reading]:
    """Hands far from Gin, which sound play knocks with early and holds late."""
    if len(trial.spread.loose) > NEAR_GIN:
        stage = "late" if trial.view.turn in LATE else "early"
        yield from _in_points(trial, "style", f"{trial.opponent}_{stage}")


def by_score(trial: Trial) -> Iterator[Reading]:
    """Hands near Gin, which sound play holds. Gains are percentage points of the chance to win the match."""
    if len(trial.spread.loose) > NEAR_GIN:
        return
    knock = Arm(Move(Action.KNOCK, trial.knocking_discard))
    waits = [Arm(trial.waiting_discard(aim), aim) for aim in AIMS.values()]
    results = played_out(trial.deal, trial.opponent, trial.seed, [knock, *waits])[:, :, RESULT]
    knocking, *waiting = 100 * worths(trial.view, trial.opponent)[MOST_RESULT + results].mean(axis=0)
    for wait, chance in zip(AIMS, waiting, strict=True):
        yield name_of("score", STANDINGS[trial.view.scores], wait), float(knocking - chance)


def _in_points(trial: Trial, topic: str, case: str) -> Iterator[Reading]:
    for wait, gap in trial.knock_minus_wait(ORDERS).items():
        yield name_of(topic, case, wait), gap
