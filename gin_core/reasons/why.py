"""Why the recommended move, and why not another.

The rollouts decide which is better. The first depth is the one fact that accounts for most of the gap, with
the price and any large risk. Moves that are close are never argued against.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from gin_core.analysis.arrangements import compare_melds
from gin_core.analysis.prospects import prospect
from gin_core.analysis.results import WINS, Candidate, Estimate, Ranking
from gin_core.analysis.terms import is_last_draw
from gin_core.message import Message
from gin_core.rules.melds import arrange
from gin_core.rules.moves import DRAW, Action, Move
from gin_core.rules.view import View

from . import discards, draws, throws, timing
from .facts import Fact, Kind, by_weight
from .goal import may_overrule_points, worth
from .maxims import exception
from .names import move_name
from .rivals import other_lone_card, tempting
from .throws import Throw

LEAST_PRICE = 3  # in deadwood
_LOW_LIMIT = 7
_WORTH_SAYING = 0.25  # of the weightiest fact's weight
_REAL_MERIT = 1.0  # points
_LEAST_SHARE_GAP = 0.04  # of deals: less may be noise
_PRICES = (Kind.DEADWOOD, Kind.BREAKS)
_ESTIMATED = (Kind.SAFETY, Kind.NEAR_TAKEN, Kind.HARM, Kind.GIFT, Kind.LIKELIER, Kind.PARTNERS)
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
    rival = ranking.candidate(move) if move else tempting(ranking)
    rival = replace(rival, loss=0.0) if close else rival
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
        one, other = (_chief(facts).brief for facts in (ours, theirs))
        reason = Fact(Kind.BOTH, best.move, one=one, other=other)
        said, ours, conceded = [reason], [*ours[:1], *theirs[:1]], []
    else:
        ours = ours[1:]
        if stance == Stance.LEVEL and move and reason.weight and conceded:
            said.append(conceded.pop(0))
    if on_timing and best.move.action == Action.DISCARD:
        said = [*timing.needlessly_high(view, rival.move), *said, *_why_this_wait(ranking, rival, said)]
    if not on_timing and (less := _fewer_points_too(reason, ours)):
        said.insert(1, less)
        ours = [each for each in ours if each.kind != Kind.DEADWOOD]
    said += _price(ranking, rival, said)
    said += _outs_given_up(ranking, rival, said)
    if not (move or on_timing):
        said += _why_this_lone_card(ranking, rival, said)
    said += _risks(ranking, rival, said)
    if on_timing and view.least_deadwood and not is_last_draw(view):
        said = timing.on_balance(best, rival, said)
    limit = _limit(view)
    in_front = not view.knock_limit or reason.kind in _ON_POINTS
    priced = any(each.kind == Kind.PRICE for each in said)
    rest = [
        *_worth_saying(ours, reason.weight),
        *(each for each in conceded if not (priced and each.facts["merit"].kind in _PRICES)),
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
                facts += filter(None, [discards.broken_meld(*_throws(ranking, one, other))])
        case _, Action.KNOCK:
            facts += timing.for_waiting(ranking, one, other)
        case _ if not is_last_draw(view):
            facts += discards.merits(*_throws(ranking, one, other))
    return by_weight(facts + ([] if other.close else score_facts(view, one, other)))


def _chief(facts: list[Fact]) -> Fact:
    """Return the merit that stands for knocking or waiting when they are close: for waiting, the Gin."""
    return next((fact for fact in facts if fact.kind == Kind.GIN_HOPE), facts[0])


def _throws(ranking: Ranking, one: Estimate, other: Estimate) -> tuple[Throw, Throw]:
    return Throw.of(ranking, one.move), Throw.of(ranking, other.move)


def _worth_saying(facts: list[Fact], beside: float = 0.0) -> list[Fact]:
    beside = min(beside or max((fact.weight for fact in facts), default=0), 10)
    return [fact for fact in facts[:2] if fact.weight >= _WORTH_SAYING * beside]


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
    one_sided = ours_most >= _REAL_MERIT and theirs_most < _WORTH_SAYING * min(ours_most, 2 * _REAL_MERIT)
    return Stance.PLAINER if one_sided else Stance.LEVEL


def _for_want_of_a_merit(ranking: Ranking, rival: Candidate) -> Fact:
    """Say that close moves are alike. Of others, admit that no card explains the gap."""
    view, best = ranking.view, ranking.candidates[0]
    if not rival.close and best.move.action == rival.move.action == Action.DISCARD:
        return discards.a_little_safer(*_throws(ranking, best, rival)) or _endings(view, best, rival)
    if not rival.close or best.move.action != rival.move.action:
        return _endings(view, best, rival)
    one, other = _throws(ranking, best, rival)
    figures: dict[str, Any] = {"other": other.card, "deadwood": one.left.deadwood}
    if best.move.action == Action.KNOCK and one.left.deadwood == other.left.deadwood:
        return Fact(Kind.ALIKE, best.move, form="knocks" if one.left.deadwood else "gins", **figures)
    if best.move.action == Action.KNOCK:
        return _endings(view, best, rival)
    if is_last_draw(view):
        return Fact(Kind.ALIKE, best.move, form="void")
    if one.idle and other.idle and one.card.points == other.card.points:
        return Fact(Kind.ALIKE, best.move, form="highest" * throws.is_highest(one), **figures)
    return throws.spare(one)


def _endings(view: View, better: Estimate, worse: Estimate) -> Fact:
    gains = {"gins": ("gin",), "wins": WINS}
    form = max(gains, key=lambda name: better.share(gains[name]) - worse.share(gains[name]))
    high, low = better.share(gains[form]), worse.share(gains[form])
    form = form if high - low >= _LEAST_SHARE_GAP and better.plays_on == worse.plays_on else ""
    names = {"better": move_name(view, better.move), "worse": move_name(view, worse.move)}
    return Fact(Kind.ENDINGS, better.move, form=form, high=high, low=low, **names)


def _why_this_wait(ranking: Ranking, knock: Candidate, said: list[Fact]) -> list[Fact]:
    """Having said why not to knock, say why a card goes that leaves more deadwood than the knock's."""
    one, other = _throws(ranking, ranking.candidates[0], knock)
    if one.left.deadwood <= other.left.deadwood or is_last_draw(ranking.view):
        return []
    # So near the end, only the outs to Gin matter.
    found = [fact for fact in discards.merits(one, other) if fact.kind != Kind.OUTS or not one.left.gin_outs]
    merit = max(found, key=lambda fact: fact.weight, default=None)
    if merit and merit.kind == Kind.GIN_OUTS and said[0].kind == Kind.GIN_HOPE:
        form = "gin" if other.left.gin_outs else "no_gin"
        return [Fact(Kind.ALSO, one.move, form=form, other=other.card, fewer=merit.facts["fewer"])]
    return [Fact(Kind.ALSO, one.move, other=other.card, merit=merit.brief)] if merit else []


def _why_this_lone_card(ranking: Ranking, rival: Candidate, said: list[Fact]) -> list[Fact]:
    """Having said that a card can go because it is lone, say why a higher lone card stays."""
    twin = other_lone_card(ranking)
    if twin is None or twin.move == rival.move or not _speaks_of(said, Kind.USE):
        return []
    one, other = _throws(ranking, ranking.candidates[0], twin)
    found = by_weight(discards.merits(one, other))
    return [Fact(Kind.ALSO, one.move, other=other.card, merit=merit.brief) for merit in found[:1]]


def _price(ranking: Ranking, rival: Candidate, said: list[Fact]) -> list[Fact]:
    view, best = ranking.view, ranking.candidates[0].move
    if best.action != Action.DISCARD or is_last_draw(view):
        return []
    gap = prospect(view, best).deadwood - prospect(view, rival.move).deadwood
    if gap < LEAST_PRICE or _speaks_of(said, *_PRICES):
        return []
    meld = next((meld for meld in prospect(view, rival.move).kept.melds if best.card in meld), ())
    meld = () if best.card in arrange(view.hand).loose else meld
    form = "gin" if not view.knock_limit else "meld" if meld else ""
    return [Fact(Kind.PRICE, best, form=form, other=rival.move.card, gap=gap, meld=meld)]


def _fewer_points_too(reason: Fact, others: list[Fact]) -> Fact | None:
    """Return a saving of deadwood that is worth nearly as much as a reason which the cards do not show."""
    less = next((fact for fact in others if fact.kind == Kind.DEADWOOD and fact.form != "gin"), None)
    if not less or reason.kind not in _ESTIMATED or less.facts["gap"] < LEAST_PRICE:
        return None
    figures = {name: less.facts[name] for name in ("other", "gap")}
    worth_it = less.weight >= _WORTH_SAYING * reason.weight
    return Fact(Kind.DEADWOOD, less.move, form="too", **figures) if worth_it else None


def _outs_given_up(ranking: Ranking, rival: Candidate, said: list[Fact]) -> list[Fact]:
    best = ranking.candidates[0]
    if {best.move.action, rival.move.action} != {Action.DISCARD} or is_last_draw(ranking.view):
        return []
    if _speaks_of(said, Kind.OUTS, Kind.GIN_OUTS, Kind.USE, Kind.LIKELIER):
        return []
    return discards.outs_given_up(*_throws(ranking, best, rival), besides_points=_speaks_of(said, Kind.PRICE))


def _risks(ranking: Ranking, rival: Candidate, said: list[Fact]) -> list[Fact]:
    """Return any large risk that the recommended move runs, unless its figure has been given."""
    view, best = ranking.view, ranking.candidates[0]
    if best.move.action == Action.TAKE:
        return draws.risk_after_taking(view) if "thrown" in said[0].facts else []
    if best.move.card is None or (best.move.action == Action.DISCARD and is_last_draw(view)):
        return []
    risks = timing.large_risk_of_losing(ranking, rival)
    if best.move.action == Action.DISCARD and not _speaks_of(said, Kind.SAFETY):
        risks += throws.large_risk(Throw.of(ranking, best.move))
    return risks


def _speaks_of(said: list[Fact], *kinds: Kind) -> bool:
    return any(part.kind in kinds for fact in said for part in fact.parts())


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
