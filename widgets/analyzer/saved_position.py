"""The editor's position in the store's settings, so that it survives a reload, finished or not."""

from dataclasses import replace
from typing import Any

from gin_core.formats.position import format_position, read_position
from gin_core.formats.position_edits import BLANK, has_history
from gin_core.formats.position_setup import Setup
from gin_core.rules.cards import CARD_BY_NAME, read_cards, spelled
from gin_core.rules.variants import format_rules, read_rules
from gin_core.rules.view import View

SETTING = "analyzer_position"
VERSION = 2  # Version 1 has no "whole" and no "given_upcard".
_LISTS = ("hand", "pile", "opponent_has", "opponent_threw")
_SINGLES = ("upcard", "just_took")


def to_json(setup: Setup, typed: str | None) -> dict[str, Any]:
    """`typed` is the text that was last typed."""
    return {
        "version": VERSION,
        "typed": typed,
        **_written(setup.draft),
        "whole": None if setup.whole == setup.draft else _written(setup.whole),
        "given_upcard": str(setup.upcard or ""),
    }


def from_json(stored: Any) -> tuple[Setup, str | None] | None:
    """Return the setup and the text last typed, or None if there is nothing that can be read."""
    try:
        if stored["version"] not in (1, VERSION):
            return None
        draft = _read(stored)
        whole = _read(stored["whole"]) if stored.get("whole") else draft
        upcard = CARD_BY_NAME.get(stored.get("given_upcard", str(draft.upcard)))
        return Setup(draft, whole, upcard), stored["typed"]
    except (ValueError, LookupError, TypeError):
        return None


def _written(draft: View) -> dict[str, Any]:
    return {
        "history": format_position(draft, "en") if has_history(draft) else None,
        "rules": format_rules(draft.variant),
        "stock": draft.stock,
        "scores": list(draft.scores),
        "dealer": draft.dealer,
        **{name: spelled(getattr(draft, name)) for name in _LISTS},
        **{name: str(getattr(draft, name) or "") for name in _SINGLES},
    }


def _read(stored: dict[str, Any]) -> View:
    if stored["history"]:
        return read_position(stored["history"])
    cards: dict[str, Any] = {name: tuple(read_cards(stored[name])) for name in _LISTS}
    cards |= {name: next(iter(read_cards(stored[name])), None) for name in _SINGLES}
    facts = {"stock": stored["stock"], "scores": tuple(stored["scores"]), "dealer": stored["dealer"]}
    return replace(BLANK, variant=read_rules(stored["rules"]), **facts, **cards)
