"""Gin Rummy: rules, engine and tutor. The names in `__init__.pyi` are the supported interface."""

from gin_core.exports import from_stub

# Loaded on first use, so that the command line and the server start without Numba.
__getattr__, __dir__, __all__ = from_stub(__name__, __file__)
