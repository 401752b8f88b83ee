"""The words and signs for ranks and suits, and the scanner that finds them in typed text."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from gin_core.message import GinError, excerpt

from .cards import RANKS

FLAGS = re.IGNORECASE | re.ASCII

_SUIT_NAMES = {
    "s": "s ♠ ♤ spade spades 黑桃 葵扇 黑",
    "h": "h ♥ ♡ ❤ ❣ heart hearts 红桃 红心 桃心 爱心 红 心",
    "d": "d ♦ ♢ ◆ ◇ ◊ 🔶 🔸 diamond diamonds 方块 方片 方砖 方角 红方 砖块 红砖 阶砖 菱形 方 片",
    "c": "c ♣ ♧ ☘ club clubs 梅花 草花 黑梅 梅 草 花",
}
_RANK_NAMES = (
    "a ace 尖 幺 一",
    "two deuce 二",
    "three trey 三",
    "four 四",
    "five 五",
    "six 六",
    "seven 七",
    "eight 八",
    "nine 九",
    "t ten 十 🔟",
    "j jack knave 勾 钩 丁",
    "q queen 圈 皮蛋",
    "k king 老k 凯",
)
SUITS = {name: suit for suit, names in _SUIT_NAMES.items() for name in names.split()}
RANKS_BY_NAME = {name: rank for rank, names in enumerate(_RANK_NAMES, 1) for name in names.split()}
RANKS_BY_NAME |= {str(rank): rank for rank in range(1, 11)}

# Alone these are colours. Beside 梅 or 方 they are the usual short names for spades and hearts.
_COLOURS = {"黑": "♠♣", "红": "♥♦"}
_SHORT_NAMES = {"梅", "草", "花", "方", "片"}

# The words that the letters of ranks and suits happen to spell.
_ENGLISH = re.compile(
    "(?:act|add|aha|ash|ask|attach|attack|cad|cash|cask|cast|cat|catch|chad|chat|dad|dash|data|hack|had|haha"
    "|has|hash|hat|hatch|sac|sack|sad|sash|sat|scat|shack|skat|stack|stash|stat|tack|tact|tad|task"
    "|that)s?|ads|at|tks|thks",
    FLAGS,
)


def _any_of(names: Iterable[str]) -> str:
    whole = "(?<![a-z]){}(?![a-z])"
    ordered = sorted(names, key=len, reverse=True)
    words = (
        whole.format(name) if name.isascii() and name.isalpha() and name[1:] else name for name in ordered
    )
    return f"(?>{'|'.join(words)})"


# Patterns for what looks at text before it is scanned. A card is written as one word, or with "of".
RANK, SUIT = _any_of(RANKS_BY_NAME), _any_of(SUITS)
CARD = rf"(?:{RANK}(?: of )?{SUIT}(?![a-z])|{SUIT}{RANK}(?![a-z]))"

_SCANNER = re.compile(
    r"(?P<joker>jokers?|[大小][王鬼]|[王鬼]牌?|[🃏🂿🃟])"
    r"|(?P<no_card>(?<![^\s,、])~~|(?<![0-9])[0-9]{1,2}:[0-5][0-9](?![0-9a-z♠♥♦♣]))"
    r"|(?P<range>[~〜∼]|\.\.|到|至|(?<![a-z])(?:to|thru|through)(?![a-z]))"
    r"|(?P<filler>(?<![a-z])(?:of|in|and|an|the|then|plus|also)(?![a-z])|还有|以及|然后|加上?|[的和与跟及儿]"
    r"|[-\s,、.:·•・/\\+&*_'\"`“”‘’「」『』()\[\]{}<>【】《》→])"
    r"|(?P<teen>十[一二三])"
    rf"|(?P<digits>[0-9]+)|(?P<letters>[a-z]+)|(?P<suit>{SUIT})|(?P<rank>{RANK})"
    r"|(?P<peach>桃)|(?P<unknown>.)",
    FLAGS,
)
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
# Made plain, "①K♥" would be an ace and a king.
_CIRCLED = {ord(first) + at: f"({at + 1})" for first, many in (("①", 20), ("❶", 10)) for at in range(many)}
FACES = {
    0x1F0A0
    + 16 * row
    + rank
    + (rank > 11): f" {RANKS[rank - 1]}{suit} "  # Unicode has a knight after the jack
    for row, suit in enumerate("shdc")
    for rank in range(1, 14)
}
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\u20e3\ufe00-\ufe0f\ufeff]")


@dataclass(frozen=True)
class Token:
    """A rank or a suit. `gap` is what stood before it: "" if nothing, "-" a dash, "~" a range, else " "."""

    text: str
    gap: str
    rank: int = 0
    suit: str = ""

    @property
    def joined(self) -> bool:
        return self.gap != " "


def tidy(text: str) -> str:
    """Return `text` with full-width forms, dashes and line endings made plain, and invisible marks gone."""
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).translate(_CIRCLED))
    return "\n".join(plain.translate(_DASHES).splitlines())


def scan(text: str) -> list[Token]:
    """Return the ranks and suits in one line of tidied text, refusing whatever else it holds."""
    tokens: list[Token] = []
    gap = ""
    for match in _SCANNER.finditer(text):
        kind, found = match.lastgroup, match.group()
        if kind in ("filler", "range"):
            gap += "~" if kind == "range" else found
            continue
        before = "~" if "~" in gap else "-" if gap.strip() == "-" else " " if gap else ""
        gap = ""
        for place, name in enumerate(_names(match)):
            rank, suit = RANKS_BY_NAME.get(name.lower(), 0), SUITS.get(name.lower(), "")
            tokens.append(Token(name, "" if place else before, rank, suit))
    return tokens


def _names(match: re.Match[str]) -> list[str]:
    """Return the names of ranks and suits that make up a match. A word is cards only if all of it is."""
    kind, found = match.lastgroup, match.group()
    if kind == "digits":
        return _split_digits(found)
    if kind in ("suit", "rank") or found.lower() in SUITS or found.lower() in RANKS_BY_NAME:
        return [found]
    if kind == "letters" and re.fullmatch("[atjqkshdc]+", found, FLAGS) and not _is_english(match):
        return list(found)
    raise _refusal(match)


def _is_english(match: re.Match[str]) -> bool:
    """Whether letters spell a word, unless they touch a number or a suit, or are a holding such as "SAT"."""
    if "jack" in match.group().lower():
        return True
    around = match.string[max(0, match.start() - 1) : match.end() + 1].replace(match.group(), "")
    in_cards = re.search("[0-9♠♥♦♣桃心块片花]", around) or re.fullmatch("[SHDC]?[ATJQK]+", match.group())
    as_written = match.group() in (match.group().lower(), match.group().upper(), match.group().title())
    return bool(_ENGLISH.fullmatch(match.group()) and as_written and not in_cards)


def check_colours(tokens: list[Token]) -> None:
    """Refuse 红 or 黑 for a suit, unless the other short names show that it is not a colour."""
    names = [token.text for token in tokens]
    for name in names:
        if name in _COLOURS and _SHORT_NAMES.isdisjoint(names):
            raise GinError("notation.colour", text=name, first=_COLOURS[name][0], second=_COLOURS[name][1])


def _split_digits(digits: str) -> list[str]:
    # A 1 is an ace alone or at the foot of a run; "12" could be a queen, or an ace and a two.
    if not re.fullmatch(r"1|(?:123)?(?:10|[2-9])*|(?:10|[2-9])*321", digits):
        raise GinError("notation.no_rank", text=excerpt(digits))
    return re.findall(r"10|\d", digits)


def _refusal(match: re.Match[str]) -> GinError:
    if match.lastgroup == "joker":
        return GinError("notation.joker", text=match.group())
    if match.lastgroup == "teen":
        return GinError("notation.no_rank", text=match.group())
    if match.lastgroup == "peach":
        return GinError("notation.peach")
    before = re.split(r"[\s,、]", match.string[: match.start()])[-1]
    after = re.split(r"[\s,、]", match.string[match.start() :])[0]
    return GinError("notation.unknown", text=excerpt(before[-12:] + after) or ascii(match.group()))
