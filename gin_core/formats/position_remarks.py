"""What surrounds a pasted position: markup, titles, a chat's senders and times, and the question asked.

A remark is passed over only if it tells nothing that the labelled lines leave out.
"""

import re
from collections.abc import Collection
from contextlib import suppress

from gin_core.message import GinError, excerpt
from gin_core.rules.card_words import FACES, FLAGS
from gin_core.rules.cards import Card
from gin_core.rules.notation import parse_cards

from .position_words import LABELS, label_at

_MARKUP = re.compile(
    r"^\s*(?:```|~~~)[\w-]*\s*$|^[\s=~*_|:+─━═-]+$|^(?:[-•·●○▪■>\s]|\+ )+"
    r'|[<\[]/?(?:b|i|u|p|br|li|ul|pre|code|quote|strong|em)(?: ?/|=[^\]]*)?[>\]]|[*`"“”{}【】〔〕]'
    r"|\[(?:图片|表情|动画表情|语音|捂脸|微笑|呲牙|偷笑|流泪|疑问|抱拳|破涕为笑|photo|image|sticker)\]|\(edited\)",
    FLAGS,
)
_STAMP = (
    r"(?:(?<![0-9])(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9])?(?: ?[ap]\.?m\.?)?(?![0-9a-z♠♥♦♣])"
    r"|(?<![0-9])20[0-9]{2}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|(?<![0-9/])[0-9]{1,2}/[0-9]{1,2}/(?:20)?2[0-9]"
    r"|(?:[0-9]{4}年)?[0-9]{1,2}月[0-9]{1,2}[日号]|(?<![0-9])[0-9]{1,2} ?(?:h|d|m|hr|min|hour|day)s?\.? ago)"
)
_STAMPED = re.compile(rf"[\[(]?{_STAMP}(?:,? ?{_STAMP})?[\])]?[ -]*(?P<sender>[^:]{{1,24}}: ?)?", FLAGS)
_NOTE = re.compile(
    r"(?:title|notes?|comment|question|q|date|time|subject|re|from|sent|p\.?s\.?"
    r"|标题|备注|注|问题?|日期|时间|主题) ?:",
    FLAGS,
)
_ASKING = (
    r"(?<![a-z])(?:should|would you|what|which|knock or|thoughts|advice|help"
    r"|thanks?|thx|cheers|sent from)(?![a-z])"
    r"|该不该|要不要|敲不敲|拿不拿|怎么|哪张|哪一张|还是|帮我|帮忙|看看|请教|请问|求助|谢|[吗呢][?!。 ]*$"
)
_LAST_QUESTION = re.compile(rf"[.。,;!] ?(?=[^.。,;!:]*(?:{_ASKING}))([^.。,;!:]*)$", FLAGS)

# Narrower than the notation, since prose is full of "as", "ah" and 一方.
_RANK = "(?:10|[2-9AKQJT])"
_NAMED_SUIT = "(?:[♠♥♦♣♤♡♢♧❤]|黑桃|红桃|红心|方块|方片|梅花|草花)"
_CARD = re.compile(
    rf"(?<![a-z0-9])(?:(?:{_RANK}|ace|king|queen|jack|ten|nine|eight|seven|six|five|four"
    r"|three|two|deuce|trey)(?: of)? (?:spade|heart|diamond|club)s?"
    rf"|(?:10|[2-9KQJT])[shdc]|(?-i:[SHDC](?:10|[2-9])|A[shdc](?! [a-z]{{2}}))"
    rf")(?![a-z0-9])|{_NAMED_SUIT}(?:{_RANK}|[1一二三四五六七八九十尖勾圈])|{_RANK}{_NAMED_SUIT}"
    rf"|[黑红梅方]{_RANK}(?![a-z0-9])",
    FLAGS,
)

_HIM = "(?:opponent|opp|对手|对方)"
# What a remark may speak of only if one of these lines is there. The first is the one to ask for.
_TOPICS = {
    "oklahoma|俄州|克拉[荷何]马|straight gin|gin only|只能 ?gin": (
        "rules",
        "oklahoma",
        "knock card",
        "limit",
    ),
    r"(?:gin|undercut|反敲|target|game to|打到)(?: bonus|奖励)?[ :]*(?!100)[0-9]{2,3}(?![0-9])": ("rules",),
    "^classic$|classic (?:rules|scoring)|经典(?:规则|[计记]分)": ("rules",),
    "(?:limit|上限|knock (?:at|on|card)).{0,6}[0-9]": ("limit", "rules", "oklahoma", "knock card"),
    "(?:stock|deck|牌库|剩).{0,9}[0-9十]|[0-9].{0,9}(?:left|remain)": ("stock", "pile", "moves"),
    "(?:score|比分|lead|behind|trail|领先|落后).{0,12}[0-9]|[0-9] ?[:比] ?[0-9]": ("score",),
    rf"(?:{_HIM}|(?<![a-z])(?:s?he|they)|他|她|阿林).{{0,9}}(?:took|picked|[拿捡吃])(?!.{{0,4}}分)": (
        "has",
        "moves",
    ),
    "just (?:took|picked)|刚拿|刚捡": ("took", "moves"),
    "(?:top|newest|latest|recent)(?: card)? first|从上[到往]下|从新到旧": (),
    rf"^(?:{_HIM}(?:'?s)?|他)[ :]*$|(?:his|her|their|{_HIM}'?s) (?:turn|hand)": (),
    rf"轮到(?:{_HIM}|他)|(?:{_HIM}|他)的手?牌": (),
}


def unwrapped(line: str) -> str:
    """Return a line without what Markdown, a forum, CSV or JSON put around a label and its value."""
    line = " ".join(_MARKUP.sub(" ", line.translate(FACES)).split())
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
    sender = found["sender"]
    return line[found.start("sender") if sender and label_at(sender, 0) else found.end() :]


def has_stamp(line: str) -> bool:
    return bool(re.search(_STAMP, line, FLAGS))


def is_note(line: str) -> bool:
    return bool(_NOTE.match(line))


def is_question(line: str) -> bool:
    """Whether a line asks for advice or thanks for it. "K♥?" is a doubtful card instead."""
    return bool(re.search(_ASKING, line, FLAGS) or (line.endswith("?") and not cards_in(line)))


def last_question(value: str) -> tuple[str, str]:
    """Split "…K♦. Should I knock?" into the value and the question."""
    found = _LAST_QUESTION.search(value[-200:])
    return (value[: -len(found[0])], found[1]) if found else (value, "")


def cards_in(line: str) -> list[Card]:
    """Return the cards that a line of prose unmistakably names."""
    cards: list[Card] = []
    for name in set(_CARD.findall(re.sub(_STAMP, " ", line, flags=FLAGS))):
        with suppress(GinError):
            cards += parse_cards(name.replace("黑", "♠") if name[0] == "黑" and "桃" not in name else name)
    return cards


def reads_as_cards(text: str) -> bool:
    try:
        return bool(parse_cards(text))
    except GinError:
        return False


def check_remark(line: str, fields: Collection[str], known: Collection[Card]) -> None:
    """Refuse a remark that names a card, or speaks of a rule or a count, which the position lacks."""
    plain = re.sub(_STAMP, " ", line, flags=FLAGS).strip()
    for topic, wanted in _TOPICS.items():
        if re.search(topic, plain, FLAGS) and not any(field in fields for field in wanted):
            if not wanted:
                raise GinError("position.no_label", text=excerpt(line))
            label = LABELS[wanted[0]][bool(re.search("[一-鿿]", line))]
            raise GinError("position.needs_label", text=excerpt(line), label=label)
    if any(card not in known for card in cards_in(line)):
        raise GinError("position.no_label", text=excerpt(line))
