"""The one thing to do differently against a person, found by simulating the style that he has shown.

Sound play is dealt against that style until each kind of chance to knock has come up often enough. Knocking
and waiting are then played out against the style, and against the yardstick. A style is mostly a way of
knocking, and makes too little difference to drawing and discarding to measure so quickly.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import sqrt

import numpy as np

from gin_core.analysis.assess import assess
from gin_core.analysis.budget import usual_worlds
from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.analysis.race import Race
from gin_core.analysis.ranking import waiting_discards
from gin_core.analysis.results import Gap
from gin_core.analysis.worlds import Arm
from gin_core.bots import bot
from gin_core.kernels.policy.style import FREE, WAIT_FOR_GIN
from gin_core.message import Message
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Action, Move
from gin_core.rules.table import LAST_STOCK
from gin_core.rules.variants import Variant
from gin_core.rules.view import ME, View

POSITIONS, FEWEST, WORLDS = 48, 8, 128  # the most and fewest of each situation, and the worlds for each
DEALS_A_POSITION = 8
LAST_EARLY_TURN, FIRST_LATE_TURN = 4, 8
SURE = 3  # standard errors, since several situations are tried
LAPSES = 3  # With fewer, the person cannot be said to do the opposite.
# With one loose card the turn hardly matters. The first three have more.
SITUATIONS = ("early", "middle", "late", "near_gin")

_EXAMPLES_TRIED = 4
_MORE_UNDERCUTS = 0.05


@dataclass(frozen=True, kw_only=True)
class Tip:
    """To `knock`, or else to wait. Gains are in points each time that one does so rather than the other."""

    situation: str
    knock: bool
    gain: Gap  # against him
    usual_gain: Gap  # against the yardstick, in the same positions
    shift: Gap  # the first less the second
    undercuts: tuple[float, float]  # the share of knocks undercut by him, and by the yardstick
    often: float  # the share of deals in which the situation comes up
    positions: Sequence[View]  # the most telling first
    chances: int = 0  # the person's own deals with the situation
    lapses: int = 0  # those in which they did the opposite
    example: View | None = None  # a position where the judge agrees

    @property
    def special(self) -> bool:
        """Whether it is clearly worth more against him than against the yardstick."""
        return not self.shift.close and self.shift.points >= SURE * self.shift.error

    def in_words(self) -> list[Message]:
        """Return the advice, and then what it is worth."""
        choice, usual = "knock" if self.knock else "wait", self.usual_gain
        turns = {"early": LAST_EARLY_TURN, "first": LAST_EARLY_TURN + 1, "last": FIRST_LATE_TURN - 1}
        when = Message(f"rival.when_{self.situation}", late=FIRST_LATE_TURN, **turns)
        if usual.close:
            kind = "even" if usual.times(-1).close else "loses"
        else:
            kind = "less" if self.special else "too"
        contrast = Message(f"rival.usually_{kind}", points=abs(usual.points))
        gain = {"points": self.gain.points, "noise": 2 * self.gain.error, "usually": contrast}
        said = [Message(f"rival.tip_{choice}", when=when), Message(f"rival.gain_{choice}", **gain)]
        his, sound = self.undercuts
        if self.special and (sound - his if self.knock else his - sound) >= _MORE_UNDERCUTS:
            said.append(Message("rival.undercuts", his=his, sound=sound))
        if self.lapses:
            said.append(Message(f"rival.lapses_{choice}", chances=self.chances, lapses=self.lapses))
        return said


def find_tip(style: Opponent, deals: Sequence[Deal]) -> Iterator[Tip | None]:
    """Yield None as the work goes on, and last of all the tip or None, given the person's deals against him.

    It is what he changes most. Failing that, it is what the person gets wrong against him most.
    """
    positions, tips, played = max(FEWEST, min(POSITIONS, usual_worlds() // 8)), [], _choices(deals)
    for situation in SITUATIONS:
        yield None
        if found := _tip(style, deals[-1].variant, positions, situation):
            lapses = played[situation, not found.knock]
            tips.append(replace(found, lapses=lapses, chances=lapses + played[situation, found.knock]))
    special, lapsed = [tip for tip in tips if tip.special], [tip for tip in tips if tip.lapses >= LAPSES]
    if not (special or lapsed):
        yield None
        return
    if special:
        tip = max(special, key=lambda each: (each.usual_gain.close, each.shift.points * each.often))
    else:
        tip = max(lapsed, key=lambda each: each.lapses * each.gain.points)
    for view in tip.positions[:_EXAMPLES_TRIED]:
        yield None
        verdict = assess(view, opponent=style).knock_or_wait
        if verdict and verdict.verdict == ("knock" if tip.knock else "wait"):
            tip = replace(tip, example=view)
            break
    yield tip


def situation_of(view: View) -> str | None:
    """Return the one of SITUATIONS that a position is, if it offers a knock short of Gin or a real wait."""
    if not (view.my_turn and view.can_knock and view.least_deadwood and view.stock > LAST_STOCK):
        return None
    if len(arrange(view.without(view.plain_discard)).loose) == 1:
        return "near_gin"
    return "early" if view.turn <= LAST_EARLY_TURN else "middle" if view.turn < FIRST_LATE_TURN else "late"


def _choices(deals: Sequence[Deal]) -> Counter[tuple[str, bool]]:
    """Count the person's first choice in each situation of each deal, by whether it was to knock."""
    counts: Counter[tuple[str, bool]] = Counter()
    for deal in deals:
        first: dict[str, bool] = {}
        for before, move in zip(deal.positions(), deal.moves, strict=False):
            if before.to_move == ME and (situation := situation_of(before.view(ME))):
                first.setdefault(situation, move.action == Action.KNOCK)
        counts.update(first.items())
    return counts


@lru_cache(maxsize=8)
def _arising(style: Opponent, rules: Variant, deals: int) -> dict[str, list[View]]:
    """Return each situation's first position in every simulated deal where it comes up."""
    views: dict[str, list[View]] = {situation: [] for situation in SITUATIONS}
    for seed in range(0 if rules.gin_only else deals):
        deal, seat, first = Match.start(rules, seed=seed).deal, seed % 2, dict[str, View]()
        sound, him = bot(YARDSTICK, seed), bot(style, seed)
        while not deal.result:
            view = deal.view(deal.to_move)
            if deal.to_move == seat and (situation := situation_of(view)):
                first.setdefault(situation, view)
            deal = deal.play((sound if deal.to_move == seat else him)(view))
        for situation, view in first.items():
            views[situation].append(view)
    return views


@lru_cache(maxsize=8 * len(SITUATIONS))
def _tip(style: Opponent, rules: Variant, positions: int, situation: str) -> Tip | None:
    """Return what is right against him in one situation, if either choice clearly is."""
    found = _arising(style, rules, DEALS_A_POSITION * positions)[situation]
    if len(views := found[:positions]) < FEWEST:
        return None
    his, his_undercuts = _knocking(views, style)
    sign = 1 if his.mean() > 0 else -1
    if (gain := _mean(sign * his)).close:
        return None
    usual, undercuts = (his, his_undercuts) if style == YARDSTICK else _knocking(views, YARDSTICK)
    telling = sign * his if style == YARDSTICK else np.minimum(sign * his, sign * (his - usual))
    return Tip(
        situation=situation,
        knock=sign > 0,
        gain=gain,
        usual_gain=_mean(sign * usual),
        shift=_mean(sign * (his - usual)),
        undercuts=(his_undercuts, undercuts),
        often=len(found) / (DEALS_A_POSITION * positions),
        positions=tuple(views[at] for at in np.argsort(-telling)),
    )


def _knocking(views: Sequence[View], opponent: Opponent) -> tuple[np.ndarray, float]:
    """Return what knocking gains over waiting in each position, and how often it is undercut.

    The way of waiting is chosen once for all the positions, so that luck cannot flatter it in each.
    """
    aims = FREE, WAIT_FOR_GIN
    gains, undercuts = np.zeros((len(views), len(aims))), 0.0
    for seed, view in enumerate(views):
        waits = (Arm(waiting_discards(view, aim)[0], aim) for aim in aims)
        race = Race(view, [Arm(Move(Action.KNOCK, view.plain_discard)), *waits], seed=seed, opponent=opponent)
        while race.played < WORLDS:
            race.play_round(WORLDS)
        gains[seed] = [race.gap(0, 1 + way).points for way in range(len(aims))]
        undercuts += race.estimate(0)["outcomes"]["lost_to_undercut"]
    return gains[:, gains.mean(axis=0).argmin()], undercuts / len(views)


def _mean(values: np.ndarray) -> Gap:
    return Gap(float(values.mean()), float(values.std(ddof=1)) / sqrt(len(values)))
