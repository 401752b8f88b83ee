"""A match's rules as one line, for positions, records, the store and the command line.

standard, gin 20, undercut 10, dealer alternates
"""

import re
from collections.abc import Iterator
from typing import Any

from gin_core.message import GinError, Message, excerpt
from gin_core.rules.card_words import tidy
from gin_core.rules.traditional import simplified
from gin_core.rules.variants import (
    NAMED,
    STANDARD,
    VARIANTS,
    Variant,
    as_variant,
    differences,
    house_rules,
    mode_of,
)

from .rules_words import NAMES, NUMBERS, PHRASES, SPARE_LIMIT

__all__ = ["MOST_CHARACTERS", "as_variant", "format_rules", "parse_rules"]

MOST_CHARACTERS = 500

# A field with its value, or under the field "name" a mode or a preset.
Clause = tuple[str, Any]


def _any_of(words: Any) -> str:
    spaced = (" ?-?".join(map(re.escape, word.replace(" ", ""))) for word in sorted(words, key=len)[::-1])
    return f"(?:{'|'.join(spaced)})(?:(?<![a-z])|(?![a-z]))"


def _key(words: str) -> str:
    return re.sub("[ -]", "", words.lower())


_NAMES = {_key(word): name for name, words in NAMES.items() for word in words}
_NUMBERS = {_key(word): field for field, words in NUMBERS.items() for word in words}
_PHRASES = {_key(word): clause for clause, words in PHRASES.items() for word in words}

_NUMBER = r"(?P<number>-?[0-9]+(?:\.[0-9]+)?)"
_UNIT = r"(?: ?(?:分|点|points?|pts?)(?![a-z]))"
_FIELD = rf"(?P<field>{_any_of(_NUMBERS)})(?: ?(?:bonus(?:es)?|奖励|奖|加))?"
_GAP = re.compile(r"(?:[\s,、;。.·|/&+:()]|-(?![0-9])|(?:and|with|but|rules?)(?![a-z])|规则|玩法|模式|和)*")
_PHRASE = re.compile(_any_of(_PHRASES))
_VALUE = re.compile(rf"{_FIELD} ?(?:[:=≤是为]|<=|of|is)? ?\+?{_NUMBER}{_UNIT}?")
_VALUE_FIRST = re.compile(rf"{_NUMBER}{_UNIT}? (?:for an?|for|per|a) {_FIELD}")
# "Oklahoma gin" is a name, but in "oklahoma gin 20" the second word has a number of its own.
_NAME = re.compile(rf"(?P<name>{_any_of(_NAMES)})(?: ?gin(?! ?(?:[:=0-9]|bonus|奖))(?: rummy)?)?")
_TARGET = re.compile(rf" ?{_NUMBER}(?P<unit>{_UNIT})?(?! ?(?:[a-z]|\.?[0-9]))")


def parse_rules(text: str, *, mode: Variant = STANDARD) -> Variant:
    """Return the rules that `text` gives, as changes to `mode` unless it names a mode itself.

    >>> parse_rules("俄州，Gin 20，轮流坐庄").gin_bonus
    20
    """
    if len(text) > MOST_CHARACTERS:
        raise GinError("notation.too_long", most=MOST_CHARACTERS)
    clauses = list(_clauses(" ".join(simplified(tidy(text)).lower().replace("_", " ").split())))
    if not clauses:
        raise GinError("house.no_rules")
    names = {value for field, value in clauses if field == "name"}
    if names >= set(VARIANTS):
        raise GinError("house.two_modes")
    changes: dict[str, Any] = {}
    for name in names - set(VARIANTS):
        changes |= differences(NAMED[name], STANDARD)
    # A preset's bonuses may be overruled, but straight gin with a limit is no straight gin.
    changes |= _agreed(clauses + [("limit", 0)] * ("limit" in changes))
    fixed = "limit" in changes
    if SPARE_LIMIT in changes:
        changes.setdefault("limit", changes.pop(SPARE_LIMIT))
    rules = house_rules(next((VARIANTS[name] for name in names & set(VARIANTS)), mode), **changes)
    if fixed and rules.upcard_rules:
        raise GinError("house.limit_and_upcard")
    return rules


def format_rules(rules: Variant, lang: str = "en") -> str:
    """Return the line that `parse_rules` reads back as these rules: a mode, and what differs from it."""
    chinese, mode = lang == "zh", mode_of(rules)
    clauses = [NAMES[mode.name][chinese]]
    for field, value in differences(rules, mode).items():
        if (field, value) in PHRASES:
            clauses.append(PHRASES[field, value][chinese])
        else:
            words = NUMBERS[SPARE_LIMIT if field == "limit" and rules.upcard_rules else field]
            clauses.append(f"{words[chinese]} {value}")
    return ("，" if chinese else ", ").join(clauses)


def _agreed(clauses: list[Clause]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for field, value in clauses:
        if field != "name" and values.setdefault(field, value) != value:
            raise GinError("house.twice", rule=Message(f"house.{field.removeprefix('spare_')}"))
    return values


def _clauses(text: str) -> Iterator[Clause]:
    while text := text[len(_GAP.match(text)[0]) :]:  # type: ignore[index]
        if found := _VALUE.match(text) or _VALUE_FIRST.match(text):
            yield _NUMBERS[_key(found["field"])], _number(found["number"])
        elif found := _PHRASE.match(text):
            yield _PHRASES[_key(found[0])]
        elif found := _NAME.match(text):
            name = _NAMES[_key(found["name"])]
            yield "name", name
            # As the table names them: "Standard 100", "俄州 150 分".
            target = _TARGET.match(text, found.end())
            if target and (target["unit"] or target["number"] == str(NAMED[name].target)):
                yield "target", _number(target["number"])
                found = target
        else:
            raise _refusal(text)
        text = text[found.end() :]


def _number(digits: str) -> float:
    return float(digits) if "." in digits else int(digits)


def _refusal(text: str) -> GinError:
    clause = re.split("[,、;。]", text)[0]
    if re.match(_NUMBER, clause):
        return GinError("house.bare_number", text=excerpt(clause))
    if found := re.match(_FIELD, clause):
        field = _NUMBERS[_key(found["field"])].removeprefix("spare_")
        if len(_key(found["field"])) > 2 or found[0] == clause:
            return GinError("house.no_number", text=excerpt(clause), rule=Message(f"house.{field}"))
    if re.match("hollywood|好莱坞|shut ?-?out|blitz|skunk|schneider|零封", clause):
        return GinError("house.left_out", text=excerpt(clause))
    return GinError("house.not_understood", text=excerpt(clause))
