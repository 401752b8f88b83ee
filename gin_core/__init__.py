"""Gin Rummy: rules, engine and tutor. The names exported here are the supported interface."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that the command line and the server start without Numba.
_HOMES = {
    "OKLAHOMA": "rules.variants",
    "STANDARD": "rules.variants",
    "Deal": "rules.deal",
    "analyze": "analysis.search",
    "analyze_progressively": "analysis.search",
    "arena": "lab.arena",
    "bot": "bots",
    "compare_plans": "analysis.plans",
    "deadwood": "rules.melds",
    "format_position": "rules.position",
    "knock_or_wait": "analysis.plans",
    "parse_cards": "rules.notation",
    "parse_position": "rules.position",
    "play_match": "lab.arena",
    "settle": "rules.showdown",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
