"""How the verdict on knocking depends on the opponent's style, in words."""

from functools import reduce

from gin_core.analysis.opponents import is_sound
from gin_core.analysis.results import KnockOrWait
from gin_core.message import Message

from .knock import badge, has_gin, headline
from .names import level_name


def worth_showing(result: KnockOrWait) -> bool:
    """With Gin in hand there is no question, unless some style makes it better to hold on."""
    return "knock_now" in result.plans and (not has_gin(result) or len(_people(result)) > 1)


def full_headline(result: KnockOrWait) -> list[Message]:
    """Return the answer. That styles pull opposite ways comes first; a lesser difference comes after."""
    people, answer = _people(result), headline(result)
    if "knock" in people and "wait" in people:
        assumed = "style.by_default" if is_sound(result.opponent) else "style.assuming"
        opposed = Message("style.opposed", knock=people["knock"], wait=people["wait"])
        return [
            Message("style.depends"),
            opposed,
            Message(assumed, level=level_name(result.opponent)),
            answer,
        ]
    others = [verdict for verdict in people if verdict != _verdict(result)]
    return [answer, *(Message(f"style.but_{verdict}", people=people[verdict]) for verdict in others)]


def verdicts(result: KnockOrWait) -> list[Message]:
    """Return each style with its verdict."""
    return [
        Message("style.each", level=level_name(name), verdict=Message(f"knock.badge_{badge(each)}"))
        for name, each in result.by_style.items()
    ]


def _verdict(result: KnockOrWait) -> str:
    return "knock" if badge(result) == "gin" else result.verdict


def _people(result: KnockOrWait) -> dict[str, Message]:
    """Return, for each verdict, the kinds of player against whom it holds."""
    groups: dict[str, list[Message]] = {}
    for name, each in result.by_style.items():
        groups.setdefault(_verdict(each), []).append(Message(f"style.people_{name}"))
    return {verdict: _listed(*names) for verdict, names in groups.items()}


def _listed(*names: Message) -> Message:
    if len(names) == 1:
        return names[0]
    first = reduce(lambda first, second: Message("style.both", first=first, second=second), names[:-1])
    return Message("style.either", first=first, second=names[-1])
