"""Compiling the kernels ahead of use, in the order that a page awaits them.

Between them the steps compile, or load from the cache, every kernel that play and analysis call from Python.
"""

import numpy as np

from gin_core.kernels import luck, network
from gin_core.kernels.policy import features, players
from gin_core.kernels.policy.card_odds import BELIEFS
from gin_core.kernels.table import bits, melds, showdown, turn
from gin_core.rules.cards import to_mask
from gin_core.rules.deal import Deal
from gin_core.rules.match import shuffled_deck
from gin_core.rules.melds import arrange, arrangements, best_discards
from gin_core.rules.showdown import settle
from gin_core.rules.variants import STANDARD

from . import weights
from .encoding import encode
from .match_odds import count_results, point_value, worths
from .opponents import YARDSTICK
from .ranking import baseline_move, ranked_moves
from .styles import read_style
from .terms import deadwoods, outs_of
from .worlds import play_out, sample_hands

_DEAL = Deal.from_deck(STANDARD, shuffled_deck(0)).play("take")
_VIEW = _DEAL.view(1)


def for_the_table() -> None:
    """Compile what the lessons and a match against `novice` need."""
    for count in (best_discards, arrange, arrangements, outs_of):
        count(_VIEW.hand)
    for kernel in (bits.points, melds.loose_cards, melds.completing):
        kernel(0)
    turn.log_turn(encode(_VIEW), 0, 0, 0)
    players.choose_lazily(encode(_VIEW, "strong", "novice"), *weights.policy())
    settle("9s Ts Js 4c 4d 4h Ac 2c 3c 6h", "5d 6d 7d 8c 8d 8h Qs Ks 4s 2h")


def _playouts() -> None:
    his_hand = to_mask(_DEAL.view(0).hand)
    stock = to_mask(_VIEW.unseen) & ~his_hand
    play_out(_VIEW, ranked_moves(_VIEW)[0], np.array([his_hand]), np.array([stock]))
    players.choose_lazily(encode(_VIEW), *weights.policy())
    baseline_move(_VIEW)


def _ends_of_playouts() -> None:
    """Compile what `_playouts` comes to last, so that it finds them ready."""
    context, belief = np.zeros(features.CONTEXT_SIZE, np.float32), np.zeros((BELIEFS, 64), np.float32)
    features.describe_context(encode(_VIEW), 0, 0, False, belief, context)
    items, scores = np.zeros((1, features.ITEM_SIZE), np.float32), np.zeros((1, network.OUTPUTS), np.float32)
    network.evaluate_all(weights.policy()[0], context, items, scores)
    luck.draw_luck(encode(_VIEW), 0)
    turn.step(encode(_VIEW), turn.DRAW, 0)


def _worlds() -> None:
    deadwoods(sample_hands(_VIEW, 1))
    showdown.defence(0, 0, 0)


def _stakes() -> None:
    point_value(_VIEW)
    worths(_VIEW, YARDSTICK)


# What searches need, in parts that share little, so that each can have a process. The longest is first.
FOR_SEARCHES = (_playouts, _ends_of_playouts, _worlds, _stakes)


def for_later() -> None:
    """Compile what only house rules and the reading of a style need."""
    count_results(STANDARD, "novice", 1, 0, weights.policy())
    deal = _DEAL
    while not deal.result:
        deal = deal.play(deal.legal_moves()[0])
    read_style([deal])
