"""Positions for the tests of advice: those on file, and seeded ones from play."""

import random
from pathlib import Path

from gin_core import parse_position
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.tutor.grading import is_decision

FOLDER = Path(__file__).parent / "cases/advice"
NAMES = sorted(path.stem for path in FOLDER.glob("*.txt"))


def case(name):
    return parse_position((FOLDER / f"{name}.txt").read_text(encoding="utf-8"))


def met_in_play(variant, count, seed):
    """Return decisions at all sorts of scores, leaning to those where a knock is legal."""
    rng, views = random.Random(seed), []
    while len(views) < count:
        scores = rng.choice([(0, 0), (rng.randrange(variant.target), rng.randrange(variant.target))])
        players = rng.choice(("casual", "strong")), "strong"
        (deal,) = self_play_deals(players, variant, 1, seed=rng.getrandbits(31), scores=scores)
        mine = (view for before, _ in decisions(deal) if is_decision(view := before.view(0)))
        views += [view for view in mine if rng.random() < (0.5 if view.can_knock else 0.08)]
    return views[:count]
