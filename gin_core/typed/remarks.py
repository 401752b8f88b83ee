"""What surrounds a pasted position: markup, titles, a chat's senders and times, and the question asked."""

import re
from collections.abc import Collection

from gin_core.message import GinError, excerpt

from .cards import exact_cards, fault_in
from .labels import label_at, suggested
from .vocabulary import mentions, regex

_MARKUP = regex(
    r"^(?:```|~~~)[\w-]*$|^[\s=~*_|:+─━═-]+$|^(?:[-•·●○▪■>\s]|\+ )+|\[<attachment>\]|\(edited\)"
    r'|[<\[]/?(?:b|i|u|p|br|li|ul|pre|code|quote|strong|em)(?: ?/|=[^\]]*)?[>\]]|[*`"“”{}【】〔〕]'
)
_STAMP = regex(
    r"(?:(?<![0-9])(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9])?(?: ?[ap]\.?m\.?)?(?![0-9a-z♠♥♦♣])"
    r"|(?<![0-9])20[0-9]{2}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|(?<![0-9/])[0-9]{1,2}/[0-9]{1,2}/(?:20)?2[0-9]"
    r"|(?:[0-9]{4}年)?[0-9]{1,2}月[0-9]{1,2}[日号]|(?<![0-9])[0-9]{1,2} ?(?:h|d|m|hr|min|hour|day)s?\.? ago)"
)
_STAMPED = regex(rf"[\[(]?{_STAMP.pattern}(?:,? ?{_STAMP.pattern})?[\])]?[ -]*(?P<sender>[^:]{{1,24}}: ?)?")
_NOTE, _HARMLESS = regex("<note> ?:|<small_talk>[.。!]?$"), regex("<harmless>")
_ASKING = regex("<asking>|<question_end>[?!。 ]*$")
_LAST_REMARK = regex(rf"[.。,;!] ?(?=[^.。,;!:]*(?:{_ASKING.pattern})|<small_talk>)([^.。,;!:]*[.。!]?)$")
# Narrower than the notation, since prose is full of "as" and "ah".
_CARD = regex(
    r"(?<![a-z0-9])(?:(?:10|[2-9AKQJT]|(?=[a-z])<rank_word>)(?: of)? (?=[a-z])<suit_word>"
    r"|(?:10|[2-9KQJT])[shdc]|(?-i:[SHDC](?:10|[2-9])|A[shdc](?! [a-z]{2})))(?![a-z0-9])"
    r"|<suit_in_prose><rank>|(?:10|[2-9AKQJT])<suit_in_prose>|[黑红梅方](?:10|[2-9AKQJT])(?![a-z0-9])"
)


def unwrapped(line: str) -> str:
    """Return a line without what Markdown, a forum, CSV or JSON put around a label and its value."""
    line = " ".join(_MARKUP.sub(" ", line.strip()).split())
    if line.startswith("|"):
        line = line.strip("| ").replace("|", ":", 1)
    bracketed = re.match(r"[\[「《<]([^\]」》>]+)[\]」》>]", line)
    if bracketed and label_at(bracketed[1], 0):
        return f"{bracketed[1]}:{line[bracketed.end() :].lstrip(' :')}"
    return line


def unstamped(line: str) -> str:
    """Return a line without the "[10:32] Bob:" that a chat puts before it."""
    found = _STAMPED.match(line)
    if not found or found.end() == len(line):
        return line
    return line[found.start("sender") if found["sender"] and label_at(found["sender"], 0) else found.end() :]


def has_stamp(line: str) -> bool:
    return bool(_STAMP.search(line))


def is_note(line: str) -> bool:
    return bool(_NOTE.match(line))


def is_question(line: str) -> bool:
    """Whether a line asks for advice or thanks for it. "K♥?" is a doubtful card instead."""
    return bool(_ASKING.search(line) or (line.endswith("?") and not cards_in(line)))


def last_remark(value: str) -> tuple[str, str]:
    """Split "…K♦. Should I knock?" into the value and the question."""
    found = _LAST_REMARK.search(value[-200:])
    return (value[: -len(found[0])], found[1]) if found else (value, "")


def cards_in(line: str) -> set[str]:
    """Return the cards that a line of prose unmistakably names."""
    names = {re.sub("黑(?!桃)", "♠", name) for name in set(_CARD.findall(_STAMP.sub(" ", line)))}
    return {exact_cards(name) for name in names if not fault_in(name)}


def check_remark(line: str, labels: Collection[str], known: Collection[str]) -> None:
    """Refuse a remark that names a card, or speaks of a rule or a count, which the position lacks."""
    for topic in mentions("topic", _HARMLESS.sub("-", _STAMP.sub(" ", line)).strip()):
        wanted = topic.split(", ")
        if not topic:
            raise GinError("position.no_label", text=excerpt(line))
        if not any(label in labels for label in wanted):
            raise GinError("position.needs_label", text=excerpt(line), label=suggested(wanted[0], line))
    if cards_in(line).difference(known):
        raise GinError("position.no_label", text=excerpt(line))
