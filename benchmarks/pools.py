"""Pools of deals against `strong`, one for each player, graded once and kept in a folder.

A player is a level, a stranger, or "LEVEL+PLANT@STRENGTH". A line of FOLDER/VERSION/PLAYER.jsonl is one deal,
as in graded_play.py, whose pools of the levels serve as they are.
"""

import json
import random
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from graded_play import file_of, read
from plants import HELD_OUT, PLANTS, Planted
from strangers import STRANGERS

from gin_core import OKLAHOMA, STANDARD, Deal, Move, View, bot, format_position, grade
from gin_core.analysis.opponents import YARDSTICK
from gin_core.analysis.worlds import kernel_seed
from gin_core.formats.position import read_position
from gin_core.rules.match import shuffled_deck
from gin_core.rules.moves import read_move
from gin_core.tutor.grading import Judgement, Theme, is_decision
from gin_core.tutor.habits.tally import DealTally, tally_grades


def player(name: str, seed: int) -> Callable[[View], Move]:
    if name in STRANGERS:
        return STRANGERS[name](seed)
    level, _, planted = name.partition("+")
    plant, _, strength = planted.partition("@")
    return Planted(level, (PLANTS | HELD_OUT)[plant][1], float(strength), seed) if plant else bot(level, seed)


def graded_deal(name: str, number: int) -> list[dict[str, Any]]:
    """Play one deal, every fifth in Oklahoma and half from some score, and grade seat 0."""
    seed = kernel_seed("habits", name, number)
    luck, variant = random.Random(seed), OKLAHOMA if number % 5 == 4 else STANDARD
    scores = (luck.randrange(96), luck.randrange(96)) if luck.random() < 0.5 else (0, 0)
    deal = Deal.from_deck(variant, shuffled_deck(seed), number % 2, scores)
    players, graded = (player(name, seed), bot(YARDSTICK, seed)), []
    while not deal.result:
        move = players[deal.to_move](deal.view(deal.to_move))
        if is_decision(view := deal.view(0)):
            judged = grade(view, move)
            found = {"position": format_position(view, "en"), "move": str(move), "best": str(judged.best)}
            figures = {"theme": str(judged.theme), "gap": judged.gap, "error": judged.error}
            graded.append(found | figures | {"swayed": getattr(players[0], "swayed", False)})
        deal = deal.play(move)
    return graded


def fill(folder: Path, sizes: Mapping[str, int]) -> None:
    """Grade whatever each pool lacks of its size, a deal of each in turn."""
    file_of(folder, YARDSTICK).parent.mkdir(parents=True, exist_ok=True)
    counts = {name: len(read(folder, name)) for name in sizes}
    for number in range(max(sizes.values())):
        for name in (name for name in sizes if counts[name] <= number < sizes[name]):
            line = json.dumps(graded_deal(name, number))
            with file_of(folder, name).open("a", encoding="utf-8") as file:
                print(line, file=file)


def tally(deal: list[dict[str, Any]]) -> DealTally:
    def judged(each: dict[str, Any]) -> Judgement:
        moves = {name: read_move(each[name]) for name in ("move", "best")}
        return Judgement(**moves, theme=Theme(each["theme"]), gap=each["gap"], error=each["error"])

    return tally_grades(
        (step, read_position(each["position"]), judged(each)) for step, each in enumerate(deal)
    )
