"""95% intervals."""

from math import sqrt

Z95 = 1.96


def wilson(rate: float, size: float) -> tuple[float, float]:
    """Return Wilson's interval for a rate seen in `size` trials. It stays sound after only a few."""
    pull = Z95**2 / size
    middle, half = rate + pull / 2, sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    return max(0.0, (middle - half) / (1 + pull)), min(1.0, (middle + half) / (1 + pull))
