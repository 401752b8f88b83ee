"""Each level's own play against `strong`, graded as a person's is. It feeds yardstick.py and puzzles.py.

uv run python benchmarks/graded_play.py FOLDER [--decisions N] [--seed N]

A line of FOLDER/VERSION/LEVEL.jsonl is one deal. Run it again to go on from there. Each version of the grader
has a folder of its own, so their grades are never mixed.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gin_core import OKLAHOMA, STANDARD, Deal, bot, format_position
from gin_core.analysis.assess import settled
from gin_core.analysis.opponents import LEVELS, YARDSTICK
from gin_core.analysis.worlds import kernel_seed
from gin_core.rules.match import shuffled_deck
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View
from gin_core.tutor.grading import grade, is_decision
from gin_core.tutor.review import outplayed
from gin_core.tutor.version import grader_version

# Each level's share of --decisions. The two ends differ from their neighbours by far more than the rest.
SHARES = {"beginner": 0.3, "novice": 1, "casual": 1, "strong": 1, "expert": 0.1}
BLIND_MOVES = 0.15
ASKED = 8  # times that each level is asked for its move in a position


class Beginner:
    """Plays as `novice` does, but now and then draws or discards at random."""

    def __init__(self, seed: int) -> None:
        self.novice, self.luck = bot("novice", seed), random.Random(seed)

    def __call__(self, view: View) -> Move:
        if self.luck.random() < BLIND_MOVES:
            return self.luck.choice([move for move in view.legal_moves() if move.action != Action.KNOCK])
        return self.novice(view)


def graded_deal(level: str, seed: int, number: int) -> list[dict[str, Any]]:
    """Play one deal, every fourth in Oklahoma and every other from some score, and grade seat 0."""
    seed = kernel_seed(seed, level, number)
    luck, variant = random.Random(seed), OKLAHOMA if number % 4 == 3 else STANDARD
    scores = (luck.randrange(80), luck.randrange(80)) if luck.random() < 0.6 else (0, 0)
    deal = Deal.from_deck(variant, shuffled_deck(seed), luck.randrange(2), scores)
    players, graded = (Beginner(seed) if level == "beginner" else bot(level, seed), bot(YARDSTICK, seed)), []
    while not deal.result:
        move = players[deal.to_move](deal.view(deal.to_move))
        if is_decision(view := deal.view(0)):
            judged = grade(view, move)
            found = {"theme": str(judged.theme), "loss": judged.loss, "beat": bool(outplayed(view, move))}
            found |= {"move": str(move), "best": str(judged.best), "gap": judged.gap, "error": judged.error}
            graded.append(found | {"position": format_position(view, "en")} | as_a_puzzle(view, seed))
        deal = deal.play(move)
    return graded


def as_a_puzzle(view: View, seed: int) -> dict[str, Any]:
    """Return what the search has already found of a position: its good moves, and who finds one."""
    candidates = settled(view).candidates
    good, wrong = ([each for each in candidates if each.close == close] for close in (True, False))
    if not wrong:
        return {}
    players = {level: bot(level, seed) for level in LEVELS[:3]}
    answers = {level: [player(view) for _ in range(ASKED)] for level, player in players.items()}
    return {
        "good": [str(each.move) for each in good],
        "nearest": [str(wrong[0].move), wrong[0].loss, wrong[0].loss_error],
        "answers": {level: list(map(str, moves)) for level, moves in answers.items()},
    }


def file_of(folder: Path, level: str) -> Path:
    return folder / grader_version() / f"{level}.jsonl"


def read(folder: Path, level: str) -> list[list[dict[str, Any]]]:
    path = file_of(folder, level)
    return (
        [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] if path.exists() else []
    )


def lacking(folder: Path, decisions: int) -> Iterator[tuple[str, int]]:
    """Yield the next deal of whichever level is furthest from its share, until all have theirs."""
    while True:
        deals = {level: read(folder, level) for level in SHARES}
        done = {level: sum(map(len, deals[level])) / SHARES[level] for level in SHARES}
        level = min(done, key=done.__getitem__)
        if done[level] >= decisions:
            return
        yield level, len(deals[level])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--decisions", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    file_of(options.folder, YARDSTICK).parent.mkdir(parents=True, exist_ok=True)
    for level, number in lacking(options.folder, options.decisions):
        line = json.dumps(graded_deal(level, options.seed, number))
        with file_of(options.folder, level).open("a", encoding="utf-8") as file:
            print(line, file=file)


if __name__ == "__main__":
    main()
