"""A View as the kernels' state, with the viewer in seat 0, and moves as the kernels' numbers."""

import numpy as np

from gin_core.kernels.policy.style import AWARE
from gin_core.kernels.table import turn
from gin_core.kernels.table.bits import NO_CARD
from gin_core.kernels.table.dealing import NEXT_DEALERS
from gin_core.message import GinError
from gin_core.rules.cards import DECK, Card, to_mask
from gin_core.rules.moves import DRAW, PASS, TAKE, Action, Move, Phase
from gin_core.rules.table import Event
from gin_core.rules.variants import Variant
from gin_core.rules.view import ME, OPPONENT, View

from .opponents import YARDSTICK, Opponent, style_of

_PHASES = {
    Phase.OFFER: turn.OFFER,
    Phase.STOCK_ONLY: turn.STOCK_ONLY,
    Phase.DRAW: turn.TO_DRAW,
    Phase.DISCARD: turn.TO_DISCARD,
    Phase.OVER: turn.OVER,
}
MOVE_BY_CODE = {
    turn.TAKE: TAKE,
    turn.PASS: PASS,
    turn.DRAW: DRAW,
    **{turn.DISCARD + card.bit: Move(Action.DISCARD, card) for card in DECK},
    **{turn.KNOCK + card.bit: Move(Action.KNOCK, card) for card in DECK},
}
CODE_BY_MOVE = {move: code for code, move in MOVE_BY_CODE.items()}


def view_of(position: View | str) -> View:
    """Return a position given as a `View` or as text. The reader loads late: it has no part in a grade."""
    from gin_core.formats.position import as_view

    return as_view(position)


def require_turn(view: View) -> None:
    if view.phase == Phase.OVER:
        raise GinError("rules.wrong_in_over")
    if not view.my_turn:
        raise GinError("rules.not_your_turn")


def setup(
    variant: Variant,
    players: tuple[Opponent, Opponent] = (YARDSTICK, YARDSTICK),
    scores: tuple[int, int] = (0, 0),
) -> np.ndarray:
    """Return a state with no cards yet. Neither player knows the other's style."""
    state = np.zeros(turn.STATE_SIZE, np.int64)
    state[turn.NEED : turn.NEED + 2] = [variant.target - score for score in scores]
    state[turn.BASE_LIMIT], state[turn.NEXT_DEALER] = variant.limit, NEXT_DEALERS.index(variant.next_dealer)
    state[turn.UPCARD_RULES], state[turn.SPADES_DOUBLE] = variant.upcard_rules, variant.spades_double
    state[turn.GIN_BONUS], state[turn.BIG_GIN_BONUS] = variant.gin_bonus, variant.bonus_for_gin(big=True)
    state[turn.UNDERCUT_BONUS] = variant.undercut_bonus
    state[turn.BOX_BONUS], state[turn.GAME_BONUS] = variant.box_bonus, variant.game_bonus
    for seat, player in enumerate(players):
        styles_in(state)[seat, :AWARE] = [round(100 * share) for share in style_of(player).shares]
    return state


def styles_in(states: np.ndarray) -> np.ndarray:
    """Return a view of the styles in one state or many, by seat and then by `policy.style`'s slots."""
    return states[..., turn.STYLE : turn.PILE_ORDER].reshape(*states.shape[:-1], 2, turn.STYLE_SIZE)


def encode(view: View, opponent: Opponent = YARDSTICK, player: Opponent = YARDSTICK) -> np.ndarray:
    """Return the state that `view` shows to `player`, who knows the opponent's style but not his hand."""
    _require_whole_deck(view)
    state = setup(view.variant, (player, opponent), view.scores)
    styles_in(state)[ME, AWARE] = True
    state[turn.HAND + ME] = to_mask(view.hand)
    state[turn.KNOWN + OPPONENT] = state[turn.TOOK + OPPONENT] = to_mask(_known(view))
    state[turn.PILE], state[turn.PILE_SIZE] = to_mask(view.pile), len(view.pile)
    state[turn.PILE_ORDER : turn.PILE_ORDER + len(view.pile)] = [card.bit for card in view.pile]
    state[turn.STOCK], state[turn.DISCARDS] = view.stock, view.discards
    state[turn.PHASE], state[turn.SEAT] = _PHASES[view.phase], ME if view.my_turn else OPPONENT
    state[turn.JUST_TOOK], state[turn.DEALER] = _bit(view.just_took), view.dealer
    state[turn.LIMIT], state[turn.MULTIPLIER] = view.knock_limit, view.multiplier
    if view.history is None:
        _note_pile(state, view)
    else:
        _note_history(state, view.history)
    return state


def _require_whole_deck(view: View) -> None:
    """Refuse a hand-built View that no deal could show, since the kernels check no bounds."""
    seen = (*view.hand, *view.pile, *view.opponent_has)
    size = 10 + (view.phase == Phase.DISCARD and view.my_turn)
    fits = len(set(seen)) == len(seen) and len(view.hand) == size and len(_known(view)) <= view.opponent_cards
    drawable = view.stock >= turn.LAST_STOCK + (view.phase not in (Phase.DISCARD, Phase.OVER))
    scores = all(0 <= score < view.variant.target for score in view.scores)
    if not (fits and drawable and scores and view.forgotten >= 0 and view.stock <= turn.FULL_STOCK):
        raise GinError("engine.impossible_view")


def _known(view: View) -> tuple[Card, ...]:
    """Return the opponent's known cards. With the whole pile in sight, a missing first upcard is one."""
    return (*view.opponent_has, *([view.lost_upcard] if view.lost_upcard and not view.forgotten else []))


def _bit(card: Card | None) -> int:
    return card.bit if card else NO_CARD


def _note_history(state: np.ndarray, history: tuple[Event, ...]) -> None:
    took = NO_CARD
    for event in history:
        card = _bit(event.card)
        if event.action == Action.TAKE:
            took = card
            state[[turn.TOOK + event.seat, turn.KNOWN + event.seat]] |= 1 << card
        elif event.action in (Action.DISCARD, Action.KNOCK):
            state[turn.KNOWN + event.seat] &= ~(1 << card)
            turn.log_turn(state, event.seat, took, card)
            took = NO_CARD


def _note_pile(state: np.ndarray, view: View) -> None:
    """Stand in for the history of a typed position. `examples.retell` trains the sampler on the same."""
    state[turn.TYPED] = 1
    state[turn.KNOWN + ME] = state[turn.TOOK + ME] = to_mask([view.just_took] if view.just_took else [])
    upcard = view.upcard or (view.pile[0] if view.pile and not view.forgotten else None)
    threw, first = to_mask(view.opponent_threw), _bit(upcard)
    for bit in map(_bit, view.pile):
        if threw >> bit & 1 or bit != first:
            turn.log_turn(state, OPPONENT if threw >> bit & 1 else ME, NO_CARD, bit)
