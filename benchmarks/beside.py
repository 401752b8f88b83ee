"""Cold reviews here and in another checkout, in turns: how long they take, and how far their grades hold.

uv run python benchmarks/beside.py OTHER/.venv/bin/python [--deals N] [--faced LEVEL] [--seed N] [--time-only]

Each checkout reviews each deal twice, the second time with the suits relabelled. Every move that any of
the four reviews marks down then gets a deep search against `strong`; the rest count alike on both sides.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from statistics import median
from typing import Any

import deep

from gin_core import STANDARD, Deal
from gin_core.lab.positions import self_play_deals
from gin_core.rules.cards import Card
from gin_core.rules.match import Match
from gin_core.rules.moves import Move
from gin_core.tutor.review import review_deal

SIDES, DEEP_SEED = ("other", "here"), 103
Answer = dict[str, Any]


def relabelled(deal: Deal, luck: random.Random) -> Deal:
    order = luck.choice(["dchs", "hscd", "shdc", "dhsc", "hdsc", "scdh"])
    cards = {card: Card(card.rank, order["cdhs".index(card.suit)]) for card in deal.deck}
    other = Deal.from_deck(deal.variant, [cards[card] for card in deal.deck], deal.dealer, deal.scores)
    for move in deal.moves:
        other = other.play(Move(move.action, move.card and cards[move.card]))
    return other


def serve() -> None:
    """Review the deals that come on standard input. Each checkout's own Python runs this."""
    for deck, dealer, scores, moves, faced in map(json.loads, sys.stdin):
        deal = Deal.from_deck(STANDARD, [Card(*card) for card in deck], dealer, tuple(scores))
        for move in moves:
            deal = deal.play(move)
        clock, cpu = time.perf_counter(), time.process_time()
        *_, review = review_deal(Match(0, (deal,)), 0, 0, faced)
        seconds = {"clock": time.perf_counter() - clock, "CPU": time.process_time() - cpu}
        grades = [(each.step, each.judgement.grade) for each in review.decisions]
        print(json.dumps(seconds | {"grades": grades}), flush=True)


def ask(server: subprocess.Popen, deal: Deal, faced: str) -> Answer:
    deck, moves = [(card.rank, card.suit) for card in deal.deck], list(map(str, deal.moves))
    print(json.dumps([deck, deal.dealer, deal.scores, moves, faced]), file=server.stdin, flush=True)
    return json.loads(server.stdout.readline())


def reviews(python: str, deals: list[Deal], faced: str) -> dict[str, list[Answer]]:
    """Return each side's answers. The first deal only loads the engine, and the sides take turns to lead."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    other, here = (
        subprocess.Popen([each, __file__, "--serve"], **pipes) for each in (python, sys.executable)
    )
    answers: dict[str, list[Answer]] = {side: [] for side in SIDES}
    with other, here:
        for number, deal in enumerate(deals):
            for side, server in list(zip(SIDES, (other, here), strict=True))[:: (-1) ** number]:
                answers[side].append(ask(server, deal, faced))
    return {side: each[1:] for side, each in answers.items()}


def report_speed(answers: dict[str, list[Answer]]) -> None:
    for kind in ("clock", "CPU"):
        other, here = ([each[kind] for each in answers[side]] for side in SIDES)
        print(
            f"{kind} seconds a deal: median {median(other):.2f} there and {median(here):.2f} here,",
            f"slowest {max(other):.1f} and {max(here):.1f};",
            f"in all, {sum(other) / sum(here):.2f} times as fast",
            flush=True,
        )


def report_suits(answers: dict[str, list[Answer]]) -> None:
    for side, own in answers.items():
        grades = [[grade for each in own[half::2] for _, grade in each["grades"]] for half in (0, 1)]
        changes = Counter(
            "/".join(sorted(set(pair))) for pair in zip(*grades, strict=True) if len(set(pair)) > 1
        )
        print(
            f"{side}: relabelling changes {changes.total()} of {len(grades[0])} grades {dict(changes)}",
            flush=True,
        )


def report_overturned(deals: list[Deal], answers: dict[str, list[Answer]]) -> None:
    counts = {side: Counter[str]() for side in SIDES}
    for number, deal in enumerate(deals):
        given = [
            (side, dict(answers[side][2 * number + half]["grades"])) for side in SIDES for half in (0, 1)
        ]
        for step in {step for _, grades in given for step, grade in grades.items() if grade != "good"}:
            view, move = deal.rewound(step).view(0), deal.moves[step]
            close = deep.gaps(view, DEEP_SEED, [move])[move].close
            for side, grades in given:
                good = grades[step] == "good"
                counts[side].update({"marked down": not good, "of them close": close and not good})
                counts[side].update({"passed but not close": good and not close})
    for side, count in counts.items():
        print(f"{side}, by a deep search:", dict(count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python")
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--faced", default="strong")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--time-only", action="store_true")
    options = parser.parse_args()
    first, *deals = self_play_deals(("casual", options.faced), STANDARD, options.deals + 1, seed=options.seed)
    luck = random.Random(options.seed)
    both = [each for deal in deals for each in (deal, relabelled(deal, luck))]
    answers = reviews(options.python, [first, *both], options.faced)
    report_speed(answers)
    if not options.time_only:
        report_suits(answers)
        report_overturned(deals, answers)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
