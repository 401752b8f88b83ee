"""A position's pictures as named files, for the page and the command alike."""

import re
import unicodedata

from gin_core.charts.picture import Posed, answer_picture, question_picture
from gin_core.charts.style import render
from gin_core.text import say
from gin_core.tutor.solution import Solution

_LONGEST_STEM = 40  # characters, each of up to four of the 255 bytes that a name may have


def picture_files(posed: Posed, solution: Solution, lang: str, digits: int = 2) -> list[tuple[str, bytes]]:
    """Return the question's PNG and the answer's, with their names. A number in them has `digits` digits."""
    parts = [f"{posed.number:0{digits}}" if posed.number else "", _stem(posed.title)]
    stem = "-".join(filter(None, parts)) or say("picture.file_position", lang)
    figures = {"question": question_picture(posed, lang), "answer": answer_picture(posed, solution, lang)}
    return [
        (f"{stem}-{say(f'picture.file_{kind}', lang)}.png", render(figure, "png"))
        for kind, figure in figures.items()
    ]


def _stem(title: str) -> str:
    """Return only a title's letters and digits, which no system takes for a folder or an ending."""
    return "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", title)))[:_LONGEST_STEM].rstrip("-")
