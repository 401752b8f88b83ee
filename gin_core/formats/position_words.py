"""The labels of a position and the names of its players.

Of each list the first is written in English and the second in Chinese. Traditional characters are
simplified before they get here.
"""

import re
from itertools import product

from gin_core.rules.view import ME, OPPONENT


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split("|"))


def _each(firsts: str, seconds: str) -> tuple[str, ...]:
    return tuple(map(" ".join, product(_words(firsts), _words(seconds))))


_HE = "opponent | my opponent | the opponent | opp | oppo | he | she | they | alin | lin | villain"
_HIS = "opponent's | opponent | opp's | opp | his | her | their"
_TA = "对手 | 阿林 | 对方 | 对家 | 他 | 她"

SEATS = {
    ME: _words("me | 我 | i | you | myself | hero | 你 | 自己 | 我方"),
    OPPONENT: _words(f"opponent | {_TA} | {_HE} | him | her | them"),
}
NOTHING = _words("none | 无 | | - | no | empty | nothing | n/a | null | 没有 | 暂无 | 空 | 否 | false")
UNKNOWN = _words("? | unknown | not sure | don't know | 不知道 | 不清楚 | 未知 | 不详")

LABELS = {
    "hand": (
        *_words("hand | 手牌 | my hand | your hand | current hand | my cards | cards in hand | holding"),
        *_words("dealt | i was dealt | i have | i hold | i'm holding | i am holding | in hand | cards"),
        *_words(
            "我的牌 | 你的手牌 | 我的手牌 | 我手牌 | 当前手牌 | 现在手牌 | 现在的手牌 | 起手牌 | 起手 | 我有"
        ),
        *_each("我 | ", "手里 | 手上 | 手里的牌 | 手上的牌 | 手中的牌"),
    ),
    "pile": (
        *_words("pile | 弃牌堆 | discard pile | discards | the pile | the discard pile | discards so far"),
        *_words(
            "discarded | waste | 弃牌 | 弃牌区 | 废牌堆 | 废牌 | 已弃牌 | 明牌堆 | 牌河 | 出过的牌 | 打过的牌"
        ),
    ),
    "top": (
        *_words("top card | 明牌 | top | on top | top discard | last discard | face-up card | face up"),
        *_each("top of | top of the | top card of the", "pile | discard | discards | discard pile"),
        *_words("pile top | on offer | current upcard | 当前明牌 | 顶牌 | 堆顶 | 最上面 | 最上面一张"),
        *_each("弃牌堆", "顶 | 顶牌 | 顶部 | 最上面 | 最上面一张"),
        *_each(_HE, "just threw | just discarded"),
        *_each(_TA, "刚弃 | 刚打 | 刚打出 | 刚出 | 刚扔"),
    ),
    "has": (
        *_words("opponent has | 对手确定有 | known | known cards | taken by opponent | 已知对手有"),
        *_each(_HE, "has | have | holds | hold | is holding | took | has taken | picked | picked up"),
        *_each(
            _HE,
            "has picked up | is known to have | is known to hold"
            " | known to have | took from pile | took from the pile",
        ),
        *_each(_HIS, "known cards | pickups | picks"),
        *_each(
            _TA, "确定有 | 手里确定有 | 手上确定有 | 肯定有 | 手里有 | 手上有 | 有 | 已知有 | 已知 | 已知牌"
        ),
        *_each(
            _TA, "拿 | 拿过 | 拿走 | 拿的 | 捡 | 捡过 | 捡走 | 捡的 | 吃 | 吃过 | 要 | 要过 | 拿的牌 | 捡的牌"
        ),
        *_each(_TA, "拿过的 | 拿过的牌 | 拿走的牌 | 捡过的牌 | 拿过的明牌"),
    ),
    "threw": (
        *_words("opponent threw | 对手弃过"),
        *_each(_HE, "threw | threw away | discarded | has discarded | has thrown"),
        *_each(_HIS, "discards"),
        *_each(_TA, "弃 | 弃过 | 弃牌 | 的弃牌 | 弃的牌 | 弃过的牌 | 打 | 打过 | 打出 | 打过的牌 | 打出的牌"),
        *_each(_TA, "出过 | 出过的牌 | 扔 | 扔过 | 丢过"),
    ),
    "mine": _words(
        "i threw | 我弃过 | i discarded | my discards | 我的弃牌 | 我弃的牌 | 我打过 | 我出过 | 我扔过"
    ),
    "took": (
        *_words("just took | 刚拿 | i just took | just picked up | i just picked up | just taken"),
        *_each("刚 | 我刚 | 刚刚", "拿 | 拿的 | 拿的牌 | 捡 | 捡的 | 吃"),
    ),
    "drew": (
        *_words("just drew | 刚摸 | i just drew | drew | i drew | drawn | just drawn | drawn card | 摸到"),
        *_each("刚 | 我刚 | 刚刚", "摸 | 摸到 | 摸的 | 摸的牌 | 摸到的牌 | 抓 | 抓到"),
    ),
    "stock": (
        *_words(
            "stock | 牌库 | stockpile | the stock | deck | the deck | draw pile | cards left | remaining"
        ),
        *_each("stock | deck", "size | count | left | remaining"),
        *_each("牌库 | 牌堆", "剩余 | 还剩 | 剩 | 还有 | 剩余张数"),
        *_each(
            "cards | cards left | cards remaining | left", "in stock | in the stock | in deck | in the deck"
        ),
        *_words(
            "cards remaining | 牌库张数 | 剩余牌数 | 剩余张数 | 剩余牌"
            " | 剩余 | 剩牌 | 余牌 | 底牌 | 摸牌堆 | 暗牌堆"
        ),
    ),
    # The stock if a number follows, and the pile if cards do.
    "heap": _words("stack | 牌堆"),
    "rules": _words(
        "rules | 规则 | house rules | variant | mode | 规则模式 | 自定义规则 | 自定义 | 玩法 | 模式"
    ),
    "limit": (
        *_words("limit | 敲牌上限 | knock limit | knock | knock at | knock on | knock value | max knock"),
        *_words("knocking limit | max deadwood | 上限 | 敲牌 | 敲牌点数 | 敲牌线 | 敲牌限制 | 敲牌门槛"),
    ),
    "knock card": _words("knock card | 定上限的牌 | oklahoma card | oklahoma upcard | 俄州明牌 | 俄州牌"),
    "oklahoma": _words("oklahoma | 俄州 | 俄克拉荷马 | 俄克拉何马 | 奥克拉荷马"),
    "upcard": (
        *_words("upcard | 首张明牌 | the upcard | first upcard | initial upcard | opening upcard | turn-up"),
        *_words(
            "第一张明牌 | 起始明牌 | 初始明牌 | 开局明牌 | 首张翻牌 | 首张 | 翻牌"
            " | 翻开的牌 | first card | turned card"
        ),
    ),
    "dealer": _words("dealer | 庄家 | dealt by | 庄 | 坐庄 | 发牌人 | 发牌者 | 发牌方"),
    "score": _words(
        "score | 比分 | 比数 | scores | the score | match score | current score | 当前比分 | 分数 | 总分"
    ),
    "moves": _words("moves | 经过 | history | moves so far | play so far | 过程 | 出牌记录 | 出牌过程"),
}
# Players also say these of whichever card now lies on top of the pile.
LOOSE_UPCARD = ("upcard", "theupcard", "turnedcard", "翻牌", "翻开的牌")

_SPACING = " _-'’"
_FIELDS = {re.sub(f"[{re.escape(_SPACING)}]", "", name): field for field in LABELS for name in LABELS[field]}
_BEGINNINGS = {key[:end] for key in _FIELDS for end in range(1, len(key) + 1)}

# What a Chinese input method offers for the same sounds.
_SAME_SOUND = str.maketrans(
    "排首守收气器汽起期裤酷哭份归责现线装加对队精", "牌手手手弃弃弃弃弃库库库分规则限限庄家堆堆经"
)
# One letter away from a label, but words of their own.
_OTHER_WORDS = _words(
    "hard | hang | pine | pipe | pill | store | scare | stick | roles | movies | deal | dealers"
)


def label_at(text: str, start: int) -> tuple[str, str, int] | None:
    """Return the field, the spelling and the end of the longest label that begins at `start`."""
    found, key = None, ""
    for end, char in enumerate(text[start : start + 60].lower(), start + 1):
        if key and char in _SPACING:
            continue
        key += char
        if key not in _BEGINNINGS:
            break
        if key in _FIELDS and not (char.isascii() and re.match("[a-zA-Z]", text[end : end + 1])):
            found = _FIELDS[key], key, end
    return found


def meant(label: str) -> str | None:
    """Return the label of which `label` is a slip of the fingers. A word of another meaning is none."""
    typed = "".join(char for char in label.lower() if char not in _SPACING)
    for key, field in _FIELDS.items():
        if key.isascii():
            near = (
                (key == LABELS[field][0] or len(key) > 8)
                and typed not in _OTHER_WORDS
                and _one_slip_apart(typed, key)
            )
        else:
            near = typed.translate(_SAME_SOUND) == key.translate(_SAME_SOUND)
        if near and field != "heap":
            return LABELS[field][not key.isascii()]
    return None


def _one_slip_apart(typed: str, key: str) -> bool:
    """Whether one letter after the first is missing, added, changed, or swapped with the next."""
    same = next(at for at in range(len(key), -1, -1) if typed.startswith(key[:at]))
    rest, wanted = typed[same:], key[same:]
    swapped = rest[1::-1] + rest[2:]
    return same > 0 and (wanted in (rest[1:], swapped) or wanted[1:] in (rest, rest[1:]))
