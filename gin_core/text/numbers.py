"""Numbers that stand alone, in a table or on a chart."""


def signed(points: float) -> str:
    """Return points to one decimal, with a plus or a true minus sign unless they round to nothing."""
    return f"{points:+.1f}".replace("-", "−") if round(points, 1) else "0"


def percent(share: float) -> str:
    """Return a sampled share, never rounded into a certainty."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"
