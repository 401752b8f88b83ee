"""Compiling the kernels ahead of use, in steps that a progress bar can count."""

from collections.abc import Callable

from gin_core.kernels.policy import players
from gin_core.rules.deal import Deal
from gin_core.rules.match import shuffled_deck
from gin_core.rules.melds import arrange, arrangements, best_discards
from gin_core.rules.showdown import settle
from gin_core.rules.variants import STANDARD

from . import weights
from .assess import assess
from .encoding import encode
from .match_odds import count_results, point_value
from .ranking import ranked_moves
from .styles import read_style
from .terms import outs_of
from .worlds import sample_hands


def warm_up_steps() -> list[Callable[[], object]]:
    """Return calls that between them compile, or load from the cache, all that play and analysis need.

    What a match against `novice` needs comes first.
    """
    deal = Deal.from_deck(STANDARD, shuffled_deck(0)).play("take")
    view = deal.view(1)
    return [
        lambda: (best_discards(view.hand), arrange(view.hand), arrangements(view.hand), outs_of(view.hand)),
        lambda: settle("9s Ts Js 4c 4d 4h Ac 2c 3c 6h", "5d 6d 7d 8c 8d 8h Qs Ks 4s 2h"),
        lambda: players.choose_lazily(encode(view, "strong", "novice"), *weights.policy()),
        lambda: ranked_moves(view),
        lambda: players.choose_lazily(encode(view), *weights.policy()),
        lambda: (point_value(view), sample_hands(view, 1)),
        lambda: assess(view, worlds=2, workers=1),
        lambda: count_results(STANDARD, "novice", 1, 0, weights.policy()),
        lambda: read_style([_finished(deal)]),
    ]


def _finished(deal: Deal) -> Deal:
    while not deal.result:
        deal = deal.play(deal.legal_moves()[0])
    return deal
