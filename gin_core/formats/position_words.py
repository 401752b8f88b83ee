"""The words of an exact position, in English and Chinese. Stored drills hold both: never change them."""

LABELS = {
    "hand": "手牌",
    "pile": "弃牌堆",
    "opponent has": "对手确定有",
    "opponent threw": "对手弃过",
    "just took": "刚拿",
    "stock": "牌库",
    "rules": "规则",
    "limit": "敲牌上限",
    "oklahoma": "俄州",
    "upcard": "首张明牌",
    "score": "比分",
    "dealer": "庄家",
    "moves": "经过",
}
WORDS = {"me": "我", "opponent": "对手", "none": "无"}
WORDS |= {"pass": "不要", "take": "拿", "draw": "摸", "discard": "弃", "knock": "敲"}
SEATS = ("me", "opponent")
