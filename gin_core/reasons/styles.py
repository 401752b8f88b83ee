"""How the verdict on knocking depends on the opponent's style, in words."""

from gin_core.analysis.results import KnockOrWait
from gin_core.message import Message

from .knock import badge
from .names import level_name


def differ(result: KnockOrWait) -> bool:
    """Whether the styles have been asked, and the verdict is not the same against them all."""
    return len({badge(each) for each in result.by_style.values()}) > 1


def overturn(result: KnockOrWait) -> bool:
    """Whether the verdict is firm, and is firmly the opposite against some style."""
    return result.verdict != "close" and {"knock", "wait"} <= {
        each.verdict for each in result.by_style.values()
    }


def verdicts(result: KnockOrWait) -> list[Message]:
    """Return each style with its verdict, if they differ."""
    return [
        Message("style.each", level=level_name(name), verdict=Message(f"knock.badge_{badge(each)}"))
        for name, each in result.by_style.items()
        if differ(result)
    ]
