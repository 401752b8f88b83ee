"""Gin Rummy: rules, engine and tutor. The names in `__init__.pyi` are the supported interface."""

import lazy_loader

# Loaded on first use, so that the command line and the server start without Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
