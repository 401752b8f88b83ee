"""The lines of a position that give its rules: rules, limit, oklahoma, knock card and upcard."""

from gin_core.message import GinError
from gin_core.rules.cards import Card, read_cards
from gin_core.rules.variants import (
    OKLAHOMA,
    STANDARD,
    Variant,
    format_rules,
    house_rules,
    mode_of,
    read_rules,
)
from gin_core.rules.view import View
from gin_core.typed.lines import Line, Lines, at_line
from gin_core.typed.rules import left_out


def rules_from(lines: Lines) -> tuple[Variant, Card | None]:
    """Return the rules in force, and the first upcard if it is given."""
    upcard, oklahoma, knock_card = _upcard(lines), lines.get("oklahoma"), lines.get("knock card")
    in_oklahoma = oklahoma is not None and oklahoma.text != "no"
    rules = OKLAHOMA if in_oklahoma or knock_card else STANDARD
    if line := lines.get("rules"):
        with at_line(line.number):
            rules = read_rules(line.text, mode=rules)
        if oklahoma and in_oklahoma != rules.upcard_rules:
            raise oklahoma.refuse("rules_disagree", rules=line.number)
        if knock_card and not rules.upcard_rules:
            if rules.limit != STANDARD.limit:
                raise knock_card.refuse("rules_disagree", rules=line.number)
            rules = house_rules(rules, upcard_rules=True)
    if limits := [line for label, line in lines.items() if label.endswith("limit")]:
        if limits[0].text != limits[-1].text:
            raise limits[-1].refuse("rules_disagree", rules=limits[0].number)
        return _with_limit(rules, upcard, limits[-1], lines), upcard
    if rules.upcard_rules and upcard is None:
        raise (oklahoma or lines["rules"]).refuse("oklahoma_needs_upcard")
    return rules, upcard


def written_rules(view: View, lang: str) -> dict[str, str | None]:
    """Return the values of the lines that `rules_from` needs for this view, by label."""
    rules, upcard = view.variant, view.upcard.pretty if view.upcard else None
    if rules.upcard_rules and upcard:
        return {"rules": None if rules == OKLAHOMA else format_rules(rules, lang), "oklahoma": upcard}
    rest = house_rules(rules, limit=mode_of(rules).limit)
    return {
        "rules": None if rest == STANDARD else format_rules(rest, lang),
        "limit": str(rules.limit) if rules != rest or rules.upcard_rules else None,
        "upcard": upcard,
    }


def upcard_lines(lines: Lines) -> list[Line]:
    named = (lines.get(label) for label in ("oklahoma", "knock card", "upcard", "upcard or top card"))
    return [line for line in named if line and line.text not in ("yes", "no")]


def _upcard(lines: Lines) -> Card | None:
    """Return the one card that all the lines which name the first upcard agree on."""
    first = None
    for line in upcard_lines(lines):
        (card,) = read_cards(line.text)
        if card != (first := first or card):
            raise line.refuse("two_upcards", first=first, second=card)
    return first


def _with_limit(rules: Variant, upcard: Card | None, line: Line, lines: Lines) -> Variant:
    limit = int(line.text)
    if rules.upcard_rules and upcard:
        if limit == upcard.rank == 1:
            raise GinError("position.at_line", line=line.number, cause=left_out("ace_as_one"))
        if limit != rules.knock_limit(upcard):
            raise line.refuse("limit_disagrees", card=upcard, limit=rules.knock_limit(upcard))
        return rules
    if rules.limit not in (limit, STANDARD.limit):
        raise line.refuse("rules_disagree", rules=lines["rules"].number)
    with at_line(line.number):
        return house_rules(rules, limit=limit)
