"""Sizing a test's parameters, where the `size` fixture cannot reach."""

import pytest


def quick_first(count, values):
    """Return `values` as parameters, of which only the first `count` run without `--full`."""
    return [
        pytest.param(value, marks=[pytest.mark.full_only] * (place >= count))
        for place, value in enumerate(values)
    ]
