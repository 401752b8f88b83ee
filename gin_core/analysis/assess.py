"""The only search. Every screen, grade and `expert` reads a position's one `Assessment`."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache

from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from .budget import LEAST, WORLDS, usual_worlds
from .encoding import require_turn, view_of
from .opponents import YARDSTICK, Opponent, style_of
from .pacing import RoundLock
from .plans import plans_of
from .prospects import plainness
from .race import KEPT_WORLDS, Race, arms_of, require_count
from .results import Assessment, Candidate, Gap, Ranking

# Standard errors by which a move must be behind to get no more worlds. It is tested after every round, and
# against whichever rival has been luckiest, so chance reaches this far more often than in a single test.
BEHIND = 3.3
# While its error is above ROUGH points, it must be FAR_BEHIND: its loss is shown, and the luck that drops a
# move early also overstates that.
ROUGH, FAR_BEHIND = 2.2, 5.2
UNLIKELY = 2.6  # standard errors, where being wrong marks no move down
_SETTLING_WORLDS = 256  # With fewer, a rare large swing can be missing from an error.
# Enough for both seats and both opponents through a deal, so that its review finds the work done.
_REMEMBERED = 128


def assess(
    view: View | str,
    *,
    worlds: int | None = None,
    seed: int = 0,
    opponent: Opponent = YARDSTICK,
    workers: int | None = None,
) -> Assessment:
    """Return every legal move, the one recommended and, if a knock is legal, the verdict on knocking.

    A seed gives the same answer for any number of `workers`, and asking again costs nothing.
    """
    steps = assess_progressively(view, worlds=worlds, seed=seed, opponent=opponent, workers=workers)
    return deque(steps, maxlen=1)[0]


def assess_progressively(
    view: View | str,
    *,
    worlds: int | None = None,
    seed: int = 0,
    opponent: Opponent = YARDSTICK,
    workers: int | None = None,
    include: Iterable[Move | str] = (),
    catch_up: bool = False,
) -> Iterator[Assessment]:
    """Yield ever finer assessments. Work is done only on demand: stop iterating to cancel.

    The moves in `include` are played in all `worlds`, which changes no recommendation. With `catch_up`,
    rounds that another reader has already got beyond are skipped.
    """
    view = view_of(view)
    require_turn(view)
    style_of(opponent)
    worlds = count_of(worlds)
    if workers is not None:
        require_count("workers", workers)
    include = include if isinstance(include, Iterable) and not isinstance(include, str) else [include]
    arguments = view, worlds, seed, opponent, frozenset(map(view.check, include))
    if worlds > KEPT_WORLDS:
        # To share a search is to keep all its rounds, and memory must not grow with the worlds.
        search = _Search(*arguments)
        while search.race.played < worlds:
            yield search.advance(workers)
        return
    with _finding:
        shared = _shared(*arguments)
    yield from shared.read(workers, catch_up=catch_up)


def count_of(worlds: int | None) -> int:
    """Return the number of worlds that a caller asked for, or the usual one."""
    if worlds is None:
        return usual_worlds()
    require_count("worlds", worlds, least=LEAST)
    return worlds


def settled(view: View, opponent: Opponent = YARDSTICK, *, workers: int | None = None) -> Assessment:
    """Return the first round of `assess` whose recommendation is final."""
    steps = assess_progressively(view, opponent=opponent, workers=workers)
    return next(step for step in steps if step.settled)


class _Search:
    """Races every legal move, and stops playing those that fall clearly behind."""

    def __init__(
        self, view: View, worlds: int, seed: int, opponent: Opponent, include: frozenset[Move]
    ) -> None:
        self._moves, self._worlds, self._include = view.legal_moves(), worlds, include
        self.race = Race(view, arms_of(view, self._moves), seed=seed, opponent=opponent)
        # Knocks end the deal, so more worlds cost them nothing. The rest are dropped only for each other,
        # which leaves a fair wait to set against the knock however far ahead that is.
        self._knocks = [move for move in self._moves if move.action == Action.KNOCK]
        self._others = [move for move in self._moves if move.action != Action.KNOCK]
        self._final: Move | None = None
        self._looks: dict[tuple[Move, int], float] = {}

    def advance(self, workers: int | None) -> Assessment:
        race = self.race
        race.play_round(self._worlds, workers)
        arms = {move: race.best_way(move) for move in self._moves}
        self._drop_stragglers(arms)
        if race.played > WORLDS:
            self._rest_poor_ways(arms)
        best = self._final or self._plainest(self._knocks + self._others, arms)
        if self._final is None and self._will_stand(best, arms):
            self._final = best
        order = [arms[best], *race.ranked(arm for move, arm in arms.items() if move != best)]
        other_kind = self._others if best in self._knocks else self._knocks
        ranking = Ranking(
            view=race.view,
            opponent=race.opponent,
            candidates=candidates_of(race, order),
            worlds=race.played,
            done=race.played == self._worlds,
            counterpart=self._spokesman(other_kind, best, arms) if other_kind else None,
            evidence=race.evidence(order),
        )
        return Assessment(
            **vars(ranking),
            knock_or_wait=plans_of(race, best, ranking, done=ranking.done) if self._knocks else None,
            settled=ranking.done or self._final is not None,
        )

    def _drop_stragglers(self, arms: dict[Move, int]) -> None:
        leader = self.race.ranked(arms[move] for move in self._others)[0]
        for move in [move for move in self._others if move != self._final]:
            gap = self.race.shortfall(leader, arms[move])
            if not gap.close and gap.points > gap.error * (FAR_BEHIND if gap.error > ROUGH else BEHIND):
                self._others.remove(move)
                if move not in self._include:
                    self.race.drop(move, leader)

    def _rest_poor_ways(self, arms: dict[Move, int]) -> None:
        """Beyond the usual number of worlds, stop any way of playing on that another clearly beats."""
        race = self.race
        gaps = {arm: race.gap(arms[race.arms[arm].move], arm) for arm in race.live}
        race.live = [arm for arm, gap in gaps.items() if gap.points <= UNLIKELY * gap.error]

    def _will_stand(self, best: Move, arms: dict[Move, int]) -> bool:
        """Whether no rival is plainer, and the worlds to come are most unlikely to put one clearly ahead."""
        race, rivals = self.race, [move for move in self._knocks + self._others if move != best]
        if rivals and race.played < _SETTLING_WORLDS:
            return False
        seen = race.played / self._worlds
        for gap in (race.shortfall(arms[move], arms[best]) for move in rivals):
            worst = gap.points + UNLIKELY * gap.error * (1 - seen) ** 0.5
            if not Gap(worst, gap.error * seen**0.5, gap.least).close:
                return False
        return not rivals or max((best, *rivals), key=self._plainness) == best

    def _plainness(self, move: Move) -> float:
        # Only a discard's depends on the hands sampled so far.
        key = move, self.race.played if move.action == Action.DISCARD else 0
        if key not in self._looks:
            self._looks[key] = plainness(self.race.view, move, self.race.evidence(()).hands)
        return self._looks[key]

    def _plainest(self, moves: list[Move], arms: dict[Move, int]) -> Move:
        """Of the moves that none of the rest clearly beats, return the one whose merit is easiest to see."""
        race = self.race
        unbeaten = [
            move for move in moves if all(race.shortfall(arms[other], arms[move]).close for other in moves)
        ]
        return unbeaten[0] if len(unbeaten) == 1 else max(unbeaten or moves, key=self._plainness)

    def _spokesman(self, kind: list[Move], best: Move, arms: dict[Move, int]) -> Move:
        """Return the move that stands for knocking, or for waiting. It is close to `best` if any is."""
        close = [move for move in kind if self.race.shortfall(arms[best], arms[move]).close]
        return self._plainest(close or kind, arms)


def candidates_of(race: Race, order: list[int]) -> tuple[Candidate, ...]:
    """Return these arms as candidates, each with its loss to the first."""
    gaps = (race.shortfall(order[0], arm) for arm in order)
    return tuple(
        Candidate(**race.estimate(arm), loss=max(0.0, gap.points), loss_error=gap.error, least_gap=gap.least)
        for arm, gap in zip(order, gaps, strict=True)
    )


class _Shared:
    """A search that any number of threads read. Whichever runs out of rounds plays the next."""

    def __init__(self, search: _Search) -> None:
        self._search: _Search | None = search
        self._lock = RoundLock()
        self._rounds: list[Assessment] = []

    def read(self, workers: int | None, *, catch_up: bool) -> Iterator[Assessment]:
        place = 0
        while not (place and self._rounds[place - 1].done):
            if place == len(self._rounds):
                self._play(place, workers)
            if catch_up:
                place = len(self._rounds) - 1
            yield self._rounds[place]
            place += 1

    def _play(self, place: int, workers: int | None) -> None:
        with self._lock:
            if place < len(self._rounds) or self._search is None:
                return
            try:
                self._rounds.append(self._search.advance(workers))
            except BaseException:
                # An interrupt in a notebook can leave a round half counted, which nobody may resume.
                forget()
                raise
            if self._rounds[-1].done:
                self._search = None  # its sums are far larger than its answers


_finding = threading.Lock()


@lru_cache(maxsize=_REMEMBERED)
def _shared(view: View, worlds: int, seed: int, opponent: Opponent, include: frozenset[Move]) -> _Shared:
    return _Shared(_Search(view, worlds, seed, opponent, include))


def forget() -> None:
    """Drop every remembered assessment."""
    _shared.cache_clear()
