"""Remake the bank of daily puzzles from graded_play.py's positions, and say how hard they are.

uv run python benchmarks/puzzles.py FOLDER

A puzzle is under the Standard rules, and has one or two good moves. Every other move must be surely wrong,
and every wrong answer that a level gave must be marked down by the grader, which measures it afresh.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path
from typing import Any

from graded_play import ASKED, SHARES, read

from gin_core import grade, parse_position
from gin_core.tutor import puzzles
from gin_core.tutor.grading import CLEAR_LOSS
from gin_core.tutor.version import made_by

MOST_GOOD = 2
WIDEST_EASY_GAP = 8  # points: what every level finds and is this far ahead needs no thought
MOST_EASY = 120


def promising(each: dict[str, Any]) -> bool:
    standard = "position" in each and "oklahoma" not in each["position"]
    return standard and len(each["good"]) <= MOST_GOOD and each["nearest"][1] >= CLEAR_LOSS


def found(each: dict[str, Any]) -> dict[str, float]:
    return {level: sum(map(each["good"].count, moves)) / ASKED for level, moves in each["answers"].items()}


def checked(each: dict[str, Any]) -> dict[str, Any] | None:
    """Return a position as a puzzle, with the gap and the theme of the wrong move likeliest to be made."""
    view = parse_position(each["position"])
    if not puzzles.is_clear_cut(view):
        return None
    wrong = Counter(move for moves in each["answers"].values() for move in moves if move not in each["good"])
    judged = [grade(view, move) for move in dict.fromkeys([*dict(wrong.most_common()), each["nearest"][0]])]
    if min(one.loss for one in judged) < CLEAR_LOSS:
        return None
    gap, theme = round(judged[0].loss, 1), str(judged[0].theme)
    return {"position": each["position"], "theme": theme, "gap": gap, "found": found(each)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    # A draw and the discard after it are nearly one puzzle, and so are the turns of one long wait.
    chosen, easy, luck = [], [], random.Random(0)
    for deal in (deal for level in SHARES for deal in read(folder, level)):
        fit = list(filter(promising, deal))
        missed = [each for each in fit if min(found(each).values()) < 1]
        chosen += random.Random(len(deal)).sample(missed, min(2, len(missed)))
        easy += [each for each in fit if each not in missed and each["nearest"][1] <= WIDEST_EASY_GAP][-1:]
    bank = list(filter(None, map(checked, chosen + luck.sample(easy, min(MOST_EASY, len(easy))))))
    rows = ",\n".join(json.dumps(each, ensure_ascii=False) for each in bank)
    head = f'{{"format": {puzzles.FORMAT}, "made_by": {json.dumps(made_by())}, "puzzles": ['
    Path(puzzles.__file__).with_name(puzzles.FILE_NAME).write_text(f"{head}\n{rows}\n]}}\n", encoding="utf-8")
    print(len(bank), "puzzles;", dict(Counter(each["theme"] for each in bank)))
    print(sorted(Counter(each.difficulty // 200 * 200 for each in puzzles.bank()).items()))


if __name__ == "__main__":
    main()
