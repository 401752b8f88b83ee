"""Practice positions: fresh ones by theme, and when one's own mistakes come back."""

import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import islice

from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.analysis.ranking import move_scores
from gin_core.analysis.reading import read_opponent
from gin_core.analysis.terms import feeding_clues
from gin_core.lab.positions import decisions, self_play_deals
from gin_core.message import GinError, Message
from gin_core.rules.cards import Card
from gin_core.rules.melds import arrange, arrangements, best_discards, deadwood
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.variants import STANDARD
from gin_core.rules.view import View

from .grading import CLEAR_LOSS, Theme, grade, is_clear_cut

PROMISING = -6.0  # log-odds: a move that the policy likes better than this seldom proves clearly worse
RISKIER = 0.25  # how much likelier the wrong answer to a drill on safety is to feed the opponent
MOST_DEALS = 400
ANSWERS = 4

MINUTE, DAY = 60, 86_400
FIRST_RETURN = 10 * MINUTE
LEAST_NIGHT = 6 * 60 * MINUTE  # so that an answer just before midnight is not asked again just after
INTERVALS = (DAY, 3 * DAY, 7 * DAY, 21 * DAY)


class Skill(StrEnum):
    """What a drill can ask for besides a move."""

    COUNT = "count"
    RECALL = "recall"
    GUESS = "guess"


@dataclass(frozen=True)
class Drill:
    """A position to play, where any move that `grade` finds good passes; or one to try a skill on."""

    theme: Theme | Skill
    view: View
    opponent: Opponent = YARDSTICK


@dataclass(frozen=True)
class CountingDrill:
    """A hand whose least deadwood is one of `answers`."""

    hand: tuple[Card, ...]
    answers: tuple[int, ...]

    @classmethod
    def of(cls, hand: tuple[Card, ...], seed: int) -> "CountingDrill":
        return cls(hand, _answers(hand, random.Random(seed)))

    @property
    def answer(self) -> int:
        return deadwood(self.hand)

    def slip(self, given: int) -> Message | None:
        """Return the slip that would give this wrong total, if a usual one does."""
        return _slips(self.hand).get(given)


@dataclass(frozen=True)
class Schedule:
    """How a mistake has gone as a drill: right answers in a row, and misses in all."""

    streak: int = 0
    misses: int = 0

    def after(self, passed: bool) -> "Schedule":
        return Schedule(self.streak + 1, self.misses) if passed else Schedule(0, self.misses + 1)

    @property
    def wait(self) -> float | None:
        """Seconds until it comes back, shorter with every miss; None once it is learned."""
        if self.streak > len(INTERVALS):
            return None
        return INTERVALS[self.streak - 1] / (1 + self.misses) if self.streak else FIRST_RETURN

    def left(self, due: float, now: float) -> float:
        """Return the seconds until it comes back, given that its wait ends at `due`.

        A wait of whole days ends as its last day begins. A mistake that has never been answered is due at
        once, and so is one whose answer lies well ahead, since the clock has then been put back.
        """
        wait = (self.wait or 0) if self.streak or self.misses else 0
        answered = due - wait
        if not wait or answered - now > min(wait, DAY):
            return 0
        if wait % DAY == 0:
            day = date.fromordinal(date.fromtimestamp(answered).toordinal() + int(wait // DAY))
            due = max(time.mktime(day.timetuple()), answered + LEAST_NIGHT)
        return max(0, due - now)


def counting_drill(seed: int) -> Drill:
    """Return a hand with a meld to find and, two times in three, a card that two melds want."""
    rng = random.Random(seed)
    contested = rng.random() < 2 / 3
    for views in learners_deals(rng):
        for view in (view for view in views if view.phase == Phase.DRAW):
            totals = {arrangement.deadwood for arrangement in arrangements(view.hand)}
            if arrange(view.hand).melds and min(totals) > 5 and (len(totals) > 1) == contested:
                return Drill(Skill.COUNT, view)
    raise GinError("drills.none_found")


def find_drill(theme: Theme, seed: int) -> Iterator[Drill | None]:
    """Yield None for each deal turned down, and last a drill whose tempting answer clearly loses."""
    rng = random.Random(seed)
    # Chosen first, or the commoner answer would nearly always be the right one.
    act = rng.random() < 0.5
    for views in learners_deals(rng):
        tries = (
            (view, rival) for view in views if _fits(view, theme, act) and (rival := _rival(view, theme, act))
        )
        for view, rival in islice(tries, 1):
            if grade(view, rival).loss >= CLEAR_LOSS and is_clear_cut(view):
                yield Drill(theme, view)
                return
        yield None
    raise GinError("drills.none_found")


def learners_deals(rng: random.Random) -> Iterator[list[View]]:
    """Yield each deal's positions, shuffled. A casual player's hands look like a learner's."""
    for deal in self_play_deals(("casual", YARDSTICK), STANDARD, MOST_DEALS, seed=rng.getrandbits(31)):
        views = [before.view(0) for before, _ in decisions(deal) if before.to_move == 0]
        rng.shuffle(views)
        yield views


def _fits(view: View, theme: Theme, act: bool) -> bool:
    """Return whether a position is worth searching. `act` wants taking or knocking to be right."""
    if theme == Theme.DRAW:
        if view.phase != Phase.DRAW:
            return False
        top, grown = view.pile[-1], (*view.hand, view.pile[-1])
        melded = top not in arrange(grown).loose
        return deadwood(grown) <= deadwood(view.hand) - 3 and melded == act
    if view.phase != Phase.DISCARD:
        return False
    if theme == Theme.KNOCK:
        return view.can_knock and deadwood(view.hand) > 0
    return not view.can_knock and (theme == Theme.DISCARD or _feeding_discard(view) is not None)


def _rival(view: View, theme: Theme, act: bool) -> Move | None:
    """Return the wrong answer that has to lose clearly, if the policy expects that it will."""
    scores = move_scores(view)
    best, *others = scores
    if theme == Theme.SAFETY:
        rival = _feeding_discard(view)
        rival = rival if rival and _risk(view, rival) - _risk(view, best) >= RISKIER else None
    elif theme == Theme.DISCARD:
        rival = next(iter(others), None)
    elif (best.action in (Action.TAKE, Action.KNOCK)) == act:
        rival = next((move for move in others if move.action != best.action), None)
    else:
        rival = None
    return rival if rival in scores and scores[rival] < PROMISING else None


def _risk(view: View, move: Move) -> float:
    return read_opponent(view, opponent=YARDSTICK).danger(move.card).risk if move.card else 0.0


def _feeding_discard(view: View) -> Move | None:
    """Return a discard that leaves least deadwood but that the opponent seems to want."""
    cards = best_discards(view.hand, keep=view.just_took)
    return next((Move(Action.DISCARD, card) for card in cards if feeding_clues(view, card)), None)


def _slips(hand: tuple[Card, ...]) -> dict[int, Message]:
    """Return the totals that usual slips give: a worse arrangement, K as 13, A as 10."""
    right, loose = deadwood(hand), arrange(hand).loose
    slips = {
        rival.deadwood: Message("drills.slip_arranged", cards=rival.loose, given=rival.deadwood)
        for rival in arrangements(hand)[:2]
    }
    slips.setdefault(sum(card.rank for card in loose), Message("drills.slip_faces"))
    slips.setdefault(right + 9 * sum(card.rank == 1 for card in loose), Message("drills.slip_aces"))
    return {total: slip for total, slip in slips.items() if total != right}


def _answers(hand: tuple[Card, ...], rng: random.Random) -> tuple[int, ...]:
    """Return the right total among those of a slip or two, and others near it."""
    right, slips = deadwood(hand), list(_slips(hand))[: rng.choice((1, 1, 2))]
    # Some lie below, or the lowest on offer would always be right.
    near = rng.sample([right + step for step in (-5, -4, -3, -2, -1, 1, 2, 3)], ANSWERS)
    return tuple(sorted(list(dict.fromkeys([right, *slips, *near]))[:ANSWERS]))


def duration(seconds: float) -> Message:
    """Return a wait in its largest whole unit."""
    minutes, hours = max(1, round(seconds / 60)), round(seconds / 3600)
    if minutes < 60:
        return Message("drills.minutes", count=minutes)
    return (
        Message("drills.hours", count=hours)
        if hours < 24
        else Message("drills.days", count=round(hours / 24))
    )
