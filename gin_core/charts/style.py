"""The look that all charts share, and their PNG and SVG output.

A chart is a function decorated with `@chart` that starts from `new_figure`. It is narrow enough to read
on a phone, its colours are Okabe and Ito's for colour-blind readers, and its font is bundled.
"""

import io
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec
from unicodedata import east_asian_width

import matplotlib.style
from matplotlib import cycler  # type: ignore[attr-defined]
from matplotlib.artist import Artist
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font

from gin_core.message import GinError

P = ParamSpec("P")

INK, MUTED, LINE, PAPER = "#1f2a26", "#59645e", "#e0d9c8", "#fffefb"
BLUE, ORANGE, GREEN, SKY = "#0072b2", "#e69f00", "#009e73", "#56b4e9"
VERMILION, PURPLE, GREY = "#d55e00", "#cc79a7", "#b4b8b2"
KNOCK, WAIT = VERMILION, BLUE
DIVERGING = LinearSegmentedColormap.from_list("wait_to_knock", [WAIT, "#f7f4ec", KNOCK])

FONT = Path(__file__).with_name("font") / "GinTutorSans.otf"
FORMATS = ("png", "svg")
WIDTH = 4.4  # inches

_TITLE_SIZE, _NOTE_SIZE, _MARGIN = 12, 9, 0.06
_LONGEST_NAME = 7  # ems
PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")  # The font's curly ones are a whole character wide.
_STYLE: dict[Any, Any] = {
    "font.family": "Gin Tutor Sans",
    "font.size": 10.5,
    "text.color": INK,
    "text.parse_math": False,
    "figure.facecolor": PAPER,
    "axes.facecolor": PAPER,
    "axes.edgecolor": GREY,
    "axes.labelcolor": MUTED,
    "axes.labelsize": 10,
    "axes.titlesize": 10.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=[BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY]),
    "grid.color": LINE,
    "grid.linewidth": 0.7,
    "lines.linewidth": 2,
    "legend.fontsize": 9.5,
    "legend.frameon": False,
    "svg.hashsalt": "gin-tutor",
    **{
        f"{axis}tick.{name}": value
        for axis in "xy"
        for name, value in {"color": GREY, "labelcolor": INK, "labelsize": 10}.items()
    },
}
# Matplotlib's settings and font objects are global, so charts are made one at a time.
LOCK = threading.RLock()
_ZOOM = ContextVar("zoom", default=1.0)

fontManager.addfont(FONT)


class Chart(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def _repr_svg_(self) -> str:
        return render(self, "svg").decode("utf-8")


@contextmanager
def styled() -> Iterator[None]:
    """Hold Matplotlib, with the shared style in force."""
    with LOCK, matplotlib.style.context(_STYLE, after_reset=True):
        yield


@contextmanager
def zoomed(factor: float) -> Iterator[None]:
    """Draw charts narrower, so that at the same width on a page their text is `factor` times as large."""
    token = _ZOOM.set(factor)
    try:
        yield
    finally:
        _ZOOM.reset(token)


def chart(draw: Callable[P, Figure]) -> Callable[P, Figure]:
    """Run a chart function in the shared style, leaving the user's own settings as they were."""

    @wraps(draw)
    def in_style(*args: P.args, **kwargs: P.kwargs) -> Figure:
        with styled():
            return draw(*args, **kwargs)

    return in_style


def new_figure(
    title: str,
    *,
    height: float = 3.0,
    lead: str = "",
    note: str = "",
    rows: int = 1,
    width: float = WIDTH,
    **subplots: Any,
) -> tuple[Figure, Any]:
    """Return a figure with `title` and `lead` above and `note` below, and its axes (an array if `rows` > 1).

    `height` is the inches left for the axes, their labels and any legend.
    """
    width /= _ZOOM.get()
    room = (width - 2 * _MARGIN) * 72
    sized = ((title, _TITLE_SIZE), (lead, _NOTE_SIZE), (note, _NOTE_SIZE))
    texts = [(wrapped(text, room / size), size) for text, size in sized]
    heading, leading, below = (len(text.splitlines()) * size * 1.45 / 72 + _MARGIN for text, size in texts)
    total = heading + leading + height + below
    figure = Chart(figsize=(width, total))
    figure.set_layout_engine("constrained", rect=(0, below / total, 1, height / total))
    places = ((total - _MARGIN, "top", INK), (total - heading, "top", MUTED), (_MARGIN, "bottom", MUTED))
    for (text, size), (y, side, colour) in zip(texts, places, strict=True):
        figure.text(_MARGIN / width, y / total, text, size=size, va=side, linespacing=1.35, color=colour)
    return figure, figure.subplots(rows, **subplots)


def legend(figure: Figure, handles: Sequence[Artist] | None = None, *, columns: int = 3) -> None:
    """Put a legend above the first axes: of `handles`, or else of whatever has a label there."""
    axes = figure.axes[0]
    axes.legend(
        handles=handles or axes.get_legend_handles_labels()[0],
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=columns,
        borderaxespad=0.2,
        borderpad=0.1,
        handlelength=1.4,
        handletextpad=0.4,
        columnspacing=1,
        labelspacing=0.25,
    )


def wrapped(text: str, ems: float) -> str:
    """Break `text` into lines at most `ems` wide. Unlike matplotlib's wrapping, this can break Chinese."""
    if not re.search(r"[\u4e00-\u9fff]", text):
        text = text.translate(PLAIN_QUOTES)
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for piece in re.findall(r"[（“]?(?:[!-~±−♠♥♦♣]+|.)[，。；：、？）”]* ?", paragraph):
            if line and _ems((line + piece).rstrip()) > ems:
                lines.append(line.rstrip())
                line = ""
            line += piece
        lines.append(line)
    return "\n".join(lines)


def fits_a_chart(name: str) -> bool:
    """Return whether a person's name can be drawn: the font has its letters, and a legend has the room."""
    with LOCK:
        known = all(get_font(FONT).get_char_index(ord(char)) for char in name)
    # Matplotlib leaves out of a legend any label that begins with an underscore.
    return known and _ems(name) <= _LONGEST_NAME and not name.startswith("_")


def _ems(text: str) -> float:
    return sum(0.52 if east_asian_width(char) == "Na" else 1 for char in text)


def render(figure: Figure, kind: str, dpi: int = 240) -> bytes:
    """Return the chart as "png" or "svg". The SVG holds its letters as outlines, so it needs no font."""
    buffer = io.BytesIO()
    with styled():
        figure.savefig(buffer, format=kind, dpi=dpi, metadata={"Date": None} if kind == "svg" else None)
    return buffer.getvalue()


def save(figure: Figure, path: str | Path) -> None:
    """Write the chart as PNG or SVG, by the ending of `path`."""
    kind = Path(path).suffix[1:].lower()
    if kind not in FORMATS:
        raise GinError("chart.bad_format", path=str(path))
    Path(path).write_bytes(render(figure, kind))
