"""练这个: positions that offer one temptation, from a bank that benchmarks/habit_bank.py makes."""

import json
import random
from functools import cache
from importlib.resources import files
from itertools import permutations
from typing import Any

from gin_core.formats.position import read_position
from gin_core.rules.cards import SUIT_SIGNS
from gin_core.tutor.drills import Drill

from .temptations import temptation

FILE_NAME, FORMAT = "bank.json", 1
BATCH = 6  # In each run of so many drills, giving in is right in half.

_SIGNS = "".join(SUIT_SIGNS.values())
_RELABELLINGS = [str.maketrans(_SIGNS, "".join(order)) for order in permutations(_SIGNS)]


@cache
def stored() -> dict[str, Any]:
    return dict(json.loads((files(__package__) / FILE_NAME).read_text(encoding="utf-8")))


def positions(key: str, *, right: bool) -> list[str]:
    """Return the bank's positions in which giving in to this temptation is `right`, or is wrong."""
    return [each["position"] for each in stored()["drills"] if key in each["right" if right else "wrong"]]


def is_right(key: str, number: int, seed: str = "") -> bool:
    """Return whether giving in is right in that drill."""
    return _slot(key, number, seed) % 2 == 1


def habit_drill(key: str, number: int, seed: str = "") -> Drill:
    """Return drill `number`, from 0, of an endless run.

    A position comes again only after all the others of its kind, and then in other suits.
    """
    theme, right = temptation(key).theme, is_right(key, number, seed)
    kind = positions(key, right=right)
    random.Random(f"{seed}/{key}").shuffle(kind)
    rounds, place = divmod(_slot(key, number, seed) // 2, len(kind))
    suits = random.Random(f"{seed}/{key}/{place}").sample(_RELABELLINGS, len(_RELABELLINGS))
    return Drill(theme, read_position(kind[place].translate(suits[rounds % len(suits)])))


def _slot(key: str, number: int, seed: str) -> int:
    """Shuffle the numbers within their batch, so that the answers do not simply alternate."""
    batch, place = divmod(number, BATCH)
    return batch * BATCH + random.Random(f"{seed}/{key}/batch {batch}").sample(range(BATCH), BATCH)[place]
