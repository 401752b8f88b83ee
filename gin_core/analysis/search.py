"""Every legal move, ranked by playing it out over sampled worlds."""

from collections import deque
from collections.abc import Iterable, Iterator

from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from .encoding import require_turn
from .race import Race
from .results import Analysis, Candidate
from .worlds import Arm

# Standard errors by which a move must be behind to get no more worlds.
BEHIND = 3.0


def analyze(
    view: View,
    *,
    worlds: int = 2000,
    seed: int = 0,
    opponent: str = "strong",
    workers: int | None = None,
    include: Iterable[Move | str] = (),
) -> Analysis:
    """Return every legal move, best first by the chance of winning the match against `opponent`.

    The close contenders, and the moves in `include`, are played in all `worlds`; the rest stop once
    they are clearly behind. A seed gives the same answer for any number of `workers`.
    """
    steps = analyze_progressively(
        view, worlds=worlds, seed=seed, opponent=opponent, workers=workers, include=include
    )
    return deque(steps, maxlen=1)[0]


def analyze_progressively(
    view: View,
    *,
    worlds: int = 2000,
    seed: int = 0,
    opponent: str = "strong",
    workers: int | None = None,
    include: Iterable[Move | str] = (),
) -> Iterator[Analysis]:
    """Yield ever finer analyses, ending with `analyze`'s. Work is done only on demand: stop to cancel."""
    require_turn(view)
    moves, kept = view.legal_moves(), {view.check(move) for move in include}
    race = Race(view, [Arm(move) for move in moves], seed=seed, opponent=opponent)
    for done in race.rounds(worlds, workers):
        yield _analysis(race, view, opponent, done)
        leader = race.leader(race.live)
        for arm in tuple(race.live):
            gap, error = race.gap(leader, arm)
            # With many moves and many looks, chance alone would often put a good move that far behind.
            behind = gap > BEHIND * error + race.point
            # A knock ends the deal, so further worlds cost it nothing.
            if behind and moves[arm] not in kept and moves[arm].action != Action.KNOCK:
                race.drop(arm, leader)


def compare_moves(
    view: View,
    moves: Iterable[Move | str],
    *,
    worlds: int = 2000,
    seed: int = 0,
    opponent: str = "strong",
    workers: int | None = None,
) -> Analysis:
    """Return an analysis of just `moves`, each played in all `worlds`."""
    arms = [Arm(move) for move in dict.fromkeys(map(view.check, moves))]
    race = Race(view, arms, seed=seed, opponent=opponent)
    deque(race.rounds(worlds, workers), maxlen=0)
    return _analysis(race, view, opponent, done=True)


def _analysis(race: Race, view: View, opponent: str, done: bool) -> Analysis:
    order = race.ranked(range(len(race.arms)))
    candidates = tuple(
        Candidate(
            **race.estimate(arm),
            loss=max(0.0, race.value(order[0])[0] - race.value(arm)[0]) / race.point,
            loss_error=race.gap(order[0], arm)[1] / race.point,
        )
        for arm in order
    )
    return Analysis(view=view, opponent=opponent, candidates=candidates, worlds=race.played, done=done)
