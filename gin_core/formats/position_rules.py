"""The lines of a position that give its rules: rules, limit, oklahoma, knock card and upcard."""

import re
from dataclasses import replace

from gin_core.message import excerpt
from gin_core.rules.card_words import FLAGS, RANK, RANKS_BY_NAME
from gin_core.rules.cards import Card
from gin_core.rules.number_words import NUMBER, number_of
from gin_core.rules.variants import OKLAHOMA, STANDARD, Variant, house_rules, mode_of
from gin_core.rules.view import View

from .position_lines import Line, Lines, at_line
from .rules_line import format_rules, parse_rules

_LIMIT = re.compile(
    rf"(?:≤|<=|up to|at most|不超过|最多)? ?(?P<sign>-?)(?P<number>{NUMBER}) ?(?:点|分|points?|pts)?"
    r"(?: or (?:less|fewer|under)|或?以[下内])?|(?:只能|仅可)? ?gin(?: only)?"
)
_YES = ("", "yes", "true", "是")
_SETS_LIMIT = ("oklahoma", "knock card")


def read_rules(lines: Lines) -> tuple[Variant, Card | None]:
    """Return the rules in force, and the first upcard if it is given."""
    lines, bare = _without_bare_limits(lines)
    upcard = _upcard(lines)
    oklahoma = lines.get("oklahoma")
    in_oklahoma = oklahoma is not None and (oklahoma.text.lower() in _YES or not oklahoma.empty)
    knock_card = "knock card" in bare or ("knock card" in lines and not lines["knock card"].empty)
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
    limits = [*bare.values(), *([lines["limit"]] if "limit" in lines else [])]
    if limits:
        if _limit(limits[0]) != _limit(limits[-1]):
            raise limits[-1].refuse("rules_disagree", rules=limits[0].number)
        return _with_limit(rules, upcard, lines | {"limit": limits[-1]}), upcard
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


def _without_bare_limits(lines: Lines) -> tuple[Lines, Lines]:
    """Split "oklahoma: 6" into the mode and a limit. The suit, and so any doubling, stays unknown."""
    bare = {}
    for field in filter(lines.__contains__, _SETS_LIMIT):
        line = lines[field]
        if re.fullmatch(RANK, line.text, FLAGS):
            limit = OKLAHOMA.knock_limit(Card(RANKS_BY_NAME[line.text.lower()], "c"))
            bare[field] = replace(line, parts=((line.number, str(limit)),))
        elif _LIMIT.fullmatch(line.text.lower()):
            bare[field] = line
    return lines | {field: Line(((line.number, ""),)) for field, line in bare.items()}, bare


def _limit(line: Line) -> int:
    found = _LIMIT.fullmatch(line.text.lower())
    if not found:
        raise line.refuse("bad_limit", text=excerpt(line.text))
    return number_of(found["number"] or "0") * (-1 if found["sign"] else 1)


def _upcard(lines: Lines) -> Card | None:
    """Return the one card that all the lines which name the first upcard agree on."""
    first = None
    for field in filter(lines.__contains__, (*_SETS_LIMIT, "upcard")):
        line = lines[field]
        card = None if field == "oklahoma" and line.text.lower() in _YES else line.card()
        if first and card and card != first:
            raise line.refuse("two_upcards", first=first, second=card)
        first = first or card
    return first


def _with_limit(rules: Variant, upcard: Card | None, lines: Lines) -> Variant:
    line = lines["limit"]
    limit = _limit(line)
    if rules.upcard_rules and upcard:
        if limit != rules.knock_limit(upcard):
            raise line.refuse("limit_disagrees", card=upcard, limit=rules.knock_limit(upcard))
        return rules
    if rules.limit not in (limit, STANDARD.limit):
        raise line.refuse("rules_disagree", rules=lines["rules"].number)
    with at_line(line.number):
        return house_rules(rules, limit=limit)
