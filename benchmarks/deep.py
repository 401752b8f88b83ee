"""A second opinion on grades: a far longer search, on other worlds, that drops no move on a hunch."""

from collections.abc import Collection

from gin_core.analysis.opponents import YARDSTICK
from gin_core.analysis.race import Race, arms_of
from gin_core.analysis.results import Gap
from gin_core.rules.moves import Move
from gin_core.rules.view import View

MOST_WORLDS, LEAST_WORLDS = 12_000, 1024
SURE = 3  # standard errors between a gap and the margin for "close"


def gaps(view: View, seed: int, asked: Collection[Move]) -> dict[Move, Gap]:
    """Return how far each move is behind the leader, once each of those `asked` is surely close or not."""
    race = Race(view, arms_of(view, view.legal_moves()), seed=seed, opponent=YARDSTICK)
    live, found = list(view.legal_moves()), {}
    while True:
        race.play_round(MOST_WORLDS)
        arms = {move: race.best_way(move) for move in live}
        leader = race.ranked(arms.values())[0]
        for move, arm in arms.items():
            found[move] = gap = race.shortfall(leader, arm)
            if gap.points - SURE * gap.error > gap.least:
                live.remove(move)
                race.drop(move, leader)
        if not any(move in live for move in asked) or race.played == MOST_WORLDS:
            return found
        if race.played >= LEAST_WORLDS and all(_stays_close(race, arms, m) for m in asked if m in live):
            return found


def _stays_close(race: Race, arms: dict[Move, int], move: Move) -> bool:
    behind = (race.shortfall(arm, arms[move]) for arm in arms.values())
    return all(gap.points + SURE * gap.error < gap.least for gap in behind)
