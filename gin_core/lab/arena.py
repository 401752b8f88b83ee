"""Matches between two players over mirrored deals."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np

from gin_core.analysis import weights
from gin_core.analysis.encoding import setup
from gin_core.analysis.opponents import Opponent, style_of
from gin_core.analysis.race import require_count
from gin_core.analysis.worlds import kernel_seed
from gin_core.bots import Bot, bot
from gin_core.formats.record import format_record
from gin_core.kernels import matches as compiled
from gin_core.kernels.table.chance import mix
from gin_core.rules.cards import HAND_SIZE, Card
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match, shuffled_deck
from gin_core.rules.message import GinError
from gin_core.rules.variants import STANDARD, Variant

from .executors import in_order, open_executor
from .intervals import wilson
from .positions import Player, finish, traced_deal

MOST_DEALS = 1000  # in one match; only players who never knock come near it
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


def arena(
    a: Opponent | Player,
    b: Opponent | Player,
    *,
    matches: int = 1000,
    variant: Variant = STANDARD,
    seed: int = 0,
    executor: Executor | None = None,
    record: str | Path | None = None,
    progress: Callable[[int], object] | None = None,
) -> ArenaResult:
    """Play matches in pairs, the second of each with the first one's hands swapped.

    A player is a level, a style or any function from a View to a move. Levels use all cores, and give the
    same result on any executor; a function of your own is called from one thread unless you pass one.
    `record` is a folder for one record a match. `progress` is called with each batch's size.
    """
    require_count("matches", matches)
    levels = [level for level in (a, b) if isinstance(level, Opponent)]
    for level in levels:
        style_of(level)
    contest = _Contest((a, b), variant, seed, record is not None, len(levels) == 2 and "expert" not in levels)
    size = _COMPILED_BATCH if contest.compiled else 1
    batches = (range(first, min(first + size, matches)) for first in range(0, matches, size))
    if record is not None:
        Path(record).mkdir(parents=True, exist_ok=True)
    tally, started = _Tally(), time.perf_counter()
    local = open_executor(None if len(levels) == 2 else 1, kind="thread")
    with nullcontext(executor) if executor else local as pool:
        for batch in in_order(pool, contest.play, batches):
            for played in batch:
                tally.add(played)
                if record is not None:
                    _write_new(Path(record), f"match-{tally.matches:0{len(str(matches))}}", played.record)
            if progress:
                progress(len(batch))
    return tally.result(time.perf_counter() - started)


def play_match(players: tuple[Player, Player], variant: Variant, *, seed: int = 0, dealer: int = 0) -> Match:
    """Play one match. The first dealer always gets the same ten places of each shuffle."""

    def deck(number: int, dealing: int) -> tuple[Card, ...]:
        cards = shuffled_deck(seed, number)
        first, second, rest = cards[:HAND_SIZE], cards[HAND_SIZE : 2 * HAND_SIZE], cards[2 * HAND_SIZE :]
        return cards if dealing == dealer else second + first + rest

    match = Match.start(variant, seed=seed, dealer=dealer)
    for number in range(1, MOST_DEALS + 1):
        match = match.with_deal(finish(match.deal, players))
        if match.winner is not None:
            return match
        for seat, player in enumerate(players):
            if isinstance(player, Bot):
                player.size_up(match.deals, 1 - seat)
        match = match.next_deal(deck(number, match.next_deal().deal.dealer))
    raise GinError("engine.endless_match", deals=MOST_DEALS)


@dataclass(frozen=True)
class _Played:
    won: bool
    deals: int
    points: int
    record: str


@dataclass(frozen=True)
class _Contest:
    players: tuple[Opponent | Player, Opponent | Player]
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
        first, second = (
            bot(each, kernel_seed(self.seed, number, seat), workers=1)
            if isinstance(each, Opponent)
            else getattr(each, "choose", each)
            for seat, each in enumerate(self.players)
        )
        seed = kernel_seed(self.seed, number // 2)
        match = play_match((first, second), self.variant, seed=seed, dealer=number % 2)
        return _Played(
            match.winner == 0, len(match.deals), match.scores[0] - match.scores[1], self._record(match)
        )

    def _record(self, match: Match | None) -> str:
        first, second = (each if isinstance(each, str) else _name(each) for each in self.players)
        return format_record(match, (first, second)) if match and self.recorded else ""


def _name(custom: Opponent | Player) -> str:
    level = getattr(custom, "level", None)
    return level if isinstance(level, str) else str(getattr(custom, "__name__", type(custom).__name__))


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
