"""Whom the networks learn against, and under which rules."""

from dataclasses import replace

import numpy as np

from gin_core.analysis.encoding import setup
from gin_core.analysis.opponents import MODELS, Style
from gin_core.kernels.table.turn import DEALER, NEED
from gin_core.rules.variants import CLASSIC, OKLAHOMA, STANDARD, STRAIGHT

# With their shares of the matches. The house rules span the range of every field.
RULES = {
    STANDARD: 60,
    OKLAHOMA: 15,
    CLASSIC: 6,
    STRAIGHT: 4,
    replace(STANDARD, gin_bonus=20, undercut_bonus=10): 4,
    replace(STANDARD, big_gin_bonus=31, box_bonus=25, game_bonus=100, next_dealer="alternate"): 2,
    replace(STANDARD, gin_bonus=25, undercut_bonus=10, big_gin_bonus=100, next_dealer="loser"): 2,
    replace(STANDARD, gin_bonus=50, undercut_bonus=20, limit=7): 2,
    replace(STANDARD, gin_bonus=0, undercut_bonus=0, game_bonus=200, spades_double=True): 2,
    replace(STANDARD, gin_bonus=10, undercut_bonus=50, limit=5, target=150): 2,
    replace(STANDARD, gin_bonus=40, undercut_bonus=40, big_gin_bonus=60, box_bonus=50): 2,
    replace(CLASSIC, upcard_rules=True, spades_double=True, undercut_bonus=20, game_bonus=0): 3,
}
SETUPS = np.array([setup(variant) for variant in RULES])


def pick(generator: np.random.Generator, shares: dict, count: int) -> np.ndarray:
    """Return `count` places among the keys of `shares`, in proportion to its values."""
    weights = np.array(list(shares.values()))
    return generator.choice(len(shares), count, p=weights / weights.sum())


def new_deals(generator: np.random.Generator, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the first deals of `count` matches between sound players, and their places in RULES."""
    rules = pick(generator, RULES, count)
    deals = SETUPS[rules]
    deals[:, DEALER] = generator.integers(2, size=count)
    return deals, rules


def later_deals(generator: np.random.Generator, count: int) -> np.ndarray:
    """Return deals from anywhere in a match."""
    deals = new_deals(generator, count)[0]
    deals[:, NEED : NEED + 2] -= generator.integers(deals[:, NEED : NEED + 2]) * (
        generator.random((count, 2)) > 0.4
    )
    return deals


def any_styles(generator: np.random.Generator, count: int) -> np.ndarray:
    """Return styles in percent. People and programs often sit at the ends of a range, so many of these do."""

    def share(none: float, whole: float) -> np.ndarray:
        spot = generator.random(count)
        return np.where(spot < none, 0, np.where(spot > 1 - whole, 100, generator.integers(101, size=count)))

    early = share(0.15, 0.4)
    late = np.where(generator.random(count) < 0.35, early, share(0.25, 0.25))
    holds = np.where(generator.random(count) < 0.15, 50, share(0.75, 0.04))
    habit, skill, whim = share(0.03, 0.8), share(0.5, 0.25), share(0.7, 0) * 4 // 5
    hope, greed, slips = share(0.2, 0), share(0.5, 0), share(0.5, 0.05)
    return np.stack([habit, early, late, skill, hope, greed, slips, holds, whim], 1)


def styles(generator: np.random.Generator, shares: dict[str | Style | None, int], count: int) -> np.ndarray:
    """Return styles in percent: each a named one, a given one or, for the key None, any."""
    given = [MODELS[key] if isinstance(key, str) else key or Style() for key in shares]
    picks = pick(generator, shares, count)
    fixed = np.rint(100 * np.array([style.shares for style in given])).astype(int)[picks]
    return np.where(
        np.array([key is None for key in shares])[picks, None], any_styles(generator, count), fixed
    )


WAITS_FOR_LOW = Style(habit=1, early=0.3, late=0.3)
# Seat 0 in the sampler's and the style reader's deals: whoever asks for advice.
VIEWERS: dict[str | Style | None, int] = {"strong": 50, "patient": 15, "casual": 8, "novice": 7, None: 20}
