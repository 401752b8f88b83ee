"""Does "plays like" name a bot's own level? With --write, it also saves the levels' figures.

uv run python benchmarks/yardstick.py FOLDER [--decisions N] [--write [FILE]]

FOLDER is graded_play.py's. Each trial halves every level's deals at random: one half sets the figures, and
N decisions are drawn from the other, a deal at a time. FILE is the shipped one unless another is named.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from graded_play import read

from gin_core.tutor import yardstick
from gin_core.tutor.grading import Theme
from gin_core.tutor.version import made_by
from gin_core.tutor.yardstick import RANKS, Showing, likeness

TRIALS = 1000
SHIPPED = Path(yardstick.__file__).with_name(yardstick.FILE_NAME)


def showings(folder: Path, rank: str) -> list[Showing]:
    """Return one for each deal."""
    return [
        sum((Showing.of_one(Theme(each["theme"]), each["loss"], each["beat"]) for each in deal), Showing())
        for deal in read(folder, rank)
    ]


def trial(
    deals: dict[str, list[Showing]], decisions: int, luck: random.Random
) -> dict[str, yardstick.Likeness]:
    mixed = {rank: luck.sample(own, len(own)) for rank, own in deals.items()}
    figures, named = {rank: sum(own[::2], Showing()) for rank, own in mixed.items()}, {}
    for rank, own in mixed.items():
        drawn = Showing()
        while drawn.decisions < decisions:
            drawn += luck.choice(own[1::2])
        named[rank] = likeness(drawn, ranks=figures)
    return named


def write(totals: dict[str, Showing], path: Path) -> None:
    ranks = {
        rank: {
            "decisions": own.decisions,
            "outplayed": own.outplayed,
            "losses": {theme: round(lost, 1) for theme, lost in own.losses.items()},
        }
        for rank, own in totals.items()
    }
    stored = {"format": yardstick.FORMAT, "made_by": made_by(), "ranks": ranks}
    path.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--decisions", type=int, default=200)
    parser.add_argument("--write", nargs="?", type=Path, const=SHIPPED, metavar="FILE")
    options = parser.parse_args()
    deals, luck = {rank: showings(options.folder, rank) for rank in RANKS}, random.Random(0)
    totals = {rank: sum(own, Showing()) for rank, own in deals.items()}
    trials = [trial(deals, options.decisions, luck) for _ in range(TRIALS)]
    for place, rank in enumerate(RANKS):
        named = [each[rank] for each in trials]
        off = Counter(min(2, abs(RANKS.index(each.level) - place)) for each in named)
        held = sum(RANKS.index(each.weakest) <= place <= RANKS.index(each.strongest) for each in named)
        losses = [each["loss"] for deal in read(options.folder, rank) for each in deal]
        print(
            f"{rank:9}{totals[rank].decisions:5} decisions in {len(deals[rank]):3} deals,",
            f"loss {sum(losses) / len(losses):.2f}, counted {totals[rank].rate():.2f},",
            f"outplayed {totals[rank].outplayed / totals[rank].decisions:.0%};",
            f"named {off[0] / TRIALS:.0%}, two off {off[2] / TRIALS:.1%}, in range {held / TRIALS:.0%}",
        )
    if options.write:
        write(totals, options.write)


if __name__ == "__main__":
    main()
