"""Remake the bundled font: `python subset.py NotoSansCJK-Regular.ttc`.

It keeps the GB2312 characters of Noto Sans CJK SC, the common traditional ones (Big5's first level) and a few
more, under a name of its own so that an installed copy of the whole font is never picked instead.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

SIGNS = "♠♥♦♣–—−·×±≤≥≈→…“”‘’‹›†•✓"
# Everyday characters that both standards lack: of chat, of people's names, and of Cantonese and Hong Kong.
OTHERS = (
    "〇啰囉瞭囧嘚欸诶咲呣唻啫嚯噻嘞尅剋槓冚摞搥氹粿糬朊砲"
    "喆堃镕玥珺祎旻昇淼犇垚頔赟翀琍珮珉甦芃苡婳嫚妘媞婧晞暐燊焜璟瑄瑀瑢璠皛竑筱彧劼浛沄湉洺溦滢烜钖锳骉鋆"
    "嘅咗喺啲嘢冇佢哋咁噉嚟嗰喎㗎啱睇攞嘥嗮唞揾搵諗餸嬲乸咪嘞啩喐掟揼㩒撳嚿攰瞓孭冧"
    "裏着綫麪衞爲説啓峯羣牀鷄衆敍綉銹麽鈎僞産够册脚温"
)
NAMES = {1: "Gin Tutor Sans", 3: "GinTutorSans-Regular", 4: "Gin Tutor Sans", 6: "GinTutorSans-Regular"}


def is_everyday(char: str) -> bool:
    simplified, traditional = char.encode("gb2312", "ignore"), char.encode("cp950", "ignore")
    return bool(simplified) or b"\xa1\x40" <= traditional <= b"\xc6\x7e"


def main(collection: str) -> None:
    font = next(
        font for font in TTCollection(collection) if font["name"].getDebugName(1) == "Noto Sans CJK SC"
    )
    everyday = [code for code in range(0x20, 0x10000) if is_everyday(chr(code))]
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=[*everyday, *range(0xA0, 0x100)], text=SIGNS + OTHERS)
    subsetter.subset(font)
    for record in font["name"].names:
        record.string = NAMES.get(record.nameID, record.toUnicode())
    font["CFF "].cff.fontNames = [NAMES[6]]
    font.save(Path(__file__).with_name("GinTutorSans.otf"))


if __name__ == "__main__":
    main(sys.argv[1])
