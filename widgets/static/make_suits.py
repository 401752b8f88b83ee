"""Remake suits.css from the shapes on the cards: `python widgets/static/make_suits.py`.

Phones draw ♠♥♣♦ as emoji, which ignore the text's colour, unless the font in use has those signs. A font
of four signs reaches buttons and fields too, and leaves no variation selector in text that is copied.
"""

import re
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

from gin_core.rules.cards import SUIT_SIGNS

HERE = Path(__file__).parent
# In thousandths of the text's size. A sign is as tall as a digit.
WIDTH, MIDDLE, SCALE, ASCENT, DESCENT = 790, 360, 7.7, 880, 200
CSS = """/* Made by make_suits.py. */
@font-face {{
  font-family: "Gin Suits";
  font-weight: 100 900;
  unicode-range: U+2660, U+2663, U+2665, U+2666;
  src: url("data:font/woff;base64,{}");
}}
"""


def main() -> None:
    shapes = dict(re.findall(r'^  ([shcd]): "(M.*)",$', (HERE / "table/faces.js").read_text("utf-8"), re.M))
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for suit, shape in shapes.items():
        pen = TTGlyphPen(None)
        parse_path(shape, TransformPen(Cu2QuPen(pen, 1), (SCALE, 0, 0, -SCALE, WIDTH / 2, MIDDLE)))
        glyphs[suit] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(sign): str(suit) for suit, sign in SUIT_SIGNS.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (WIDTH, glyph.xMin) for name, glyph in glyphs.items()})
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.setupNameTable({"familyName": "Gin Suits", "styleName": "Regular", "psName": "GinSuits"})
    builder.setupOS2(usWinAscent=ASCENT, usWinDescent=DESCENT, fsType=0)
    builder.setupPost()
    builder.font.flavor = "woff"
    builder.save(font := BytesIO())
    (HERE / "suits.css").write_text(CSS.format(b64encode(font.getvalue()).decode()), encoding="utf-8")


if __name__ == "__main__":
    main()
