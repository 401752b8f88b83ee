"""Print fresh explanations beside their cards, for a reader to judge, and measure their length.

    uv run python benchmarks/explanations.py [--count 60] [--seed N] [--lang zh|en] [--detail] [--lengths]

The positions are those that `casual` meets against `strong`, in both modes: two in five a plain discard, one
in three a chance to knock, and the rest a draw. Every other one is a hint; the rest ask why not the move that
`novice` would make, or else another that does not break a meld. Lengths leave out spaces, and `--lengths`
prints nothing else.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import cycle

import numpy as np

from gin_core import OKLAHOMA, STANDARD, assess, bot, explain, format_position
from gin_core.analysis.prospects import breaks_meld
from gin_core.analysis.results import Assessment
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.rules.moves import Move, Phase
from gin_core.rules.view import View
from gin_core.text import LANGUAGES
from gin_core.tutor.grading import is_decision

KINDS = ("discard", "knock", "draw") * 4 + ("discard", "knock", "discard")


def kind_of(view: View) -> str:
    return "knock" if view.can_knock else "discard" if view.phase == Phase.DISCARD else "draw"


def positions(rng: random.Random) -> Iterator[View]:
    """Yield one decision from each deal. `strong` waits, so the later chances to knock are its."""
    for kind in cycle(KINDS):
        views: list[View] = []
        while not views:
            players = rng.choice(("casual", "strong")) if kind == "knock" else "casual", "strong"
            (deal,) = self_play_deals(players, rng.choice((STANDARD, OKLAHOMA)), 1, seed=rng.getrandbits(31))
            mine = (before.view(0) for before, _ in decisions(deal))
            views = [view for view in mine if is_decision(view) and kind_of(view) == kind]
        yield rng.choice(views)


def questioned(assessment: Assessment, rng: random.Random) -> Move:
    view, others = assessment.view, [each.move for each in assessment.candidates[1:]]
    plain = bot("novice", rng.getrandbits(31)).choose(view)
    return plain if plain in others else rng.choice([m for m in others if not breaks_meld(view, m)] or others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lang", choices=LANGUAGES, default="zh")
    parser.add_argument("--detail", action="store_true")
    parser.add_argument("--lengths", action="store_true")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    lengths: dict[str, list[int]] = {"hints": [], "why not": []}
    for number, view in zip(range(options.count), positions(rng), strict=False):
        assessment = assess(view)
        move = questioned(assessment, rng) if number % 2 else None
        answer = explain(assessment, move, options.lang, detail=options.detail)
        lengths["why not" if move else "hints"].append(len("".join(answer.split())))
        if not options.lengths:
            print(f"## {number + 1}\n{format_position(view, 'en')}", end="")
            print(f"turn: {view.turn}, knock limit: {view.knock_limit}")
            print(f"Question: {f'why not {move}?' if move else 'what should I play?'}")
            print(f"Answer: {answer}\n")
    for name, found in {**lengths, "all": lengths["hints"] + lengths["why not"]}.items():
        if found:
            median, high = np.percentile(found, (50, 95))
            print(f"{name}: {len(found)}, median {median:.0f}, 95th percentile {high:.0f}, most {max(found)}")


if __name__ == "__main__":
    main()
