"""The four levels of 阿林. A bot sees a View and nothing else."""

import random

from gin_core.analysis import weights
from gin_core.analysis.assess import settled
from gin_core.analysis.encoding import MOVE_BY_CODE, encode, require_turn
from gin_core.analysis.opponents import LEVELS, player
from gin_core.kernels.policy.players import choose
from gin_core.kernels.table.turn import RANDOM
from gin_core.rules.moves import Move
from gin_core.rules.view import View

__all__ = ["LEVELS", "Bot", "bot"]


class Bot:
    """Keeps nothing from move to move but its random generator, so it can play any seat of any deal."""

    def __init__(self, level: str, seed: int | None, workers: int | None) -> None:
        self.level = level
        self._player, self._workers = player(level), workers
        self._generator = random.Random(None if seed is None else int(seed))

    def choose(self, view: View) -> Move:
        """Return a legal move for the seat on turn."""
        require_turn(view)
        if self.level == "expert":
            return settled(view, workers=self._workers).best
        state = encode(view)
        state[RANDOM] = self._generator.getrandbits(62)
        return MOVE_BY_CODE[choose(state, self._player, *weights.policy())]

    __call__ = choose

    def __repr__(self) -> str:
        return f"bot({self.level!r})"


def bot(level: str, seed: int | None = None, *, workers: int | None = None) -> Bot:
    """Return "novice", "casual", "strong" or "expert". A seed fixes its moves, for any number of workers."""
    return Bot(level, seed, workers)
