"""Pools of graded deals, one for each player, kept in a folder. Grading is nearly all of a benchmark's time.

A player is a level, a stranger, or "LEVEL+PLANT@STRENGTH". All get the same decks against `strong`, so that
a position which several of them reach is searched once. A line of FOLDER/VERSION/PLAYER.jsonl is one deal.
"""

import json
import random
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path

from plants import HELD_OUT, PLANTS, Planted
from strangers import STRANGERS

from gin_core import OKLAHOMA, STANDARD, Deal, Move, View, bot, grade
from gin_core.analysis.opponents import YARDSTICK
from gin_core.analysis.worlds import kernel_seed
from gin_core.rules.match import shuffled_deck
from gin_core.rules.moves import read_move
from gin_core.tutor.grading import Judgement, Theme, is_decision
from gin_core.tutor.version import grader_version

Graded = tuple[Deal, dict[int, Judgement]]  # seat 0's decisions, by step

_grade = lru_cache(maxsize=1024)(grade)


def player(name: str, seed: int) -> Callable[[View], Move]:
    if name in STRANGERS:
        return STRANGERS[name](seed)
    level, _, planted = name.partition("+")
    plant, _, strength = planted.partition("@")
    return Planted(level, (PLANTS | HELD_OUT)[plant][1], float(strength), seed) if plant else bot(level, seed)


def dealt(number: int) -> Deal:
    """Return a new deal: every fifth in Oklahoma, and three in five from some score."""
    seed = kernel_seed("habits", number)
    luck = random.Random(seed)
    scores = (luck.randrange(96), luck.randrange(96)) if luck.random() < 0.6 else (0, 0)
    return Deal.from_deck(OKLAHOMA if number % 5 == 4 else STANDARD, shuffled_deck(seed), number % 2, scores)


def _played(name: str, number: int) -> str:
    deal, grades = dealt(number), {}
    players = player(name, number), bot(YARDSTICK, number)
    while not deal.result:
        move = players[deal.to_move](deal.view(deal.to_move))
        if is_decision(view := deal.view(0)):
            judged = _grade(view, move)
            grades[len(deal.moves)] = str(judged.best), judged.theme, judged.gap, judged.error
        deal = deal.play(move)
    return json.dumps({"number": number, "moves": list(map(str, deal.moves)), "grades": grades})


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def fill(folder: Path, sizes: Mapping[str, int], first: int = 0) -> None:
    """Grade whatever each pool lacks of its size, from deck number `first` on."""
    (folder := folder / grader_version()).mkdir(parents=True, exist_ok=True)
    for place in range(max(sizes.values())):
        for name, size in sizes.items():
            if len(_lines(path := folder / f"{name}.jsonl")) == place < size:
                line = _played(name, first + place)
                with path.open("a", encoding="utf-8") as file:
                    print(line, file=file)


def read(folder: Path, name: str, version: str = "") -> list[Graded]:
    pool = []
    for line in map(json.loads, _lines(folder / (version or grader_version()) / f"{name}.jsonl")):
        deal = dealt(line["number"])
        for move in line["moves"]:
            deal = deal.play(read_move(move))
        grades = {
            int(step): Judgement(
                move=deal.moves[int(step)], best=read_move(best), theme=Theme(theme), gap=gap, error=error
            )
            for step, (best, theme, gap, error) in line["grades"].items()
        }
        pool.append((deal, grades))
    return pool
