"""The chance of winning a match from any score, worked out from how single deals end."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from gin_core.kernels.matches import fill_match_odds
from gin_core.rules.variants import Variant
from gin_core.rules.view import View

from . import weights
from .opponents import model_index

# Typical scores of a deal, won and lost. A point's value is the slope of the chance across them.
_TYPICAL = (-45, -30, -15, -5, 5, 15, 30, 45)


@dataclass(frozen=True)
class OddsTable:
    """Seat 0's chance by dealer and by the points each seat needs. Methods take numbers or arrays."""

    odds: np.ndarray

    @classmethod
    def of(cls, results: np.ndarray, target: int) -> "OddsTable":
        odds = np.zeros((2, target + 1, target + 1))
        fill_match_odds(results.astype(float), odds)
        return cls(odds)

    def after(self, need0: Any, need1: Any, dealer: Any, points: Any) -> Any:
        """Return the chance once seat 0 has scored `points`, which are negative for a loss."""
        won, lost = np.maximum(points, 0), np.maximum(-points, 0)
        return self.odds[dealer * (points == 0) + (points < 0), np.maximum(need0 - won, 0), np.maximum(need1 - lost, 0)]

    def point_value(self, need0: Any, need1: Any, dealer: Any, multiplier: Any) -> Any:
        rise = sum(points * self.after(need0, need1, dealer, points * multiplier) for points in _TYPICAL)
        return rise / (multiplier * sum(points**2 for points in _TYPICAL))


@cache
def odds_table(variant: Variant, opponent: str) -> OddsTable:
    """Return the table for the policy, in seat 0, against this level."""
    results = weights.load("results")["counts"][int(variant.upcard_rules), model_index(opponent)]
    return OddsTable.of(results, variant.target)


def stakes(view: View) -> tuple[int, int, int]:
    """Return the points that each seat needs, and the dealer."""
    return view.variant.target - view.scores[0], view.variant.target - view.scores[1], view.dealer


def match_win(variant: Variant, scores: tuple[int, int], dealer: int, opponent: str = "strong") -> float:
    """Return seat 0's chance before a deal, if it plays as well as `strong`."""
    needs = (variant.target - score for score in scores)
    return float(odds_table(variant, opponent).after(*needs, dealer, 0))  # type: ignore[call-arg]


def point_value(view: View, opponent: str = "strong") -> float:
    """Return the match-winning chance that one point is worth in this deal."""
    return float(odds_table(view.variant, opponent).point_value(*stakes(view), view.multiplier))
