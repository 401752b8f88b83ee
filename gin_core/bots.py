"""阿林, at each level and in each style. A bot sees a View and nothing else."""

import random
from collections.abc import Sequence

from gin_core.analysis import weights
from gin_core.analysis.assess import settled
from gin_core.analysis.encoding import MOVE_BY_CODE, encode, require_turn
from gin_core.analysis.opponents import LEVELS, YARDSTICK, Opponent, style_of
from gin_core.analysis.styles import sized_up
from gin_core.kernels.policy.players import choose
from gin_core.kernels.table.turn import RANDOM
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Move
from gin_core.rules.view import View

__all__ = ["LEVELS", "Bot", "bot"]


class Bot:
    """Keeps nothing from move to move but its random generator, so it can play any seat of any deal."""

    def __init__(self, level: Opponent, seed: int | None, workers: int | None, facing: Opponent) -> None:
        for each in (level, facing):
            style_of(each)
        self.level, self.facing, self._workers = level, facing, workers
        self._generator = random.Random(None if seed is None else int(seed))

    def choose(self, view: View) -> Move:
        """Return a legal move for the seat on turn."""
        require_turn(view)
        if self.level == "expert":
            return settled(view, self.facing, workers=self._workers).best
        state = encode(view, self.facing, self.level)
        state[RANDOM] = self._generator.getrandbits(62)
        return MOVE_BY_CODE[choose(state, *weights.policy())]

    __call__ = choose

    def size_up(self, deals: Sequence[Deal], seat: int) -> None:
        """Have `expert` adapt to whoever played these finished deals from `seat`. No other level does."""
        if self.level == "expert":
            self.facing = sized_up(deals, seat)

    def __repr__(self) -> str:
        return f"bot({self.level!r})"


def bot(
    level: Opponent, seed: int | None = None, *, workers: int | None = None, facing: Opponent = YARDSTICK
) -> Bot:
    """Return a level or a style, playing as if against `facing`. A seed fixes its moves for any `workers`."""
    return Bot(level, seed, workers, facing)
