"""A match's rules as people say them, into the clauses of the exact rules line."""

import re
from collections.abc import Iterator

from gin_core.message import GinError, Message, excerpt

from .characters import checked, simplified, tidy
from .vocabulary import WORDS, mentions, readings, regex

MOST_CHARACTERS = 500

_GAP = regex(r"(?:[\s,、;。.·|/&+:()]|-(?![0-9]))*")
_SPARE_WORD = regex("<between_rules>|(?<![,;、])(?<![,;、] )<of_a_name>(?! ?(?:[:=0-9]|bonus|奖))")
_NAMES = ("standard", "oklahoma", "classic", "straight")


def exact_rules(text: str) -> str:
    """Return the rules in `text` as exact clauses, in the order given.

    >>> exact_rules("俄州，20-point gin bonus，轮流坐庄")
    'oklahoma, gin 20, dealer alternates'
    """
    plain = " ".join(simplified(tidy(checked(text, MOST_CHARACTERS))).lower().replace("_", " ").split())
    clauses = list(_clauses(plain))
    if not clauses:
        raise GinError("house.no_rules")
    return ", ".join(_settled(clause, clauses, plain) for clause in clauses if clause)


def are_rules(text: str) -> bool:
    try:
        exact_rules(text)
    except GinError:
        return False
    return True


def left_out(way: str) -> GinError:
    return GinError("house.left_out", way=Message(f"left_out.{way}"))


def check_offered(text: str) -> None:
    """Refuse text that speaks of a way of playing that is left out."""
    for way in mentions("left_out", text):
        raise left_out(way)


def _clauses(text: str) -> Iterator[str]:
    at, last = 0, ""
    while (at := _GAP.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        found = readings("rule", text, at)
        # "Oklahoma 150" is a name, but the 100 of "standard 1000" is not part of one.
        found = [(end, clause) for end, clause in found if not re.match("[0-9]{2}", text[end - 1 : end + 1])]
        if found:
            at, last = found[0]
            yield last
        elif (spare := _SPARE_WORD.match(text, at)) and ("gin" not in spare[0] or last in _NAMES):
            at = spare.end()
        else:
            raise _refusal(text, at)


def _settled(clause: str, clauses: list[str], text: str) -> str:
    """Return a clause whose meaning depends on the rest of the line, or refuse it."""
    name, _, figure = clause.rpartition(" ")
    given = {rule: float(n) for rule, n in re.findall(r"([a-z][a-z ]*) (-?[0-9.]+)", ", ".join(clauses))}
    if name == "game?":
        if "target" in given or (given.get("box") and figure == "100"):
            return f"game bonus {figure}"
        if "game bonus" not in given and (given.get("box") or float(figure) < 100 + bool(given)):
            raise GinError("house.target_or_bonus", number=figure)
        return f"target {figure}"
    if name in ("big gin?", "big gin over"):
        gin = given.get("gin", WORDS["usual_gin_bonus"]["classic" if "classic" in clauses else "standard"])
        if name == "big gin over" or float(figure) < gin:
            return f"big gin {gin + float(figure):g}"
        # A plus sign says nothing where the other bonuses have one too.
        if float(figure) == gin or ("gin" in given and len(re.findall("[+加]", text)) < 2):
            raise GinError("house.whole_or_extra", number=figure, both=f"{gin + float(figure):g}")
    return clause.replace("?", "")


def _refusal(text: str, at: int) -> GinError:
    clause = re.split("[,、;。]", text[at:])[0].strip()
    check_offered(re.split("[,、;。]", text[:at])[-1] + clause)
    if re.fullmatch(r"[-0-9./ ]+(?:分|points?)?|[0-9]+ [a-z]+ [0-9].*", clause):
        return GinError("house.bare_number", text=excerpt(clause))
    for field in WORDS["needs_a_number"]:
        if regex(f"<needs_a_number.{field}>(?:[ :]*<not_a_number>)*").fullmatch(clause):
            return GinError("house.no_number", text=excerpt(clause), rule=Message(f"house.{field}"))
    return GinError("house.not_understood", text=excerpt(clause))
