"""The four levels, and the compiled player that stands for each in simulations."""

from gin_core.kernels.policy.learned import FREE
from gin_core.kernels.policy.players import CASUAL, NOVICE
from gin_core.rules.message import GinError

LEVELS = ("novice", "casual", "strong", "expert")
MODELS = (NOVICE, CASUAL, FREE)
# Sound play. Advice is given against it whoever is faced, so that nobody is taught to milk a weak opponent.
YARDSTICK = "strong"


def model_index(level: str) -> int:
    """Return the level's place in MODELS. A search cannot afford to simulate another, so expert is strong."""
    if level not in LEVELS:
        raise GinError("engine.no_such_level", text=str(level), levels=LEVELS)
    return min(LEVELS.index(level), len(MODELS) - 1)


def player(level: str) -> int:
    return MODELS[model_index(level)]


def is_sound(level: str) -> bool:
    """Whether a level is simulated as the yardstick is."""
    return model_index(level) == model_index(YARDSTICK)
