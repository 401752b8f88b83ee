"""Moves as numbers and views as arrays. An agent sees the same ones in the environment and in the arena."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from gin_core.bots import name_of
from gin_core.formats.position import as_view
from gin_core.kernels.table import melds
from gin_core.kernels.table.bits import points
from gin_core.message import GinError, excerpt
from gin_core.rules.cards import DECK, HAND_SIZE, SUITS
from gin_core.rules.moves import DRAW, PASS, TAKE, Action, Move, Phase
from gin_core.rules.table import FULL_STOCK
from gin_core.rules.variants import RANGES
from gin_core.rules.view import ME, View

Observation = dict[str, np.ndarray]

_CARDS = sorted(DECK, key=lambda card: card.bit)
ACTIONS = (
    TAKE,
    PASS,
    DRAW,
    *(Move(action, card) for action in (Action.DISCARD, Action.KNOCK) for card in _CARDS),
)
_NUMBERS = {move: number for number, move in enumerate(ACTIONS)}

_PLANES, _SCALARS = 7, 13
OBSERVATION_SIZE = _PLANES * len(DECK) + _SCALARS
_HAND, _JUST_TOOK, _DISCARDS = slice(0, 52), slice(2 * 52, 3 * 52), slice(3, 3 + 52)
# `Card.bit` as a table, and where the cards lie among the 64 bits of each plane.
_BITS = {suit: {card.rank: 1 << card.bit for card in DECK if card.suit == suit} for suit in SUITS}
_CARD_BITS = np.array([64 * plane + card.bit for plane in range(_PLANES) for card in _CARDS])
_PHASES = Phase.OFFER, Phase.STOCK_ONLY, Phase.DRAW, Phase.DISCARD
_MOST_DEADWOOD = 110


def observe(view: View | str) -> Observation:
    """Return the `observation` of a view, all from 0 to 1, and the `action_mask` of its legal moves."""
    view = as_view(view)
    just_took = [view.just_took] if view.just_took else []
    shown = view.hand, just_took, view.pile[-1:], view.pile, view.opponent_threw, view.opponent_has
    hand, took, *public = (sum([_BITS[card.suit][card.rank] for card in cards]) for cards in shown)
    loose = melds.loose_cards(hand)
    planes = np.array([hand, loose, took, *public], "<i8").view(np.uint8)
    observation = np.empty(OBSERVATION_SIZE, np.float32)
    observation[:-_SCALARS] = np.unpackbits(planes, bitorder="little")[_CARD_BITS]
    observation[-_SCALARS:] = _scalars(view, points(loose))
    mask = np.zeros(len(ACTIONS), np.int8)
    if len(view.hand) > HAND_SIZE and melds.least_discards(hand, hand ^ took)[0] > view.knock_limit:
        # With no knock in reach any card may go but the one just taken, and asking the rules of each is slow.
        mask[_DISCARDS] = observation[_HAND] - observation[_JUST_TOOK]
    else:
        mask[[_NUMBERS[move] for move in view.legal_moves()]] = 1
    return {"observation": observation, "action_mask": mask}


def _scalars(view: View, deadwood: int) -> tuple[float, ...]:
    rules = view.variant
    return (
        *(view.phase == phase for phase in _PHASES),
        view.my_turn,
        view.dealer == ME,
        view.stock / FULL_STOCK,
        deadwood / _MOST_DEADWOOD,
        view.knock_limit / RANGES["limit"][1],
        view.multiplier - 1,
        rules.gin_bonus / RANGES["gin_bonus"][1],
        rules.undercut_bonus / RANGES["undercut_bonus"][1],
        rules.bonus_for_gin(big=True) / RANGES["big_gin_bonus"][1],
    )


def move_of(action: Any) -> Move:
    """Return the move that an action's number stands for."""
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(ACTIONS):
        raise GinError("lab.bad_action", text=excerpt(repr(action)), most=len(ACTIONS) - 1)
    return ACTIONS[number]


def as_player(agent: Callable[[Observation], Any]) -> Callable[[View], Move]:
    """Return a player for the arena, `simulate` or `compare`, given a function from observation to action."""
    if not callable(agent):
        raise GinError("lab.not_an_agent", text=excerpt(repr(agent)))

    def player(view: View) -> Move:
        return move_of(agent(observe(view)))

    player.__name__ = name_of(agent)
    return player
