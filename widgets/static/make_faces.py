"""Remake the cards of saved pictures from the table's: `python widgets/static/make_faces.py`. It needs Node.

The result, gin_core/charts/faces.json, has each outline once, as Matplotlib's codes and points. A drawing is
a list of `[outline, matrix, fill, stroke, width]`, where the colour "suit" is that of the card's suit.
"""

import json
import re
import subprocess
from collections.abc import Iterator
from hashlib import sha256
from math import radians
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from fontTools.misc.transform import Identity, Transform
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

SOURCE = Path(__file__).with_name("table") / "faces.js"
RESULT = Path(__file__).parents[2] / "gin_core" / "charts" / "faces.json"
PRINT = """
const all = {};
for (const suit of SUITS) all[suit] = pip(suit, 0, 0, 100);
for (const rank of RANKS) all[rank] = figure(rank);
for (const rank of RANKS) for (const suit of SUITS) all[rank + suit] = picture(rank, suit);
console.log(JSON.stringify(all));
"""
CODES = {"moveTo": [1], "lineTo": [2], "qCurveTo": [3, 3], "curveTo": [4, 4, 4], "closePath": [79]}


def main() -> None:
    source = SOURCE.read_text(encoding="utf-8")
    printed = subprocess.run(["node"], input=(source + PRINT).encode(), capture_output=True, check=True)
    outlines: dict[str, int] = {}
    drawings = {
        name: [
            [outlines.setdefault(outline, len(outlines)), *rest]
            for outline, *rest in shapes(ElementTree.fromstring(f"<g>{svg}</g>"), Identity, {})
        ]
        for name, svg in json.loads(printed.stdout).items()
    }
    made = {"source": sha256(source.encode()).hexdigest(), "outlines": [*map(traced, outlines)], **drawings}
    lines = (f'"{name}":{json.dumps(value, separators=(",", ":"))}' for name, value in made.items())
    RESULT.write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")


def shapes(element: ElementTree.Element, place: Transform, inherited: dict[str, str]) -> Iterator[list[Any]]:
    style = inherited | element.attrib
    for name, text in re.findall(r"(\w+)\((.*?)\)", element.get("transform", "")):
        place = moved(place, name, *map(float, text.split()))
    for child in element:
        yield from shapes(child, place, style)
    if element.tag == "circle":
        x, y, r = (float(style[name]) for name in ("cx", "cy", "r"))
        style["d"] = f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0Z"
    if "d" in style:
        colours = (style.get(name, "none").replace("currentColor", "suit") for name in ("fill", "stroke"))
        yield [style["d"], [short(each) for each in place], *colours, float(style.get("stroke-width", 0))]


def moved(place: Transform, name: str, first: float, x: float = 0, y: float = 0) -> Transform:
    if name == "rotate":
        return place.translate(x, y).rotate(radians(first)).translate(-x, -y)
    return place.translate(first, x) if name == "translate" else place.scale(first)


def traced(outline: str) -> list[list[Any]]:
    parse_path(outline, pen := RecordingPen())
    steps = [(CODES[name], points or [(0, 0)]) for name, points in pen.value if name != "endPath"]
    return [
        [code for codes, _ in steps for code in codes],
        [[short(x), short(y)] for _, points in steps for x, y in points],
    ]


def short(number: float) -> float:
    return round(number) if round(number, 2) == round(number) else round(number, 2)


if __name__ == "__main__":
    main()
