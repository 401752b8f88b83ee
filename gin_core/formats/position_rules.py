"""The lines of a position that give its rules: rules, limit, oklahoma, knock card and upcard."""

import re

from gin_core.rules.card_words import excerpt
from gin_core.rules.cards import Card
from gin_core.rules.variants import OKLAHOMA, STANDARD, Variant, house_rules, mode_of
from gin_core.rules.view import View

from .position_lines import Line, at_line
from .rules_line import format_rules, parse_rules

_LIMIT = re.compile(
    r"(?:≤|<=)? ?(?P<number>-?[0-9]{1,4}) ?(?:点|點|分|points?)?|(?:只能|仅可)? ?gin(?: only)?"
)
_YES = ("", "yes", "true", "是")


def read_rules(lines: dict[str, Line]) -> tuple[Variant, Card | None]:
    """Return the rules in force, and the first upcard if it is given."""
    upcard = _upcard(lines)
    oklahoma = lines.get("oklahoma")
    in_oklahoma = oklahoma is not None and (oklahoma.text.lower() in _YES or not oklahoma.empty)
    knock_card = "knock card" in lines and not lines["knock card"].empty
    rules = OKLAHOMA if in_oklahoma or knock_card else STANDARD
    if (line := lines.get("rules")) and not line.empty:
        with at_line(line.number):
            rules = parse_rules(line.text, mode=rules)
        if oklahoma and in_oklahoma != rules.upcard_rules:
            raise oklahoma.refuse("rules_disagree", rules=line.number)
        if knock_card and not rules.upcard_rules:
            if rules.limit != STANDARD.limit:
                raise lines["knock card"].refuse("rules_disagree", rules=line.number)
            rules = house_rules(rules, upcard_rules=True)
    if "limit" in lines:
        return _with_limit(rules, upcard, lines), upcard
    if rules.upcard_rules and upcard is None:
        raise (oklahoma or lines["rules"]).refuse("oklahoma_needs_upcard")
    return rules, upcard


def written_rules(view: View, lang: str) -> dict[str, str | None]:
    """Return the values of the lines that `read_rules` needs for this view, by field."""
    rules, upcard = view.variant, view.upcard.pretty if view.upcard else None
    if rules.upcard_rules and upcard:
        return {"rules": None if rules == OKLAHOMA else format_rules(rules, lang), "oklahoma": upcard}
    rest = house_rules(rules, limit=mode_of(rules).limit)
    return {
        "rules": None if rest == STANDARD else format_rules(rest, lang),
        "limit": str(rules.limit) if rules != rest or rules.upcard_rules else None,
        "upcard": upcard,
    }


def _upcard(lines: dict[str, Line]) -> Card | None:
    """Return the one card that all the lines which name the first upcard agree on."""
    first = None
    for field in filter(lines.__contains__, ("oklahoma", "knock card", "upcard")):
        line = lines[field]
        card = None if field == "oklahoma" and line.text.lower() in _YES else line.card()
        if first and card and card != first:
            raise line.refuse("two_upcards", first=first, second=card)
        first = first or card
    return first


def _with_limit(rules: Variant, upcard: Card | None, lines: dict[str, Line]) -> Variant:
    line = lines["limit"]
    found = _LIMIT.fullmatch(line.text.lower())
    if not found:
        raise line.refuse("bad_limit", text=excerpt(line.text))
    limit = int(found["number"] or 0)
    if rules.upcard_rules and upcard:
        if limit != rules.knock_limit(upcard):
            raise line.refuse("limit_disagrees", card=upcard, limit=rules.knock_limit(upcard))
        return rules
    if rules.limit not in (limit, STANDARD.limit):
        raise line.refuse("rules_disagree", rules=lines["rules"].number)
    with at_line(line.number):
        return house_rules(rules, limit=limit)
