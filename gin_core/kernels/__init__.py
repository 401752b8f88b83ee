"""Compiled Numba code: integers and arrays only."""
