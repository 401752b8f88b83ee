"""Reading a player's style from finished deals: from his public moves and the hands shown at the end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np

from gin_core.kernels.hidden import endings
from gin_core.kernels.table import turn
from gin_core.message import GinError, Message, in_both_languages
from gin_core.rules.cards import to_mask
from gin_core.rules.deal import Deal
from gin_core.rules.showdown import Ending
from gin_core.rules.view import ME, OPPONENT, View

from . import weights
from .encoding import encode
from .last_hands import was_all_shown, with_likely_ending
from .opponents import NUMBERS, YARDSTICK, Opponent, Style

MOST_DEALS = 40  # People change, so only the latest count.
ENOUGH_DEALS = 10  # With fewer, a reading is drawn towards sound play.
_NOTICEABLE = 0.15
_ENDINGS = {
    Ending.GIN: turn.GIN,
    Ending.KNOCK: turn.KNOCKED,
    Ending.UNDERCUT: turn.UNDERCUT,
    Ending.VOID: turn.VOID,
}


@dataclass(frozen=True, kw_only=True)
class ReadStyle(Style):
    """A style, and what was seen of it."""

    deals: int
    knocks: int  # short of Gin
    gins: int
    passed: int  # deals in which he certainly could have knocked and did not; there may be more
    name: str = field(default="", repr=False)  # his, if he is a rival

    @property
    def tentative(self) -> bool:
        return self.deals < ENOUGH_DEALS

    def account(self, who: str = "he") -> list[Message]:
        """Return what was seen and what is made of it, about "he" or "you"."""
        if not self.deals:
            return [Message(f"style.none_{who}", enough=ENOUGH_DEALS)]
        passed = Message("style.passed" if self.passed else "style.never_passed", deals=self.passed)
        seen = Message(
            f"style.seen_{who}", deals=self.deals, knocks=self.knocks, gins=self.gins, passed=passed
        )
        if self.tentative:
            return [seen, Message(f"style.too_few_{who}", enough=ENOUGH_DEALS)]
        return [seen, Message(f"style.seems_{who}", manner=manner(self))]

    def __str__(self) -> str:
        return in_both_languages(*self.account())


def manner(style: Style) -> Message:
    """Return how a style knocks, in a player's words."""
    if style.habit < 0.5:
        return Message("style.by_judgement")
    deadwood = 5 * (style.early + style.late)
    if deadwood >= 6 and max(style.holds, style.whim) >= 0.3:
        return Message("style.unless_near_gin" if style.holds > style.whim else "style.on_a_whim")
    if deadwood >= 8.5:
        return Message("style.at_once")
    if deadwood <= 2.5:
        return Message("style.for_gin")
    if abs(style.early - style.late) >= 0.35:
        return Message("style.early_only" if style.early > style.late else "style.late_only")
    return Message("style.at_about", deadwood=round(deadwood))


def read_style(deals: Iterable[Deal], seat: int = 1) -> ReadStyle:
    """Return the style that `seat` showed in the latest of these finished deals, which come oldest first."""
    if seat not in (0, 1):
        raise GinError("rules.bad_seat", text=repr(seat))
    if not isinstance(deals, Iterable):
        raise GinError("engine.unfinished_deal")
    deals = list(deals)[-MOST_DEALS:]
    states = [_ending(deal, seat) for deal in deals]
    inputs = np.zeros((len(states), endings.ENDING_SIZE), np.float32)
    for state, row in zip(states, inputs, strict=True):
        endings.describe_ending(state, row)
    guess = guess_shares(weights.load("styles"), inputs, np.ones(len(states))) if states else Style().shares
    shares = dict(zip(NUMBERS, map(float, guess), strict=True))
    trust = min(1.0, len(states) / ENOUGH_DEALS) ** 1.5
    shares |= {name: trust * shares[name] for name in ("habit", "slips")}
    ended = [state[turn.ENDING] == turn.GIN for state in states if endings.ended_it(state)]
    certain = (seat == ME or was_all_shown(deal) for deal in deals)
    return ReadStyle(
        **{name: round(share, 2) for name, share in shares.items()},
        deals=len(states),
        knocks=ended.count(False),
        gins=ended.count(True),
        passed=sum(map(endings.passed_up_knock, compress(states, certain))),
        name="",
    )


def sized_up(deals: Sequence[Deal], seat: int) -> Opponent:
    """Return whom to assume after these deals: the yardstick, until the style read is a real step from it."""
    style = read_style(deals, seat)
    return style if is_noticeable(style) else YARDSTICK


def is_noticeable(style: Style) -> bool:
    return style.habit + style.slips >= _NOTICEABLE


def _ending(deal: Deal, seat: int) -> np.ndarray:
    """Return the deal's last state as the other seat saw it, once both hands were shown."""
    if not isinstance(deal, Deal) or deal.result is None:
        raise GinError("engine.unfinished_deal")
    ending, deal = deal.result.ending, with_likely_ending(deal)
    state = encode(View.of(deal.table, 1 - seat, deal.hands[1 - seat], deal.variant, deal.scores))
    state[turn.HAND + OPPONENT], state[turn.ENDING] = to_mask(deal.hands[seat]), _ENDINGS[ending]
    state[turn.SEAT] = OPPONENT if deal.to_move == seat else ME
    return state


def guess_shares(layers: weights.Arrays, inputs: Any, seen: Any, arrays: Any = np) -> Any:
    """Return the likeliest shares, given a row of `inputs` a deal. `seen` is 1 for the rows that count.

    Each deal is boiled down to a few clues, and the style follows from their mean and their number.
    Training passes a batch of players, and JAX's `arrays`.
    """

    def layer(name: str, values: Any) -> Any:
        return values @ layers[name][:-1] + layers[name][-1]

    clues = layer("clues", arrays.maximum(layer("deal", inputs), 0))
    count = seen.sum(axis=-1, keepdims=True)
    mean = (clues * seen[..., None]).sum(axis=-2) / count
    summary = arrays.concatenate([mean, mean * arrays.sqrt(count / 10), 1 / arrays.sqrt(count)], axis=-1)
    return (1 + arrays.tanh(layer("shares", arrays.maximum(layer("player", summary), 0)))) / 2
