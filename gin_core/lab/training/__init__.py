"""Remaking the shipped weights. JAX, from the `train` extra, is imported only in here."""
