"""The words of a rules line.

Of each list the first is written in English and the second in Chinese. The store and records hold those two,
so they must always stay readable.
"""

from typing import Any

# The limit of rules in which the upcard sets one: it holds only in a position whose upcard is unknown.
SPARE_LIMIT = "spare_limit"


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split("|")]


NAMES = {
    "standard": _words("standard | 标准"),
    "oklahoma": _words("oklahoma | 俄州 | 俄克拉荷马 | 俄克拉何马 | 奥克拉荷马"),
    "classic": _words("classic | 经典 | classic scoring | 经典计分 | 经典记分"),
    "straight": _words("straight | 只能 Gin | gin only | 仅可 Gin | 只许 Gin | no knocking"),
}

# Each is followed by its number, perhaps after "bonus" or 奖励.
NUMBERS = {
    "target": _words(
        "target | 目标分 | to | game to | play to | first to | target score | 目标 | 打到 | 先到"
    ),
    "limit": _words(
        "limit | 敲牌上限 | knock limit | knock at | knock ≤ | knock <= | fixed limit"
        " | 上限 | 固定上限 | 敲牌 ≤ | 敲牌 <="
    ),
    SPARE_LIMIT: _words("fallback limit | 备用上限"),
    "gin_bonus": _words("gin | Gin | 金"),
    "undercut_bonus": _words("undercut | 反敲 | undercuts | underknock"),
    "big_gin_bonus": _words("big gin | 大 Gin | 大金"),
    "box_bonus": _words("box | 每副奖励 | boxes | line | 每副 | 每赢一副"),
    "game_bonus": _words("game bonus | 整场奖励 | game | match bonus | 整场 | 胜场奖励"),
}

PHRASES: dict[tuple[str, Any], list[str]] = {
    ("upcard_rules", True): _words(
        "upcard sets limit | 首张明牌定上限 | upcard sets the limit | upcard rules | upcard limit"
        " | 明牌定上限"
    ),
    ("upcard_rules", False): _words("fixed limit | 固定上限 | no upcard rules | no upcard limit"),
    ("spades_double", True): _words("spades double | 黑桃翻倍 | spade doubles | double spades | 黑桃加倍"),
    ("spades_double", False): _words(
        "no doubling | 黑桃不翻倍 | no spades double | no double spades | spades don't double"
        " | spades do not double | 不翻倍 | 黑桃不加倍"
    ),
    ("big_gin_bonus", None): _words("no big gin | 没有大 Gin | no big gin bonus | big gin none"),
    ("box_bonus", 0): _words("no boxes | 没有每副奖励 | no box | no box bonus | 无每副奖励"),
    ("game_bonus", 0): _words("no game bonus | 没有整场奖励 | 无整场奖励"),
    ("next_dealer", "winner"): _words(
        "winner deals | 赢家坐庄 | dealer winner | next dealer winner | 赢家发牌 | 胜者坐庄"
    ),
    ("next_dealer", "loser"): _words(
        "loser deals | 输家坐庄 | dealer loser | next dealer loser | 输家发牌 | 负者坐庄"
    ),
    ("next_dealer", "alternate"): _words(
        "dealer alternates | 轮流坐庄 | deal alternates | dealers alternate | dealer alternate | alternate"
        " | alternate dealer | alternate deals | alternating dealer | next dealer alternate | 轮流发牌"
    ),
}
