"""Remake the positions of 练这个: for each habit, some where giving in is wrong, and some where it is right.

uv run python benchmarks/habit_bank.py [--each N] [--deals N]

The policy picks likely positions from the bots' play, after those already shipped. One is kept if
its good moves are plainly good and all on one side of the temptation, every other move is surely wrong, and
deep searches on two seeds agree. The page shows it in any suits, so it must hold in them all.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from pathlib import Path
from typing import Any

from puzzles import holds_up

from gin_core import STANDARD, Move, View, format_position
from gin_core.analysis.assess import settled
from gin_core.analysis.opponents import YARDSTICK
from gin_core.analysis.ranking import move_scores
from gin_core.formats.position import read_position
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.rules.cards import SUIT_SIGNS, SUITS, Card
from gin_core.tutor.grading import CLEAR_LOSS, Theme, is_clear_cut, is_decision
from gin_core.tutor.habits import practice
from gin_core.tutor.habits.spot import Spot
from gin_core.tutor.habits.temptations import HABITS_VERSION, TEMPTATIONS
from gin_core.tutor.version import made_by

SHIPPED = Path(practice.__file__).with_name(practice.FILE_NAME)
MOST_GOOD, PLAINLY_GOOD = 2, 0.3  # moves; points
RIVALS = 3  # A wrong answer tempts if it is among the best so many of them.
DECIDED = -4.0  # log-odds: where the policy likes a second move better than this, the search is seldom sure
WIDEST_GAP = 20  # points: what is this far behind tempts nobody

Ask = tuple[str, bool]  # a temptation, and whether giving in is right


def asks(spot: Spot, good: Sequence[Move], rivals: Sequence[Move]) -> set[Ask]:
    """Return what a position can drill. It cannot, if the answer gives in beside one move and not another."""
    found = set()
    # With a knock on, or with only a meld's spare card to throw, a discard is about something else.
    throws = not spot.view.can_knock and len(spot.loose) > 2
    for key, each in TEMPTATIONS.items():
        if each.theme in (Theme.DISCARD, Theme.SAFETY) and not throws:
            continue
        right = any(all(each.gives_in(spot, move, rival) for move in good) for rival in rivals)
        wrong = any(all(each.gives_in(spot, rival, move) for move in good) for rival in rivals)
        if right != wrong and each.offered(spot):
            found.add((key, right))
    return found


def rivals_among(spot: Spot, wrong: Sequence[Move]) -> list[Move]:
    """Return the tempting ones of these wrong moves, which are best first: a few, and one of each action."""
    firsts = {move.action: move for move in reversed(wrong)}
    return [*[move for move in wrong if move in spot.options][:RIVALS], *firsts.values()]


def expected(spot: Spot) -> set[Ask]:
    """Return what the policy expects a position to drill."""
    scores = move_scores(spot.view)
    best, *others = scores
    others += [move for move in spot.options if move not in scores]
    if not others or scores.get(others[0], DECIDED) > DECIDED:
        return set()
    return asks(spot, [best], rivals_among(spot, others))


def holds_in_suits(view: View, good: Sequence[Move], order: Sequence[str]) -> bool:
    """Return whether a position has the same clear answers with its suits relabelled in that order."""
    suits = dict(zip(SUITS, order, strict=True))
    signs = {ord(SUIT_SIGNS[suit]): SUIT_SIGNS[other] for suit, other in suits.items()}
    turned = read_position(format_position(view, "en").translate(signs))
    claimed = {Move(move.action, move.card and Card(move.card.rank, suits[move.card.suit])) for move in good}
    close = {each.move for each in settled(turned).candidates if each.close}
    return close == claimed and is_clear_cut(turned)


def checked(spot: Spot, wanted: set[Ask]) -> dict[str, Any] | None:
    """Return a position as a drill, if it has just the answers that it claims and drills something wanted."""
    candidates = settled(spot.view).candidates
    good = [each for each in candidates if each.close]
    wrong = [each for each in candidates if not each.close and each.loss < WIDEST_GAP]
    plain = len(good) <= MOST_GOOD and all(each.loss <= PLAINLY_GOOD for each in good)
    if not (plain and wrong and min(each.loss for each in wrong) > CLEAR_LOSS):
        return None
    answers = [each.move for each in good]
    found = asks(spot, answers, rivals_among(spot, [each.move for each in wrong]))
    if not (found & wanted and is_clear_cut(spot.view) and holds_up(spot.view)):
        return None
    if not all(holds_in_suits(spot.view, answers, order) for order in permutations(SUITS)):
        return None
    sides = {
        side: sorted(key for key, right in found if right == (side == "right")) for side in ("right", "wrong")
    }
    return {"position": format_position(spot.view, "en"), "good": list(map(str, answers)), **sides}


def fresh_deals(first: int, count: int) -> Iterator[list[View]]:
    """Yield each deal's decisions, shuffled. Half of the deals are from some score."""
    for number in range(first, first + count):
        luck = random.Random(number)
        scores = (luck.randrange(100), luck.randrange(100)) if luck.random() < 0.5 else (0, 0)
        (deal,) = self_play_deals(
            (luck.choice(("casual", YARDSTICK)), YARDSTICK), STANDARD, 1, seed=number, scores=scores
        )
        views = [view for before, _ in decisions(deal) if is_decision(view := before.view(before.to_move))]
        yield luck.sample(views, len(views))


def stamp() -> dict[str, int | str]:
    return made_by() | {"habits": HABITS_VERSION}


def filled(each: int, deals: int) -> tuple[dict[str, dict[str, Any]], Counter[Ask]]:
    """Return the drills by position, and how many of each kind are still lacking."""
    lacking = Counter({(key, right): each for key in TEMPTATIONS for right in (True, False)})
    bank: dict[str, dict[str, Any]] = {}

    def keep(drill: dict[str, Any] | None) -> bool:
        if not drill or drill["position"] in bank:
            return False
        bank[drill["position"]] = drill
        lacking.subtract((key, side == "right") for side in ("right", "wrong") for key in drill[side])
        return True

    for drill in practice.stored()["drills"]:
        keep(checked(Spot(read_position(drill["position"])), set(+lacking)))
    for views in fresh_deals(len(bank) * deals, deals):
        if not (wanted := set(+lacking)):
            break
        # The turns of one deal are much alike, so it gives one drill at most.
        any(keep(checked(spot, wanted)) for spot in map(Spot, views) if expected(spot) & wanted)
    return bank, +lacking


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--each", type=int, default=10, help="positions of each kind for each habit")
    parser.add_argument("--deals", type=int, default=20_000, help="the most to look through")
    options = parser.parse_args()
    bank, lacking = filled(options.each, options.deals)
    rows = ",\n".join(json.dumps(each, ensure_ascii=False) for each in bank.values())
    head = f'{{"format": {practice.FORMAT}, "made_by": {json.dumps(stamp())}, "drills": ['
    SHIPPED.write_text(f"{head}\n{rows}\n]}}\n", encoding="utf-8")
    print(len(bank), "positions; still lacking:", dict(lacking) or "none")


if __name__ == "__main__":
    main()
