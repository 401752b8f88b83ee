"""Remake the bundled font: `python subset.py NotoSansCJK-Regular.ttc`.

It keeps the GB2312 characters of Noto Sans CJK SC and a few signs, under a name of its own so that an
installed copy of the whole font is never picked instead.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

SIGNS = "♠♥♦♣–—−·×±≤≥≈→…“”‘’‹›†•✓"
NAMES = {1: "Gin Tutor Sans", 3: "GinTutorSans-Regular", 4: "Gin Tutor Sans", 6: "GinTutorSans-Regular"}


def main(collection: str) -> None:
    font = next(
        font for font in TTCollection(collection) if font["name"].getDebugName(1) == "Noto Sans CJK SC"
    )
    everyday = [code for code in range(0x20, 0x10000) if chr(code).encode("gb2312", "ignore")]
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=[*everyday, *range(0xA0, 0x100)], text=SIGNS)
    subsetter.subset(font)
    for record in font["name"].names:
        record.string = NAMES.get(record.nameID, record.toUnicode())
    font["CFF "].cff.fontNames = [NAMES[6]]
    font.save(Path(__file__).with_name("GinTutorSans.otf"))


if __name__ == "__main__":
    main(sys.argv[1])
