"""Gin Rummy: rules, engine and tutor. The names exported here are the supported interface."""

from gin_core.exports import on_first_use

# Loaded on first use, so that the command line and the server start without Numba.
_HOMES = {
    "CLASSIC": ".rules.variants",
    "OKLAHOMA": ".rules.variants",
    "STANDARD": ".rules.variants",
    "STRAIGHT": ".rules.variants",
    "Deal": ".rules.deal",
    "analyze": ".analysis.queries",
    "analyze_progressively": ".analysis.queries",
    "arena": ".lab.arena",
    "assess": ".analysis.assess",
    "bot": ".bots",
    "compare": ".lab.comparison",
    "compare_melds": ".analysis.arrangements",
    "compare_plans": ".analysis.queries",
    "count_outs": ".analysis.outs",
    "deadwood": ".rules.melds",
    "deal_from": ".analysis.dealing",
    "explain": ".app.explaining",
    "find_outs": ".analysis.outs",
    "format_position": ".formats.position",
    "grade": ".tutor.grading",
    "house_rules": ".rules.variants",
    "knock_or_wait": ".analysis.queries",
    "parse_cards": ".rules.notation",
    "parse_position": ".formats.position",
    "parse_record": ".formats.record",
    "play_match": ".lab.arena",
    "read_opponent": ".analysis.reading",
    "read_style": ".analysis.styles",
    "settle": ".rules.showdown",
    "simulate": ".lab.simulation",
}
__all__ = list(_HOMES)
__getattr__ = on_first_use(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
