"""Why the recommended move, and why not another.

The rollouts decide which is better. The first depth is the one fact that accounts for most of the gap, with
the price and any large risk. Moves that are close are never argued against.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from gin_core.analysis.arrangements import compare_melds
from gin_core.analysis.results import LOSSES, WINS, Candidate, Estimate, Ranking
from gin_core.analysis.terms import is_last_draw
from gin_core.message import Message
from gin_core.rules.moves import DRAW, Action, Move
from gin_core.rules.view import View

from . import additions, discards, draws, throws, timing
from .additions import PRICES, WORTH_SAYING
from .facts import Fact, Kind, by_weight
from .goal import may_overrule_points, worth
from .maxims import exception
from .names import move_name
from .rivals import rivals_of
from .throws import Throw

_LOW_LIMIT = 7
_REAL_MERIT = 1.0  # points
_LEAST_SHARE_GAP = 0.04  # of deals: less may be noise
_ON_POINTS = (Kind.DEADWOOD, Kind.KNOCK_OUTS, Kind.MELDS, Kind.LOWERS)


class Stance(Enum):
    """How the recommended move stands to its rival."""

    BETTER = auto()
    LEVEL = auto()
    PLAINER = auto()  # too close to measure, but only the recommended move has a merit that can be seen


@dataclass(frozen=True)
class Account:
    """The recommended move against `rival`. `reason` is one of the `first` facts; the `rest` can wait."""

    rival: Candidate
    stance: Stance
    reason: Fact
    first: list[Fact]
    rest: list[Message]


def account(ranking: Ranking, move: Move | None = None, *, close: bool = False) -> Account:
    """Set the recommended move against `move`, or else against the one that a person would make.

    With `close`, the two are taken to be close, as a grade's second look may find them.
    """
    view, best = ranking.view, ranking.candidates[0]
    rival, spare = (ranking.candidate(move), None) if move else rivals_of(ranking)
    rival = rival.as_close() if close else rival
    ours, theirs = merits(ranking, best, rival), merits(ranking, rival, best)
    stance = _stance(rival, ours, theirs)
    reason = ours[0] if ours else _for_want_of_a_merit(ranking, rival)
    if any(part.kind == Kind.FLAW and "meld" in part.facts for part in reason.parts()):
        theirs = [each for each in theirs if each.kind != Kind.MELDS]  # The reason has granted the meld.
    on_timing = {best.move.action, rival.move.action} == {Action.KNOCK, Action.DISCARD}
    conceded = [
        Fact(Kind.BUT, each.move, form="more" * bool(place), merit=each.brief)
        for place, each in enumerate(_worth_saying(theirs))
    ]
    said = [reason]
    if stance == Stance.LEVEL and ours and theirs and on_timing:
        one, other = _chief(ours, best), _chief(theirs, rival)
        reason = Fact(Kind.BOTH, best.move, one=one, other=other)
        said, ours, conceded = [reason], [*ours[:1], *theirs[:1]], []
    else:
        ours = ours[1:]
        if stance == Stance.LEVEL and move and reason.weight and conceded and _counts(view, theirs[0]):
            said.append(conceded.pop(0))
    if not on_timing and (less := additions.fewer_points_too(reason, ours)):
        said.insert(1, less)
        ours = [each for each in ours if each.kind != Kind.DEADWOOD]
    said = additions.added_to(said, ranking, rival, spare, on_timing=on_timing)
    limit = _limit(view)
    in_front = not view.knock_limit or reason.kind in _ON_POINTS
    priced = any(each.kind == Kind.PRICE for each in said)
    rest = [
        *_worth_saying(ours, reason.weight),
        *(each for each in conceded if not (priced and each.facts["merit"].kind in PRICES)),
        *limit * (not in_front),
        *_remarks(ranking, rival, on_timing),
    ]
    return Account(rival, stance, reason, [*limit * in_front, *said], rest)


def merits(ranking: Ranking, one: Estimate, other: Candidate) -> list[Fact]:
    """Return what is to be said for one move over another, the weightiest first."""
    view, facts = ranking.view, list[Fact]()
    match one.move.action, other.move.action:
        case Action.TAKE, _:
            facts += draws.for_taking(ranking)
        case _, Action.TAKE:
            facts += draws.for_leaving(ranking, one.move)
        case Action.KNOCK, Action.KNOCK:
            facts += timing.for_this_knock(view, one, other)
        case Action.KNOCK, _:
            facts += timing.for_knocking(ranking, one, other)
            # The best wait is no error, whatever it does to a meld.
            if not (other.close or other.move == ranking.counterpart or is_last_draw(view)):
                facts += filter(None, [discards.broken_meld(*throws.both(ranking, one, other))])
        case _, Action.KNOCK:
            facts += timing.for_waiting(ranking, one, other)
        case _ if not is_last_draw(view):
            facts += discards.merits(*throws.both(ranking, one, other))
    return by_weight(facts + ([] if other.close else score_facts(view, one, other)))


def _chief(facts: list[Fact], move: Estimate) -> Fact:
    """Return the clause that stands for knocking or waiting when they are close: for waiting, the Gin."""
    chief = next((fact for fact in facts if fact.kind == Kind.GIN_HOPE), facts[0])
    if chief.kind == Kind.UNDERCUT:  # The knock's own chance says as much.
        return Fact(Kind.WAIT_COST, move.move, loses=move.share(LOSSES))
    return chief.brief


def _counts(view: View, fact: Fact) -> bool:
    return view.knock_limit > 0 or fact.kind != Kind.DEADWOOD


def _worth_saying(facts: list[Fact], beside: float = 0.0) -> list[Fact]:
    beside = min(beside or max((fact.weight for fact in facts), default=0), 10)
    return [fact for fact in facts[:2] if fact.weight >= WORTH_SAYING * beside]


def _stance(rival: Candidate, ours: list[Fact], theirs: list[Fact]) -> Stance:
    if not rival.close:
        return Stance.BETTER
    if (
        rival.move.action == Action.TAKE
    ):  # The lessons forbid a take that neither melds nor brings the end nearer.
        return Stance.LEVEL if theirs and theirs[0].weight >= draws.SOUND else Stance.PLAINER
    if rival.move.action != Action.DISCARD:
        return Stance.LEVEL
    ours_most, theirs_most = (facts[0].weight if facts else 0.0 for facts in (ours, theirs))
    one_sided = ours_most >= _REAL_MERIT and theirs_most < WORTH_SAYING * min(ours_most, 2 * _REAL_MERIT)
    return Stance.PLAINER if one_sided else Stance.LEVEL


def _for_want_of_a_merit(ranking: Ranking, rival: Candidate) -> Fact:
    """Say that close moves are alike. Of others, admit that no card explains the gap."""
    view, best = ranking.view, ranking.candidates[0]
    if not rival.close and best.move.action == rival.move.action == Action.DISCARD:
        return discards.a_little_safer(*throws.both(ranking, best, rival)) or _endings(view, best, rival)
    if not rival.close or best.move.action != rival.move.action:
        return _endings(view, best, rival)
    one, other = throws.both(ranking, best, rival)
    figures: dict[str, Any] = {"other": other.card, "deadwood": one.left.deadwood}
    if best.move.action == Action.KNOCK and one.left.deadwood == other.left.deadwood:
        return Fact(Kind.ALIKE, best.move, form="knocks" if one.left.deadwood else "gins", **figures)
    if best.move.action == Action.KNOCK:
        return _endings(view, best, rival)
    if is_last_draw(view):
        return Fact(Kind.ALIKE, best.move, form="void")
    if one.idle and other.idle and one.card.points == other.card.points:
        return Fact(Kind.ALIKE, best.move, form="highest" * throws.is_highest(one), **figures)
    pair = one.card.rank == other.card.rank and throws.is_highest(one) and throws.is_highest(other)
    if pair and "dead" not in throws.use_of(one).facts:
        return Fact(Kind.ALIKE, best.move, form="pair", **figures)
    return throws.spare(one)


def _endings(view: View, better: Estimate, worse: Estimate) -> Fact:
    gains = {"gins": ("gin",), "wins": WINS}
    form = max(gains, key=lambda name: better.share(gains[name]) - worse.share(gains[name]))
    high, low = better.share(gains[form]), worse.share(gains[form])
    form = form if high - low >= _LEAST_SHARE_GAP and better.plays_on == worse.plays_on else ""
    names = {"better": move_name(view, better.move), "worse": move_name(view, worse.move)}
    return Fact(Kind.ENDINGS, better.move, form=form, high=high, low=low, **names)


def _limit(view: View) -> list[Fact]:
    """Return a knock limit that changes how the hand is played, while it is still out of reach."""
    if view.knock_limit > _LOW_LIMIT or view.least_deadwood <= view.knock_limit or is_last_draw(view):
        return []
    return [Fact(Kind.LIMIT, DRAW, form="" if view.knock_limit else "gin", limit=view.knock_limit)]


def _remarks(ranking: Ranking, rival: Candidate, on_timing: bool) -> list[Message]:
    """Return what weighs nothing by itself: a rule of thumb broken, and what the figures assume."""
    view, best = ranking.view, ranking.candidates[0]
    said: list[Message] = []
    if best.move.action == Action.DISCARD and not is_last_draw(view):
        said += throws.safer_than_it_looks(Throw.of(ranking, best.move))
    if not (said or rival.close):
        said += exception(view, best.move, rival.move)
    if on_timing:
        said += timing.what_waiting_means(view, rival if best.move.action == Action.KNOCK else best)
    if view.can_knock and (choice := compare_melds(view, discard=best.move.card)).rivals:
        said.append(Message("why.spread", melds=choice.best.melds))
    return said


def score_facts(view: View, better: Estimate, worse: Estimate) -> list[Fact]:
    """Speak if the score or a bonus overturns this deal's points. Within noise, they disagree by chance."""
    noise, points = (better.error**2 + worse.error**2) ** 0.5, worse.points - better.points
    if not may_overrule_points(view) or points <= max(0.5, 2 * noise):
        return []
    need = view.variant.target - view.scores[0]
    near = better.move.action == Action.KNOCK and need <= better.points
    figures = {"mine": view.scores[0], "theirs": view.scores[1], "need": need, "points": points}
    names = {"better": move_name(view, better.move), "worse": move_name(view, worse.move)}
    form = "margin" if view.variant.plays_for_margin else "near" if near else ""
    chances = {"high": worth(view, better), "low": worth(view, worse)}
    return [Fact(Kind.SCORE, better.move, discards.PLAIN_ERROR / 2, form=form, **figures, **names, **chances)]
