"""A report as JSON data. Cards and moves are written as text, such as "Td" and "discard Td"."""

from dataclasses import fields, is_dataclass
from typing import Any

from gin_core.analysis.reading import invited_layoffs
from gin_core.analysis.results import KnockOrWait
from gin_core.rules.cards import Card
from gin_core.rules.melds import Arrangement
from gin_core.rules.moves import Move
from gin_core.rules.variants import format_rules

from .report import Report

_LEFT_OUT = ("view", "done", "ranking", "by_style")


def as_json(report: Report) -> dict[str, Any]:
    view, plans = report.view, report.plans if report.view.can_knock else None
    return {
        "hand": _plain(view.hand),
        "deadwood": view.least_deadwood,
        "rules": format_rules(view.variant),
        "upcard": _plain(view.upcard),
        "knock_limit": view.knock_limit,
        "multiplier": view.multiplier,
        "pile": _plain(view.pile),
        "opponent_has": _plain(view.opponent_has),
        "stock": view.stock,
        "turn": view.turn,
        "opponent": report.opponent,
        "seed": report.seed,
        "ranked_by": "margin_to_come" if view.variant.plays_for_margin else "match_win",
        "candidates": _plain(report.analysis.candidates if report.analysis else ()),
        "knock_or_wait": plans and _plans(plans),
        "melds": _plain(report.melds),
        "outs": _plain(report.outs),
        "reading": _plain(report.read),
    }


def _plans(plans: KnockOrWait) -> dict[str, Any]:
    styles = plans.by_style.items()
    return {
        **_plain(plans),
        "layoffs": _plain(invited_layoffs(plans)),
        "by_style": {name: each.verdict for name, each in styles},
        "gaps_by_style": {name: {"gap": each.gap, "gap_error": each.gap_error} for name, each in styles},
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Card | Move):
        return str(value)
    if is_dataclass(value):
        names = [field.name for field in fields(value) if field.name not in _LEFT_OUT]
        names += ["deadwood"] if isinstance(value, Arrangement) else []
        return {name: _plain(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value
