"""Matches between two players over mirrored deals."""

import time
from collections import Counter
from collections.abc import Iterator, Sized
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from gin_core.analysis import weights
from gin_core.analysis.encoding import setup
from gin_core.analysis.frames import frame
from gin_core.analysis.opponents import Opponent
from gin_core.analysis.race import require_count
from gin_core.analysis.worlds import kernel_seed
from gin_core.bots import Bot, bot, lending
from gin_core.formats.record import format_record
from gin_core.kernels import matches as compiled
from gin_core.kernels.table.chance import mix
from gin_core.message import GinError
from gin_core.rules.cards import HAND_SIZE, Card
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match, shuffled_deck
from gin_core.rules.variants import STANDARD, Variant, as_variant

from .executors import Progress, in_batches
from .intervals import wilson
from .positions import finish, traced_deal
from .seats import Entrant, Seat

if TYPE_CHECKING:
    from pandas import DataFrame

# A match is given up after so many deals, or at 0–0 after so many. Even random play scores once in 50 or so.
MOST_DEALS, MOST_SCORELESS = 1000, 200
_COMPILED_BATCH = 50


@dataclass(frozen=True, kw_only=True)
class ArenaResult:
    """How the first player did. `interval` holds its win rate with 95% confidence."""

    matches: int
    deals: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    points_per_deal: float
    seconds: float

    def to_frame(self) -> "DataFrame":
        """Return the result as one row, with the interval's ends as `low` and `high`."""
        row = asdict(self)
        row["low"], row["high"] = row.pop("interval")
        return frame([row])


def arena(
    a: Entrant,
    b: Entrant,
    *,
    matches: int = 1000,
    variant: Variant | str = STANDARD,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    record: str | Path | None = None,
    progress: Progress = None,
) -> ArenaResult:
    """Play matches in pairs, the second of each with the first one's hands swapped.

    A player is a level, a style or any function from a View to a move. Levels use all cores, and give the
    same result on any executor; a function of your own is called from one thread, unless you pass an
    executor or ask for more `workers`, which are then processes. `record` is a folder for one record a match.
    `progress` is True for a bar, or a function to call with each batch's size.
    """
    require_count("matches", matches)
    first, second = Seat.of(a), Seat.of(b)
    levels = [level for level in (a, b) if isinstance(level, Opponent)]
    own, is_compiled = len(levels) < 2, len(levels) == 2 and "expert" not in levels
    contest = _Contest(
        (a, b), (first.name, second.name), as_variant(variant), seed, record is not None, is_compiled
    )
    size = _COMPILED_BATCH if is_compiled else 1
    if record is not None:
        Path(record).mkdir(parents=True, exist_ok=True)
    tally, started = _Tally(), time.perf_counter()
    batches = in_batches(
        contest.play, matches, size, own=own, workers=workers, executor=executor, progress=progress
    )
    for played in chain.from_iterable(batches):
        tally.add(played)
        if record is not None:
            _write_new(Path(record), f"match-{tally.matches:0{len(str(matches))}}", played.record)
    return tally.result(time.perf_counter() - started)


def play_match(
    players: tuple[Entrant, Entrant], variant: Variant | str = STANDARD, *, seed: int = 0, dealer: int = 0
) -> Match:
    """Play one match. The first dealer always gets the same ten places of each shuffle."""

    def deck(number: int, dealing: int) -> tuple[Card, ...]:
        cards = shuffled_deck(seed, number)
        first, second, rest = cards[:HAND_SIZE], cards[HAND_SIZE : 2 * HAND_SIZE], cards[2 * HAND_SIZE :]
        return cards if dealing == dealer else second + first + rest

    if isinstance(players, str) or not isinstance(players, Sized) or len(players) != 2:
        raise GinError("lab.two_players")
    # Callers may be catching their own player's exceptions, as they could in the first release.
    first, second = (
        Seat.of(bot(each, kernel_seed(seed, seat)) if isinstance(each, Opponent) else each, wraps=False)
        for seat, each in enumerate(players)
    )
    match = Match.start(variant, seed=seed, dealer=dealer)
    for number in range(1, MOST_DEALS + 1):
        match = match.with_deal(finish(match.deal, (first, second)))
        if match.winner is not None:
            return match
        if number == MOST_SCORELESS and not any(match.scores):
            break
        for seat, each in enumerate((first, second)):
            if isinstance(each.player, Bot):
                each.player.size_up(match.deals, 1 - seat)
        match = match.next_deal(deck(number, match.next_deal().deal.dealer))
    raise GinError("engine.endless_match", deals=number, a=first.name, b=second.name)


@dataclass(frozen=True)
class _Played:
    won: bool
    deals: int
    points: int
    record: str


@dataclass(frozen=True)
class _Contest:
    players: tuple[Entrant, Entrant]
    names: tuple[str, str]
    variant: Variant
    seed: int
    recorded: bool
    compiled: bool

    def play(self, numbers: range) -> list[_Played]:
        return list(self._play_compiled(numbers) if self.compiled else map(self._play_by_views, numbers))

    def _play_compiled(self, numbers: range) -> Iterator[_Played]:
        state = setup(self.variant, cast(tuple[Opponent, Opponent], self.players))
        seed, policies = kernel_seed(self.seed), (weights.policy(), weights.policy())
        traces = np.zeros((MOST_DEALS if self.recorded else 1, compiled.TRACE_SIZE), np.int64)
        for number in numbers:
            pair = mix(seed, number // 2), number % 2
            winner, deals, points = compiled.play_match(state, *pair, policies, traces)
            yield _Played(winner == 0, deals, points, self._record(self._replayed(traces[:deals])))

    def _replayed(self, traces: np.ndarray) -> Match | None:
        if not self.recorded:
            return None
        deals: tuple[Deal, ...] = ()
        for trace in traces:
            deals += (traced_deal(trace, self.variant, Match(0, deals).scores if deals else (0, 0)),)
        return Match(0, deals)

    def _play_by_views(self, number: int) -> _Played:
        # A bot that was passed in plays every match, so it is seated as a function, and learns from none.
        first, second = (
            bot(each, kernel_seed(self.seed, number, seat), workers=1)
            if isinstance(each, Opponent)
            else Seat(Seat.of(each).choose, self.names[seat], wraps=isinstance(each, Seat))
            for seat, each in enumerate(self.players)
        )
        seed = kernel_seed(self.seed, number // 2)
        with lending(kernel_seed(self.seed, number, "lent"), to_seeded=False):
            match = play_match((first, second), self.variant, seed=seed, dealer=number % 2)
        return _Played(
            match.winner == 0, len(match.deals), match.scores[0] - match.scores[1], self._record(match)
        )

    def _record(self, match: Match | None) -> str:
        return format_record(match, self.names) if match and self.recorded else ""


def _write_new(folder: Path, stem: str, text: str) -> None:
    """Write a record, under another name if a different one is already there."""
    path, copies = folder / f"{stem}.txt", 1
    while path.exists() and path.read_bytes() != text.encode():
        copies += 1
        path = folder / f"{stem}-{copies}.txt"
    path.write_bytes(text.encode())


class _Tally:
    def __init__(self) -> None:
        self.matches = self.deals = self.points = self.wins = self._first_won = 0
        self.pairs: Counter[int] = Counter()  # by the number of the two matches won

    def add(self, played: _Played) -> None:
        if self.matches % 2:
            self.pairs[self._first_won + played.won] += 1
        self._first_won = played.won
        self.matches, self.wins = self.matches + 1, self.wins + played.won
        self.deals, self.points = self.deals + played.deals, self.points + played.points

    def result(self, seconds: float) -> ArenaResult:
        rate = self.wins / self.matches
        return ArenaResult(
            matches=self.matches,
            deals=self.deals,
            wins=self.wins,
            win_rate=rate,
            interval=self._interval(rate),
            points_per_deal=self.points / self.deals,
            seconds=seconds,
        )

    def _interval(self, rate: float) -> tuple[float, float]:
        """Wilson's interval, for as many independent matches as would vary as much as the pairs do."""
        pairs = self.pairs.total()
        spread = sum(count * (won / 2 - rate) ** 2 for won, count in self.pairs.items())
        size = rate * (1 - rate) * pairs * (pairs - 1) / spread if pairs > 1 and spread else max(pairs, 1)
        return wilson(rate, size)
