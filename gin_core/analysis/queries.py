"""The assessment in the shapes that scripts ask for: the moves alone, or knock or wait alone."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace

from gin_core.rules.moves import Move
from gin_core.rules.view import View

from .assess import assess, assess_progressively, candidates_of, count_of
from .budget import usual_worlds
from .encoding import view_of
from .opponents import STYLES, YARDSTICK, Opponent
from .plans import plans_of
from .race import WAYS, Race
from .results import Analysis, Candidate, KnockOrWait
from .worlds import Arm


def analyze(
    view: View | str,
    *,
    worlds: int | None = None,
    seed: int = 0,
    opponent: Opponent = YARDSTICK,
    workers: int | None = None,
    include: Iterable[Move | str] = (),
) -> Analysis:
    """Return every legal move against `opponent`, the recommended one first.

    The close contenders, and the moves in `include`, are played in all `worlds`; the rest stop once
    they are clearly behind. A seed gives the same answer for any number of `workers`.
    """
    steps = analyze_progressively(
        view, worlds=worlds, seed=seed, opponent=opponent, workers=workers, include=include
    )
    return deque(steps, maxlen=1)[0]


def analyze_progressively(
    view: View | str,
    *,
    worlds: int | None = None,
    seed: int = 0,
    opponent: Opponent = YARDSTICK,
    workers: int | None = None,
    include: Iterable[Move | str] = (),
) -> Iterator[Analysis]:
    """Yield ever finer analyses, ending with `analyze`'s. Work is done only on demand: stop to cancel."""
    for step in assess_progressively(
        view, worlds=worlds, seed=seed, opponent=opponent, workers=workers, include=include
    ):
        yield Analysis(**{field.name: getattr(step, field.name) for field in fields(Analysis)})


def knock_or_wait(
    view: View | str,
    *,
    worlds: int | None = None,
    seed: int = 0,
    opponent: Opponent = YARDSTICK,
    workers: int | None = None,
) -> KnockOrWait | None:
    """Compare knocking now with three ways of waiting, or return None if no knock is legal."""
    view = view_of(view)
    if not view.can_knock:
        return None
    return assess(view, worlds=worlds, seed=seed, opponent=opponent, workers=workers).knock_or_wait


def with_styles(result: KnockOrWait, *, seed: int = 0) -> Iterator[KnockOrWait]:
    """Ask a finished question again against each style, yielding each round. The last has `by_style`."""
    by_style = {}
    for name in (*STYLES, YARDSTICK):
        for step in assess_progressively(
            result.view, worlds=result.worlds, seed=seed, opponent=name, catch_up=True
        ):
            assert step.knock_or_wait
            by_style[name] = step.knock_or_wait
            yield result
    yield replace(result, by_style=by_style)


def compare_plans(
    view: View | str,
    *,
    worlds: int | None = None,
    seed: int = 0,
    opponent: Opponent = YARDSTICK,
    workers: int | None = None,
) -> Iterator[KnockOrWait]:
    """Yield ever finer comparisons, even if no knock is legal yet. Stop iterating to cancel."""
    view = view_of(view)
    if view.can_knock:
        steps = assess_progressively(view, worlds=worlds, seed=seed, opponent=opponent, workers=workers)
        yield from (step.knock_or_wait for step in steps if step.knock_or_wait)
        return
    worlds = count_of(worlds)
    searched = min(worlds, usual_worlds())
    best = assess(view, worlds=searched, seed=seed, opponent=opponent, workers=workers).best
    race = Race(view, [Arm(best, way) for way in WAYS], seed=seed, opponent=opponent)
    while race.played < worlds:
        race.play_round(worlds, workers)
        yield plans_of(race, best, None, done=race.played == worlds)


def compare_moves(
    view: View,
    moves: Iterable[Move | str],
    *,
    worlds: int | None = None,
    seed: int = 0,
    opponent: Opponent = YARDSTICK,
    workers: int | None = None,
) -> tuple[Candidate, ...]:
    """Measure just `moves`, each followed by free play in all `worlds`, for an experiment. Highest first."""
    arms = [Arm(move) for move in dict.fromkeys(map(view.check, moves))]
    race = Race(view, arms, seed=seed, opponent=opponent)
    worlds = usual_worlds() if worlds is None else worlds
    while race.played < worlds:
        race.play_round(worlds, workers)
    return candidates_of(race, race.ranked(race.live))
