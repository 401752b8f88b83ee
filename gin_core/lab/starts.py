"""Where an experiment's deals begin: at a fresh shuffle or in a given position, and at which score."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np

from gin_core.analysis.dealing import deal_from
from gin_core.analysis.encoding import MOVE_BY_CODE
from gin_core.analysis.match_odds import match_win
from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.analysis.worlds import kernel_seed
from gin_core.formats.position import as_view
from gin_core.kernels.matches import TRACE_LENGTH, TRACE_MOVES
from gin_core.message import GinError, excerpt
from gin_core.rules.cards import HAND_SIZE, to_mask
from gin_core.rules.deal import Deal, replayed
from gin_core.rules.moves import Move, Phase
from gin_core.rules.notation import CardsLike, as_cards
from gin_core.rules.variants import STANDARD, Variant, as_variant
from gin_core.rules.view import View

from .positions import traced_deal


@dataclass(frozen=True, eq=False)
class Start:
    """Without a `position`, seat 0 is dealt the cards `held`, and deals the even deals.

    With one, each deal gives seat 1 another hand that is likely for `opponent`, and its trace holds only
    the moves made from there.
    """

    variant: Variant
    scores: tuple[int, int] = (0, 0)
    seed: int = 0
    held: int = 0
    position: View | None = None
    opponent: Opponent = YARDSTICK

    @classmethod
    def of(
        cls,
        *,
        variant: Variant | str | None,
        scores: tuple[int, int] | None,
        seed: int,
        hand: CardsLike,
        position: View | str | None,
        opponent: Opponent,
    ) -> "Start":
        """Check what a user asked for. Rules and scores that are given take the place of the position's."""
        if not isinstance(seed, Integral):
            raise GinError("lab.bad_seed", text=excerpt(repr(seed)))
        if isinstance(hand, View):
            raise GinError("lab.position_as_hand")
        cards, view = as_cards(hand), None if position is None else as_view(position)
        if len(cards) > HAND_SIZE:
            raise GinError("lab.hand_too_big", count=len(cards), most=HAND_SIZE)
        rules = (view.variant if view else STANDARD) if variant is None else as_variant(variant)
        score = _checked_scores((view.scores if view else (0, 0)) if scores is None else scores, rules)
        if view:
            _check_position(view, rules, has_hand=bool(cards))
            view = replace(view, variant=rules, scores=score)
        return cls(rules, score, kernel_seed(int(seed)), to_mask(cards), view, opponent)

    def dealers(self, deals: int) -> np.ndarray:
        return np.full(deals, self.position.dealer) if self.position else np.arange(deals) % 2

    def opening(self, number: int, trace: np.ndarray) -> Deal:
        """Return deal `number` as it stood before the moves of its trace."""
        if self.position:
            return deal_from(self.position, kernel_seed(self.seed, number), opponent=self.opponent)
        unplayed = trace[:TRACE_MOVES].copy()
        unplayed[TRACE_LENGTH] = 0
        return traced_deal(unplayed, self.variant, self.scores)

    def replay(self, number: int, trace: np.ndarray) -> Deal:
        return replayed(self.opening(number, trace), moves_in(trace))

    def match_wins(self, points: np.ndarray, signs: np.ndarray) -> np.ndarray:
        """Return seat 0's chance of the match after each deal, if `strong` plays both seats from there."""
        ends, places = np.unique([self.dealers(len(points)), points, signs], axis=1, return_inverse=True)
        return np.array([self._match_win(*end) for end in ends.T.tolist()])[places.ravel()]

    def _match_win(self, dealer: int, points: int, sign: int) -> float:
        scores = self.scores[0] + max(points, 0), self.scores[1] + max(-points, 0)
        winner = int(sign < 0) if sign else None
        return match_win(self.variant, scores, self.variant.dealer_after(dealer, winner))


def moves_in(trace: np.ndarray) -> list[Move]:
    return [MOVE_BY_CODE[code] for code in trace[TRACE_MOVES:][: trace[TRACE_LENGTH]].tolist()]


def _checked_scores(scores: Any, rules: Variant) -> tuple[int, int]:
    pair = list(scores) if isinstance(scores, tuple | list | np.ndarray) else []
    if len(pair) != 2 or not all(
        isinstance(each, Integral) and 0 <= int(each) < rules.target for each in pair
    ):
        raise GinError("lab.bad_scores", text=excerpt(repr(scores)), most=rules.target - 1)
    return int(pair[0]), int(pair[1])


def _check_position(view: View, rules: Variant, *, has_hand: bool) -> None:
    if has_hand:
        raise GinError("lab.hand_and_position")
    if view.phase == Phase.OVER:
        raise GinError("rules.wrong_in_over")
    if rules != view.variant and view.upcard is None and (rules.upcard_rules or rules.spades_double):
        raise GinError("lab.rules_need_upcard")
