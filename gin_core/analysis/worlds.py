"""Worlds: guesses at the hidden cards, and what happens when a move is played out in them."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gin_core.kernels import rollouts
from gin_core.kernels.hidden.sampler import BLOCK
from gin_core.kernels.policy.style import FREE
from gin_core.rules.cards import Card, from_mask, to_mask
from gin_core.rules.moves import Move
from gin_core.rules.view import View

from . import weights
from .encoding import CODE_BY_MOVE, encode
from .opponents import YARDSTICK, Opponent


@dataclass(frozen=True)
class Arm:
    """A move now, and the aim with which the viewer plays on."""

    move: Move
    aim: int = FREE


def kernel_seed(*parts: int | str) -> int:
    """Return 62 bits that depend only on `parts`, however large or negative they are."""
    return int.from_bytes(hashlib.sha256("/".join(map(str, parts)).encode()).digest()[:8]) >> 2


@lru_cache(maxsize=4)  # A position's searches come together, and a search that is kept must not keep this.
def _memo(_position: bytes, _weights: str) -> np.ndarray:
    """Return where the kernels keep the networks' answers. It changes the speed, and never a result."""
    return np.zeros((1 << 15, 2), np.int64)


class Worlds:
    """The endless, numbered sequence of worlds that a view, a seed and an opponent give."""

    def __init__(self, view: View, seed: int, opponent: Opponent) -> None:
        self.root, self.seed = encode(view, opponent), kernel_seed(seed)
        self._view = view

    @property
    def _memo(self) -> np.ndarray:
        return _memo(self.root.tobytes(), weights.weights_version())

    def sample(self, first: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the opponent's hands and the stocks, as bits. `first` is a multiple of BLOCK."""
        hands, stocks = np.zeros((2, -(-count // BLOCK) * BLOCK), np.int64)
        rollouts.sample_worlds(self.root, self.seed, first, weights.sampler(), self._memo, hands, stocks)
        if self._view.lost_upcard and self._view.forgotten:
            _bury_upcard(self._view, self._view.lost_upcard, first, hands, stocks)
        return hands[:count], stocks[:count]

    def play(self, arms: list[Arm], first: int, hands: np.ndarray, stocks: np.ndarray) -> np.ndarray:
        """Return `rollouts`' notes by world and arm."""
        codes = np.array([(CODE_BY_MOVE[arm.move], arm.aim) for arm in arms], np.int64)
        notes = np.zeros((len(hands), len(arms), rollouts.NOTES), np.int64)
        origin = self.seed, first
        rollouts.roll_out(self.root, codes, origin, hands, stocks, weights.policy(), self._memo, notes)
        return notes


def _bury_upcard(view: View, upcard: Card, first: int, hands: np.ndarray, stocks: np.ndarray) -> None:
    """Where a stock holds the first upcard, have it change places with one of the forgotten discards."""
    unseen = to_mask(view.unseen)
    for row in np.flatnonzero(stocks >> upcard.bit & 1):
        forgotten = from_mask(unseen & ~int(hands[row] | stocks[row]))
        stocks[row] ^= to_mask((upcard, forgotten[(first + row) % len(forgotten)]))


def sample_worlds(
    view: View, count: int, *, seed: int = 0, opponent: Opponent = YARDSTICK
) -> tuple[np.ndarray, np.ndarray]:
    """Return `count` likely hands for the opponent and the stock that goes with each, as bits."""
    return Worlds(view, seed, opponent).sample(0, count)


def sample_hands(view: View, count: int, *, seed: int = 0, opponent: Opponent = YARDSTICK) -> np.ndarray:
    return sample_worlds(view, count, seed=seed, opponent=opponent)[0]


def play_out(
    view: View,
    move: Move | str,
    hands: np.ndarray,
    stocks: np.ndarray,
    *,
    seed: int = 0,
    opponent: Opponent = YARDSTICK,
    wait_for: int | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Play `move` and the rest of the deal in each world; return the points and the places in OUTCOMES.

    The viewer then plays freely, or with `wait_for` (3 or 0) knocks as soon as it has that little.
    Calls with one seed shuffle each stock alike, so their results are paired.
    """
    arms = [Arm(view.check(move), FREE if wait_for is None else wait_for)]
    hands, stocks = (np.array(cards, np.int64) for cards in (hands, stocks))
    notes = Worlds(view, seed, opponent).play(arms, 0, hands, stocks)[:, 0]
    return notes[:, rollouts.POINTS], notes[:, rollouts.OUTCOME]
