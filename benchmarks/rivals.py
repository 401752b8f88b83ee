"""Does a rival's page tell the truth about players whom the engine only knows from their deals?

For each opponent, `casual` plays some deals against him, and the page's tip is found from those. Then
`strong` plays many more against the real opponent. Wherever the tip's situation first arises, the deal is
played out twice with the true cards: following the tip, and doing the opposite.

    uv run python benchmarks/rivals.py [--deals 25] [--trials 1500] [NAME ...]
"""

import argparse
from collections import deque
from collections.abc import Callable
from itertools import count

import numpy as np
from strangers import STRANGERS

from gin_core import STANDARD, Move, View, bot, play_match
from gin_core.analysis.styles import sized_up
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.rules.moves import Action
from gin_core.tutor.counterplay import Tip, find_tip, situation_of

Player = Callable[[View], Move]
OURS = ("novice", "casual", "quick", "guide", "patient", "strong")


def player(name: str, seed: int) -> Player:
    return STRANGERS[name](seed) if name in STRANGERS else bot(name, seed)


def seen(name: str, deals: int) -> list[Deal]:
    found: list[Deal] = []
    for seed in count():
        found += play_match((bot("casual", seed), player(name, seed)), STANDARD, seed=seed).deals
        if len(found) >= deals:
            break
    return found[:deals]


def finished(deal: Deal, seat: int, me: Player, him: Player) -> int:
    while not deal.result:
        deal = deal.play((me if deal.to_move == seat else him)(deal.view(deal.to_move)))
    return deal.result.points_for(seat)


def true_gains(tip: Tip, name: str, trials: int) -> np.ndarray:
    """Return what following the tip gained each time. Waiting is holding out for Gin."""
    gains = []
    for seed in range(10**6, 10**6 + trials):
        deal, seat = Match.start(STANDARD, seed=seed).deal, seed % 2
        me, him = bot("strong", seed), player(name, seed)
        while not deal.result:
            view = deal.view(deal.to_move)
            if deal.to_move == seat and situation_of(view) == tip.situation:
                knocked = finished(deal.play(Move(Action.KNOCK, view.plain_discard)), seat, me, him)
                waited = finished(deal, seat, bot("strong", seed, knock=0), him)
                gains.append(knocked - waited if tip.knock else waited - knocked)
                break
            deal = deal.play((me if deal.to_move == seat else him)(view))
    return np.array(gains)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[*OURS, *STRANGERS])
    parser.add_argument("--deals", type=int, default=25)
    parser.add_argument("--trials", type=int, default=1500)
    options = parser.parse_args()
    for name in options.names:
        deals = seen(name, options.deals)
        tip = deque(find_tip(sized_up(deals, 1), deals), maxlen=1)[0]
        if tip is None:
            print(f"{name:10} no tip", flush=True)
            continue
        gains = true_gains(tip, name, options.trials)
        print(
            f"{name:10} {tip.situation:8} {'knock' if tip.knock else 'wait':5} "
            f"{'his' if tip.special else 'own'}  said {tip.gain.points:+.1f} ± {2 * tip.gain.error:.1f}  "
            f"true {gains.mean():+.1f} ± {2 * gains.std() / len(gains) ** 0.5:.1f} ({len(gains)} times)",
            flush=True,
        )


if __name__ == "__main__":
    main()
