"""Remake the bank of daily puzzles: keep those that still hold, and fill up from graded_play.py's positions.

uv run python benchmarks/puzzles.py FOLDER

A puzzle is under the Standard rules, and has one or two good moves. The grader must find every other move
surely wrong, and deep searches on two more seeds must agree with it about every move. Run it again to go
on from where it was stopped.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import deep
from graded_play import ASKED, SHARES, as_a_puzzle, file_of, read

from gin_core import View, assess, grade, parse_position
from gin_core.tutor import puzzles
from gin_core.tutor.grading import CLEAR_LOSS, is_clear_cut
from gin_core.tutor.version import made_by

SIZE, MOST_GOOD, MOST_A_DEAL = 388, 2, 3
DEEP_SEEDS = (101, 102)
SHIPPED = Path(puzzles.__file__).with_name(puzzles.FILE_NAME)


def holds_up(view: View) -> bool:
    """Return whether deep searches find close just the moves that the usual one does."""
    claimed = {each.move: each.close for each in assess(view).candidates}
    found = (deep.gaps(view, seed, claimed) for seed in DEEP_SEEDS)
    return all({move: gap.close for move, gap in gaps.items()} == claimed for gaps in found)


def promising(each: dict[str, Any]) -> bool:
    return "good" in each and len(each["good"]) <= MOST_GOOD and each["nearest"][1] >= CLEAR_LOSS


def found(each: dict[str, Any]) -> dict[str, float]:
    return {level: sum(map(each["good"].count, moves)) / ASKED for level, moves in each["answers"].items()}


def checked(position: str) -> dict[str, Any]:
    """Return a puzzle, with the gap and theme of the wrong move likeliest to be made; or else its fault."""
    view = parse_position(position)
    each = as_a_puzzle(view, seed=0)
    if not (promising(each) and is_clear_cut(view)):
        return {"position": position, "fault": "the grader is in doubt"}
    wrong = Counter(move for moves in each["answers"].values() for move in moves if move not in each["good"])
    judged = [grade(view, move) for move in dict.fromkeys([*dict(wrong.most_common()), each["nearest"][0]])]
    if min(one.loss for one in judged) < CLEAR_LOSS:
        return {"position": position, "fault": "the grader is in doubt"}
    if not holds_up(view):
        return {"position": position, "fault": "a deep search disagrees"}
    gap, theme = round(judged[0].loss, 1), str(judged[0].theme)
    return {"position": position, "theme": theme, "gap": gap, "found": found(each)}


def newcomers(folder: Path, known: set[str]) -> Iterator[str]:
    """Yield positions that some level gets wrong. A deal's turns are much alike, so it gives few puzzles."""
    deals, luck = [deal for level in SHARES for deal in read(folder, level) if deal], random.Random(0)
    for deal in luck.sample(deals, len(deals)):
        new = [each for each in deal if each["position"] not in known]
        if len(deal) - len(new) < MOST_A_DEAL and "oklahoma" not in deal[0]["position"]:
            missed = [each for each in filter(promising, new) if min(found(each).values()) < 1]
            surest = sorted(missed, key=lambda each: each["nearest"][2] / each["nearest"][1])[:1]
            yield from (each["position"] for each in surest)


def write(bank: list[dict[str, Any]]) -> None:
    rows = ",\n".join(json.dumps(each, ensure_ascii=False) for each in bank)
    head = f'{{"format": {puzzles.FORMAT}, "made_by": {json.dumps(made_by())}, "puzzles": ['
    SHIPPED.write_text(f"{head}\n{rows}\n]}}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    log, done = file_of(folder, "puzzles"), {each["position"]: each for (each,) in read(folder, "puzzles")}
    log.parent.mkdir(parents=True, exist_ok=True)

    def verdict(position: str) -> dict[str, Any]:
        if position not in done:
            done[position] = checked(position)
            with log.open("a", encoding="utf-8") as file:
                print(json.dumps([done[position]]), file=file)
        return done[position]

    old = [verdict(each.position) for each in puzzles.bank()]
    print(f"of the {len(old)} before:", dict(Counter(each.get("fault", "kept") for each in old)))
    bank, more = (
        [each for each in old if "fault" not in each],
        newcomers(folder, {e["position"] for e in old}),
    )
    while len(bank) < SIZE and (position := next(more, None)):
        bank += [] if "fault" in verdict(position) else [verdict(position)]
    write(bank)
    print(len(bank), "puzzles;", dict(Counter(each["theme"] for each in bank)))
    print(sorted(Counter(puzzles.difficulty(e["found"], e["gap"]) // 200 * 200 for e in bank).items()))


if __name__ == "__main__":
    main()
