"""Cards as strips: the table's own faces, a back, and the small cards of the pile."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from gin_core.rules.cards import Card

from .drawing import BLACK, RED, Shape, Strip, rounded

TALL = 1.4  # a card's height to its width
WHITE, EDGE = "#ffffff", "#6d736e"


def face(
    card: Card,
    width: float,
    lit: tuple[str, str] | None = None,
    *,
    covered: bool = False,
    plain: bool = False,
) -> Strip:
    """Return a card. Its corner is larger than on the table, to be read in a chat's small preview.

    `lit` gives the colours of its paper and its edge. A `covered` card has one corner, and a `plain` one no
    picture.
    """
    rank, scale = str(card)[0], Affine2D().scale(width / 100)
    turned = Affine2D().rotate_deg_around(50, 70, 180) + scale
    shapes = [
        Shape(rounded(0, 0, width, TALL * width, width / 11), *(lit or (WHITE, EDGE)), 1.8 if lit else 0.6)
    ]
    if not plain:
        shapes += _drawn(
            str(card), card, Affine2D().translate(-50, -70).scale(0.76).translate(50, 70) + scale
        )
    for corner in [scale] if covered else [scale, turned]:
        shapes += _drawn(rank, card, Affine2D().scale(1.1).translate(-0.8, -1.5) + corner)
        shapes += _drawn(card.suit, card, Affine2D().scale(0.23).translate(15.2, 49) + corner)
    return Strip(TALL * width, shapes)


def back(width: float, colour: str, pattern: str) -> Strip:
    rim, height = width / 14, TALL * width
    middle = Path.circle((width / 2, height / 2), width / 6)
    shapes = [
        Shape(rounded(0, 0, width, height, width / 11), WHITE, EDGE, 0.6),
        Shape(rounded(rim, rim, width - 2 * rim, height - 2 * rim, rim), colour),
        Shape(rounded(2 * rim, 2 * rim, width - 4 * rim, height - 4 * rim, rim / 2), "none", pattern, 0.6),
        Shape(middle, "none", pattern, 0.9),
        Shape(Path.circle((width / 2, height / 2), width / 16), pattern),
    ]
    return Strip(height, shapes)


def chip(card: Card, width: float) -> Strip:
    """Return a small card with only its rank and suit."""
    scale = Affine2D().scale(width / 100)
    shapes = [Shape(rounded(0, 0, width, 1.5 * width, width / 6), WHITE, EDGE, 0.5)]
    shapes += _drawn(
        str(card)[0], card, Affine2D().translate(-14.5, -8.5).scale(2.3).translate(50, 16) + scale
    )
    shapes += _drawn(card.suit, card, Affine2D().scale(0.6).translate(50, 109) + scale)
    return Strip(1.5 * width, shapes)


def _drawn(name: str, card: Card, place: Transform) -> Iterator[Shape]:
    ink, scale = RED if card.suit in "dh" else BLACK, abs(place.get_matrix()[0, 0])
    for path, fill, stroke, width in _shapes(name):
        yield Shape(
            path.transformed(place), fill.replace("suit", ink), stroke.replace("suit", ink), width * scale
        )


@cache
def _shapes(name: str) -> list[Shape]:
    shapes = []
    for outline, matrix, fill, stroke, width in _faces()[name]:
        codes, points = _faces()["outlines"][outline]
        path = Path(points, codes).transformed(Affine2D.from_values(*matrix))
        shapes.append(Shape(path, fill, stroke, 0 if stroke == "none" else width))
    return shapes


@cache
def _faces() -> dict[str, Any]:
    """Return what widgets/static/make_faces.py wrote."""
    return json.loads((files(__package__) / "faces.json").read_text(encoding="utf-8"))
