"""A position's text, split into its labelled lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

from gin_core.rules.card_words import excerpt, tidy
from gin_core.rules.cards import Card, require_distinct
from gin_core.rules.message import GinError
from gin_core.rules.notation import as_card, parse_cards
from gin_core.rules.view import ME, OPPONENT

MOST_CHARACTERS = 20_000

# The first name is the English one that is written, and the second the Chinese.
LABELS = {
    "hand": ("hand", "手牌", "my hand", "我的手牌", "你的手牌", "我的牌"),
    "pile": ("pile", "弃牌堆", "discard pile", "discards", "棄牌堆", "弃牌"),
    "has": ("opponent has", "对手确定有", "阿林手里确定有", "阿林确定有", "对手手里确定有", "對手確定有"),
    "threw": (
        "opponent threw",
        "对手弃过",
        "opponent discarded",
        "opponent discards",
        "opponent's discards",
        "阿林弃过",
        "对手弃牌",
        "對手棄過",
    ),
    "took": ("just took", "刚拿", "剛拿"),
    "stock": ("stock", "牌库", "牌庫"),
    "rules": ("rules", "规则", "house rules", "规则模式", "自定义规则", "自定义", "玩法", "規則"),
    "limit": ("limit", "敲牌上限", "knock limit", "上限"),
    "knock card": ("knock card", "定上限的牌"),
    "oklahoma": ("oklahoma", "俄州", "俄克拉荷马"),
    "upcard": ("upcard", "首张明牌", "first upcard", "首張明牌"),
    "dealer": ("dealer", "庄家", "莊家"),
    "score": ("score", "比分", "scores"),
    "moves": ("moves", "经过", "經過"),
}
SEATS = {ME: ("me", "我", "i", "you", "你"), OPPONENT: ("opponent", "对手", "阿林", "對手", "alin", "lin")}
NOTHING = ("none", "无", "", "-", "no", "empty", "無", "没有", "空", "否", "false")
CARD_LISTS = ("hand", "pile", "has", "threw")

_FIELDS = {name.replace(" ", ""): field for field, names in LABELS.items() for name in names}
_SPACING = r"[ \t_-]{0,9}"
_NAMES = "|".join(_SPACING.join(name) for name in sorted(_FIELDS, key=len, reverse=True))
# The colon is optional at the start of a line.
_COLON = r" ?(?:\([0-9]{1,2} ?(?:张|cards)?\) ?)?[:=]"  # perhaps after a count, as in "hand (11):"
_LABEL = re.compile(
    rf"^(?:[0-9]{{1,2}}[.)、] ?)?({_NAMES})(?![a-z])(?:{_COLON})?|(?<![a-z])({_NAMES}){_COLON}",
    re.IGNORECASE | re.ASCII,
)
# What chat, Markdown, CSV and JSON put around a label and its value.
_WRAPPING = re.compile(r'^\s*```\w*\s*$|^[-•>\s]+|[*`"“”{}【】]')


@dataclass(frozen=True)
class Line:
    """What follows one label, as (line number, text) for each line that it runs over."""

    parts: tuple[tuple[int, str], ...]

    @property
    def number(self) -> int:
        return self.parts[0][0]

    @property
    def text(self) -> str:
        return "\n".join(text for _, text in self.parts).strip(" \n,;。")

    @property
    def empty(self) -> bool:
        return self.text.lower() in NOTHING

    def refuse(self, key: str, /, **facts: object) -> GinError:
        return GinError("position.at_line", line=self.number, cause=GinError(f"position.{key}", **facts))

    def cards(self) -> tuple[Card, ...]:
        if self.empty:
            return ()
        cards: tuple[Card, ...] = ()
        for number, text in self.parts:
            with at_line(number):
                cards += parse_cards(text)
                require_distinct(cards)
        return cards

    def card(self) -> Card | None:
        with at_line(self.number):
            return None if self.empty else as_card(self.text)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Add a line number to any refusal raised inside."""
    try:
        yield
    except GinError as cause:
        raise GinError("position.at_line", line=number, cause=cause) from None


def split_lines(text: str) -> dict[str, Line]:
    """Return the lines by field. Cards without a label carry on the line above, or else are the hand."""
    if not isinstance(text, str):
        raise GinError("notation.not_text", text=type(text).__name__)
    if len(text) > MOST_CHARACTERS:
        raise GinError("notation.too_long", most=MOST_CHARACTERS)
    parts: dict[str, list[tuple[int, str]]] = {}
    field = "hand"
    for number, whole in enumerate(tidy(text).split("\n"), 1):
        line = " ".join(_WRAPPING.sub(" ", whole.partition("#")[0]).split())
        with at_line(number):
            for label, value in _labelled(line):
                if label in parts:
                    raise GinError("position.label_twice", text=excerpt(line), first=parts[label][0][0])
                if label is None:
                    _check_unlabelled(value, field)
                field = label or field
                parts.setdefault(field, []).append((number, value))
    return {field: Line(tuple(lines)) for field, lines in parts.items()}


def _labelled(line: str) -> Iterator[tuple[str | None, str]]:
    """Yield (field, value) for each label of a line; the field is None for text before the first."""
    matches = list(_LABEL.finditer(line))
    starts = [match.start() for match in matches] + [len(line)]
    if line[: starts[0]].strip(" -,;"):
        yield None, line[: starts[0]]
    for match, end in zip(matches, starts[1:], strict=True):
        yield _FIELDS[re.sub(r"[ _-]", "", (match[1] or match[2]).lower())], line[match.end() : end].strip()


def _check_unlabelled(text: str, field: str) -> None:
    label, colon, _ = text.partition(":")
    if colon:
        try:
            parse_cards(f"{label} A")  # "黑桃：A 2 3" names a suit, not a field
        except GinError:
            near = get_close_matches(label.lower().replace(" ", "")[:30], _FIELDS, n=1, cutoff=0.5)
            if not near:
                raise GinError("position.unknown_label", text=excerpt(label)) from None
            name = LABELS[_FIELDS[near[0]]][not near[0].isascii()]
            raise GinError("position.misspelt_label", text=excerpt(label), label=name) from None
    if field not in (*CARD_LISTS, "moves"):
        raise GinError("position.no_label", text=excerpt(text))
