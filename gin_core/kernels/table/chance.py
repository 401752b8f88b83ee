"""Random numbers (SplitMix64), kept in a state's RANDOM slot so that copying a state replays its luck."""

import numpy as np

from gin_core.kernels.jit import kernel

from .bits import lowest
from .turn import RANDOM


@kernel
def mix(seed: int, stream: int) -> int:
    """Return 63 well-scrambled bits for entry `stream` of the sequence `seed`."""
    z = np.uint64(seed) + np.uint64(stream + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(1)))


@kernel
def below(state: np.ndarray, n: int) -> int:
    state[RANDOM] = mix(state[RANDOM], 0)
    return ((state[RANDOM] >> 31) * n) >> 32


@kernel
def uniform(state: np.ndarray) -> float:
    return below(state, 1 << 24) / (1 << 24)


@kernel
def shuffle_into(deck: np.ndarray, cards: int, seed: int) -> None:
    """Fill the start of `deck` with `cards` in random order."""
    size = 0
    while cards:
        place = ((mix(seed, size) >> 31) * (size + 1)) >> 32
        deck[size] = deck[place]
        deck[place] = lowest(cards)
        cards &= cards - 1
        size += 1
