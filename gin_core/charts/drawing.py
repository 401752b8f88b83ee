"""Strips of shapes and text, measured in points from their top left, which a picture or a page stacks."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from .lettering import FAMILIES, ems, lines_of
from .style import INK, Chart

RED, BLACK = "#c41e2a", "#1b1e24"
LEADING = 1.5
_RED_CARD = re.compile(r"((?:10|[2-9AJQK])?[♦♥])")


class Shape(NamedTuple):
    path: Path
    fill: str
    stroke: str = "none"
    width: float = 0


class Label(NamedTuple):
    x: float
    baseline: float
    text: str
    size: float
    colour: str


class Plot(NamedTuple):
    """Axes in a box of left, top, width and height, for `paint` to fill."""

    box: tuple[float, float, float, float]
    paint: Callable[[Axes], None]


@dataclass
class Strip:
    """A part that is never split between pages. Labels lie over shapes, and later shapes over earlier."""

    height: float = 0
    shapes: list[Shape] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)

    def put(self, other: "Strip", x: float = 0, y: float = 0) -> None:
        """Draw another strip with its top left at this point, and grow to hold it."""
        shift = Affine2D().translate(x, y)
        self.shapes += [each._replace(path=each.path.transformed(shift)) for each in other.shapes]
        self.labels += [each._replace(x=each.x + x, baseline=each.baseline + y) for each in other.labels]
        self.plots += [Plot((box[0] + x, box[1] + y, box[2], box[3]), paint) for box, paint in other.plots]
        self.height = max(self.height, y + other.height)

    def write(self, text: str, x: float, middle: float, size: float, colour: str, align: float = 0) -> None:
        """Draw one drawable line. `align` is 0 to begin it at `x`, 0.5 to centre it, and 1 to end it."""
        self.labels.append(Label(x - align * ems(text) * size, middle + 0.37 * size, text, size, colour))


def stacked(strips: Iterable[Strip]) -> Strip:
    whole = Strip()
    for strip in strips:
        whole.put(strip, 0, whole.height)
    return whole


def flowed(parts: Sequence[tuple[float, Strip]], width: float, gap: float) -> Strip:
    """Return strips, each given with its width, side by side in as many rows as they need."""
    whole, x, y = Strip(), 0.0, 0.0
    for wide, strip in parts:
        if x and x + wide > width:
            x, y = 0, whole.height + gap
        whole.put(strip, x, y)
        x += wide + gap
    return whole


def rounded(x: float, y: float, width: float, height: float, radius: float = 0) -> Path:
    right, bottom = x + width, y + height
    points = [
        *((x + radius, y), (right - radius, y), (right, y), (right, y + radius)),
        *((right, bottom - radius), (right, bottom), (right - radius, bottom)),
        *((x + radius, bottom), (x, bottom), (x, bottom - radius)),
        *((x, y + radius), (x, y), (x + radius, y), (x + radius, y)),
    ]
    return Path(points, [Path.MOVETO, *[Path.LINETO, Path.CURVE3, Path.CURVE3] * 4, Path.CLOSEPOLY])


def prose(text: str, width: float, size: float, colour: str = INK) -> list[Strip]:
    """Return any text as a strip a line. Where it is in ink, the red cards that it names are red."""
    strips = []
    for line in lines_of(text, width / size):
        strip, x = Strip(size * (LEADING if line else LEADING / 2)), 0.0
        for index, run in enumerate(_RED_CARD.split(line) if colour == INK else [line]):
            if run.strip():
                indent = ems(run[: len(run) - len(run.lstrip())]) * size
                strip.write(run.strip(), x + indent, strip.height / 2, size, RED if index % 2 else colour)
            x += ems(run) * size
        strips.append(strip)
    return strips


def figure_of(strip: Strip, width: float, height: float, paper: str) -> Figure:
    """Return a figure of this size in points, with the strip at its top left. Call it within `@chart`."""
    figure = Chart(figsize=(width / 72, height / 72), facecolor=paper)
    place = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + figure.transFigure
    paths, fills, strokes, widths = zip(*strip.shapes, strict=True)
    shapes = PathCollection(paths, facecolors=fills, edgecolors=strokes, linewidths=widths, zorder=-1)
    shapes.set(transform=place, joinstyle="round", capstyle="round", snap=False)
    figure.add_artist(shapes)
    for x, baseline, text, size, colour in strip.labels:
        figure.text(x, baseline, text, size=size, color=colour, family=FAMILIES, transform=place)
    for (x, y, wide, high), paint in strip.plots:
        box = x / width, 1 - (y + high) / height, wide / width, high / height
        paint(figure.add_axes(box, facecolor=paper))
    return figure
