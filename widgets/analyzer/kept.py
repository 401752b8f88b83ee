"""The editor's position in the store's settings, so that it survives a reload, finished or not."""

from dataclasses import replace
from typing import Any

from gin_core.formats.position import format_position, parse_position
from gin_core.formats.position_edits import BLANK
from gin_core.formats.rules_line import format_rules, parse_rules
from gin_core.rules.cards import spelled
from gin_core.rules.notation import parse_cards
from gin_core.rules.view import View

SETTING = "analyzer_position"
VERSION = 1
_LISTS = ("hand", "pile", "opponent_has", "opponent_threw")
_SINGLES = ("upcard", "just_took")


def to_json(draft: View, view: View | None, typed: str | None) -> dict[str, Any]:
    """`view` is the position that the draft stands for, if any, and `typed` the text that was last typed."""
    cards = {name: spelled(getattr(draft, name)) for name in _LISTS}
    cards |= {name: str(getattr(draft, name) or "") for name in _SINGLES}
    return {
        "version": VERSION,
        "typed": typed,
        "history": format_position(view, "en") if view and view.history is not None else None,
        "rules": format_rules(draft.variant),
        "stock": draft.stock,
        "scores": list(draft.scores),
        "dealer": draft.dealer,
        **cards,
    }


def from_json(stored: Any) -> tuple[View, str | None] | None:
    """Return the draft and the text last typed, or None if there is nothing that can be read."""
    try:
        if stored["version"] != VERSION:
            return None
        if stored["history"]:
            return parse_position(stored["history"]), stored["typed"]
        cards: dict[str, Any] = {name: tuple(parse_cards(stored[name])) for name in _LISTS}
        cards |= {name: next(iter(parse_cards(stored[name])), None) for name in _SINGLES}
        facts = {"stock": stored["stock"], "scores": tuple(stored["scores"]), "dealer": stored["dealer"]}
        return replace(BLANK, variant=parse_rules(stored["rules"]), **facts, **cards), stored["typed"]
    except (ValueError, LookupError, TypeError):
        return None
