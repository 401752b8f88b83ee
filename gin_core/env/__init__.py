"""Gin Rummy as a PettingZoo environment, and the way from an agent trained there to a seat."""

from typing import TYPE_CHECKING

from gin_core.message import GinError
from gin_core.rules.variants import STANDARD, Variant

from .spaces import ACTIONS, as_player, observe

if TYPE_CHECKING:
    from pettingzoo import AECEnv

    from gin_core.lab.seats import Entrant

__all__ = ["ACTIONS", "as_player", "env", "observe"]


def env(
    variant: Variant | str = STANDARD, *, opponent: "Entrant | None" = None, render_mode: str | None = None
) -> "AECEnv":
    """Return an AEC environment in which an episode is one deal, and the reward is its points.

    Given an `opponent`, any player, it plays that seat itself, and `player_0` is the only agent.
    """
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ImportError:
        raise GinError("engine.needs_extra", extra="env") from None
    from .aec import GinEnv

    return OrderEnforcingWrapper(GinEnv(variant, render_mode, opponent))
