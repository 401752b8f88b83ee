"""Numbers that stand alone, in a table or on a chart."""


def signed(points: float) -> str:
    """Return points to one decimal, with a plus or a true minus sign unless they round to nothing."""
    return f"{points:+.1f}".replace("-", "−") if round(points, 1) else "0"
