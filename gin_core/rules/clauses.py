"""The clauses of an exact rules line. The store and records hold them, so they must always stay readable."""

import re
from typing import Any

from gin_core.message import GinError, excerpt

# The limit of rules in which the upcard sets one: it holds only in a position whose upcard is unknown.
SPARE_LIMIT = "spare_limit"

# Each in English and in Chinese.
_NUMBERS = {
    "target": ("target", "目标分"),
    "limit": ("limit", "敲牌上限"),
    SPARE_LIMIT: ("fallback limit", "备用上限"),
    "gin_bonus": ("gin", "Gin"),
    "undercut_bonus": ("undercut", "反敲"),
    "big_gin_bonus": ("big gin", "大 Gin"),
    "box_bonus": ("box", "每副奖励"),
    "game_bonus": ("game bonus", "整场奖励"),
}
_PHRASES: dict[tuple[str, Any], tuple[str, str]] = {
    ("name", "standard"): ("standard", "标准"),
    ("name", "oklahoma"): ("oklahoma", "俄州"),
    ("name", "classic"): ("classic", "经典"),
    ("name", "straight"): ("straight", "只能 Gin"),
    ("upcard_rules", True): ("upcard sets limit", "首张明牌定上限"),
    ("upcard_rules", False): ("fixed limit", "固定上限"),
    ("spades_double", True): ("spades double", "黑桃翻倍"),
    ("spades_double", False): ("no doubling", "黑桃不翻倍"),
    ("big_gin_bonus", None): ("no big gin", "没有大 Gin"),
    ("next_dealer", "winner"): ("winner deals", "赢家坐庄"),
    ("next_dealer", "loser"): ("loser deals", "输家坐庄"),
    ("next_dealer", "alternate"): ("dealer alternates", "轮流坐庄"),
}
_FIELD_BY_WORDS = {words: field for field, both in _NUMBERS.items() for words in both}
_CLAUSE_BY_WORDS = {words: clause for clause, both in _PHRASES.items() for words in both}


def written_clause(field: str, value: Any, chinese: bool) -> str:
    """Return the clause for a field's value, or under the field "name" for a mode or a preset."""
    return (
        _PHRASES[field, value][chinese]
        if (field, value) in _PHRASES
        else f"{_NUMBERS[field][chinese]} {value}"
    )


def read_clause(text: str) -> tuple[str, Any]:
    if text in _CLAUSE_BY_WORDS:
        return _CLAUSE_BY_WORDS[text]
    words, _, number = text.rpartition(" ")
    if words not in _FIELD_BY_WORDS or not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", number):
        raise GinError("house.not_understood", text=excerpt(text))
    return _FIELD_BY_WORDS[words], float(number) if "." in number else int(number)
