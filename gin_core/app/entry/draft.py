"""A deal half entered, with the match that it belongs to, and its form in the store's settings."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gin_core.rules.cards import CARD_BY_NAME, Card, spelled
from gin_core.rules.moves import Action
from gin_core.rules.showdown import Ending, Scored
from gin_core.rules.variants import STANDARD, Variant, format_rules, read_rules

from .notes import Notes, Stage

SETTING = "entry"
VERSION = 2  # Version 1 has no "adding".


@dataclass(frozen=True)
class Draft:
    """It becomes deal `number`, from 0, of the stored match `match_id`, or else the first of a new one."""

    opponent: str = ""
    rules: Variant = STANDARD
    scores: tuple[int, int] = (0, 0)
    match_id: int | None = None
    number: int = 0
    notes: Notes = field(default_factory=Notes)
    adding: bool = False  # whether it follows the match's last deal, however many it has by then

    @property
    def begun(self) -> bool:
        return self.notes != Notes()

    @cached_property  # Each tap stores all the drafts that undo goes back to.
    def written(self) -> dict[str, Any]:
        return _written(self)


def to_json(drafts: list[Draft]) -> dict[str, Any]:
    """Return the present draft, which comes last, with those that undo goes back to."""
    return {"version": VERSION, "drafts": [draft.written for draft in drafts]}


def from_json(stored: Any) -> list[Draft]:
    """Return the drafts stored, or a blank one if there are none that can be read."""
    try:
        drafts = [_read(each) for each in stored["drafts"]] if stored["version"] in (1, VERSION) else []
    except (ValueError, LookupError, TypeError, AttributeError):
        drafts = []
    return drafts or [Draft()]


def _written(draft: Draft) -> dict[str, Any]:
    notes = draft.notes
    return {
        "opponent": draft.opponent,
        "rules": format_rules(draft.rules),
        "scores": list(draft.scores),
        "match": draft.match_id,
        "number": draft.number,
        "adding": draft.adding,
        "hand": spelled(notes.hand),
        "upcard": str(notes.upcard or ""),
        "dealer": notes.dealer,
        "turns": [
            ",".join(f"{action} {card or ''}".strip() for action, card in turn) for turn in notes.turns
        ],
        "shown": None if notes.shown is None else spelled(notes.shown),
        "scored": notes.scored and [str(notes.scored.ending), notes.scored.points],
        "reopened": notes.reopened and str(notes.reopened),
    }


def _read(each: dict[str, Any]) -> Draft:
    notes = Notes(
        hand=_cards(each["hand"]),
        upcard=CARD_BY_NAME.get(each["upcard"]),
        dealer=each["dealer"],
        turns=tuple(tuple(map(_step, filter(None, turn.split(",")))) for turn in each["turns"]),
        shown=None if each["shown"] is None else _cards(each["shown"]),
        scored=each["scored"] and Scored(Ending(each["scored"][0]), each["scored"][1]),
        reopened=each["reopened"] and Stage(each["reopened"]),
    )
    mine, theirs = each["scores"]
    place = each["match"], each["number"], notes, each.get("adding", False)
    return Draft(each["opponent"], read_rules(each["rules"]), (mine, theirs), *place)


def _cards(names: str) -> tuple[Card, ...]:
    return tuple(CARD_BY_NAME[name] for name in names.split())


def _step(text: str) -> tuple[Action, Card | None]:
    action, _, name = text.partition(" ")
    return Action(action), CARD_BY_NAME.get(name)
