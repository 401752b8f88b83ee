"""The words and signs for ranks and suits, and the scanner that finds them in typed text."""

import re
import unicodedata
from dataclasses import dataclass

from .cards import RANKS
from .message import GinError

_SUIT_NAMES = {
    "s": "s ♠ ♤ spade spades 黑桃 葵扇 黑",
    "h": "h ♥ ♡ ❤ ❣ heart hearts 红桃 紅桃 红心 紅心 桃心 爱心 愛心 红 紅 心",
    "d": "d ♦ ♢ ◆ ◇ ◊ 🔶 🔸 diamond diamonds 方块 方塊 方片 方砖 方磚 方角 红方 紅方 砖块 磚塊 红砖 紅磚 "
    "阶砖 階磚 菱形 方 片",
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
    "j jack knave 勾 钩 鉤 鈎 丁",
    "q queen 圈 皮蛋",
    "k king 老k 凯 凱",
)
_SUITS = {name: suit for suit, names in _SUIT_NAMES.items() for name in names.split()}
_RANKS = {name: rank for rank, names in enumerate(_RANK_NAMES, 1) for name in names.split()}

# Alone these are colours. Beside 梅 or 方 they are the usual short names for spades and hearts.
_COLOURS = {"黑": "♠♣", "红": "♥♦", "紅": "♥♦"}
_SHORT_NAMES = {"梅", "草", "花", "方", "片"}


def _any_of(names: dict[str, str] | dict[str, int]) -> str:
    whole = "(?<![a-z]){}(?![a-z])"
    ordered = sorted(names, key=len, reverse=True)
    return "|".join(whole.format(name) if name.isascii() and name[1:] else name for name in ordered)


_SCANNER = re.compile(
    r"(?P<joker>jokers?|[大小][王鬼]|[王鬼]牌?|[🃏🂿🃟])"
    r"|(?P<range>~|〜|\.\.|到|至|(?<![a-z])(?:to|thru|through)(?![a-z]))"
    r"|(?P<filler>(?<![a-z])(?:of|and|the)(?![a-z])|[的和与與跟及儿兒]"
    r"|[-\s,、.:·•・/\\+&*_'\"`“”‘’「」『』()\[\]{}<>【】《》])"
    r"|(?P<teen>十[一二三])"
    rf"|(?P<suit>{_any_of(_SUITS)})|(?P<rank>{_any_of(_RANKS)})|(?P<digits>[0-9]+)"
    r"|(?P<peach>桃)|(?P<unknown>.)",
    re.IGNORECASE | re.ASCII,
)
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
_FACES = {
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
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return "\n".join(plain.translate(_DASHES).splitlines())


def excerpt(text: str) -> str:
    """Return enough of `text` to quote in a one-line message."""
    words = "".join(char if char.isprintable() else " " for char in text[:200]).split()
    line = " ".join(words)
    return line if len(line) <= 30 else line[:29] + "…"


def scan(text: str) -> list[Token]:
    """Return the ranks and suits in one line of tidied text, refusing whatever else it holds."""
    text = text.translate(_FACES)
    tokens: list[Token] = []
    gap = ""
    for match in _SCANNER.finditer(text):
        kind, found = match.lastgroup, match.group()
        if kind in ("filler", "range"):
            gap += "~" if kind == "range" else found
            continue
        before = "~" if "~" in gap else "-" if gap.strip() == "-" else " " if gap else ""
        gap = ""
        if kind == "suit":
            tokens.append(Token(found, before, suit=_SUITS[found.lower()]))
        elif kind == "rank":
            tokens.append(Token(found, before, rank=_RANKS[found.lower()]))
        elif kind == "digits":
            for place, number in enumerate(_split_digits(found)):
                tokens.append(Token(number, "" if place else before, rank=int(number)))
        else:
            raise _refusal(match)
    return tokens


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
