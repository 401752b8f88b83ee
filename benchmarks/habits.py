"""Are planted habits found, and how much of what players lose do the habits account for?

uv run python benchmarks/habits.py FOLDER [--deals N] [--runs N]

Each player's pool of deals is graded once and kept in FOLDER, which takes over an hour of one core.
A run is 25 different deals drawn from a pool, so the runs overlap. A plant's cost is the sum of the
gaps of the moves that its rule changed. "If costly" keeps the runs in which that was 1.5 a deal or more.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from graded_play import read
from plants import HELD_OUT, PLANTS
from pools import fill, tally
from strangers import STRANGERS

from gin_core.tutor.habits.summary import Habits, summarise
from gin_core.tutor.habits.tally import DealTally
from gin_core.tutor.habits.temptations import TEMPTATIONS, opposites_of

RUN, COSTLY = 25, 1.5  # deals; points a deal
# The share of its chances in which each plant is followed: in `strong`, and in `casual`.
STRENGTHS = {
    "takes_low": ((1,), (1,)),
    "never_takes": ((0.15,), ()),
    "knocks_at_once": ((0.6, 1), ()),  # `casual` does already
    "waits_for_gin": ((1,), (0.6,)),
    "keeps_tens": ((0.25,), ()),
    "throws_highest": ((0.5,), ()),
    "throws_near_his": ((0.4, 1), (0.5,)),
    "takes_neighbours": ((1,), ()),
    "sees_only_sets": ((0.4,), ()),
    "keeps_high_hopes": ((0.6,), (1,)),
    "throws_lowest": ((0.12,), ()),
    "splits_neighbours": ((0.25,), (0.3,)),
    "throws_most_wanted": ((0.5,), ()),
    "takes_a_twin": ((1,), (1,)),
    "leaves_high": ((0.6,), (0.6,)),
    "knocks_on_seven": ((1,), ()),
    "waits_for_two": ((1,), (1,)),
    "keeps_faces": ((0.4,), ()),
    "splits_pairs": ((0.25,), ()),
    "throws_his_suit": ((0.8,), ()),
    "throws_second_highest": ((0.3,), ()),
    "splits_gapped_runs": ((0.2,), ()),
    "throws_his_rank": ((1,), ()),
}
PLANTED = {
    f"{level}+{plant}@{strength}": plant
    for plant, pair in STRENGTHS.items()
    for level, strengths in zip(("strong", "casual"), pair, strict=True)
    for strength in strengths
}


def runs(pool: Sequence[DealTally], count: int) -> Iterator[Habits]:
    luck = random.Random(1)
    return (summarise(luck.sample(pool, RUN)) for _ in range(count))


def planted_row(folder: Path, name: str, count: int) -> str:
    deals, plant = read(folder, name), PLANTED[name]
    habit, top = (PLANTS | HELD_OUT)[plant][0], 1 if name.startswith("strong") else 3
    pool = [(tally(deal), sum(each["gap"] for each in deal if each["swayed"])) for deal in deals]
    luck, hits, costly, opposed = random.Random(1), [], [], 0
    for _ in range(count):
        tallies, costs = zip(*luck.sample(pool, RUN), strict=True)
        names = [each.name for each in summarise(tallies)]
        hits.append(habit in names[:top])
        costly += hits[-1:] * (mean(costs) >= COSTLY)
        opposed += any(other in names for other in opposites_of(habit))
    cost, when_costly = mean(cost for _, cost in pool), f"{mean(costly):.0%}" if costly else "-"
    figures = f"{len(deals):5} {cost:5.1f} {mean(hits):6.0%} {when_costly:>9} {opposed / count:8.1%}"
    return f"{name:36} {figures}  {habit}{' (held out)' * (plant in HELD_OUT)}"


def plain_strong(pool: Sequence[DealTally], count: int) -> None:
    found = list(runs(pool, count))
    told, costly = sum(map(bool, found)), sum(any(each.cost > 1 for each in habits) for habits in found)
    print(f"\nPlain strong, {len(pool)} deals, gives up {summarise(pool).total:.1f} points a deal.")
    print(f"Told of a habit over a point in {costly / count:.1%} of runs, and of any in {told / count:.1%}.")
    print("Its mistakes a chance, measured (and assumed):")
    for key, each in TEMPTATIONS.items():
        cases = [case for deal in pool for case in deal.cases if key in case.fits]
        chances = len(cases) + sum(deal.resisted.get(key, 0) for deal in pool)
        rate = sum(case.weight for case in cases) / max(1, chances)
        print(f"  {key:20} {rate:.3f} ({each.usual}) of {chances}")


def coverage(name: str, pools: Sequence[Sequence[DealTally]], count: int) -> None:
    """Print the share of the raw gaps that fits some habit, and the share that is named from 25 deals."""
    cases = [case for pool in pools for deal in pool for case in deal.cases]
    deals, total = sum(map(len, pools)), sum(case.gap for case in cases)
    found = [habits for pool in pools for habits in runs(pool, count // len(pools))]
    named = sum(each.cost for habits in found for each in habits) / sum(habits.total for habits in found)
    rest, costs = Counter[str](), Counter[str]()
    for case in cases:
        rest[f"{case.move.action} for {case.best.action}"] += case.gap * (not case.fits)
    for habits in found:
        costs.update({each.name: each.cost / len(found) for each in habits})
    print(f"\n{name}: {deals} deals, {total / deals:.1f} points a deal.", end=" ")
    print(f"Habits account for {1 - rest.total() / total:.0%}; those named in a run, for {named:.0%}.")
    print("  Named:", ", ".join(f"{key} {cost:.1f}" for key, cost in costs.most_common() if cost >= 0.05))
    print("  Left over:", ", ".join(f"{key} {gap / total:.0%}" for key, gap in rest.most_common(3)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--deals", type=int, default=40, help="for each plant; a level gets 3 times as many")
    parser.add_argument("--runs", type=int, default=150)
    options = parser.parse_args()
    folder, deals = options.folder, options.deals
    sizes = dict.fromkeys(("strong", "casual", "novice"), 3 * deals) | dict.fromkeys(STRANGERS, RUN)
    fill(folder, sizes | dict.fromkeys(PLANTED, deals))
    print(f"{'player':36} deals  cost  found if costly opposite")
    for name in PLANTED:
        print(planted_row(folder, name, options.runs), flush=True)
    pools = {name: list(map(tally, read(folder, name))) for name in sizes}
    plain_strong(pools["strong"], 4 * options.runs)
    for name, members in {"novice": ["novice"], "casual": ["casual"], "strangers": list(STRANGERS)}.items():
        coverage(name, [pools[member] for member in members], options.runs)


if __name__ == "__main__":
    main()
